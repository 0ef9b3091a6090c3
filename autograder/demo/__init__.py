"""Sample work for any course, made from its reference and its catalogue."""
