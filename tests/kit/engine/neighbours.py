"""Have workers reach for another's scratch folder, and print whether each was refused."""

import sys
from pathlib import Path

from autograder.course import Course
from autograder.sandbox.session import Sandbox, Session

assignment = Course.open(Path(sys.argv[1])).assignment("first")


def running(source):
    return Session(Sandbox(assignment, {"summary.py": source.encode()}, trusted=True))


with running("import os\nraise ValueError(os.getcwd())") as first:
    folder = first.loaded.notices[0].text.rpartition("ValueError: ")[2]
    for path, mode in [("summary.py", "r"), ("planted", "w"), ("../planted", "w")]:
        with running(f"open('{folder}/{path}', '{mode}')\nraise ValueError('opened')") as second:
            print(second.loaded.notices[0].text.rpartition("statement. ")[2].partition(":")[0])
