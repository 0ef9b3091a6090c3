"""The conftest.py of the plain pytest peer."""

import in_process
import pytest


@pytest.fixture
def student(request):
    return in_process.student(request.function)


@pytest.fixture
def reference():
    return in_process.reference()
