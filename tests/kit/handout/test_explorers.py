import os
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.backend_bases import MouseEvent
from matplotlib.text import Text

from autograder.course import Course

NAMES = ["regression", "logistic", "decisions", "multiclass"]


def words(explorer):
    return "\n".join(text.get_text() for text in explorer.figure.findobj(Text))


def click(axes, pixel):
    canvas = axes.figure.canvas
    for name in ("button_press_event", "button_release_event"):
        canvas.callbacks.process(name, MouseEvent(name, canvas, *pixel, button=1))


def press(button):
    click(button.ax, button.ax.transAxes.transform((0.5, 0.5)))


def tick(buttons, label):
    (text,) = (each for each in buttons.labels if each.get_text() == label)
    click(buttons.ax, text.get_window_extent().get_points().mean(axis=0))


def drag(slider, value):
    click(slider.ax, slider.ax.transData.transform((value, 0.5)))


def test_obvious_spam_moves_the_boundary_and_robust_fits_move_it_further(explore):
    picture = explore("regression")
    assert "boundary 4.08" in words(picture) and "0 of 9 emails" in words(picture)
    tick(picture.obvious, "add three obvious spam emails")
    assert "boundary 14.75" in words(picture) and "3 of 12 emails" in words(picture)
    tick(picture.method, "L1")
    assert "boundary 25.00" in words(picture) and "14.75" not in words(picture)
    tick(picture.method, "Huber")
    drag(picture.delta, 0.3)
    assert "boundary 21.10" in words(picture)


def test_the_sigmoid_can_be_switched_off_and_the_model_moved(explore):
    picture = explore("logistic")
    assert "accuracy 80.0%" in words(picture) and "log loss 0.617" in words(picture)
    assert picture.slopes.lines[0].get_ydata()[0] == pytest.approx(-1, abs=1e-3)
    assert picture.slopes.lines[1].get_ydata()[0] == pytest.approx(-0.00009, abs=1e-5)
    tick(picture.squash, "sigmoid")
    assert "accuracy 46.7%" in words(picture) and "mean squared error 0.366" in words(picture)
    tick(picture.squash, "sigmoid")
    drag(picture.weight, 2)
    drag(picture.bias, -4)
    assert "boundary 2.00" in words(picture)
    drag(picture.cut, 0.88)
    assert "boundary 3.00" in words(picture)
    drag(picture.weight, 0)
    assert not picture.footer.get_text()


def test_points_can_be_cleared_added_generated_and_fitted(explore):
    picture = explore("logistic")
    picture.figure.canvas.draw_idle = lambda: None
    press(picture.clear)
    press(picture.fit)
    assert "accuracy" not in words(picture)
    for point in [(3, 0.9), (1, 0.1)]:
        click(picture.plot, picture.plot.transData.transform(point))
    assert picture.y.tolist() == [1, 0] and picture.x == pytest.approx([3, 1], abs=0.05)
    press(picture.fit)
    losses = []
    while picture.frames:
        picture.timer._on_timer()
        losses += map(float, re.findall(r"log loss (\S+)", picture.caption.get_text()))
    assert len(losses) > 20 and losses == sorted(losses, reverse=True)
    assert "accuracy 100.0%" in words(picture) and "after 1000 steps" in words(picture)
    press(picture.generate)
    assert len(picture.x) == 15 and set(picture.y) == {0, 1}


def test_thresholds_separation_costs_and_calibration_all_show(explore):
    picture = explore("decisions")

    def read(label):
        return float(re.search(rf"{label} ([\d.]+)", words(picture))[1])

    for slider, value, label, sign in [
        (picture.cut, 0.8, "recall", -1),
        (picture.gap, 3, "AUC", 1),
        (picture.cost_fn, 30, "cheapest", -1),
        (picture.cost_fp, 20, "cheapest", 1),
    ]:
        before = read(label)
        drag(slider, value)
        assert np.sign(read(label) - before) == sign, label
    assert read("Bayes") == 0.4 and read("ECE") > 0.1
    point = picture.roc.lines[-1].get_xydata()[0]
    assert point == pytest.approx([read("false positive rate"), read("recall")], abs=1e-3)
    tick(picture.calibrated, "calibrate the scores")
    assert read("ECE") < 0.03


def test_softmax_brings_back_the_middle_class(explore):
    picture = explore("multiclass")
    assert "class 1 never wins" in words(picture) and "3 of 9" in words(picture)
    tick(picture.method, "softmax")
    assert "never wins" not in words(picture) and "0 of 9" in words(picture)


@pytest.mark.parametrize("name", NAMES)
def test_stubs_are_named_on_the_picture(explore, name):
    picture = explore(name, solved=False)
    assert "waiting for" in words(picture) and picture.footer.get_text().startswith("Not started")


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("del classify", "there is no function classify"),
        ("def classify(s): return s[99]", "it raised IndexError at fitting.py, line"),
        ("def classify(s): raise SystemExit('$x^')", "$x^"),
        ("def classify(s): return s[:, None]", "shape (9, 1), but should be"),
        ("def classify(s): return s * np.nan", "the result holds nan"),
    ],
)
def test_a_broken_function_is_named_and_the_rest_is_drawn(explore, code, problem):
    picture = explore("regression", {"fitting.py": code})
    assert picture.footer.get_text().startswith("classify: ")
    assert problem in picture.footer.get_text() and "boundary 4.08" in words(picture)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("value", ["-7.5", "np.inf", "1e300", "0"])
def test_absurd_numbers_of_the_right_shape_end_no_explorer(explore, name, value):
    spoil = f"""
def _spoil(result):
    return tuple(map(_spoil, result)) if isinstance(result, tuple) else np.full(np.shape(result), {value})
def _spoilt(function):
    return lambda *arguments: _spoil(function(*arguments))
"""  # noqa: E501
    changes = {
        f"{module}.py": spoil + "\n".join(f"{each} = _spoilt({each})" for each in functions)
        for module, functions in Course.open().assignment(name).modules.items()
    }
    picture = explore(name, changes)
    if name == "logistic":
        press(picture.fit)
        picture.timer._on_timer()
    picture.figure.canvas.draw()
    assert np.asarray(picture.figure.canvas.buffer_rgba()).std() > 10


def test_save_needs_no_screen_and_a_window_without_one_says_so(unzip, tmp_path):
    script = unzip("multiclass").root / "explore.py"
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}

    def run(*options):
        command = [sys.executable, script, *options]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert run("--save", "out.png").returncode == 0
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    env["MPLBACKEND"] = "agg"
    assert "Use --save" in run().stderr
