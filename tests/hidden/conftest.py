"""Provides the `student` and `reference` fixtures, and the `--submission` option."""

from autograder.judge.live import *  # noqa: F403
