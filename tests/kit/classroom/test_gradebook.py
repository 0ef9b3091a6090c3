import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.classroom.adjustments import read_adjustments
from autograder.classroom.exports import Export, Handin, Student
from autograder.classroom.exports.model import Listing
from autograder.classroom.gradebook import open_gradebook
from autograder.classroom.records import Adjustment, Record
from autograder.classroom.table import read_table, write_table
from autograder.errors import Refusal

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Logistic homework (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"Un, Élève",11,00501,e1,A,9.50,{},95.00
"Un, Élève",12,00502,e2,A,8.00,{},80.00
学生,13,00503,x3,A,,{},
"""
MOODLE = """\
Identifier,"Full name",Status,Group,Grade,"Maximum Grade","Last modified (grade)"
"Participant 1","Student 1",Submitted,"Team_A: red",{},100.00,-
"Participant 2","Student 2",Submitted,"Team_A: red",{},100.00,-
"Participant 3","Student 3",Submitted,"Team B",{},100.00,-
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |1"\t"HW 2 [Total Pts: 20 Score] |2"
"Un"\t"Élève"\t"7"\t""\t"{}"
"Deux"\t"Élève"\t"e2"\t""\t"{}"
"""  # noqa: E501


@pytest.fixture
def fill(logistic):
    """Return the filled copy and the doubts. Keys of `scores` are ids, or students."""

    def fill(text, platform, scores, column=None):
        students = [Student(s, s) if isinstance(s, str) else s for s in scores]
        export = Export(platform, [Handin((each,)) for each in students], Listing({}), [])
        book, export = open_gradebook("book.csv", text.encode(), column, export, logistic)
        records = [
            Record(id=each.id, name="", stem="", submission="", outcome="graded", score=score)
            for handin, score in zip(export.handins, scores.values(), strict=False)
            for each in handin.students
        ]
        doubts = {each.id: " ".join(book.doubts(each)) for each in records}
        return book.fill(records).decode(), {id_: text for id_, text in doubts.items() if text}

    return fill


def as_saved(text, delimiter, decimal, mark, newline, above):
    rows = [[cell.replace(".", decimal) for cell in row] for row in csv.reader(io.StringIO(text))]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=delimiter, lineterminator=newline)
    writer.writerows([*above, *rows[:4], [], [""] * len(rows[0]), *rows[4:], []])
    return mark + saved.getvalue()


@pytest.mark.parametrize(
    "style",
    [
        (",", ".", "", "\n", []),
        (";", ",", "\ufeff", "\r\n", []),
        (";", ".", "", "\r\n", [["Grades, term 1"], []]),
        (",", ",", "\ufeff", "\r", []),
        ("\t", ".", "", "\n", []),
    ],
)
def test_only_the_scores_change_however_the_file_was_saved(fill, style):
    blank = as_saved(CANVAS.format("", "", ""), *style)
    filled, doubts = fill(blank, "Canvas", {"11": 93.5, "12": 0.0, "13": None, "99": 50.0})
    assert filled == as_saved(CANVAS.format("93.5", "0", ""), *style)
    assert list(doubts) == ["99"]


def test_excused_and_missing_students_keep_their_cells(fill):
    filled, doubts = fill(CANVAS.format("EX", "40", "7"), "Canvas", {"11": 90.0, "12": 80.0})
    assert filled == CANVAS.format("EX", "80", "7")
    assert "Excused" in doubts["11"]
    assert "had 40" in doubts["12"]


def test_another_platforms_students_match_by_institutional_id_only(fill):
    scores = {"501": 1.0, Student("13", "学生"): 2.0, Student("x", "?", "E2"): 3.0}
    filled, doubts = fill(CANVAS.format("", "", ""), "Gradescope", scores)
    assert (filled, list(doubts)) == (CANVAS.format("1", "3", ""), ["13"])


def test_folder_names_match_unless_there_is_a_namesake(fill):
    filled, doubts = fill(CANVAS.format("", "", ""), "plain", {"élève_un": 1.0, "学生": 2.0})
    assert (filled, list(doubts)) == (CANVAS.format("", "", "2"), ["élève_un"])


def test_blackboard_scores_are_scaled_to_the_column(fill):
    filled, _ = fill(BLACKBOARD.format("Needs Grading", ""), "Blackboard", {"007": 92.5})
    assert filled == BLACKBOARD.format("18.5", "")


def test_a_moodle_team_is_its_members_and_not_the_participant_with_its_number(fill):
    scores = {Student("3", "Team A red"): 90.0, Student("1", "Team B"): 105.0}
    filled, doubts = fill(MOODLE.format("", "", ""), "Moodle", scores)
    assert filled == MOODLE.format("90", "90", "100")
    assert "no grade above 100" in doubts["3"]


def test_another_assignments_moodle_worksheet_is_refused(fill):
    scores = {Student("1", "Student 8"): 90.0, Student("2", "Student 9"): 80.0}
    with pytest.raises(Refusal, match="another assignment's worksheet"):
        fill(MOODLE.format("", "", ""), "Moodle", scores)


def test_a_moodle_worksheet_in_another_language(fill):
    sheet = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in5,Student 5,Abgegeben,{},"50,00",-\n'
    )
    assert fill(sheet.format(""), "Moodle", {"5": 85.0})[0] == sheet.format('"42,5"')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANVAS.replace("Quiz", "Logistic quiz"), "several columns.*--column: 'Logistic quiz"),
        (CANVAS.replace("Logistic", "Second"), "no column that is clearly"),
        (CANVAS.replace("homework (8)", "homework"), "no column that is clearly"),
        (CANVAS.replace(",12,", ",11,"), "student 11 on lines 4 and 5"),
        (CANVAS.replace(",11,", ",21,"), "None of the export's students"),
        (MOODLE.replace("Maximum Grade", "Scale"), "no column of points"),
        (CANVAS.replace("100.00", "n/a"), "'n/a', is no number"),
        ("name,mark\na,1\n", "no header row"),
        ("", "no header row"),
    ],
)
def test_a_doubtful_gradebook_is_refused_with_the_cause(fill, text, message):
    with pytest.raises(Refusal, match=message):
        fill(text.format("", "", ""), "Canvas", {"11": 1.0})


def test_the_maximum_is_found_in_any_language(fill):
    text = CANVAS.replace("Points Possible", "Points\xa0possibles").replace("100.00", "5.0E+01")
    assert fill(text.format("", "", ""), "Canvas", {"13": 90.0})[0] == text.format("", "", 45)


def test_work_under_another_name_on_canvas_may_be_a_groups(logistic):
    handins = [Handin((Student("11", "unélève"),)), Handin((Student("12", "team1"),))]
    export = Export("Canvas", handins, Listing({}), [])
    _, export = open_gradebook("book.csv", CANVAS.encode(), None, export, logistic)
    assert [("group" in str(each.attention), each.attempted) for each in export.handins] == [
        (False, True),
        (True, True),
        (False, False),
    ]


def test_the_column_can_be_named(fill):
    text = CANVAS.replace("Logistic", "Second")
    assert fill(text.format("", "", ""), "Canvas", {"13": 5.0}, "second")[0] == text.format(
        "", "", 5
    )


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.lists(st.text('a,;" \né'), min_size=1, max_size=4), st.integers(0, 4))
def test_replacing_a_cell_leaves_the_others(cells, column):
    text = io.StringIO()
    csv.writer(text).writerows([["title"], [*cells, "end"]])
    table = read_table("t", text.getvalue().encode(), lambda rows: rows[0], "")
    table.replace(table.rows[0], column, "1,5")
    expected = [*cells, "end"] + [""] * (column - len(cells))
    expected[column] = "1,5"
    assert list(csv.reader(io.StringIO(table.encode().decode(), newline="")))[1] == expected


def test_text_stays_text_in_a_spreadsheet():
    sheet = write_table([["=1+1", "@a", " -b", "a;=b", "\tc\x1b", "007", -2.5, 100.0, None]])
    assert sheet.decode() == "\ufeff'=1+1,'@a,' -b,a;'=b,\\tc\\x1b,007,-2.5,100,\r\n"


STUDENTS = [
    Student("007", "Un, Élève"),
    Student("8", "Twin", "t@example.edu"),
    Student("9", "Twin"),
]


def test_corrections_as_a_spreadsheet_saves_them():
    text = "\ufeffReason;Student;Points\r\n\r\na, b;7;+2,5\r\n;;\r\n"
    text += "c;élève un;\u22121\r\nd;T@example.edu;3.00"
    assert read_adjustments("a.csv", text.encode(), STUDENTS, 100) == {
        "007": [Adjustment(2.5, "a, b"), Adjustment(-1, "c")],
        "8": [Adjustment(3, "d")],
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Twin,1,why", "line 2: 'Twin' could be 8 or 9"),
        ("nobody,1,why", "no student 'nobody'"),
        ("8,2,5,why", "more cells than columns"),
        ('8,"1,000",why', "at most two decimals"),
        ("8,nan,why", "at most two decimals"),
        ("8,500,why", "more than the whole"),
        ("8,1,", "give a reason"),
        ('8,1,"why\n9,2,and', "line 2: a quotation mark is never closed"),
        ("8,1,caf\udce9", "not UTF-8"),
    ],
)
def test_a_doubtful_correction_is_refused_with_its_line(row, message):
    data = f"student,points,reason\n{row}\n".encode(errors="surrogateescape")
    with pytest.raises(Refusal, match=message):
        read_adjustments("a.csv", data, STUDENTS, 100)
