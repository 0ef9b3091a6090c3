from pathlib import Path

import pytest

from autograder.classroom.folder import open_folder
from autograder.errors import Refusal


def write(root, content, name="grades.csv"):
    with open_folder(root) as folder:
        path = folder.write(name, content)
        folder.remove_stale(spare="earlier")
        return path.name


def contents(root):
    return {path.name: path.read_bytes() for path in root.glob("*.*") if path.is_file()}


def test_its_own_files_are_replaced_and_stale_ones_removed(tmp_path):
    write(tmp_path, b"0", "old.csv")
    write(tmp_path, b"1")
    write(tmp_path, b"2")
    assert contents(tmp_path) == {"grades.csv": b"2"}


def test_foreign_and_edited_files_are_left_alone(tmp_path):
    (tmp_path / "grades.csv").write_bytes(b"theirs")
    assert write(tmp_path, b"1") == "grades (new).csv"
    (tmp_path / "grades (new).csv").write_bytes(b"edited")
    write(tmp_path, b"2")
    write(tmp_path, b"3")
    assert contents(tmp_path) == {
        "grades.csv": b"theirs",
        "grades (new).csv": b"edited",
        "grades (new 2).csv": b"3",
    }


def test_a_link_is_not_written_through_or_replaced(tmp_path):
    (tmp_path / "grades.csv").symlink_to(tmp_path / "absent")
    assert write(tmp_path, b"1") == "grades (new).csv"
    assert not (tmp_path / "absent").exists()


@pytest.mark.parametrize("moved", [False, True])
def test_a_file_stays_its_own_when_a_run_dies_while_replacing_it(tmp_path, monkeypatch, moved):
    def die(draft, target):
        if moved:
            draft.rename(target)
        raise KeyboardInterrupt

    write(tmp_path, b"1")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", die)
        write(tmp_path, b"2")
    write(tmp_path, b"3")
    assert contents(tmp_path) == {"grades.csv": b"3"}


def test_two_runs_cannot_share_a_folder(tmp_path):
    write(tmp_path, b"1")
    with open_folder(tmp_path), pytest.raises(Refusal, match="Another run"):
        write(tmp_path, b"2")
