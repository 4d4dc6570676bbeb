"""Problems written as TOML."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from stepwise.errors import InputError
from stepwise.problem import Problem
from stepwise.reading.consistency import RIVALS
from stepwise.reading.expressions import too_deep
from stepwise.reading.files import Files, read_text
from stepwise.reading.numbers import too_many_digits
from stepwise.reading.places import located
from stepwise.reading.problems import read_problem
from stepwise.reading.settings import known_settings


def read_problem_file(path: Path | str, overrides: Mapping[str, object] | None = None) -> Problem:
    """`overrides` win over the file. Their paths start at the working folder, not at the file's."""
    settings = problem_file_settings(path)
    overriding = known_settings(overrides or {})
    for rivals in RIVALS:
        if any(name in overriding for name in rivals):
            settings = {key: value for key, value in settings.items() if key not in rivals}
    for name in ("data", "data_file", "new", "labels"):
        if named := Files().existing(overriding.get(name)):
            overriding[name] = named.absolute()
    if "given" in overriding:
        overriding["given"] = settings.get("given", {}) | overriding["given"]
    return read_problem(settings | overriding, folder=Path(path).expanduser().parent)


def problem_file_settings(path: Path | str) -> dict[str, Any]:
    """The file's settings as it states them. A float stays text, so that it stays exact."""
    import tomllib

    path = Files().required(path)
    with located(path.name), read_text(path) as text:
        try:
            settings = tomllib.loads(text, parse_float=lambda written: written.replace("_", ""))
        except tomllib.TOMLDecodeError as error:
            raise InputError(
                "This is not valid TOML: %(reason)s. Text, fractions and typed matrices need "
                "quotes; LaTeX needs single ones.",
                reason=str(error),
            ) from None
        except RecursionError:
            raise too_deep() from None
        except ValueError:
            raise too_many_digits() from None
        return known_settings(settings)
