"""An autograder for assignments made of Python functions."""

__version__ = "0.1.0"
