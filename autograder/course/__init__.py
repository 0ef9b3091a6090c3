"""A course as data: its folders, settings and source files."""

from autograder.course.layout import Assignment, Course

__all__ = ["Assignment", "Course"]
