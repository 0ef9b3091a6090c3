"""Tell the student what intake did, or why there is nothing to grade."""

from collections.abc import Iterable

from autograder.course import Assignment
from autograder.intake.assembly import modules_served
from autograder.intake.choice import Choice
from autograder.intake.names import is_other_archive
from autograder.intake.problems import safe
from autograder.intake.upload import Upload
from autograder.submission import Origin

_SHOWN = 5


def readings(choices: list[Choice]) -> list[str]:
    """A notice for each file that was read as something that its name does not say."""
    notices = []
    for source, served in modules_served(choices).items():
        modules = _listed(f"{choice.module}.py" for choice in served)
        if source.is_notebook:
            notices.append(
                f"Read the functions of {modules} from the notebook '{source.label}'. "
                "Only its definitions, and the lines that they need, were run."
            )
        elif source.cells:
            notices.append(f"Read {modules} from a %%writefile cell of '{source.label}'.")
        elif source.entry.name != modules:
            notices.append(f"Read '{source.label}' as {modules}.")
    return notices + [
        f"Graded {_quoted(source.label for source in choice.sources)} as {choice.module}.py, and "
        f"not the different work in {_quoted(source.label for source in choice.passed_over)}."
        for choice in choices
        if choice.passed_over
    ]


def renamed_helpers(origins: dict[str, Origin], choices: list[Choice]) -> list[str]:
    modules = {source.label for source in modules_served(choices)}
    return [
        f"Read '{origin.name}' as {path}."
        for path, origin in origins.items()
        if not (origin.name in modules or origin.cells or f"/{origin.name}".endswith(f"/{path}"))
    ][:_SHOWN]


def doubts(choices: list[Choice]) -> list[str]:
    return [
        f"{_quoted(source.label for source in choice.in_doubt)} hold different work on "
        f"{choice.module}.py, so none of them was graded for it. Hand in only the one you mean."
        for choice in choices
        if choice.in_doubt
    ]


def obstacles(upload: Upload) -> list[str]:
    """What may be hiding some of the work."""
    problems = upload.problems + [
        f"'{entry.path}' {entry.problem}" for entry in upload.entries if entry.problem
    ]
    problems += [
        f"'{entry.path}' was not opened: hand in a .zip, or the files themselves."
        for entry in upload.entries
        if is_other_archive(entry.name)
    ]
    return list(dict.fromkeys(problems))[:_SHOWN]


def wrong_assignment(other: str, assignment: Assignment) -> str:
    return f"These look like files of the assignment '{other}', and this is '{assignment.name}'."


def refusal(causes: list[str], upload: Upload, assignment: Assignment) -> str:
    modules = _listed(f"{module}.py" for module in assignment.modules)
    found = _quoted(entry.path for entry in upload.entries) or "no files"
    expected = f"Expected {modules}, or a notebook that defines the same functions. Found {found}."
    return " ".join(["Nothing could be graded.", *map(safe, causes or [expected])])


def _quoted(names: Iterable[str]) -> str:
    return _listed(f"'{name}'" for name in names)


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    if len(names) > _SHOWN + 1:
        names[_SHOWN:] = [f"{len(names) - _SHOWN:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
