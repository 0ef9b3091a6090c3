import time
from datetime import UTC, datetime

import pytest

from autograder.classroom.pages import class_page, feedback_page
from autograder.classroom.records import Adjustment
from autograder.classroom.similarity.leads import Excerpt, Lead, Match
from autograder.report import CheckResult

MARKUP = (
    """"'></pre></title></script><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"""
)
UNGRADED = {"report": None, "score": None}


@pytest.fixture
def show(browser, assignment, tmp_path):
    """Open a class's report from disk. Any error, dialog or request for more fails the test."""
    page, trouble = browser.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", trouble.append)
    page.on("console", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked))

    def open_report(records, leads=()):
        (tmp_path / "feedback").mkdir(exist_ok=True)
        for record in records[:20]:
            path = tmp_path / "feedback" / f"{record.stem}.html"
            path.write_text(feedback_page(assignment, record), encoding="utf-8")
        report = tmp_path / "report.html"
        report.write_text(class_page(assignment, records, leads), encoding="utf-8")
        page.goto(report.as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


@pytest.fixture
def small_class(student):
    sign = {"diagnosis": "The sign is reversed.", "feedback": "got -1"}
    return [
        student(1, name="Zeta"),
        student(2, {"logit": sign}, name="Élan Test", email="second@example.edu"),
        student(3, {"logit": sign, "sigmoid": {}}, name="学生 三", stem="学生 #3%"),
        student(4, name="Absent", outcome="missing", **UNGRADED),
        student(5, name="alpha", score=9.5, late=True, late_penalty=90.5),
    ]


def listed(page):
    return page.locator("#students tbody tr:not([hidden]) a").all_text_contents()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def lead_between(first, second, text="def f(x):\n    return x"):
    excerpt = Excerpt(text, text, frozenset({1}))
    return Lead(first.stem, second.stem, 0.9, (Match("f", excerpt, excerpt),), 20.0)


def test_the_keyboard_sorts_by_number_with_blanks_last(show, small_class):
    page = show(small_class)
    page.get_by_role("button", name="Score").press("Enter")
    assert listed(page) == ["alpha", "学生 三", "Élan Test", "Zeta", "Absent"]
    page.keyboard.press("Space")
    assert listed(page) == ["Zeta", "Élan Test", "学生 三", "alpha", "Absent"]
    assert page.locator("[aria-sort=descending]").inner_text() == "Score"
    page.get_by_role("button", name="Name").click()
    assert listed(page) == ["Absent", "alpha", "Élan Test", "Zeta", "学生 三"]


def test_search_ignores_case_accents_and_word_order(show, small_class):
    page = show(small_class)
    for query in ("test, ELAN", "00002", "second@"):
        page.get_by_label("Search").fill(query)
        assert listed(page) == ["Élan Test"]
    page.get_by_label("Search").fill("(.*")
    assert listed(page) == []
    assert page.get_by_role("status").inner_text() == "Showing 0 of 5"


def test_a_mistake_leads_to_its_students_and_on_to_their_feedback(show, small_class):
    page = show(small_class)
    page.locator("#mistakes").get_by_role("link", name="2 students").press("Enter")
    assert sorted(listed(page)) == ["Élan Test", "学生 三"]
    page.locator("#students").get_by_role("link", name="学生 三").click()
    assert page.locator("h1").inner_text() == "学生 三"
    assert "The sign is reversed." in page.locator("#about-logit").inner_text()
    page.go_back()
    assert sorted(listed(page)) == ["Élan Test", "学生 三"]


def test_other_peoples_text_stays_text_and_fits_a_phone(show, student):
    text = MARKUP + "\u202e\x1b[31m" + "W" * 300
    checks = (CheckResult(text, "failed"),)
    wrong = {
        "logit": {"diagnosis": text, "feedback": text, "checks": checks},
        "sigmoid": {"behaviour": text, "feedback": text},
    }
    fields = dict.fromkeys(("name", "email", "reason"), text)
    fields |= {"attention": (text,), "adjustments": (Adjustment(1, text),), "group": (text,)}
    records = [student(n, wrong, (text,), id=text + str(n), **fields) for n in (1, 2)]
    records.append(student(3, outcome="unusable", reason=text, **UNGRADED))
    page = show(records, [lead_between(*records[:2], text)])
    page.set_viewport_size({"width": 320, "height": 640})
    folder = page.url.removesuffix("report.html")
    for path in ("report.html", "feedback/00001.html", "feedback/00003.html"):
        page.goto(folder + path)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.locator("img, script").count() == (path == "report.html")
        assert MARKUP + "\\u202e\\x1b[31m" in page.inner_text("body")
        assert fits(page)


def test_similar_code_is_side_by_side_and_only_in_the_report(show, small_class):
    page = show(small_class, [lead_between(*small_class[:2])])
    page.locator("#similar summary").press("Enter")
    left, right = (each.bounding_box() for each in page.locator("#similar mark").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    assert "leads, not verdicts" in page.inner_text("#similar")
    page.locator("#similar").get_by_role("link", name="Zeta").click()
    assert page.locator("h1").inner_text() == "Zeta"
    assert "Élan" not in page.content() and "imilar" not in page.content()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(show, small_class, scheme):
    page = show(small_class, [lead_between(*small_class[:2])])
    page.emulate_media(color_scheme=scheme)
    measure = """() => {
      const light = (colour) => colour.match(/\\d+/g).slice(0, 3).reduce(
        (sum, part, index) => sum + [.2126, .7152, .0722][index] * (part / 255) ** 2.2, .05);
      const behind = (node) => {
        const colour = getComputedStyle(node).backgroundColor;
        const beside = colour.startsWith("rgba") || node.matches(".histogram a");
        return beside ? behind(node.parentNode) : light(colour);
      };
      const ratios = [...document.querySelectorAll("body *")]
        .filter((node) => node.textContent.trim())
        .map((node) => light(getComputedStyle(node).color) / behind(node));
      return [behind(document.body), Math.min(...ratios.map((each) => Math.max(each, 1 / each)))];
    }"""
    for url in (page.url, page.url.replace("report.html", "feedback/00002.html")):
        page.goto(url)
        background, worst = page.evaluate(measure)
        assert (background > 0.5) == (scheme == "light")
        assert worst >= 4.5


@pytest.mark.parametrize("size", [0, 1, 12])
def test_an_empty_tiny_or_uniform_class_is_sound(show, student, size):
    page = show([student(number) for number in range(size)])
    page.get_by_role("button", name="Score").click()
    assert len(listed(page)) == size
    assert not {"nan", "NaN", "None", "inf"} & set(page.inner_text("body").split())


def test_two_thousand_students_stay_quick(show, student, assignment):
    names = list(assignment.functions)
    records = [
        student(
            number, {name: {"diagnosis": f"Slip {number % 5}."} for name in names[: number % 7]}
        )
        for number in range(2000)
    ]
    page = show(records, [lead_between(*records[n : n + 2]) for n in range(150)])
    start = time.monotonic()
    page.get_by_role("button", name="Score").click()
    page.fill("#search", "student 1999")
    assert listed(page) == ["Student 1999"]
    assert time.monotonic() - start < 15
    assert page.locator("#similar mark").count() == 200


def test_feedback_accounts_for_every_point(show, student):
    record = student(
        1,
        {"logit": {"feedback": "call:  logit(0.5)\n  got: 1"}},
        ("Read 'Losses.py' as losses.py.",),
        submitted_at=datetime(2030, 1, 2, 3, 4, tzinfo=UTC),
        late=True,
        late_penalty=9.2,
        adjustments=(Adjustment(2.5, "Clear comments"),),
        score=85.3,
    )
    page = show([record])
    page.get_by_role("link", name=record.name).click()
    assert " ".join(page.inner_text("#score").split()) == (
        f"85.3 out of 100 As graded {record.report.score:g} Late penalty -9.2 "
        "From your instructor: Clear comments +2.5"
    )
    assert page.inner_text("#about-logit pre") == "call:  logit(0.5)\n  got: 1"
    assert "Losses.py" in page.inner_text("#notices")
    assert "2030-01-02 03:04 UTC" in page.inner_text("body > header")


def test_feedback_holds_nothing_meant_for_the_instructor(assignment, student):
    private = {"reason": "PRIVATE", "attention": ("PRIVATE",), "group": ("PRIVATE",)}
    record = student(1, outcome="fault", submission="PRIVATE", **private, **UNGRADED)
    html = feedback_page(assignment, record)
    assert "not a zero" in html
    assert "PRIVATE" not in html
    assert "PRIVATE" in class_page(assignment, [record], [])
