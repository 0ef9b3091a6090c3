"""How the peers run a check: live Hypothesis, on a submission imported into their own process.

Shrinking is off, which spares them most of their time on a wrong answer.
"""

import copy
import importlib
import inspect
import json
import os
import sys
import warnings
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from hypothesis import HealthCheck, Phase, settings

from autograder.checks.marks import parameter_sets
from autograder.checks.student import Student
from autograder.running.outcome import observe

HERE = Path(__file__).resolve().parent
PLAN = json.loads((HERE / "plan.json").read_text())

settings.register_profile(
    "peer",
    max_examples=PLAN["examples"],
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("peer")
warnings.simplefilter("always", RuntimeWarning)


@cache
def functions_in(folder):
    modules = set(PLAN["functions"].values())
    sys.path.insert(0, str(folder))
    found = {f: getattr(importlib.import_module(m), f) for f, m in PLAN["functions"].items()}
    sys.path.pop(0)
    for module in modules:
        del sys.modules[module]
    return found


def reference():
    return SimpleNamespace(**functions_in(HERE / "solution"))


def student(test):
    functions = functions_in(os.environ.get("SUBMISSION") or Path.cwd())

    def run(name, arguments, keywords):
        outcome = observe(functions[name], *copy.deepcopy((arguments, keywords)))
        assert not outcome.changed
        return outcome

    return Student(test.check, run, [])


def run_test(module, name):
    test = getattr(importlib.import_module(module), name)
    fixtures = {"student": student(test)}
    if "reference" in inspect.signature(test).parameters:
        fixtures["reference"] = reference()
    for parameters in parameter_sets(test):
        test(**fixtures, **parameters)
