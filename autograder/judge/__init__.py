"""Run a suite's checks against a submission, and turn the verdicts into a report.

The judge holds the tests, the reference and the results. It never runs student code, and believes
nothing from a worker beyond "this is my answer".
"""

from autograder.judge.grading import grade

__all__ = ["grade"]
