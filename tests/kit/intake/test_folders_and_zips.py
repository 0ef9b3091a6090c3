import os
import stat
import zipfile

import pytest

from autograder.errors import UnusableSubmission
from autograder.intake import Limits, open_entries, read_submission

CLUTTER = [
    *("__MACOSX/hw/._metrics.py", "hw/.DS_Store", "hw/__pycache__/metrics.py", ".git/metrics.py"),
    *("hw/.ipynb_checkpoints/metrics-checkpoint.py", ".venv/metrics.py", "a/site-packages/m.py"),
    *("env/pyvenv.cfg", "env/bin/metrics.py", "conda/conda-meta/history", "conda/Lib/metrics.py"),
]


@pytest.fixture(params=["folder", "zip"])
def hand_in(request, cutoffs, write, zipped, tmp_path):
    """Read the files from the disk: as a folder, or as a zip."""

    def hand_in(files, *limits):
        if request.param == "folder":
            return read_submission([write(tmp_path, files)], cutoffs, *limits)
        return read_submission(
            [write(tmp_path, {"a.ZIP": zipped(files)}) / "a.ZIP"], cutoffs, *limits
        )

    return hand_in


def test_clutter_is_neither_read_nor_counted(hand_in, code):
    packages = [f"env/lib/package{number}/metrics.py" for number in range(50)]
    files = {**dict.fromkeys(CLUTTER + packages, code.old_metrics), "hw/a/mine.py": code.metrics}
    files |= {"hw/a/report.pdf": bytes(5000), "hw/a/data.csv": bytes(5000)}
    submission = hand_in(files, Limits(entries=30, code_files=1, read_bytes=1000, extra_bytes=1000))
    assert submission.files == {"metrics.py": code.metrics.encode()}


def test_an_environment_made_in_the_work_folder_does_not_hide_the_work(hand_in, code):
    submission = hand_in({"pyvenv.cfg": "", "bin/metrics.py": code.old_metrics, **code.solved})
    assert (set(submission.files), submission.notices) == (set(code.solved), ())


def test_zips_inside_are_opened(hand_in, zipped, code):
    submission = hand_in({**code.handout, "a.zip": zipped({"b.zip": zipped(code.solved)})})
    assert submission.files["metrics.py"] == code.metrics.encode()
    assert submission.place("metrics.py", 0) == "a.zip/b.zip/metrics.py"


def test_several_paths_are_one_submission(cutoffs, write, zipped, answers, code, tmp_path):
    work = zipped({"metrics.py": "from tools import accuracy, precision"})
    write(tmp_path, {"a.zip": work, "b/tools.py": code.metrics, "thresholds-1.py": code.thresholds})
    assert answers(read_submission(sorted(tmp_path.iterdir()), cutoffs)) == code.all_right


def test_a_lone_file_brings_nothing_from_beside_it(cutoffs, write, code, tmp_path):
    submission = read_submission([write(tmp_path, code.solved) / "metrics.py"], cutoffs)
    assert set(submission.files) == {"metrics.py"}


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        (Limits(entries=3), "more than 3 files and folders"),
        (Limits(folder_depth=1), "limit of 1 folders"),
        (Limits(code_files=1), "more than 1 Python files"),
        (Limits(file_bytes=10), "larger than the limit"),
        (Limits(read_bytes=150), "more than 150 bytes"),
        (Limits(code_bytes=150), "more than 150 bytes of code"),
        (Limits(code_lines=10), "more than 10 lines"),
    ],
)
def test_a_limit_is_named(hand_in, code, limits, message):
    files = {f"a/b/{name}": text for name, text in code.solved.items()} | {"c": "", "d": ""}
    with pytest.raises(UnusableSubmission, match=message):
        hand_in(files, limits)


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        (Limits(zip_depth=1), "limit of 1 nested zips"),
        (Limits(zips=1), "more than 1 zips"),
        (Limits(zip_bytes=100), "100 bytes of zips"),
        (Limits(zip_index_bytes=100), "100 bytes of file names"),
    ],
)
def test_a_limit_on_zips_is_named(read, zipped, code, limits, message):
    with pytest.raises(UnusableSubmission, match=message):
        read({"a.zip": zipped({"b.zip": zipped(code.solved)})}, limits)


def test_a_packed_data_set_does_not_use_up_the_limits(hand_in, zipped, code):
    data = zipped({f"{number}.png": "" for number in range(50)})
    submission = hand_in({"data.zip": data, "work.zip": zipped(code.solved)}, Limits(entries=20))
    assert (set(submission.files), submission.notices) == (set(code.solved), ())


def test_an_oversized_module_is_not_replaced_by_an_old_copy(hand_in, code):
    with pytest.raises(UnusableSubmission, match=r"'metrics\.py' is larger than the limit of 1 MB"):
        hand_in({"metrics.py": bytes(2_000_000), "old/metrics.py": code.old_metrics})


def test_a_refusal_spells_out_the_escapes_in_a_name(read):
    with pytest.raises(UnusableSubmission, match=r"'\\x1b/metrics"):
        read({"\x1b/metrics.py": "text"}, Limits(file_bytes=1))


def test_a_member_that_lies_about_its_size_is_damaged(read, zipped):
    bomb = zipped({"metrics.py": bytes(500_000)})
    lying = bomb.replace((500_000).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(UnusableSubmission, match="damaged"):
        read({"a.zip": lying})


def test_a_bad_zip_is_named_only_if_it_may_matter(hand_in, zipped, code):
    files = {"data.zip": zipped(code.solved)[:-30], "metrics.py": code.metrics}
    assert "'data.zip' is damaged" in hand_in(files).notices[0]
    assert not hand_in(files | code.solved).notices


@pytest.mark.parametrize("content", [b"", b"Rar!\x1a\x07", b"PK\x03\x04"])
def test_a_corrupt_zip_is_refused(cutoffs, write, tmp_path, content):
    with pytest.raises(UnusableSubmission, match=r"'a\.zip' is damaged or is not a zip"):
        read_submission([write(tmp_path, {"a.zip": content}) / "a.zip"], cutoffs)


def test_an_encrypted_zip_is_named_as_such(read, zipped, code):
    content = bytearray(zipped({"metrics.py": code.metrics}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(UnusableSubmission, match="password"):
        read({"a.zip": bytes(content)})


def test_a_method_whose_output_cannot_be_bounded_is_not_used(read, zipped, code):
    with pytest.raises(UnusableSubmission, match="compressed in an unusual way"):
        read({"a.zip": zipped(code.solved, zipfile.ZIP_BZIP2)})


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_without_the_utf8_flag_are_decoded(read, zipped, code, encoding):
    name = "Übung".encode(encoding)
    content = zipped({"X" * len(name) + "/metrics.py": code.metrics}).replace(
        b"X" * len(name), name
    )
    assert read({"a.zip": content}).place("metrics.py", 0) == "a.zip/Übung/metrics.py"


def test_no_path_leads_outside(write, zipped, tmp_path):
    names = ["../a.py", "/etc/b.py", "..\\..\\c.py", "d/../../e.py"]
    with open_entries(
        write(tmp_path, {"a.zip": zipped(dict.fromkeys(names, ""))}) / "a.zip"
    ) as found:
        assert [entry.path for entry in found] == ["_/_/c.py", "_/a.py", "d/_/_/e.py", "etc/b.py"]


def test_folders_are_listed_on_request(write, zipped, tmp_path):
    write(tmp_path, {"a.zip": zipped({"empty/": ""})})
    (tmp_path / "b" / "empty").mkdir(parents=True)
    for path in tmp_path.iterdir():
        with open_entries(path, folders=True) as entries, open_entries(path) as files:
            assert ([entry.path for entry in entries], files) == (["empty/"], [])


def test_a_link_in_a_zip_is_not_a_file(read, zipped):
    link = zipfile.ZipInfo("metrics.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(UnusableSubmission, match="is a link"):
        read({"a.zip": zipped({link: "../other/metrics.py"})})


def test_links_and_pipes_in_a_folder_are_not_opened(cutoffs, write, code, tmp_path):
    other = write(tmp_path / "other", {**code.solved, "data.csv": "1"})
    mine = write(tmp_path / "mine", {"metrics.py": code.old_metrics})
    for name in ("thresholds.py", "data.csv"):
        (mine / name).symlink_to(other / name)
    (mine / "folder").symlink_to(other)
    os.mkfifo(mine / "pipe.py")
    submission = read_submission([mine], cutoffs)
    assert submission.files == {"metrics.py": code.old_metrics.encode()}
    assert any("'thresholds.py' is a link" in notice for notice in submission.notices)
    with pytest.raises(UnusableSubmission, match="not a file or a folder"):
        read_submission([mine / "pipe.py"], cutoffs)


def test_a_file_swapped_for_a_link_after_listing_is_not_read(write, tmp_path):
    write(tmp_path, {"mine/a.py": "mine", "secret": "text"})
    with open_entries(tmp_path / "mine") as (entry,):
        (tmp_path / "mine/a.py").unlink()
        (tmp_path / "mine/a.py").symlink_to(tmp_path / "secret")
        with pytest.raises(UnusableSubmission):
            entry.read(100)


def test_a_path_that_is_not_there_is_refused(cutoffs, tmp_path):
    with pytest.raises(UnusableSubmission, match="No such file"):
        read_submission([tmp_path / "absent"], cutoffs)
