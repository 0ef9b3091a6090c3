"""What recent Pythons allow is graded like the older spelling."""

import pytest


@pytest.mark.parametrize(
    "top",
    [
        "lazy from numpy import average",
        "lazy from tools import average",
        "__lazy_modules__ = ['tools']\nfrom tools import average",
        "lazy from .tools import average",
        "lazy import tools\ndef average(values): return tools.average(values)",
        "type Values = np.ndarray\ndef average[T](values: Values) -> T: return values.mean()",
        "def average(values): return np.mean([*part for part in (values[:1], values[1:])])",
        "average = frozendict(how=np.mean)['how']",
        "average = t'{np.mean}'.values[0]",
        "try:\n    average = np.missing\nexcept KeyError, AttributeError:\n    average = np.mean",
    ],
)
def test_it_earns_everything_with_no_notice(graded, top):
    files = {"tools.py": "lazy from numpy import average"}
    report = graded(top=top, mean="return average(values)", files=files)
    assert (report.score, report.notices) == (100, ())


@pytest.mark.parametrize("top", ["lazy import scipy", "__lazy_modules__ = ['scipy']\nimport scipy"])
def test_a_lazy_import_of_a_forbidden_library_is_refused_at_its_line(graded, top):
    (notice,) = graded(top=top).notices
    assert "scipy is not allowed" in notice


def test_a_mistake_in_a_lazily_imported_function_is_charged_once(graded_logistic):
    wrong = "def sigmoid(z):\n    return np.full(np.shape(z), 0.5)"
    use = "def predict_proba(X, w, b):\n    return squash(X @ w + b)"
    eager, lazy = (
        graded_logistic(sigmoid=wrong, logistic=f"{how} sigmoid import sigmoid as squash\n{use}")[1]
        for how in ("from", "lazy from")
    )
    assert lazy == eager
    assert lazy["predict_proba"].status == "passed"
    assert lazy["predict_proba"].borrowed == ("sigmoid",)


def test_an_undefined_annotation_does_not_hide_what_went_wrong(graded, summary):
    source = summary(centre="values -= values.mean()\nreturn values")
    annotated = source.replace("(values):", "(values: pd.Series):")
    assert graded(source=annotated) == graded(source=source)
