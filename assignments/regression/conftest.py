"""Connects pytest to your files. There is no need to edit this or to hand it in."""

from pathlib import Path

from autograder.local.plugin import install


def pytest_configure(config):
    install(config, Path(__file__).parent)
