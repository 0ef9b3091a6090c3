"""The processes that grade a class keep to a core each, but only if they fill the machine."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
MEMBER = """
import sys
from autograder.process import keep_to_a_free_core
keep_to_a_free_core(sys.argv[1], int(sys.argv[2]))
print(flush=True)
sys.stdin.read()
"""

pytestmark = pytest.mark.skipif(len(CORES) < 2, reason="needs Linux and a choice of cores")


@pytest.fixture
def join():
    """Starts one more process of a group of this size."""
    with ExitStack() as members:

        def start(size):
            command = [sys.executable, "-c", MEMBER, f"test-{os.getpid()}-", str(size)]
            member = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            members.enter_context(member).stdout.readline()
            return member

        yield start


def cores_of(member):
    return sorted(os.sched_getaffinity(member.pid))


def test_each_takes_its_own_core_and_a_successor_takes_the_one_that_is_free(join):
    members = [join(len(CORES)) for _ in CORES]
    taken = list(map(cores_of, members))
    assert sorted(taken) == [[core] for core in CORES]
    assert cores_of(join(len(CORES))) == CORES
    members[-1].kill()
    members[-1].wait()
    assert cores_of(join(len(CORES))) == taken[-1]


@pytest.mark.parametrize("difference", [-1, 1])
def test_a_smaller_or_larger_group_is_left_to_the_scheduler(join, difference):
    assert cores_of(join(len(CORES) + difference)) == CORES
