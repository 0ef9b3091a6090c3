"""The floor: the time that the submitted functions themselves take on the recorded examples."""

import signal
import statistics
import time
from contextlib import suppress
from functools import cache, partial

import loky
from timing import CORES

from autograder.course import Course
from autograder.judge.exam import exam_for
from autograder.judge.rehearsal import trusted_code_runs
from autograder.running.program import Program
from autograder.sandbox.messages import read_request


class OverTheLimit(BaseException):
    pass


def _stop(*_):
    raise OverTheLimit


def mean_floor(name, folders):
    """With every core busy. Only for generated submissions: this runs their code unconfined."""
    with loky.ProcessPoolExecutor(CORES, env={"OPENBLAS_NUM_THREADS": "1"}) as pool:
        return statistics.mean(pool.map(partial(floor, name), folders))


@cache
def _assignment(name):
    return Course.open().assignment(name)


def floor(name, folder):
    assignment = _assignment(name)
    exam = exam_for(assignment)
    signal.signal(signal.SIGALRM, _stop)
    total = 0.0
    with trusted_code_runs():
        program = Program(folder, assignment.modules, assignment.settings.libraries)
        for name, tests in exam.suite.hidden.items():
            for test in tests:
                requests = exam.rehearsal(test).requests
                limit = test.check.seconds or assignment.settings.limits.call_seconds
                total += _time_calls(program.functions[name], requests, limit)
        program.close()
    return total


def _time_calls(function, requests, limit):
    total = 0.0
    for arguments, keywords in map(read_request, requests):
        signal.setitimer(signal.ITIMER_REAL, limit)
        started = time.perf_counter()
        with suppress(Exception, OverTheLimit):
            function(*arguments, **keywords)
        total += time.perf_counter() - started
        signal.setitimer(signal.ITIMER_REAL, 0)
    return total
