"""The class's report and each student's feedback, as HTML files that stand alone."""

from autograder.classroom.pages.render import class_page, feedback_page

__all__ = ["class_page", "feedback_page"]
