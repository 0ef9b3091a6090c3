"""The ways a job can end without a score. Each message is written for the person who reads it."""


class Refusal(Exception):
    """The call or its input cannot be used. Exit status 2."""


class UnusableSubmission(Refusal):
    """There is nothing to grade in what the student handed in."""


class CourseError(Refusal):
    """The assignment's own files have a slip. The message names the file and the fix."""


class GraderFault(Exception):
    """The grader itself failed. Never a student's zero. Exit status 1."""
