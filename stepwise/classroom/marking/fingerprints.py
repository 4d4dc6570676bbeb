"""The code on an answer sheet that tells its problem from another with the same file name.

Sheets that have been handed out hold it, so the text that is hashed must never change.
"""

from hashlib import sha256

from stepwise.core.problem import Problem
from stepwise.numbers import Matrix, Polynomial

_LENGTH = 6
_MAY_CHANGE = ("sign", "compare")  # lecturers may edit these after handing the sheets out
_ALWAYS_NAMED = (
    *("covariance", "class_means", "class_sizes", "class_scatter", "within_scatter"),
    *("between_scatter", "kernel_matrix"),
)


def fingerprint(problem: Problem) -> str:
    """Hash the question alone. Defaults are left out, so that a new option changes no code."""
    options = (each for each in problem.method.own_options if each.name not in _MAY_CHANGE)
    stated = {
        each.name: problem[each.name] for each in options if problem[each.name] != each.default
    }
    stated |= {name: getattr(problem, name) for name in ("data", "labels", "new", "image_shape")}
    written = {name: _hashed_text(value) for name, value in stated.items() if value is not None}
    if problem.given:
        names = dict.fromkeys([*_ALWAYS_NAMED, *sorted(problem.given)])
        pairs = (f"{name}={_hashed_text(problem.given.get(name))}" for name in names)
        written["given"] = f"Given({', '.join(pairs)})"
    text = ", ".join(f"'{name}': {written[name]}" for name in sorted(written))
    return sha256(f"{problem.method.name} {{{text}}}".encode()).hexdigest()[:_LENGTH]


def _hashed_text(value: object) -> str:
    """Return the text to hash for a value. Numbers have the exact form that the JSON uses."""
    match value:
        case Matrix():
            rows = (f"[{', '.join(map(_hashed_text, row))}]" for row in value.rows())
            return f"Matrix([{', '.join(rows)}])"
        case Polynomial():
            return _hashed_text(tuple(value.coefficients))
        case tuple():
            return f"({', '.join(map(_hashed_text, value))}{',' * (len(value) == 1)})"
    return repr(value)
