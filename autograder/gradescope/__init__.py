"""autograder.zip: building it, and what runs inside it on Gradescope and under otter."""
