"""Fill in the templates. Every value is escaped, and the pages forbid all but their own script."""

import hashlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from autograder.classroom.pages.summary import Subset, summarise
from autograder.classroom.records import Record
from autograder.classroom.similarity import Lead
from autograder.course import Assignment
from autograder.text import printable

STATUSES = {"passed": "Passed", "partial": "Partly right", "failed": "Failed", "missing": "Missing"}
OUTCOMES = {"missing": "Nothing handed in", "unusable": "Cannot be graded", "fault": "Grader fault"}


def feedback_page(assignment: Assignment, record: Record) -> str:
    """One student's own page. It holds nothing about anybody else."""
    return _templates().get_template("feedback.html").render(assignment=assignment, record=record)


def class_page(assignment: Assignment, records: Iterable[Record], leads: Sequence[Lead]) -> str:
    """The instructor's report. It links to `feedback/<stem>.html` beside it."""
    students = sorted(records, key=lambda record: (record.name.casefold(), record.id))
    summary = summarise(assignment, students)
    menus: dict[str, Sequence[Subset]] = {
        "Handing in": [summary.attention, summary.late],
        "Scores": summary.bands,
        "Functions": summary.functions,
        "Named mistakes": summary.named,
        "Unnamed mistakes": summary.unnamed,
    }
    template = _templates().get_template("class.html")
    return template.render(
        assignment=assignment,
        records=students,
        by_stem={record.stem: record for record in students},
        summary=summary,
        leads=leads,
        menus=menus,
        keys=_keys(subset for menu in menus.values() for subset in menu),
    )


def _keys(subsets: Iterable[Subset]) -> dict[str, list[str]]:
    """The subsets that each student is in, by stem."""
    keys = defaultdict(list)
    for subset in subsets:
        for record in subset.records:
            keys[record.stem].append(subset.key)
    return keys


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(points=_points, count=_count, href=_href, sha256=_sha256)
    environment.globals.update(asset=_asset, STATUSES=STATUSES, OUTCOMES=OUTCOMES)
    return environment


def _shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup) and not value.isprintable():
        return printable(value.expandtabs(4))
    return value


@cache
def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _sha256(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _points(points: float, decimals: int = 2) -> str:
    return f"{round(points, decimals) + 0.0:.10g}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _href(record: Record) -> str:
    return f"feedback/{quote(record.stem, safe='')}.html"
