"""Which of the student's files stands for each module."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from autograder.course import Assignment
from autograder.errors import CourseError
from autograder.intake.candidates import Candidates
from autograder.intake.names import Likeness, is_script, likeness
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
        foreign = {o.name: o.functions.keys() - self._assignment.functions for o in self._others}
        names = set().union(*foreign.values())
        sources = self._candidates.mentioning(names) if names else []
        written = set().union(*(source.written for source in sources))
        found = written if written & names else set().union(*(source.stubs for source in sources))
        return max(foreign, key=lambda name: len(foreign[name] & found)) if found & names else None

    @cached_property
    def _others(self) -> list[Assignment]:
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
        holders = {source: work for source in sources if (work := self._work(source, module))}
        return _without_helpers(holders, module) if len(holders) > 1 else holders

    def _work(self, source: Source, module: str) -> set[str]:
        functions = set(self._assignment.modules[module])
        like = _like(source, module)
        if like >= Likeness.COPY and module not in source.imported:
            # The module itself may take its functions from helpers.
            takes_all = "*" in source.bound and not source.stubs and self._has_local_star(source)
            return functions if takes_all else functions & source.bound
        work = functions & source.written
        if not work or like == Likeness.EXACT:
            return work
        return set() if self._has_another_purpose(source, module) else work

    def _has_local_star(self, source: Source) -> bool:
        starred = (found.module.rpartition(".")[2] for found in source.imports if found.name == "*")
        return not self._local_names.isdisjoint(starred)

    @cached_property
    def _local_names(self) -> set[str]:
        paths = (entry.path for entry in self._candidates.upload.entries)
        return {part for path in paths if path.endswith(".py") for part in path[:-3].split("/")}

    def _has_another_purpose(self, source: Source, module: str) -> bool:
        """A test, another module with a private copy of a function, or another assignment's."""
        modules = self._assignment.modules
        if not source.is_notebook and is_script(source.entry.name):
            return not source.imported.isdisjoint(modules)
        if any(_like(source, other) >= Likeness.COPY for other in modules if other != module):
            # To stand for this module too would close a circle of imports.
            return not source.imported.isdisjoint(self._importers[module])
        return any(self._belongs_to(other, source) for other in self._others)

    @cached_property
    def _importers(self) -> dict[str, list[str]]:
        """For each module, those whose own files hold work and import it."""
        modules, importers = self._assignment.modules, defaultdict(list)
        for module, functions in modules.items():
            working = (s for s in self._candidates.named(module) if s.written & set(functions))
            for imported in {name for source in working for name in source.imported}:
                importers[imported].append(module)
        return importers

    def _belongs_to(self, other: Assignment, source: Source) -> bool:
        """Two assignments may each have a function of the same name."""
        ours, theirs = self._assignment.functions.keys(), other.functions.keys()
        if not source.written & ours <= theirs:
            return False
        named = (_like(source, m) for m in other.modules if m not in self._assignment.modules)
        return bool((source.written | source.stubs) & (theirs - ours)) or any(named)


def _like(source: Source, module: str) -> Likeness:
    return Likeness.NONE if source.is_notebook else likeness(source.entry.name, module)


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
    likenesses = {source: likeness(source.entry.name, module) for source in holders}
    everything = set().union(*holders.values())
    if any(likenesses[s] == Likeness.COPY and holders[s] == everything for s in holders):
        return {source: work for source, work in holders.items() if likenesses[source]}
    return holders


def _disagreeing(holders: dict[Source, set[str]]) -> list[Source]:
    """The sources that have a function of which there is more than one version."""
    owners = defaultdict(list)
    for source, work in holders.items():
        for function in work:
            owners[function].append(source)
    disputed = {
        function
        for function, (first, *others) in owners.items()
        if any(other.version(function) != first.version(function) for other in others)
    }
    return [source for source, work in holders.items() if work & disputed]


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
    """Whether the student might miss this file, which is so unless it is a duplicate."""
    return bool(work.difference(*chosen.values()) or _disagreeing({**chosen, rival: work}))


def _without_helpers(holders: dict[Source, set[str]], module: str) -> dict[Source, set[str]]:
    """A file that the module takes its functions from is no rival to it."""
    named = [source for source in holders if _like(source, module) >= Likeness.COPY]
    imported = {part for s in named for name in s.imported for part in name.split(".")} - {module}
    return {
        source: work
        for source, work in holders.items()
        if source in named
        or imported.isdisjoint(source.entry.path.removesuffix(".py").split("/")[-2:])
    }
