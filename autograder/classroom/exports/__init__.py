"""Read a class's download: one module a platform."""

from autograder.classroom.exports.detect import open_export
from autograder.classroom.exports.model import Export, Handin, Student

__all__ = ["Export", "Handin", "Student", "open_export"]
