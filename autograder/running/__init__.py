"""Import a student's modules and call their functions, in this process.

The grader does this inside a worker; the handout, which has a copy, in the student's own pytest.
"""
