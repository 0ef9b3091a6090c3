"""What an author does to an assignment: start it, record it, verify it, pack its handout."""
