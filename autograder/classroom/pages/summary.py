"""What a class's results say about the teaching.

Every figure is of scores as graded: a late penalty or an adjustment says nothing about what
was understood.
"""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from autograder.classroom.records import Record
from autograder.course import Assignment
from autograder.report import Question, Report, Status, total

BANDS = 10
# A correlation among fewer submissions than this is noise.
MIN_FOR_SEPARATION = 8


@dataclass(frozen=True)
class Answer:
    """One student's result for one function."""

    record: Record
    report: Report
    question: Question


@dataclass(frozen=True)
class Subset:
    """Some of the students. The table can be narrowed to them by `key`."""

    key: str
    label: str
    records: Sequence[Record]


@dataclass(frozen=True)
class Band(Subset):
    low: float


@dataclass(frozen=True)
class Function(Subset):
    """The subset is the students who lost points on it."""

    name: str
    points: float
    # The share of its points that the class earned.
    earned: float
    statuses: Counter[Status]
    separation: float | None


@dataclass(frozen=True)
class Mistake(Subset):
    example: Answer
    average_loss: float


@dataclass(frozen=True)
class Summary:
    scores: list[float]
    bands: list[Band]
    functions: list[Function]
    named: list[Mistake]
    unnamed: list[Mistake]
    attention: Subset
    late: Subset

    @property
    def median(self) -> float:
        return statistics.median(self.scores)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)


def summarise(assignment: Assignment, records: Sequence[Record]) -> Summary:
    answers = list(_answers(records))
    by_function = _group(answers, lambda question: question.name)
    wrong = [answer for answer in answers if answer.question.status in ("partial", "failed")]
    named = _group(wrong, lambda question: question.diagnosis)
    unnamed = _group(wrong, lambda question: None if question.diagnosis else question.behaviour)
    return Summary(
        scores=[record.report.score for record in records if record.report],
        bands=_bands(records, assignment.settings.total_points),
        functions=[_function(group) for group in by_function],
        named=_mistakes("named", named),
        # The members of a team share one submission, so they are no pattern by themselves.
        unnamed=_mistakes("unnamed", [group for group in unnamed if len(_once_each(group)) > 1]),
        attention=Subset("attention", "Needs a look", list(filter(_needs_a_look, records))),
        late=Subset("late", "Late", [record for record in records if record.late]),
    )


def _needs_a_look(record: Record) -> bool:
    return bool(record.attention) or record.outcome in ("unusable", "fault")


def _answers(records: Sequence[Record]) -> Iterator[Answer]:
    for record in records:
        if record.report:
            yield from (Answer(record, record.report, each) for each in record.report.questions)


def _group(answers: list[Answer], trait: Callable[[Question], str | None]) -> list[list[Answer]]:
    """Group answers to the same function by a trait, leaving out those without it."""
    groups = defaultdict(list)
    for answer in answers:
        if value := trait(answer.question):
            groups[answer.question.name, value].append(answer)
    return list(groups.values())


def _once_each(answers: list[Answer]) -> list[Answer]:
    return list({answer.record.submission: answer for answer in answers}.values())


def _bands(records: Sequence[Record], top: float) -> list[Band]:
    """Equal bands of score, and one more for full marks alone."""
    members = defaultdict(list)
    for record in records:
        if record.report:
            # In whole hundredths, so that a score on an edge never rounds into the band below.
            members[round(record.report.score * 100) * BANDS // round(top * 100)].append(record)
    edges = [top * index / BANDS for index in range(BANDS + 1)]
    labels = [f"Scored {low:g} to under {low + top / BANDS:g}" for low in edges[:-1]]
    return [
        Band(f"band{index}", label, members[index], edges[index])
        for index, label in enumerate([*labels, "Full marks"])
    ]


def _function(answers: list[Answer]) -> Function:
    question = answers[0].question
    return Function(
        key=f"lost-{question.name}",
        label=f"Lost points on {question.name}",
        records=[answer.record for answer in answers if answer.question.status != "passed"],
        name=question.name,
        points=question.max_score,
        earned=statistics.fmean(answer.question.score for answer in answers) / question.max_score,
        statuses=Counter(answer.question.status for answer in answers),
        separation=_separation(_once_each(answers)),
    )


def _separation(answers: list[Answer]) -> float | None:
    """Correlate a function's score with the score on all the others."""
    own = [answer.question.score for answer in answers]
    rest = [total([answer.report.score, -answer.question.score]) for answer in answers]
    if len(answers) < MIN_FOR_SEPARATION or len(set(own)) == 1 or len(set(rest)) == 1:
        return None
    return statistics.correlation(own, rest)


def _mistakes(kind: str, groups: list[list[Answer]]) -> list[Mistake]:
    """Most students first; of equals, the costliest."""
    ranked = sorted(groups, key=lambda group: (-len(group), -_average_loss(group)))
    return [_mistake(f"{kind}{rank}", group) for rank, group in enumerate(ranked, 1)]


def _mistake(key: str, answers: list[Answer]) -> Mistake:
    # The best submission has the least else going on.
    example = max(answers, key=lambda answer: answer.report.score)
    cause = example.question.diagnosis or f"wrong in the same way as {example.record.name}"
    records = [answer.record for answer in answers]
    label = f"{example.question.name}: {cause}"
    return Mistake(key, label, records, example, _average_loss(answers))


def _average_loss(answers: list[Answer]) -> float:
    return statistics.fmean(each.question.max_score - each.question.score for each in answers)
