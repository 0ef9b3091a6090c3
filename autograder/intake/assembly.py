"""Lay the chosen sources out as files that can be imported."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import defaultdict

from autograder.course import Assignment
from autograder.intake.candidates import Candidates
from autograder.intake.choice import Choice
from autograder.intake.companions import Companions
from autograder.intake.shared import origin_of, shared_module, thin_module
from autograder.intake.source import Source
from autograder.submission import Origin


def lay_out(
    choices: list[Choice], candidates: Candidates, assignment: Assignment
) -> tuple[dict[str, bytes], dict[str, Origin]]:
    """The submission's files, and the origins of those that the student knows by another name."""
    files, origins = _modules(choices, set(assignment.functions))
    used = list(dict.fromkeys(source for choice in choices for source in choice.sources))
    companions = Companions(candidates, assignment, files)
    origins |= {path: origin_of(source) for path, source in companions.add_imported(used)}
    origins |= {path: Origin(entry.path) for path, entry in companions.add_neighbours(used)}
    return files, {path: origin for path, origin in origins.items() if origin != Origin(path)}


def modules_served(choices: list[Choice]) -> dict[Source, list[Choice]]:
    served = defaultdict(list)
    for choice in choices:
        for source in choice.sources:
            served[source].append(choice)
    return served


def _modules(choices: list[Choice], graded: set[str]) -> tuple[dict[str, bytes], dict[str, Origin]]:
    files, origins = {}, {}
    suppliers: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for number, (source, served) in enumerate(modules_served(choices).items(), start=1):
        modules = {choice.module for choice in served}
        alone = len(served) == 1 and len(served[0].sources) == 1 and not source.is_notebook
        # The loader says how to save a file that Python cannot read, for each module in it.
        if alone or source.content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            contents = dict.fromkeys(sorted(modules), source.content)
        else:
            name = f"_submitted_{number}"
            contents = {name: shared_module(source, name, modules, graded)}
            for choice in served:
                suppliers[choice.module][name] = choice.sources[source]
        for name, content in contents.items():
            files[f"{name}.py"], origins[f"{name}.py"] = content, origin_of(source)
    for module, names in suppliers.items():
        files[f"{module}.py"] = thin_module(names)
        origins[f"{module}.py"] = Origin(origins[f"{next(iter(names))}.py"].name)
    return files, origins
