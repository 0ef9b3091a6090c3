"""Time the kit beside stock otter and plain pytest, and print the tables as Markdown.

python tests/benchmarks/run.py [ASSIGNMENT...] [--sizes 30,300,3000] [--only one,class]
"""

import compileall
import platform
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import click
import peers
from floor import mean_floor
from timing import CORES, Command, Timing, all_at_once, side_by_side, with_range

import autograder
from autograder.archive import zip_bytes
from autograder.course import Course, catalogue
from autograder.demo.classes import export_zip, generate_class

AUTOGRADER = Path(sys.executable).with_name("autograder")
# The peers are too slow to grade a whole class.
OTTER_SAMPLE, PYTEST_SAMPLE = 24, 96
TYPICAL_CLASS, CLASS_RUNS = 300, 3
SMALL_CLASS = 11
GRADE, STOCK = "`autograder grade`", "stock `otter run`"


class Bench:
    def __init__(self, assignment, folder, seed, repeats):
        self.assignment, self.name, self.folder = assignment, assignment.name, folder
        self.seed, self.repeats = seed, repeats
        self.build = Command([AUTOGRADER, "build", self.name, "--out", folder], proof=".zip")
        self.build.run()
        self.pytest = peers.set_up_pytest(assignment, folder / "pytest")
        self.stock_zip = peers.set_up_otter_run(assignment, folder / "stock")

    def one(self):
        """Through every interface, on a right answer that is written with arrays."""
        work = self._write(catalogue.reference_submission(self.assignment), "one")
        timings = side_by_side(
            {
                GRADE: self._grade(work, "100 / 100"),
                "`run_autograder`": self._run_autograder(work),
                "`otter run`, our zip": self._otter_run(
                    self.folder / "autograder.zip", work, "(100.000%)"
                ),
                STOCK: self._otter_run(self.stock_zip, work, "(100.000%)"),
                "plain pytest": self._plain_pytest(work, "[100%]"),
            },
            self.repeats,
        )
        return self._with_ratio(timings, work)

    def loops(self):
        """The slow way to be right: each function's first other right answer, often a loop."""
        answers = reversed(catalogue.right_answers(self.assignment))
        firsts = {each.function: each for each in answers}
        work = self._write(catalogue.compose(self.assignment, firsts.values()), "loops")
        ours = self._grade(work, "100 / 100")
        theirs = self._otter_run(self.stock_zip, work, "(100.000%)")
        timings = side_by_side({GRADE: ours, STOCK: theirs}, self.repeats)
        return self._with_ratio(timings, work)

    def students(self):
        """Each of a small class, once: the spread is between students."""
        students = generate_class(self.assignment, SMALL_CLASS, self.seed + 1)
        works = self._write_all(students, "alone")
        ours, theirs = [], []
        for work in works:
            ours.append(self._grade(work).run()[0])
            theirs.append(self._otter_run(self.stock_zip, work).run()[0])
        peaks = [self._grade(work).run(0.01)[1] for work in works]
        ratios = [slow / quick for quick, slow in zip(ours, theirs, strict=True)]
        return {
            GRADE: Timing(ours),
            "its memory": with_range(peaks, ".0f", " MB"),
            STOCK: Timing(theirs),
            f"{STOCK} / `grade`": with_range(ratios, ".1f", "x"),
        }

    def _with_ratio(self, timings, work):
        ratio = timings[STOCK].median / timings[GRADE].median
        least = mean_floor(self.name, [work])
        return timings | {"floor": f"{least:.2f} s", f"{STOCK} / `grade`": f"**{ratio:.1f}x**"}

    def _grade(self, work, proof=" / 100"):
        return Command([AUTOGRADER, "grade", self.name, work], proof=proof)

    def local(self):
        handout, stock = self.folder / "handout", self.folder / "check"
        shutil.unpack_archive(self.folder / "handout.zip", handout)
        (handout,) = (path.parent for path in handout.rglob("pytest.ini"))
        check = peers.set_up_otter_check(self.assignment, stock)
        for name, content in catalogue.reference_submission(self.assignment).files.items():
            (handout / name).write_bytes(content)
            (stock / name).write_bytes(content)
        ours = Command(
            [sys.executable, "-m", "pytest"], cwd=handout, proof="All the public checks pass"
        )
        theirs = Command(check, cwd=stock, proof="All tests passed")
        timings = side_by_side({"the local check": ours, "`otter check`": theirs}, self.repeats)
        ratio = timings["`otter check`"].median / timings["the local check"].median
        return timings | {"`otter check` / the local check": f"**{ratio:.1f}x**"}

    def commands(self):
        helping = Command([AUTOGRADER, "--help"], proof="Usage")
        timings = side_by_side({"`--help`": helping, "`build`": self.build}, self.repeats)
        verifying = Command([AUTOGRADER, "verify", self.name, "--seed", 1], proof=": sound")
        seconds, megabytes = verifying.run(0.5)
        return timings | {"`verify`": Timing([seconds], megabytes)}

    def whole_class(self, sizes):
        compared = min(sizes, key=lambda size: abs(size - TYPICAL_CLASS))
        rows = {}
        for size in sizes:
            students = generate_class(self.assignment, size, self.seed)
            if size == compared:
                timing, ratios = self._beside_the_peers(students)
            else:
                timing = self._grade_class(students)
            rows[f"`grade-class`, {size:,}"] = timing
        return rows | ratios

    def _beside_the_peers(self, students):
        """The machine's speed drifts, so the peers grade their sample between the kit's runs."""
        works = self._write_all(students, "class")
        sample = random.Random(self.seed).sample(works, min(len(works), PYTEST_SAMPLE))
        runs, theirs = [], []
        for turn in range(CLASS_RUNS):
            theirs.append(self._peers_each(sample[turn::CLASS_RUNS]))
            runs.append(self._grade_class(students))
        timing = Timing([run.median for run in runs], max(run.megabytes for run in runs))
        ours, least = timing.median * CORES / len(works), mean_floor(self.name, works)
        rows = {"each: this kit": f"{ours:.3f} s"}
        for name in theirs[0]:
            seconds = statistics.mean(each for turn in theirs for each in turn[name])
            rows[f"each: {name}"] = f"{seconds:.2f} s, **{seconds / ours:.1f}x**"
        return timing, rows | {"each: floor": f"{least:.3f} s (the kit takes {ours / least:.2f}x)"}

    def _grade_class(self, students):
        export = self.folder / f"class-{len(students)}.zip"
        export.write_bytes(export_zip(students))
        # A new folder, which holds no kept results.
        arguments = ["grade-class", self.name, export, "--out", tempfile.mkdtemp(dir=self.folder)]
        seconds, megabytes = Command([AUTOGRADER, *arguments], proof="grades.csv").run(0.5)
        return Timing([seconds], megabytes)

    def _peers_each(self, works):
        few = works[: OTTER_SAMPLE // CLASS_RUNS]
        return {
            STOCK: all_at_once([self._otter_run(self.stock_zip, work) for work in few]),
            "plain pytest": all_at_once([self._plain_pytest(work) for work in works]),
        }

    def _write_all(self, students, kind):
        return [self._write(work, f"{kind} {name}") for name, work in students.items()]

    def _write(self, submission, name):
        folder = self.folder / "work" / name
        folder.mkdir(parents=True)
        for path, content in submission.files.items():
            (folder / path).write_bytes(content)
        folder.with_suffix(".zip").write_bytes(zip_bytes(submission.files))
        return folder

    def _otter_run(self, autograder_zip, work, proof="Total Score"):
        arguments = ["run", "--no-logo", "-a", autograder_zip, "-o", work, work.with_suffix(".zip")]
        return Command([*peers.OTTER, *arguments], cwd=self.folder, proof=proof)

    def _plain_pytest(self, work, proof="[100%]"):
        return Command(
            self.pytest, cwd=self.folder / "pytest", env={"SUBMISSION": str(work)}, proof=proof
        )

    def _run_autograder(self, work):
        """In Gradescope's layout, with this environment standing in for the one of setup.sh."""
        root = self.folder / "gradescope"
        shutil.unpack_archive(self.folder / "autograder.zip", root / "source")
        compileall.compile_dir(root / "source", quiet=1)
        shutil.copytree(work, root / "submission", ignore=shutil.ignore_patterns("results.*"))
        env = {"AUTOGRADER_ROOT": str(root), "AUTOGRADER_VENV": sys.prefix}
        script = "bash source/run_autograder && cat results/results.json"
        return Command(["bash", "-c", script], cwd=root, env=env, proof='"score": 100')


def print_table(title, columns):
    print(f"\n| {title} | " + " | ".join(f"`{name}`" for name in columns) + " |")
    print("|---" * (len(columns) + 1) + "|")
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        print(f"| {row} | " + " | ".join(str(column[row]) for column in columns.values()) + " |")


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--sizes", default="30,300,3000", show_default=True)
@click.option("--only", default="one,loops,students,class,local,commands", show_default=True)
@click.option("--repeats", default=5, show_default=True)
@click.option("--seed", default=2027, help="For the generated classes.")
def main(names, sizes, only, repeats, seed):
    compileall.compile_dir(Path(autograder.__file__).parent, quiet=1)
    print(f"{CORES} cores, Python {platform.python_version()}, {platform.system()}")
    parts = {
        "one": ("right, with arrays", Bench.one),
        "loops": ("right, with loops", Bench.loops),
        "students": (f"each of {SMALL_CLASS} students", Bench.students),
        "local": ("a student's check", Bench.local),
        "commands": ("other commands", Bench.commands),
        "class": ("a class", lambda bench: bench.whole_class(list(map(int, sizes.split(","))))),
    }
    course = Course.open()
    with tempfile.TemporaryDirectory() as folder:
        benches = [
            Bench(course.assignment(name), Path(folder, name), seed, repeats)
            for name in names or course.names
        ]
        for title, measure in map(parts.get, only.split(",")):
            print_table(title, {bench.name: measure(bench) for bench in benches})


if __name__ == "__main__":
    main()
