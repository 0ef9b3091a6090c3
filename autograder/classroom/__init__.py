"""Grade a whole class: from an LMS download to a gradebook."""
