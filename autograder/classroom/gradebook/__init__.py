"""The instructor's own Canvas, Moodle or Blackboard file."""

from autograder.classroom.gradebook.filling import Gradebook, open_gradebook

__all__ = ["Gradebook", "open_gradebook"]
