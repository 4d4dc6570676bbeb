"""The steps of Bayes' classifier."""

from collections.abc import Sequence

from stepwise.core.errors import InputError
from stepwise.core.method import Recipe
from stepwise.core.problem import Problem
from stepwise.core.steps import Step
from stepwise.core.worksheet import Steps, Worksheet
from stepwise.methods.bayes import boundaries, rules
from stepwise.methods.shared import reduction, samples, scatter
from stepwise.numbers import Matrix, Real
from stepwise.rules import classes, classification
from stepwise.rules.eigenvectors import Vectors


def steps(problem: Problem) -> Steps:
    own: Steps = {"class_covariance": _class_covariance}
    shared: Steps = {"covariance": _pooled_covariance} if problem["shared_covariance"] else {}
    return {
        "data": samples.data,
        **scatter.MEANS,
        "divisor": lambda sheet: [
            size - (problem["divisor"] == "n-1") for size in sheet["class_sizes"]
        ],
        "class_scatter": lambda sheet: classes.class_scatter(
            sheet["members"], sheet["class_means"]
        ),
        **(own | shared if "class_covariance" in problem.given else shared | own),
        "covariances": _covariances,
        "class_determinant": lambda sheet: rules.determinants(sheet["covariances"]),
        "class_inverse": lambda sheet: rules.inverses(
            sheet["covariances"], sheet["class_determinant"]
        ),
        "discriminant_functions": lambda sheet: boundaries.discriminant_functions(*_models(sheet)),
        "boundary": lambda sheet: boundaries.boundary(*_models(sheet)),
        "new": reduction.new,
        "mahalanobis": lambda sheet: _distances(sheet, "new"),
        "discriminants": lambda sheet: _discriminants(sheet, sheet["mahalanobis"]),
        "posterior": lambda sheet: rules.posterior(sheet["discriminants"]),
        "new_class": lambda sheet: classification.largest_score(
            sheet["discriminants"], problem.classes
        ),
        "assigned": _assigned,
        **scatter.CONFUSION,
    }


def _class_covariance(sheet: Worksheet) -> object:
    if sheet.problem["shared_covariance"]:
        count = len(sheet.problem.classes) or len(sheet["class_means"])
        return rules.repeated_covariance(sheet["covariance"], count)
    scatters, divisors = sheet["class_scatter"], sheet["divisor"]
    if 0 in divisors:
        raise _singular(sheet.problem, divisors.index(0))
    return rules.class_covariance(scatters, divisors)


def _pooled_covariance(sheet: Worksheet) -> object:
    given = sheet.problem.given.get("class_covariance")
    if given and all(each == given[0] for each in given):
        return rules.pooled_covariance(sheet["class_covariance"][:1], [1], 1)
    matrices, divisors = sheet["class_covariance" if given else "class_scatter"], sheet["divisor"]
    if not sum(divisors):
        raise _singular(sheet.problem, 0)
    return rules.pooled_covariance(
        matrices, divisors if given else [1] * len(divisors), sum(divisors)
    )


def _covariances(sheet: Worksheet) -> Sequence[Matrix]:
    """Return the matrix of each class's density, and refuse one that has no inverse."""
    problem = sheet.problem
    if problem["shared_covariance"]:
        matrices = [sheet["covariance"]] * (len(problem.classes) or len(sheet["class_means"]))
    else:
        matrices = sheet["class_covariance"]
    for index, matrix in enumerate(matrices[: 1 if problem["shared_covariance"] else None]):
        if matrix.rank() < matrix.height:
            raise _singular(problem, index)
    return matrices


def _singular(problem: Problem, index: int) -> InputError:
    if problem["shared_covariance"]:
        return InputError(
            "The shared covariance matrix is singular: along some direction no class has any "
            "spread, so there is no Gaussian density. Leave out a feature that the others "
            "determine, or use lda, which allows this."
        )
    return InputError(
        'The covariance matrix of the class "%(name)s" is singular: the class has no spread along '
        "some direction, and so no Gaussian density. It needs more samples than features, not all "
        "in one plane. Try --shared-covariance, or fewer features.",
        name=problem.classes[index],
    )


def _models(sheet: Worksheet) -> tuple[Vectors, Sequence[Matrix], Sequence[Real], Sequence[Real]]:
    return sheet["class_means"], sheet["class_inverse"], sheet["class_determinant"], sheet["priors"]


def _distances(sheet: Worksheet, points: str) -> Step[Vectors]:
    return rules.mahalanobis(sheet[points], sheet["class_means"], sheet["class_inverse"])


def _discriminants(sheet: Worksheet, distances: Vectors) -> Step[Vectors]:
    return rules.discriminants(distances, sheet["class_determinant"], sheet["priors"])


def _assigned(sheet: Worksheet) -> object:
    scores = _discriminants(sheet, _distances(sheet, "data").value).value
    return classification.largest_score(scores, sheet.problem.classes)


def _left_out(problem: Problem) -> list[str]:
    return [
        "assigned",
        "discriminant_functions",
        *["class_covariance"] * problem["shared_covariance"],
    ]


def _check(problem: Problem) -> None:
    scatter.check_classes(problem, problem.method.name)
    scatter.check_scatter_size(problem)


RECIPE = Recipe(
    steps,
    goal="boundary",
    left_out=_left_out,
    check=_check,
    implied={"covariance": {"shared_covariance": True}},
    free=lambda problem: ["class_covariance"] * problem["shared_covariance"],
)
