"""What an `assignment.toml` may say."""

from datetime import datetime, timedelta
from math import ceil
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from autograder.errors import CourseError
from autograder.report import total

Positive = Annotated[float, Meta(gt=0, le=1e6)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*$")]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Limits(_Table, frozen=True):
    """Seconds are the student's own: CPU time, plus time spent asleep."""

    call_seconds: Positive = 2.0
    function_seconds: Positive = 60.0
    submission_seconds: Positive = 150.0
    import_seconds: Positive = 5.0
    memory_mb: Annotated[int, Meta(ge=64)] = 450


class Late(_Table, frozen=True):
    percent_per_day: Percent = 0.0
    max_percent: Percent = 100.0
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0.0
    # For a class export. Gradescope supplies each student's own date.
    due: Annotated[datetime, Meta(tz=True)] | None = None

    def percent(self, lateness: timedelta) -> float:
        """The share of the score that is lost. Every day begun after the due date counts."""
        if lateness <= timedelta(minutes=self.grace_minutes):
            return 0.0
        return min(self.max_percent, self.percent_per_day * ceil(lateness / timedelta(days=1)))

    def penalty(self, score: float, lateness: timedelta) -> float:
        return round(score * self.percent(lateness) / 100, 2)


class Gradescope(_Table, frozen=True):
    show_hidden: bool = False
    attempts_per_day: Annotated[int, Meta(ge=1)] | None = None


class Settings(_Table, frozen=True, kw_only=True):
    title: str
    # module -> function -> points, in teaching order
    points: dict[Name, dict[Name, Positive]]
    total_points: Positive = 100.0
    libraries: tuple[Name, ...] = ("numpy",)
    limits: Limits = Limits()
    late: Late = Late()
    gradescope: Gradescope = Gradescope()


def read_settings(path: Path) -> Settings:
    try:
        text = path.read_text(encoding="utf-8-sig")
        settings = msgspec.toml.decode(text, type=Settings)
    except UnicodeDecodeError:
        raise CourseError(f"{path}: save this file as UTF-8.") from None
    except msgspec.ValidationError as error:
        raise CourseError(f"{path}: {error}. {_fix_for(str(error))}".rstrip()) from None
    except msgspec.DecodeError as error:
        raise CourseError(f"{path} is not valid TOML: {error}.") from None
    _check_points(settings, path)
    return settings


def _fix_for(problem: str) -> str:
    if "unknown field" in problem:
        return f"The settings are: {_known_settings()}."
    if "late.due" in problem:
        return "Write it with no quotes and with its zone: due = 2027-03-01T23:59:00-05:00"
    return "Remove the quotes." if "got `str`" in problem else ""


def _known_settings() -> str:
    names: list[str] = []
    for field in msgspec.structs.fields(Settings):
        inner = getattr(field.default, "__struct_fields__", ())
        names += [f"{field.name}.{name}" for name in inner] or [field.name]
    return ", ".join(names)


def _check_points(settings: Settings, path: Path) -> None:
    entries = [entry for functions in settings.points.values() for entry in functions.items()]
    names = [name for name, _ in entries]
    for name, points in entries:
        if names.count(name) > 1:
            raise CourseError(f"{path}: {name} is listed in two modules. Rename one of them.")
        if round(points, 2) != points:
            raise CourseError(f"{path}: give the points of {name} at most two decimals.")
    added = total(points for _, points in entries)
    if added != settings.total_points:
        raise CourseError(
            f"{path}: the points add up to {added:g}, but total_points is "
            f"{settings.total_points:g}. Change the points, or set total_points = {added:g}."
        )
