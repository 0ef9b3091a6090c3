"""Which of the student's files stands for each module."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from autograder.course import Assignment
from autograder.errors import CourseError
from autograder.intake.candidates import Candidates
from autograder.intake.names import Likeness, is_test, likeness
from autograder.intake.source import Source


@dataclass
class Choice:
    """The sources of one module: usually one, or none if it is missing or in doubt."""

    module: str
    # Each source, with the functions that it holds work on.
    sources: dict[Source, set[str]] = field(default_factory=dict)
    passed_over: list[Source] = field(default_factory=list)
    in_doubt: list[Source] = field(default_factory=list)

    @property
    def work(self) -> set[str]:
        return {name for names in self.sources.values() for name in names}


class Chooser:
    def __init__(self, candidates: Candidates, assignment: Assignment) -> None:
        self._candidates, self._assignment = candidates, assignment

    def choose(self, module: str) -> Choice:
        named = self._candidates.named(module)
        holders = self._holders(named, module)
        functions = set(self._assignment.modules[module])
        # Finished work under the right name is the usual case, and nothing else need be read.
        if not any(_like(s, module) == Likeness.EXACT and holders[s] == functions for s in holders):
            named = list(dict.fromkeys(named + self._under_any_name))
            holders = self._holders(named, module)
        if not holders:
            return Choice(module, {source: set() for source in _placeholder(named, module)})
        favourites = _favourites(holders, module)
        if disagreeing := _disagreeing(favourites):
            return Choice(module, in_doubt=disagreeing)
        chosen = _cover(favourites, module)
        rivals = [s for s in holders if s not in chosen and _adds_to(s, holders[s], chosen)]
        return Choice(module, chosen, passed_over=rivals)

    def other_assignment(self) -> str | None:
        """The assignment that these files seem to be meant for, if it is not this one."""
        shares = {}
        for other in self.others:
            foreign = other.functions.keys() - self._assignment.functions.keys()
            sources = self._candidates.mentioning(foreign) if foreign else []
            shares[other.name] = len({f for s in sources for f in foreign & (s.written | s.stubs)})
        return max(shares, key=shares.__getitem__) if any(shares.values()) else None

    @cached_property
    def others(self) -> list[Assignment]:
        course, others = self._assignment.course, []
        for name in course.names:
            if name != self._assignment.name:
                with suppress(CourseError):  # a slip there is no reason to stop grading this one
                    others.append(course.assignment(name))
        return others

    @cached_property
    def _under_any_name(self) -> list[Source]:
        return self._candidates.mentioning(self._assignment.functions)

    def _holders(self, sources: Iterable[Source], module: str) -> dict[Source, set[str]]:
        return {source: work for source in sources if (work := self._work(source, module))}

    def _work(self, source: Source, module: str) -> set[str]:
        functions = set(self._assignment.modules[module])
        like = _like(source, module)
        if like >= Likeness.COPY and not _imports(source, {module}):
            # The module itself may take its functions from helpers.
            takes_all = "*" in source.bound and not source.stubs and self._has_local_star(source)
            return functions if takes_all else functions & source.bound
        work = functions & source.written
        if not work or like == Likeness.EXACT:
            return work
        return set() if self._has_another_purpose(source, module) else work

    def _has_local_star(self, source: Source) -> bool:
        parts = {
            part for entry in self._candidates.upload.entries for part in entry.path.split("/")
        }
        starred = (found.module.rpartition(".")[2] for found in source.imports if found.name == "*")
        return any(name in parts or f"{name}.py" in parts for name in starred)

    def _has_another_purpose(self, source: Source, module: str) -> bool:
        """A test, another module with a private copy of a function, or another assignment's."""
        modules, ours = self._assignment.modules, self._assignment.functions.keys()
        if not source.is_notebook and is_test(source.entry.name):
            return _imports(source, set(modules))
        if any(_like(source, other) >= Likeness.COPY for other in modules if other != module):
            return _imports(source, {m for m in modules if not source.written & set(modules[m])})
        work = source.written & ours
        return any(
            work <= other.functions.keys()
            and (
                (source.written | source.stubs) & (other.functions.keys() - ours)
                or any(_like(source, name) for name in other.modules if name not in modules)
            )
            for other in self.others
        )


def _like(source: Source, module: str) -> Likeness:
    return Likeness.NONE if source.is_notebook else likeness(source.entry.name, module)


def _imports(source: Source, modules: set[str]) -> bool:
    return any(found.module.lstrip(".") in modules for found in source.imports)


def _placeholder(sources: list[Source], module: str) -> list[Source]:
    """With no work in sight, the file that is meant to be the module: its names may be misspelt."""
    named = [source for source in sources if _like(source, module) >= Likeness.COPY]
    named.sort(key=lambda s: (not s.written, -_like(s, module), s.entry.depth))
    return named[:1]


def _favourites(holders: dict[Source, set[str]], module: str) -> dict[Source, set[str]]:
    if exact := [source for source in holders if _like(source, module) == Likeness.EXACT]:
        depth = min(source.entry.depth for source in exact)
        return {source: holders[source] for source in exact if source.entry.depth == depth}
    # A plain copy's name outweighs a scratch file, but only if nothing is lost by it.
    named = {source: work for source, work in holders.items() if _like(source, module)}
    everything = set().union(*holders.values())
    if any(_like(s, module) == Likeness.COPY and named[s] == everything for s in named):
        return named
    return holders


def _version(source: Source, function: str) -> list[str]:
    """All the code that decides what a function does."""
    needed = source.needed_for([function, "*"])
    return sorted(
        {s.text for s in needed if s.binds - {i.binds for i in s.imports} or function in s.binds}
    )


def _disagreeing(holders: dict[Source, set[str]]) -> list[Source]:
    """The sources, if two of them have different versions of one function."""
    if len({source.content for source in holders}) > 1:
        first: dict[str, list[str]] = {}
        for source, work in holders.items():
            for function in work:
                if first.setdefault(function, _version(source, function)) != _version(
                    source, function
                ):
                    return list(holders)
    return []


def _cover(holders: dict[Source, set[str]], module: str) -> dict[Source, set[str]]:
    """The fewest sources that hold all the work, given that they agree wherever they overlap."""
    chosen: dict[Source, set[str]] = {}
    for source in sorted(
        holders, key=lambda s: (-len(holders[s]), -_like(s, module), bool(s.cells))
    ):
        if fresh := holders[source].difference(*chosen.values()):
            chosen[source] = fresh
    return chosen


def _adds_to(rival: Source, work: set[str], chosen: dict[Source, set[str]]) -> bool:
    """Whether the student might miss this file: it is neither a duplicate nor an imported helper."""
    stem = rival.entry.name.removesuffix(".py")
    if any(stem in (*i.module.split("."), i.name) for source in chosen for i in source.imports):
        return False
    return bool(work.difference(*chosen.values()) or _disagreeing({**chosen, rival: work}))
