"""The keyboard and the screen, as student code finds them during a check."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_MOST_PRINTED = 600


class Printed(io.TextIOWrapper):
    """Standard output that keeps the first few lines and drops the rest."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text[: _MOST_PRINTED - len(self.text)]
        return len(text)


class Console:
    """Unless it is `live` (pytest's -s), output is collected and there is no input."""

    def __init__(self, *, live: bool) -> None:
        self._live = live
        self.anything_printed = False

    @contextmanager
    def attached(self) -> Iterator[Printed]:
        printed, before = Printed(), (sys.stdin, sys.stdout, sys.stderr)
        if not self._live:
            sys.stdin, sys.stdout, sys.stderr = io.StringIO(), printed, printed
        try:
            yield printed
        finally:
            sys.stdin, sys.stdout, sys.stderr = before
            self.anything_printed |= bool(printed.text)
