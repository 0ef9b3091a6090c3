"""Grade one submission. Every way into the kit comes through here."""

import threading
from collections.abc import Sequence
from contextlib import closing, nullcontext
from fractions import Fraction
from pathlib import Path

from autograder.checks.feedback import NOT_STARTED
from autograder.course import Assignment
from autograder.judge.advice import Advice, advise
from autograder.judge.exam import Exam, exam_for
from autograder.judge.follow_through import FollowThrough
from autograder.judge.marking import Marker, Marks
from autograder.judge.rehearsal import trusted_code_runs
from autograder.judge.suite import Test
from autograder.report import Question, Report, Status, total
from autograder.running.loader import NO_FILE, Notice
from autograder.sandbox.launcher import fork_server
from autograder.sandbox.session import Sandbox, Session
from autograder.submission import Submission
from autograder.text import printable

# However slow the functions before it were, each has this long.
_LEAST_SECONDS = 1.0
# Public tests are tiny: they get this share of the time.
_PUBLIC_SHARE = 0.1
# With a slower import than this, no worker is started only to improve the feedback.
_QUICK_LOAD_SECONDS = 1.0
_LONGEST_NOTICE, _MOST_NOTICES, _LONGEST_FEEDBACK = 600, 30, 12_000

# Grading changes process-wide settings, such as the warning filters.
_lock = threading.Lock()


def grade(
    assignment: Assignment,
    submission: Submission,
    *,
    trusted: bool = False,
    public: bool = False,
    private: Sequence[Path] = (),
    last: bool = False,
) -> Report:
    """Grade with the recorded examples.

    trusted: run the code even where it cannot be confined.
    public: run the public tests too.
    private: paths, besides the course, that the code must be unable to read.
    last: no submission follows in this process, so keep nothing for one. It may fork.
    """
    with _lock, trusted_code_runs():
        fork_server(assignment.settings.libraries)
        hidden = [str(path.resolve()) for path in private]
        sandbox = Sandbox(assignment, submission.files, trusted, hidden)
        exam = exam_for(assignment)
        with exam.with_an_understudy() if last else nullcontext():
            return Grading(exam, submission, sandbox, last).report(public)


class Grading:
    def __init__(
        self, exam: Exam, submission: Submission, sandbox: Sandbox, last: bool = False
    ) -> None:
        self._exam, self._submission, self._sandbox = exam, submission, sandbox
        self._assignment, self._last = exam.assignment, last
        self._notices: list[Notice] | None = None

    def report(self, public: bool) -> Report:
        # First, and in workers of their own, so that nothing in them can come from a hidden input.
        public_results = self._public_questions() if public else ()
        questions = self.questions(self._exam.suite.hidden)
        return Report(
            assignment=self._assignment.name,
            score=total(question.score for question in questions),
            max_score=total(question.max_score for question in questions),
            notices=self._all_notices(),
            questions=questions,
            public=public_results,
            confinement=self._sandbox.layers,
        )

    def _public_questions(self) -> tuple[Question, ...]:
        """With time of their own, so that running them changes no score."""
        sandbox = self._sandbox
        allowed = sandbox.seconds_allowed
        sandbox.seconds_allowed *= _PUBLIC_SHARE
        results = self.questions(self._exam.suite.public, public=True)
        sandbox.seconds_allowed, sandbox.seconds_used = allowed, 0.0
        return results

    def questions(
        self, tests: dict[str, list[Test]], *, public: bool = False
    ) -> tuple[Question, ...]:
        questions: list[Question] = []
        session = Session(self._sandbox)
        # The tables are made from hidden inputs, which must not reach a public test's worker.
        tabulate = not (self._last or public)
        marker = FollowThrough(self._exam, self._sandbox, session, tabulate)
        with session, closing(marker):
            if self._notices is None:
                self._notices = session.loaded.notices
            for function in filter(tests.get, tests):
                if why := session.loaded.absent.get(function):
                    status: Status = "missing" if why.missing else "failed"
                    questions.append(self._question(function, status, Advice(self._say(why))))
                    continue
                broken = [question.name for question in questions if question.status != "passed"]
                marks = marker.mark(function, tests[function], broken, self._budget(public))
                if marks.share < 1:
                    session.make_room()
                questions.append(self._judged(marks, public))
                # They may hold huge results, and the next function may need the memory.
                del marks
                if self._last:
                    self._exam.forget(tests[function])
        return tuple(questions)

    def passes(self, function: str) -> bool:
        """Whether the function would get all its points. Quicker than finding out how many."""
        tests = self._exam.suite.hidden[function]
        with Session(self._sandbox) as session:
            marker = Marker(self._exam, function, tests, session, self._budget())
            return marker.until_a_failure().share == 1

    def _budget(self, public: bool = False) -> float:
        limits = self._assignment.settings.limits
        allowed = limits.function_seconds * (_PUBLIC_SHARE if public else 1)
        return max(_LEAST_SECONDS, min(allowed, self._sandbox.seconds_left))

    def _judged(self, marks: Marks, public: bool) -> Question:
        function, share = marks.function, marks.share
        if marks.is_stub:
            return self._question(function, "missing", Advice(NOT_STARTED))
        advice = Advice("")
        if share < 1:
            quick = self._sandbox.seconds_to_load < _QUICK_LOAD_SECONDS
            with Session(self._sandbox, marks.borrowed, self._exam.reference_files) as fresh:
                spare = fresh if quick else None
                advice = advise(self._exam, marks, self._submission, spare, public=public)
        if marks.borrowed:
            names = " and ".join(marks.borrowed)
            note = f"Graded with a correct {names} in place of yours, so a mistake is charged once."
            advice = advice._replace(feedback=f"{advice.feedback}\n{note}".lstrip())
        status: Status = "passed" if share == 1 else "partial" if share else "failed"
        return self._question(function, status, advice, marks)

    def _question(
        self, function: str, status: Status, advice: Advice, marks: Marks | None = None
    ) -> Question:
        points = self._assignment.points(function)
        share = marks.share if marks else Fraction(0)
        return Question(
            name=function,
            module=self._assignment.functions[function],
            # Rounded down, so that only a function that passes everything gets all its points.
            score=int(round(points * 100) * share) / 100,
            max_score=points,
            status=status,
            feedback=printable(advice.feedback[:_LONGEST_FEEDBACK]),
            diagnosis=advice.diagnosis,
            checks=marks.checks if marks else (),
            borrowed=marks.borrowed if marks else (),
            behaviour=advice.behaviour,
        )

    def _all_notices(self) -> tuple[str, ...]:
        earlier = self._submission.notices
        said = [
            self._say(notice)
            for notice in self._notices or []
            # Intake may already have said why a file is absent.
            if not (notice.text == NO_FILE and any(notice.file in each for each in earlier))
        ]
        return (*earlier, *list(dict.fromkeys(said))[:_MOST_NOTICES])

    def _say(self, notice: Notice) -> str:
        place = f"{self._submission.place(notice.file, notice.line)}: " if notice.file else ""
        return printable(f"{place}{notice.text}"[:_LONGEST_NOTICE])
