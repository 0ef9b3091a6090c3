"""Write values as a student would type them."""

from typing import Any

import numpy as np

from autograder.checks.compare import Exactly

# An argument is shown whole, to be pasted, up to this many numbers.
_ARGUMENT_NUMBERS = 80
_RESULT_NUMBERS = 24
_LONGEST_TEXT = 2400


def show_call(function: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    parts = [_show(argument, exact=True) for argument in arguments]
    parts += [f"{name}={_show(value, exact=True)}" for name, value in keywords.items()]
    return f"{function}({', '.join(parts)})"


def show_result(value: Any, *, exact: bool = False) -> str:
    return _show(value, exact=exact)


def _show(value: Any, *, exact: bool, depth: int = 0) -> str:
    most = _ARGUMENT_NUMBERS if exact else _RESULT_NUMBERS

    def each(items: Any) -> str:
        shown = [_show(item, exact=exact, depth=depth + 1) for item in list(items)[:most]]
        return ", ".join(shown + ["..."] * (len(items) > most))

    if depth > 5:
        return "..."
    if isinstance(value, Exactly):
        return _show(value.value, exact=True, depth=depth)
    if isinstance(value, np.ndarray) and value.size > most:
        return f"<array of shape {value.shape} that starts {each(value.flat[:4].tolist())}>"
    if isinstance(value, np.ndarray | np.generic):
        plain = value.astype(float) if value.dtype.kind == "f" else value
        inner = _show(plain.tolist() if value.size else [], exact=exact, depth=depth)
        order = ', order="F"' if exact and value.flags.fnc else ""
        text = f"np.array({inner}{order})" if value.ndim else inner
    elif isinstance(value, float):
        text = _show_float(value, exact)
    elif isinstance(value, list):
        text = f"[{each(value)}]"
    elif isinstance(value, tuple):
        text = f"({each(value)}{',' * (len(value) == 1)})"
    elif isinstance(value, set) and value:
        text = f"{{{each(sorted(value, key=repr))}}}"
    else:
        text = repr(value)
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."


def _show_float(value: float, exact: bool) -> str:
    if not np.isfinite(value):
        return str(value).replace("inf", "np.inf").replace("nan", "np.nan")
    return repr(value if exact else float(f"{value:.7g}"))
