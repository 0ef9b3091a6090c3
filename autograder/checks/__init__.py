"""What a test suite is written with.

This package is copied into every handout, so it needs only NumPy, pytest and Hypothesis.
"""

from autograder.checks.compare import exactly, expect, expect_error, shaped_like
from autograder.checks.marks import check
from autograder.checks.seeds import seeded

__all__ = ["check", "exactly", "expect", "expect_error", "seeded", "shaped_like"]
