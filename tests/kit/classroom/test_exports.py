import unicodedata
from datetime import UTC, datetime

import pytest

from autograder.classroom.exports import open_export
from autograder.errors import Refusal


@pytest.fixture(params=["export", "export.zip", "wrapped.zip"])
def read(request, write_export):
    """Return the export, and each student's hand-in and files."""

    def read(files):
        if request.param == "wrapped.zip":
            files = {f"download/{path}": content for path, content in files.items()}
            files |= {"__MACOSX/": "", "__MACOSX/download/._a": "", "download/.DS_Store": ""}
        with open_export(write_export(files, request.param), ["sigmoid", "losses"]) as export:
            export.strays[:] = [stray.removeprefix("download/") for stray in export.strays]
            return export, {
                student.id: (handin, {e.path: e.read(99).decode() for e in export.entries(handin)})
                for handin in export.handins
                for student in handin.students
            }

    return read


def files_of(found):
    return {id_: files for id_, (_, files) in found.items()}


def test_canvas_keeps_namesakes_apart_and_keeps_late_marks(read):
    export, found = read(
        {
            "student_0071_900_sigmoid.py": "a",
            "student_0071_901_losses.py": "b",
            "student_LATE_72_902_sigmoid.py": "c",
            "विद्यार्थी_73_903_1_2_my work.ipynb": "d",
            "élève_74_text.html": "typed",
            "LATE_anon_aB3dE_904_sigmoid.py": "e",
            "notes.txt": "",
        }
    )
    assert export.platform == "Canvas"
    assert files_of(found) == {
        "0071": {"sigmoid.py": "a", "losses.py": "b"},
        "72": {"sigmoid.py": "c"},
        "73": {"1_2_my work.ipynb": "d"},
        "74": {},
        "anon_aB3dE": {"sigmoid.py": "e"},
    }
    assert {id_ for id_, (handin, _) in found.items() if handin.marked_late} == {"72", "anon_aB3dE"}
    assert found["73"][0].students[0].name == "विद्यार्थी"
    assert export.strays == ["notes.txt"]


def test_canvas_renaming_is_undone_and_the_later_upload_counts(read):
    _, found = read(
        {
            "a_1_99_sigmoid.py": "old",
            "a_1_100_sigmoid-1.py": "new",
            "a_1_101_helper-2.py": "helper",
            "a_1_102_part-1.ipynb": "one",
            "a_1_103_part-2.ipynb": "two",
        }
    )
    handin, files = found["1"]
    assert files == {
        "sigmoid.py": "new",
        "helper.py": "helper",
        "part-1.ipynb": "one",
        "part-2.ipynb": "two",
    }
    assert handin.attention == ("Left out sigmoid.py: a later upload replaces it.",)


def test_zips_with_a_date_in_their_names_are_not_one_canvas_student(read):
    export, found = read({"a_2027_01_hw.zip": "", "b_2027_01_hw.zip": ""})
    assert (export.platform, set(found)) == ("plain", {"a_2027_01_hw", "b_2027_01_hw"})


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle_in_folders_or_flat(read, joint):
    export, found = read(
        {
            f"学生 一_11_assignsubmission_file{joint}sigmoid.py": "a",
            f"学生 一_12_assignsubmission_file{joint}my_losses.py": "b",
            f"学生 一_12_assignsubmission_onlinetext{joint}onlinetext.html": "typed",
            f"Default group_assignsubmission_file{joint}sigmoid.py": "c",
        }
    )
    assert (export.platform, export.strays) == ("Moodle", [])
    assert files_of(found) == {
        "11": {"sigmoid.py": "a"},
        "12": {"my_losses.py": "b"},
        "Default group": {"sigmoid.py": "c"},
    }


def test_blackboard_takes_the_latest_attempt_and_names_from_receipts(read):
    receipt = "Name: Élève Un (s_001)\r\nAssignment: HW_2 (ML)\r\n\r\nName: Other (s_002)\r\n"
    export, found = read(
        {
            "HW_2 (ML)_s_001_attempt_2027-01-03-10-00-00_sigmoid.py": "old",
            "HW_2 (ML)_s_001_attempt_2027-01-03-10-00-00_losses.py": "old",
            "HW_2 (ML)_s_001_attempt_2027-01-04-09-00-00_sigmoid.py": "new",
            "HW_2 (ML)_s_001_attempt_2027-01-04-09-00-00.txt": receipt,
            "HW_2 (ML)_007_attempt_2027-01-02-09-00-00_sigmoid.py": "b",
        }
    )
    assert (export.platform, export.title) == ("Blackboard", "HW_2 (ML)")
    assert files_of(found) == {"s_001": {"sigmoid.py": "new"}, "007": {"sigmoid.py": "b"}}
    handin = found["s_001"][0]
    assert (handin.students[0].name, handin.submitted_at) == ("Élève Un", datetime(2027, 1, 4, 9))
    assert "an earlier one has more files" in handin.attention[0]


GRADESCOPE = """\
---
submission_1:
  :submitters:
  - :name: Student A
    :sid: 0012
    :email: a@example.edu
  - &1
    :name: Студент Б
    :sid:
    :email: b@example.edu
  :created_at: 2027-01-03 23:00:00.123456000 -08:00
  :results:
    output: |
      ...
      submission_9:
  :history: []
...
submission_2:
  :submitters:
  - *1
  :created_at: 2027-01-05 10:00:00.000000000 Z
submission_3:
  :submitters:
  - {:name: Student C, :sid: '5', :email: c@example.edu}
  - {:name: Student C, :sid: '5', :email: d@example.edu}
  :created_at: '2027-01-02T10:00:00-05:00'
""".replace("{:name: Student C, :sid: '5', :email:", "{':name': Student C, ':sid': '5', ':email':")


def test_gradescope_gives_each_member_their_latest_submission(read):
    folders = {f"submission_{n}/sigmoid.py": str(n) for n in (1, 2, 3, 4)}
    export, found = read({"submission_metadata.yml": GRADESCOPE, **folders})
    assert {id_: files["sigmoid.py"] for id_, files in files_of(found).items()} == {
        "0012": "1",
        "b@example.edu": "2",
        "c@example.edu": "3",
        "d@example.edu": "3",
    }
    assert found["0012"][0].submitted_at == datetime(2027, 1, 4, 7, 0, 0, 123456, UTC)
    assert (export.platform, export.strays) == ("Gradescope", ["submission_4/"])


@pytest.mark.parametrize("metadata", ["a: [", "submission_1: 3", b"\xff\x00"])
def test_damaged_gradescope_metadata_is_refused(read, metadata):
    with pytest.raises(Refusal, match=r"submission_metadata\.yml cannot be read"):
        read({"submission_metadata.yml": metadata, "submission_1/sigmoid.py": ""})


def test_plain_folders_zips_and_notebooks_are_named_after_the_student(read):
    export, found = read(
        {
            unicodedata.normalize("NFD", "Élève/hw/sigmoid.py"): "a",
            "007.zip": "b",
            "third.ipynb": "c",
            "vide é/": "",
            "rubric.pdf": "",
            "rename.py": "",
        }
    )
    assert files_of(found) == {
        "Élève": {"hw/sigmoid.py": "a"},
        "007": {"007.zip": "b"},
        "third": {"third.ipynb": "c"},
        "vide é": {},
    }
    assert not found["vide é"][0].attempted
    assert export.strays == ["rename.py", "rubric.pdf"]


@pytest.mark.parametrize("path", ["only/sigmoid.py", "only/hw/sigmoid.py", "only.zip"])
def test_a_class_of_one_keeps_the_name(write_export, path):
    with open_export(write_export({path: ""}), ["sigmoid"]) as export:
        assert [student.id for student in export.students] == ["only"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"sigmoid.py": "", "losses.py": "", "data/x.csv": ""}, "one student's work"),
        ({"syllabus.pdf": ""}, "holds no submissions"),
    ],
)
def test_what_is_no_class_is_refused(write_export, files, message):
    with pytest.raises(Refusal, match=message), open_export(write_export(files), ["sigmoid"]):
        pass


def test_a_linked_folder_is_reported_and_not_followed(write_export):
    elsewhere = write_export({"x/sigmoid.py": ""}, "elsewhere")
    root = write_export({"a/sigmoid.py": "", "b/sigmoid.py": ""})
    (root / "c").symlink_to(elsewhere)
    with open_export(root, ["sigmoid"]) as export:
        assert ([each.id for each in export.students], export.strays) == (["a", "b"], ["c"])
