"""What a student runs on their own computer: the public check and the explorers.

This package is copied into every handout. It needs only NumPy, pytest and Hypothesis (and
Matplotlib for `explorer`), and must work on Linux, macOS and Windows.
"""
