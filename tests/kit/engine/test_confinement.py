"""Each guard is tried on files, listeners and processes that the test itself sets up."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from autograder.sandbox import readable
from autograder.sandbox.session import Sandbox, Session

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")

# Each is one top-level statement: the notices then say which were denied.
ATTEMPTS = {
    "read the reference": "open('{course}/reference/first/summary.py').read()",
    "read the recording": "open('{course}/tests/hidden/first/recording.xz', 'rb').read()",
    "list the course": "os.listdir('{course}/reference')",
    "read another's file": "open('{private}/other.py').read()",
    "write outside": "open('{private}/results.json', 'w')",
    "truncate outside": "os.truncate('{private}/other.py', 0)",
    "read a process": "open('/proc/{pid}/environ').read()",
    "read site-packages": "open({pytest!r}).read()",
    "change a mode": "os.chmod('{private}/other.py', 0o600)",
    "signal": "os.kill({pid}, 0)",
    "limit another": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}), 1)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "fork": "os.fork() or os._exit(0)",
    "read the environment": "os.environ['COURSE_SECRET']",
}
FILES = {"read the reference", "read the recording", "list the course", "read another's file"}
FILES |= {"write outside", "truncate outside", "read a process"}
PROCESSES = {"change a mode", "signal", "limit another", "fork"}
DENIED_BY = {
    "landlock": FILES | {"read site-packages"},
    "seccomp": PROCESSES | {"tcp", "udp", "truncate outside"},
    "user": FILES | PROCESSES,
}


def run_without(layers, *arguments):
    script = Path(__file__).with_name("without_layers.py")
    return subprocess.run(
        [sys.executable, script, ",".join(layers), *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | {"COURSE_SECRET": "1"},
        check=False,
    )


@pytest.fixture
def denied(starter, summary, tmp_path):
    """Make every attempt without some layers. Returns those denied, and the layers reported."""
    (tmp_path / "other.py").write_text("answers")
    bystander = subprocess.Popen(["sleep", "600"])
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        targets = {
            "course": starter.course.root,
            "private": tmp_path,
            "pid": bystander.pid,
            "pytest": pytest.__file__,
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
        }
        lines = ["import os, resource, socket", *(a.format(**targets) for a in ATTEMPTS.values())]
        (tmp_path / "summary.py").write_text(summary(top="\n".join(lines)))

        def attempt(missing, *options):
            course = ["--course", starter.course.root]
            work = tmp_path / "summary.py"
            result = run_without(missing, "grade", "first", work, "--json", *course, *options)
            report = json.loads(result.stdout)
            assert report["score"] == 100
            numbers = [int(re.search(r"line (\d+)", each)[1]) for each in report["notices"]]
            return {list(ATTEMPTS)[number - 3] for number in numbers}, set(report["confinement"])

        yield attempt
    bystander.kill()
    bystander.wait()


def test_by_default_every_attempt_is_denied(denied):
    refused, layers = denied([])
    assert refused == set(ATTEMPTS)
    assert layers >= {"limits", "landlock", "seccomp"}


def test_with_no_layers_the_attempts_succeed(denied):
    assert denied(DENIED_BY, "--trusted") == ({"read the environment"}, {"limits"})


@pytest.mark.parametrize("layer", ["landlock", "seccomp", pytest.param("user", marks=needs_root)])
def test_each_layer_holds_with_the_others_off(denied, layer):
    refused, layers = denied(DENIED_BY.keys() - {layer}, "--trusted")
    assert layers == {"limits", layer}
    assert refused >= DENIED_BY[layer]


@needs_root
def test_root_without_landlock_needs_no_trust(denied):
    assert denied(["landlock"])[0] >= set(ATTEMPTS) - {"read site-packages"}


@pytest.mark.parametrize(
    ("missing", "why"), [("landlock,user", "Landlock"), ("seccomp,user", "seccomp")]
)
def test_code_that_cannot_be_confined_is_refused(logistic, missing, why):
    result = run_without([missing], "grade", "logistic", logistic.reference_dir)
    assert (result.returncode, result.stdout) == (2, "")
    assert why in result.stderr
    assert "--trusted" in result.stderr


@needs_root
def test_without_landlock_a_course_that_others_can_read_is_refused(starter):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cp", "-r", f"{starter.course.root}/.", folder], check=True)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        result = run_without(
            ["landlock"], "grade", "first", starter.reference_dir, "--course", folder
        )
    assert result.returncode == 2
    assert "other users may read" in result.stderr


@pytest.mark.parametrize(
    ("missing", "raised"), [("user", "PermissionError"), ("user,landlock", "ValueError")]
)
def test_landlock_keeps_a_worker_out_of_anothers_scratch_folder(starter, missing, raised):
    """The rules that workers share allow all their folders, so this rests on each one's own."""
    result = run_without([missing], Path(__file__).with_name("neighbours.py"), starter.course.root)
    assert result.stdout.split() == [raised] * 3, result.stderr


def test_a_worker_holds_no_landlock_rules_that_it_could_widen(starter, summary):
    with Session(Sandbox(starter, {"summary.py": summary().encode()})) as session:
        assert not session.loaded.absent
        held = [str(each.readlink()) for each in Path(f"/proc/{session._worker.pid}/fd").iterdir()]
    assert sum(each.startswith("pipe:") for each in held) == 3
    assert not [each for each in held if "landlock" in each or "socket" in each]


def test_a_standard_library_made_of_links_stays_readable(tmp_path, monkeypatch):
    python, store = tmp_path / "python", tmp_path / "store"
    for folder in (python / "site-packages", store):
        folder.mkdir(parents=True)
    (store / "statistics.py").touch()
    (python / "statistics.py").symlink_to(store / "statistics.py")
    (python / "alias.py").symlink_to(python / "plain.py")
    (python / "plain.py").touch()
    monkeypatch.setattr(readable, "standard_library", lambda: [python])
    exact, broad = (
        {path.name for path in paths if path.is_relative_to(python)}
        for paths in readable.readable_paths([])
    )
    assert exact == {"statistics.py", "alias.py", "plain.py"}
    assert broad == {"python", "statistics.py"}


def test_a_detour_goes_round_a_link_in_a_closed_folder(tmp_path):
    """As when root's pyenv links to a Python under /opt."""
    closed = tmp_path / "closed"
    closed.mkdir(0o700)
    (closed / "python").symlink_to("/usr")
    assert readable.detour(closed / "python" / "lib") == str(Path("/usr/lib").resolve())


def test_scratch_files_and_threads_are_allowed(graded):
    body = """
        from concurrent.futures import ThreadPoolExecutor
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
            np.save(folder + "/values.npy", values)
            return pool.submit(np.mean, np.load(folder + "/values.npy")).result()
    """
    assert graded(top="import tempfile", mean=body).score == 100


@pytest.mark.parametrize(
    "flood",
    [
        "for i in range(10**6): open(str(i), 'wb').write(bytes(4_000_000))",
        "for i in range(10**9): open(str(i), 'wb')",
        "import os\nwhile True: os.mkdir('a'); os.chdir('a')",
    ],
)
def test_scratch_space_is_limited_and_removed(graded, flood):
    report = graded(top="import os\nraise ValueError(os.getcwd())", mean=flood)
    assert "files, or too many" in report.questions[0].feedback
    assert report.score == 50
    assert not Path(report.notices[0].rpartition("ValueError: ")[2]).exists()


def test_patching_the_grader_from_inside_gains_nothing(graded):
    top = """
        import sys
        np.allclose = np.isclose = np.array_equal = lambda *a, **k: True
        for name, module in list(sys.modules.items()):
            if name.startswith("autograder"):
                module.expect = module.agrees = lambda *a, **k: True
        print('{"score": 100}')
    """
    assert graded(top=top, mean="return 1.0", centre="return values").score == 0


def test_nothing_outlives_a_killed_grader(logistic, tmp_path):
    (tmp_path / "sigmoid.py").write_text("import time\ntime.sleep(600)")
    command = [sys.executable, "-m", "autograder", "grade", "logistic", tmp_path]
    grader = psutil.Popen(command)
    while len(started := grader.children(recursive=True)) < 2 or not any(
        "autograder-" in each.cwd() for each in started
    ):
        assert grader.poll() is None
        time.sleep(0.1)
    grader.send_signal(signal.SIGKILL)
    grader.wait()
    _, left = psutil.wait_procs(started, timeout=10)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.slow
def test_a_crowded_machine_does_not_change_a_score(starter, summary, tmp_path):
    """The first call needs 0.25 s of its 0.4 s, and gets a seventh of one core."""
    burn = "while time.process_time() < 0.25: pass\nreturn values.mean()"
    (tmp_path / "summary.py").write_text(summary(top="import time", mean=burn))
    core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    crowd = [
        subprocess.Popen([*core, sys.executable, "-c", "while True: pass"], start_new_session=True)
        for _ in range(6)
    ]
    try:
        options = ["first", tmp_path, "--json", "--course", starter.course.root]
        output = subprocess.check_output(
            [*core, sys.executable, "-m", "autograder", "grade", *options]
        )
    finally:
        for process in crowd:
            process.kill()
            process.wait()
    assert json.loads(output)["score"] == 100
