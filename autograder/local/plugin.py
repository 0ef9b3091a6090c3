"""The pytest plugin behind `python -m pytest` in a handout."""

import tempfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import wraps
from math import prod
from pathlib import Path
from typing import Any

import pytest
from hypothesis import HealthCheck, Phase, is_hypothesis_test, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers

from autograder.checks.marks import Check, check_of
from autograder.checks.student import Student
from autograder.local.attempt import Attempt
from autograder.local.console import Console
from autograder.local.handout import Handout
from autograder.local.progress import Progress
from autograder.local.summary import Summary
from autograder.local.work import Work

EXAMPLES = 10
_ATTEMPT = pytest.StashKey[Attempt]()


def install(config: pytest.Config, folder: Path) -> None:
    """Check the student's files in `folder`."""
    _settle_hypothesis(config)
    config.pluginmanager.register(PublicCheck(config, Handout.read(folder)))


def _settle_hypothesis(config: pytest.Config) -> None:
    """A few examples, the same on each run, and no files left behind."""
    settings.register_profile(
        "handout",
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("handout")
    home = tempfile.TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    set_hypothesis_home_dir(home.name)
    # Hypothesis also draws the constants that it finds in local files, so that each edit would
    # change the examples. It has no setting for that.
    if hasattr(providers, "_local_constants"):
        vars(providers)["_get_local_constants"] = lambda: providers._local_constants


class PublicCheck:
    def __init__(self, config: pytest.Config, handout: Handout) -> None:
        self._config, self._handout = config, handout
        self._progress = {name: Progress(name) for name in handout.functions}
        self._console = Console(live=config.getoption("capture") == "no")
        self._debugging = bool(config.getoption("usepdb", False))
        self._tracebacks = config.getoption("tbstyle") not in ("auto", "no")
        self._work: Work | None = None
        # The failed tests that the summary speaks for.
        self._explained: set[str] = set()

    def _loaded(self) -> Work:
        """Not a property: pytest reads every attribute of a plugin, long before the first check."""
        if self._work is None:
            with self._console.attached():
                self._work = Work(self._handout)
            self._config.add_cleanup(self._work.close)
            for name, why in self._work.program.absent.items():
                self._progress[name].absent = why
        return self._work

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Put the checks in teaching order, the student's own tests after them."""
        checks = {item: check for item in items if (check := _check_in(item))}
        graded = [item for item, check in checks.items() if check.function in self._progress]
        order = list(self._progress)
        graded.sort(key=lambda item: (order.index(checks[item].function), not checks[item].basic))
        for item in graded:
            item.extra_keyword_matches.add(checks[item].function)
        self._config.hook.pytest_deselected(items=[item for item in checks if item not in graded])
        items[:] = graded + [item for item in items if item not in checks]

    def pytest_pycollect_makeitem(self, obj: object) -> None:
        """Count the checks here, where a run that names one test still sees them all."""
        if (check := check_of(obj)) and check.function in self._progress:
            self._progress[check.function].checks += _cases(obj)

    @pytest.fixture
    def student(self, request: pytest.FixtureRequest) -> Student:
        check = _check_in(request.node)
        if check is None:
            pytest.fail('Put @check("the_function") above this test.', pytrace=False)
        attempt = Attempt(check, self._loaded(), self._console, stop_early=self._debugging)
        request.node.stash[_ATTEMPT] = attempt
        return attempt.student

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
        __tracebackhide__ = True
        attempt = pyfuncitem.stash.get(_ATTEMPT, None)
        if attempt is None:
            return (yield)
        progress = self._progress[attempt.check.function]
        if progress.is_hopeless or (self._debugging and progress.status == "wrong"):
            progress.attempts.append(attempt)
            self._fail(pyfuncitem, progress, None)
        with _playing_through(attempt, pyfuncitem):
            result = yield
        progress.attempts.append(attempt)
        if finding := attempt.finding or attempt.changed:
            for name in attempt.callees:
                self._progress[name].met_as_stub |= finding.calls[-1].outcome.is_stub_of(name)
            self._fail(pyfuncitem, progress, None if progress.is_stub else finding.cause)
        return result

    def _fail(self, item: pytest.Item, progress: Progress, cause: BaseException | None) -> None:
        __tracebackhide__ = True
        self._explained.add(item.nodeid)
        if cause and (self._debugging or self._tracebacks):
            raise cause
        if self._debugging:
            pytest.skip("there is nothing new to debug")
        pytest.fail(progress.feedback(), pytrace=False)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        attempt = item.stash.get(_ATTEMPT, None)
        if attempt and report.failed and self._debugging and not self._tracebacks:
            report.longrepr = self._progress[attempt.check.function].feedback() or report.longrepr
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None, Any, Any]:
        """Keep pytest from printing a traceback for each failed check, then sum up."""
        stats = terminalreporter.stats
        failed = stats.get("failed", [])
        if failed and not self._tracebacks:
            stats["failed"] = [report for report in failed if report.nodeid not in self._explained]
        result = yield
        if failed:
            stats["failed"] = failed
        self._sum_up(terminalreporter)
        return result

    def _sum_up(self, terminal: Any) -> None:
        if any(each.attempts for each in self._progress.values()):
            terminal.write_sep("=", "your functions")
            summary = Summary(self._loaded(), self._progress, self._console.anything_printed)
            for text, style in summary.lines():
                terminal.write_line(text, **({style: True} if style else {}))
        elif terminal.stats.keys() <= {"deselected"} and not self._config.getoption("collectonly"):
            terminal.write_line("No check ran. Run python -m pytest alone, or add -k and one of:")
            terminal.write_line(f"  {', '.join(self._progress)}")


def _check_in(item: pytest.Item) -> Check | None:
    return check_of(getattr(item, "function", None))


def _cases(test: Any) -> int:
    """How many tests `pytest.mark.parametrize` makes of this one."""
    marks = getattr(test, "pytestmark", ())
    return prod(len(mark.args[1]) for mark in marks if mark.name == "parametrize")


@contextmanager
def _playing_through(attempt: Attempt, item: pytest.Function) -> Iterator[None]:
    """Inside, each example of the test is played by the attempt."""
    test = item.obj
    holder, name = (test.hypothesis, "inner_test") if is_hypothesis_test(test) else (item, "obj")
    body = getattr(holder, name)

    @wraps(body)
    def play(*arguments: Any, **keywords: Any) -> None:
        attempt.play(body, *arguments, **keywords)

    setattr(holder, name, play)
    try:
        yield
    finally:
        setattr(holder, name, body)
