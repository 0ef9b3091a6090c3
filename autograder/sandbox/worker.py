"""The process that holds a submission.

It trusts the judge. The judge trusts nothing that it says once student code has arrived: a
student who tampers with this module can at best send answers, which must still be right.
"""

import builtins
import io
import os
import random
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from autograder.running.loader import Notice
from autograder.running.outcome import Opaque, Outcome
from autograder.running.program import Program
from autograder.sandbox import messages
from autograder.sandbox.confine import Confinement
from autograder.sandbox.messages import Batch, Confine, Confined, Load, Loaded, Reached, pack
from autograder.sandbox.outbox import Outbox
from autograder.sandbox.partner import answer_partner, stand_in
from autograder.sandbox.scratch import is_overfull

_MOST_PRINTED = 600
_MOST_NOTICES = 50
_SEQUENCES = (list, tuple)


class _Output(io.TextIOWrapper):
    """Standard output that keeps the first few lines when asked to, and drops the rest."""

    def __init__(self) -> None:
        super().__init__(io.FileIO(1, "w", closefd=False), encoding="utf-8")
        self.kept, self.room = "", 0

    def write(self, text: str) -> int:
        if self.room > 0:
            self.kept += text[: self.room].encode(errors="replace").decode()
            self.room -= len(text)
        return len(text)

    def install(self) -> None:
        real_print = print

        def quick_print(*values: Any, file: Any = None, **options: Any) -> None:
            # Formatting an array costs more than most functions do, so dropped output skips it.
            if self.room > 0 or (file or sys.stdout) is not self:
                real_print(*values, file=file, **options)
            elif options:
                real_print(**options)  # Still an error, if they are misspelt.

        sys.stdout = sys.stderr = self
        builtins.print = quick_print


def warm_up() -> None:
    """Have msgspec study the messages once, in the server, not in every worker."""
    for kind in (Confine, Load, Batch[memoryview]):
        messages.decoder_of(kind)
    messages.frame(Loaded([Notice("", 0, "")], {}))


def run(pipes: list[int], scratch: str, confinement: Confinement, libraries: list[str]) -> None:
    orders, replies, bell, *partner_pipes = pipes
    judge_in, judge_out = os.fdopen(orders, "rb"), Outbox(replies, bell)
    partner: list[Any] = list(map(os.fdopen, partner_pipes, ("rb", "wb"), strict=False))
    terms = messages.parse(messages.receive(judge_in), Confine)
    os.chdir(scratch)
    home, layers = confinement.apply(Path(scratch), terms.memory_mb)
    readable = [] if "landlock" in layers else list(filter(confinement.can_read, terms.private))
    output = _settle_in(home)
    judge_out.put(pack(Confined(layers, readable)))
    judge_out.ring()

    order = messages.parse(messages.receive(judge_in), Load)
    stand_ins = {name: stand_in(name, table, *partner) for name, table in order.borrow.items()}
    program = _load(order, home, libraries, stand_ins, judge_out)
    judge_out.ring()
    if order.lend:
        questions, answers = partner
        answer_partner(program, order.lend, questions, answers, judge_out)
    while True:
        batch = messages.parse(messages.receive(judge_in), Batch[memoryview])
        # Taken one by one, so that a large request is freed before its call is made.
        waiting, batch.requests = deque(batch.requests), ()
        while waiting:
            judge_out.put(_answer_next(program, batch, waiting, output))
        judge_out.ring()


def _settle_in(home: Path) -> _Output:
    os.dup2(1, 2)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(home)
    sys.argv[:] = [""]
    # The server runs without `site`, which would have provided these.
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    random.seed(0)
    np.random.seed(0)
    output = _Output()
    output.install()
    return output


def _load(
    order: Load,
    home: Path,
    libraries: list[str],
    stand_ins: dict[str, Callable[..., Any]],
    judge_out: Outbox,
) -> Program:
    for name, content in order.files.items():
        with suppress(OSError, ValueError):
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(content)
    skip = {(file, line): why for file, line, why in order.skip}

    def stop_if_overfull() -> None:
        """The judge checks too, but too late to tell which statement did it."""
        if is_overfull(home):
            os._exit(messages.OUT_OF_SPACE)

    def announce(file: str, line: int) -> str | None:
        stop_if_overfull()
        judge_out.put(pack(Reached(file, line)))
        return skip.get((file, line))

    program = Program(
        home, order.modules, libraries, stand_ins=stand_ins, before_statement=announce
    )
    stop_if_overfull()
    may_call = {name: program.may_call(name) for name in program.functions}
    judge_out.put(pack(Loaded(program.notices[:_MOST_NOTICES], program.absent, may_call)))
    return program


def _answer_next(
    program: Program, batch: Batch[memoryview], waiting: deque[memoryview], output: _Output
) -> bytes:
    output.kept, output.room = "", _MOST_PRINTED * batch.keep_printed
    outcome = program.call(batch.function, *messages.read_request(waiting.popleft()))
    outcome.printed = output.kept
    if outcome.error and outcome.error.name == "MemoryError":
        os._exit(messages.OUT_OF_MEMORY)
    return _reply(outcome, batch.reply_bytes)


def _reply(outcome: Outcome, most_bytes: int) -> bytes:
    value = outcome.value
    try:
        if _least_bytes(value) <= most_bytes:
            reply = messages.write_reply(outcome)
            if len(reply) <= most_bytes:
                return reply
        shape = f" (shape {value.shape})" if isinstance(value, np.ndarray) else ""
        outcome.value = Opaque(f"far too large{shape}")
    except MemoryError:
        outcome.value = Opaque("far too large")
    except ValueError, TypeError, OverflowError:
        outcome.value = Opaque(f"a {type(value).__name__} that cannot be read")
    return messages.write_reply(outcome)


def _least_bytes(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    return len(value) if isinstance(value, _SEQUENCES) else 0
