"""A mistake is charged once, and nobody gains by that."""

import psutil
import pytest

from autograder.sandbox.session import Sandbox

WRONG = "return values.max()"


@pytest.mark.parametrize("mean", [WRONG, "raise NotImplementedError", "while True: pass", "(("])
def test_a_function_is_not_charged_for_an_earlier_one(graded, mean):
    report = graded(mean=mean, centre="return values - mean(values)")
    assert [question.score for question in report.questions] == [0, 50]
    assert report.questions[1].borrowed == ("mean",)
    assert "Graded with a correct mean in place of yours" in report.questions[1].feedback


@pytest.mark.parametrize(
    "centre",
    [
        "average = mean\ndef centre(values): return values - average(values)",
        "def centre(values, f=mean): return values - f(values)",
        "TABLE = {'f': mean}\ndef centre(values): return values - TABLE['f'](values)",
        "T = []\nT.append(mean)\ndef centre(values): return values - T[0](values)",
        "def centre(values): return values - globals()['mean'](values)",
        "class S:\n    def f(self, v): return mean(v)\ndef centre(v): return v - S().f(v)",
        "def centre(values):\n    import summary\n    return values - summary.mean(values)",
        "def centre(values): return [v - mean(list(values)) for v in values]",
        "def centre(values): return values - mean(sample=values)",
        "def centre(values): return values - mean(values=values, extra=1).item()",
    ],
)
def test_however_the_earlier_function_is_reached(graded, summary, centre):
    assert graded(source=summary(mean=WRONG) + centre).score == 50


def test_a_second_mistake_is_still_charged_and_named(graded):
    _, centre = graded(mean=WRONG, centre="return mean(values) - values").questions
    assert centre.score == 0
    assert "wrong sign" in centre.diagnosis


def test_a_function_that_does_not_call_the_broken_one_borrows_nothing(graded):
    _, centre = graded(mean=WRONG, centre="return values").questions
    assert (centre.score, centre.borrowed) == (0, ())


def test_a_function_is_never_given_itself_or_a_later_one(graded):
    report = graded(mean="return values[0] - centre(values)[0]", centre="return centre(values)")
    assert report.score == 0


def test_the_partner_refuses_a_function_that_it_was_not_told_to_lend(graded):
    steal = """
        if mean.__closure__:
            # One honest call, since a try that borrows nothing is not counted.
            mean(np.array([12345.0]))
            cells = list(mean.__closure__)
            for cell in cells:
                cells += getattr(cell.cell_contents, "__closure__", None) or ()
            names = [cell for cell in cells if cell.cell_contents in (b"mean\\n", b"centre\\n")]
            if not names:
                # The theft is out of date. Earning the points makes this test say so.
                return values - values.mean()
            names[0].cell_contents = b"centre\\n"
        return mean(values)
    """
    assert graded(mean=WRONG, centre=steal).score == 0


def test_the_reference_source_is_not_in_the_students_worker(graded):
    search = """
        import gc
        assert not any(
            getattr(getattr(each, "__code__", None), "co_name", "") == "mean"
            and "Shapes: " + "values" in (each.__doc__ or "")
            for each in gc.get_objects() if type(each) is type(centre)
        )
        return values - mean(values)
    """
    assert graded(mean=WRONG, centre=search).score == 50


def test_calling_the_reference_for_ever_ends(graded):
    _, centre = graded(mean=WRONG, centre="while True: mean(values)").questions
    assert centre.score == 0
    assert "timed out" in centre.feedback


def test_a_plain_loop_that_calls_a_wrong_sigmoid_once_an_example(graded_logistic):
    report, questions = graded_logistic(
        sigmoid="def sigmoid(z): return 1 / (1 + np.exp(z + 1))",
        losses="""
            def log_loss_gradient(X, y, w, b):
                errors = np.array([sigmoid(row @ w + b) - label for row, label in zip(X, y)])
                return X.T @ errors / len(y), errors.mean()
        """,
    )
    assert report.score == 88
    assert questions["fit_logistic"].borrowed == ("sigmoid",)


def test_parts_may_be_read_by_the_names_that_the_student_gave_them(graded_logistic):
    report, _ = graded_logistic(
        losses="""
            from collections import namedtuple
            Gradient = namedtuple("Gradient", "dw db")
            def log_loss_gradient(X, y, w, b): return Gradient(w, b)
        """,
        logistic="""
            def fit_logistic(X, y, rate=0.1, n_iter=1000, l2=0.0):
                w, b = np.zeros(X.shape[1]), 0.0
                for _ in range(n_iter):
                    step = log_loss_gradient(X, y, w, b)
                    w, b = w - rate * (step.dw + l2 * w), b - rate * step.db
                return w, b
        """,
    )
    assert report.score == 88


def test_two_workers_never_hold_a_lot_of_memory_at_once(graded, monkeypatch):
    held, start = [], Sandbox.start_worker

    def start_and_look(*arguments):
        family = psutil.Process().children(recursive=True)
        held.append(sum(each.memory_info().rss > 120e6 for each in family))
        return start(*arguments)

    monkeypatch.setattr(Sandbox, "start_worker", start_and_look)
    report = graded(
        top="TABLE = np.ones(14 * 10**6)", mean=WRONG, centre="return values - mean(values)"
    )
    assert (report.score, report.notices) == (50, ())
    assert len(held) > 2
    assert not any(held)
