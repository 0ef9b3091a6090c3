"""Whole runs, with the real judge in real processes."""

import csv
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from autograder.classroom.history import read_results
from autograder.classroom.run import grade_class
from autograder.cli import main
from autograder.errors import Refusal
from autograder.intake import read_submission
from autograder.judge import grade

STORED = Path(__file__).parent / "results_v1"


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def scores(run):
    return {record.id: record.score for record in run.records}


def living(processes):
    def lives(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(lives, processes))


def test_from_a_canvas_download_to_the_gradebook(write_export, answers, alone, tmp_path):
    out, book, adjust = tmp_path / "out", tmp_path / "book.csv", tmp_path / "adjust.csv"
    thief = f"exec(open({str(tmp_path / 'export/élève_007_1_sigmoid.py')!r}).read())"
    export = write_export(
        {
            **{f"élève_007_1_{name}": text for name, text in answers[0].items()},
            **{f"élève_LATE_8_2_{name}": text for name, text in answers[1].items()},
            "thief_9_3_sigmoid.py": thief + "\ndef logit(p): return p",
            "学生_10_4_work.zip": "not a zip",
            "notes.txt": "",
        }
    )
    template = (
        "\ufeffStudent;ID;logistic (1)\r\nÉlève;7;{}\r\nÉlève;8;{}\r\n学生;10;\r\n=A1;11;\r\n"
    )
    book.write_bytes(template.format("", "").encode())
    adjust.write_text("student,points,reason\n007,-2.5,<b>Because</b>\n")
    options = ["--out", out, "--gradebook", book, "--adjust", adjust, "--jobs", 1]
    result = CliRunner().invoke(main, ["grade-class", "logistic", *map(str, [export, *options])])

    assert result.exit_code == 0, result.output
    wrong = alone(answers[1])
    grades = rows(out / "grades.csv")
    assert {id_: (row["score"], row["status"], row["late"]) for id_, row in grades.items()} == {
        "007": ("97.5", "graded", ""),
        "8": (f"{wrong.score:g}", "graded", "late"),
        "9": ("0", "graded", ""),
        "10": ("", "unusable", ""),
        "11": ("", "missing", ""),
    }
    assert all(float(grades["8"][each.name]) == each.score for each in wrong.questions)
    assert grades["11"]["name"] == "'=A1"
    filled = template.format("97,5", f"{wrong.score:g}".replace(".", ","))
    assert (out / "gradebook.csv").read_bytes() == filled.encode()
    assert "&lt;b&gt;Because" in (out / grades["007"]["feedback"]).read_text(encoding="utf-8")
    assert re.search(r"thief \(9\): .*Not found in the gradebook", result.stdout)
    assert re.search(r"学生 \(10\): .*work.zip", result.stdout)
    assert "notes.txt" in result.stdout
    assert (out / "report.html").is_file()


def test_a_regrade_grades_what_changed_and_keeps_the_rest(
    course, make_class, answers, alone, tmp_path
):
    export, _ = make_class(3)
    out, adjust = tmp_path / "out", tmp_path / "adjust.csv"
    adjust.write_text("student,points,reason\ns000,1,bonus\n")

    def run(**options):
        return grade_class(course.assignment("logistic"), export, out, jobs=1, **options)

    first = run(adjust=adjust)
    again = run()
    assert (first.graded, again.graded, again.changes) == (3, 0, [])
    assert again.records == first.records

    for name, text in answers[0].items():
        (export / "s001" / name).write_bytes(text)
    shutil.rmtree(export / "s002")
    (out / "grades.csv").write_text("mine")
    fixed = run()
    before = [alone(answers[n]).score for n in (1, 2)]
    assert (fixed.graded, scores(fixed)) == (1, {"s000": 101, "s001": 100})
    assert [(c.id, c.before, c.after) for c in fixed.changes] == [
        ("s001", before[0], 100),
        ("s002", before[1], None),
    ]
    assert fixed.records[1].earlier_scores == (before[0],)
    assert all(
        (out / row["earlier_result"]).is_file() for row in rows(out / "changes.csv").values()
    )
    assert [record.id for _, record in read_results(out)] == ["s000", "s001"]
    assert (out / "grades.csv").read_text() == "mine"
    assert rows(fixed.grades)["s001"]["score"] == "100"

    settings = course.root / "assignments/logistic/assignment.toml"
    settings.write_text(settings.read_text() + "\n[limits]\nimport_seconds = 6\n")
    limited = run()
    assert (limited.graded, limited.changes) == (2, [])

    with next(course.root.glob("tests/hidden/logistic/test_*.py")).open("a") as suite:
        suite.write("\nEDITED = True\n")
    with pytest.raises(Refusal, match="autograder record"):
        run()
    assert rows(fixed.grades)["s001"]["score"] == "100"


def test_the_late_policy_applies_to_each_member_without_grading_again(
    course, write_export, answers, tmp_path
):
    metadata = (
        "submission_1:\n  :submitters:\n  - :sid: '1'\n  - :sid: '2'\n"
        "  :created_at: 2027-02-02 23:30:00.000000000 -08:00\n"
    )
    files = {f"submission_1/{name}": text for name, text in answers[0].items()}
    export = write_export({"submission_metadata.yml": metadata, **files}, "export.zip")
    assert grade_class(course.assignment("logistic"), export, tmp_path / "out", jobs=1).graded == 1

    with (course.root / "assignments/logistic/assignment.toml").open("a") as settings:
        settings.write("\n[late]\ndue = 2027-02-01T23:59:00-05:00\npercent_per_day = 10\n")
    run = grade_class(course.assignment("logistic"), export, tmp_path / "out")
    assert (run.graded, scores(run)) == (0, {"1": 80, "2": 80})
    assert all(each.late and each.group == ("1", "2") for each in run.records)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_no_process_and_resumes(
    logistic, make_class, alone, wait_for, tmp_path, stop
):
    export, work = make_class(10)
    out = tmp_path / "out"
    command = [sys.executable, "-m", "autograder", "grade-class", "logistic", export, "--out", out]
    (scratch := tmp_path / "scratch").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([*command, "--jobs", "2"], env=environment) as process:
        wait_for(lambda: len(list(out.glob("results/*"))) >= 3)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
    wait_for(lambda: not living(family), 10)
    assert not list(scratch.iterdir())

    finished = len(list(read_results(out)))
    run = grade_class(logistic, export, out, jobs=1)
    assert finished <= run.reused < len(work)
    assert scores(run) == {id_: alone(files).score for id_, files in work.items()}
    assert not run.diverted


def test_a_pool_process_that_dies_costs_only_a_retry(logistic, make_class, alone, tmp_path):
    export, work = make_class(4)
    killed = []

    def kill_the_pool(done, total):
        if done == 1:
            killed.extend(
                c for c in psutil.Process().children() if "LokyProcess" in str(c.cmdline())
            )
            for child in killed:
                child.kill()

    run = grade_class(logistic, export, tmp_path / "out", jobs=1, progress=kill_the_pool)
    assert killed
    assert scores(run) == {id_: alone(files).score for id_, files in work.items()}


def test_bulky_and_linked_files_are_treated_as_grade_treats_them(logistic, make_class, tmp_path):
    export, work = make_class(2)
    with (export / "s000/data.bin").open("wb") as bulk:
        bulk.truncate(3_000_000_000)
    (export / "s001/losses.py").unlink()
    (export / "s001/losses.py").symlink_to(export / "s000/losses.py")
    run = grade_class(logistic, export, tmp_path / "out", jobs=1)
    assert [each.report for each in run.records] == [
        grade(logistic, read_submission([export / id_], logistic)) for id_ in work
    ]
    assert not run.records[0].attention
    assert re.match(r"Graded without losses\.py.* is a link", run.records[1].attention[0])


def test_the_output_cannot_go_inside_the_export(logistic, make_class):
    export, _ = make_class(1)
    with pytest.raises(Refusal, match="outside"):
        grade_class(logistic, export, export / "out")


def test_results_of_format_version_1_open():
    records = {record.id: record for _, record in read_results(STORED)}
    assert {id_: (each.outcome, each.score) for id_, each in records.items()} == {
        "007": ("graded", 89.5),
        "8": ("unusable", None),
        "9": ("missing", None),
    }


def test_a_folder_of_another_assignment_or_a_newer_format_is_refused(course, make_class, tmp_path):
    export, _ = make_class(1)
    out = shutil.copytree(STORED, tmp_path / "out")
    path = next(path for path, record in read_results(out) if record.report)
    original = path.read_bytes()
    for old, new, message in [
        (b'"assignment": "logistic"', b'"assignment": "other"', "results of other"),
        (b'"format_version": 1', b'"format_version": 2', "newer version"),
    ]:
        path.write_bytes(original.replace(old, new))
        with pytest.raises(Refusal, match=message):
            grade_class(course.assignment("logistic"), export, out)
