"""The steps from the data to its covariance."""

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import stated
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.rules import LARGEST_EXACT_ORDER, statistics


def data(sheet: Worksheet) -> object:
    return sheet.problem.data and stated(sheet.problem.data)


def images_in_floats(sheet: Worksheet) -> object:
    """State the data, in floating point if it is more images than exact arithmetic takes."""
    problem = sheet.problem
    if problem.data and problem.image_shape and problem.data.height > LARGEST_EXACT_ORDER:
        return stated(problem.data if problem["standardize"] else problem.data.in_floats)
    return data(sheet)


def divisor(sheet: Worksheet) -> object:
    if not sheet.problem.sample_count:
        return sheet["data"]
    return sheet.problem.divisor_value


def covariance(sheet: Worksheet) -> object:
    return statistics.covariance(sheet["centered"], sheet["divisor"])


CENTERING: Steps = {
    "data": data,
    "divisor": divisor,
    "mean": lambda sheet: statistics.mean(sheet["data"]),
    "centered": lambda sheet: statistics.center(sheet["data"], sheet["mean"]),
}


def check_centering(problem: Problem) -> None:
    has_mean = problem.data or not {"mean", "centered"}.isdisjoint(problem.given)
    if problem["project"] == "centered" and not has_mean:
        raise needs_data("project = centered")


def needs_data(setting: str) -> InputError:
    return InputError(
        "%(setting)s needs the data itself, not given statistics. Take it out, or give the data.",
        setting=setting,
    )
