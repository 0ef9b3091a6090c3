"""The student's files, loaded and called as the grader would, but in this process."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np

from autograder.local.clock import Clock, TimedOut
from autograder.local.handout import Handout
from autograder.running.loader import Notice
from autograder.running.outcome import Outcome
from autograder.running.program import Program


class Work:
    def __init__(self, handout: Handout) -> None:
        self.handout = handout
        self._files = dict.fromkeys(f"{module}.py" for module in handout.modules)
        # The same folder by a longer path. A frame with this prefix is the student's, and not in
        # the tests, this package or a virtual environment that lies beside their files.
        folder = handout.root / ".." / handout.root.name
        self.root = f"{folder}{os.sep}"
        self._clock = Clock(self.root)
        self._filters: list[Any] = [("ignore", None, Warning, None, 0)]
        self._errors: dict[str, Any] = {"all": "warn", "under": "ignore"}
        with self._own_settings(), self._clock.limit(handout.import_seconds):
            self.program = Program(
                folder, handout.modules, handout.libraries, before_statement=self._reached
            )

    @property
    def files(self) -> list[str]:
        """What to hand in: the modules, then each helper that they have imported."""
        # An empty helper has no statement to reach.
        paths = [str(getattr(each, "__file__", "")) for each in list(sys.modules.values())]
        own = [Path(path.removeprefix(self.root)) for path in paths if path.startswith(self.root)]
        return list(self._files | dict.fromkeys(path.as_posix() for path in own))

    def call(
        self,
        function: str,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        seconds: float | None = None,
    ) -> Outcome:
        arguments, keywords = deepcopy((arguments, keywords))
        with self._own_settings(), self._clock.limit(seconds or self.handout.call_seconds):
            outcome = self.program.call(function, arguments, keywords)
        error = outcome.error
        if error and isinstance(self.program.last_exception, TimedOut):
            outcome.stopped = f"it timed out: {error.message}, at {place(error.file, error.line)}"
        return outcome

    def last_exception(self) -> BaseException | None:
        """What the student's code last raised, with a traceback that ends in their own line."""
        error = self.program.last_exception
        innermost: TracebackType | None = None
        step = error.__traceback__ if error else None
        while step:
            if step.tb_frame.f_code.co_filename.startswith(self.root):
                innermost = step
            step = step.tb_next
        if innermost is None:
            return None
        innermost.tb_next = None
        return error

    def close(self) -> None:
        self.program.close()
        self._clock.close()

    def _reached(self, file: str, line: int) -> None:
        self._files[file] = None
        self._clock.restart()

    @contextmanager
    def _own_settings(self) -> Iterator[None]:
        """What the student's code says about warnings lasts, but holds for their code alone."""
        with warnings.catch_warnings(), np.errstate(**self._errors):
            warnings.resetwarnings()
            warnings.filters[:] = self._filters  # type: ignore[index]
            warnings.showwarning = lambda *_, **__: None
            yield
            self._filters, self._errors = list(warnings.filters), dict(np.geterr())


def place(file: str, line: int) -> str:
    return f"{file}, line {line}" if line else file


def say(notice: Notice) -> str:
    return f"{place(notice.file, notice.line)}: {notice.text}"
