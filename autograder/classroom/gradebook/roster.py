"""Find the export's students among a gradebook's people."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from autograder.classroom import matching
from autograder.classroom.exports import Export, Handin, Student
from autograder.classroom.gradebook.layouts import Layout, Person
from autograder.errors import Refusal


def enrol(export: Export, layout: Layout) -> tuple[Export, dict[str, Person]]:
    """Add the gradebook's names, teams and absentees to an export. Also give each id's person."""
    teams = _moodle_teams(export, layout)
    if teams:
        export = replace(export, handins=[_as_team(each, teams) for each in export.handins])
    people = _match(export, layout)
    if export.platform == layout.platform == "Moodle":
        _refuse_strangers(export, people, layout)
    handins = export.handins
    if export.platform == "Canvas":
        handins = [_with_group_noted(handin, people) for handin in handins]
    handins = [_renamed(handin, people) for handin in handins]
    matched = {person.row.line for person in people.values()}
    taken = {student.id for student in export.students}
    for person in layout.people:
        if person.row.line not in matched:
            key = person.id or person.name
            key = f"{key} (gradebook line {person.row.line})" if key in taken else key
            taken.add(key)
            people[key] = person
            handins.append(Handin((Student(key, person.name or key),), attempted=False))
    return replace(export, handins=handins), people


def _moodle_teams(export: Export, layout: Layout) -> dict[str, list[Person]]:
    """Moodle names a team's work after the team, and only its worksheet lists the members."""
    if not export.platform == layout.platform == "Moodle":
        return {}
    names = {_team_name(student.name) for student in export.students}
    names -= {_team_name(person.name) for person in layout.people}
    for column in range(len(layout.table.header.cells)):
        teams = defaultdict(list)
        for person in layout.people:
            teams[_team_name(person.row[column])].append(person)
        if 2 * len(names & teams.keys()) >= len(export.handins):
            return dict(teams)
    return {}


def _team_name(text: str) -> str:
    """Equal for a name and for what Moodle makes of it in a file's name."""
    return "".join(letter for letter in matching.exact(text) if letter not in " _&<>\"`|':\\/")


def _as_team(handin: Handin, teams: dict[str, list[Person]]) -> Handin:
    team = handin.students[0]
    members = tuple(Student(each.id, each.name) for each in teams.get(_team_name(team.name), []))
    # A team's id may well be the participant id of somebody else.
    return replace(handin, students=members or (Student(f"team {team.id}", team.name),))


def _match(export: Export, layout: Layout) -> dict[str, Person]:
    students = {student.id: student for student in export.students}
    people = {person.row.line: person for person in layout.people}
    matched: dict[str, Person] = {}

    def link(
        ours: Callable[[Student], Sequence[str]],
        theirs: Callable[[Person], Sequence[str]],
        key: Callable[[str], str],
    ) -> None:
        left = {id_: ours(student) for id_, student in students.items()}
        right = {line: theirs(person) for line, person in people.items()}
        for id_, line in matching.pair_up(left, right, key).items():
            del students[id_]
            matched[id_] = people.pop(line)

    _refuse_repeats(layout)
    for key in (matching.exact, matching.without_zeros):
        link(lambda student: [student.id], lambda person: _ids(person, export, layout), key)
    link(lambda student: [student.email], lambda person: person.aliases, matching.exact)
    # Where ids tie the two files together, a student whose id is absent is not their namesake.
    if export.platform == "plain" or not (matched or export.platform == layout.platform):
        link(lambda student: [student.name], lambda person: [person.name], matching.any_order)
    return matched


def _ids(person: Person, export: Export, layout: Layout) -> Sequence[str]:
    """A platform's own numbers mean nothing on another platform."""
    if export.platform == layout.platform:
        return [person.id]
    if export.platform == "plain":
        return [person.id, *person.aliases]
    return [] if export.platform in ("Canvas", "Moodle") else person.aliases


def _refuse_repeats(layout: Layout) -> None:
    ids = {person.row.line: [person.id] for person in layout.people}
    for key, lines in matching.index(ids, matching.exact).items():
        if len(lines) > 1:
            where = " and ".join(map(str, sorted(lines)))
            raise Refusal(f"{layout.table.name} has the student {key} on lines {where}. Keep one.")


def _refuse_strangers(export: Export, people: dict[str, Person], layout: Layout) -> None:
    """Moodle's ids belong to one assignment, so another's worksheet may hold the same numbers."""
    pairs = [(each, people[each.id]) for each in export.students if each.id in people]
    named = [(student, person) for student, person in pairs if student.name and person.name]
    if len(named) > 1 and all(_letters(one.name) != _letters(other.name) for one, other in named):
        student, person = named[0]
        raise Refusal(
            f"{layout.table.name} seems to be another assignment's worksheet: no name agrees with "
            f"the download, where {student.id} is {student.name!r} and not {person.name!r}."
        )


def _with_group_noted(handin: Handin, people: dict[str, Person]) -> Handin:
    """Canvas files a group's work under the group's name and the id of just one member."""
    student = handin.students[0]
    if student.id not in people or _letters(student.name) == _letters(people[student.id].name):
        return handin
    note = f"Handed in as {student.name!r}. If that is a group, Canvas names no other member."
    return replace(handin, attention=(*handin.attention, note))


def _letters(name: str) -> list[str]:
    return sorted(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _renamed(handin: Handin, people: dict[str, Person]) -> Handin:
    students = (
        replace(each, name=people[each.id].name or each.name) if each.id in people else each
        for each in handin.students
    )
    return replace(handin, students=tuple(students))
