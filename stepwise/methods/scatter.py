"""The class statistics that LDA and the Karhunen-Loève transform start from."""

from collections.abc import Sequence

from stepwise.core.problem import Between, Problem, Within
from stepwise.core.steps import Worksheet, for_each, stated
from stepwise.numbers import ONE, Matrix, Rational, Real
from stepwise.rules import classes
from stepwise.rules.classes import Matrices


def find_means_and_within(
    sheet: Worksheet, problem: Problem, data: Matrix | None, convention: Within
) -> tuple[Matrices | None, Matrix]:
    given = problem.given
    means, members = find_means(sheet, problem, data)
    if given.within_scatter is not None:
        return means, sheet.apply("within_scatter", stated(given.within_scatter))
    if given.class_scatter is not None:
        scatters: Matrices = sheet.apply("class_scatter", stated(given.class_scatter))
    else:
        assert means is not None
        scatters = sheet.apply("class_scatter", classes.class_scatter(members, means))
    step = classes.within_scatter(scatters, convention, problem.class_sizes, priors(problem))
    return means, sheet.apply("within_scatter", step)


def find_means(
    sheet: Worksheet, problem: Problem, data: Matrix | None
) -> tuple[Matrices | None, Matrices]:
    """The class means and the samples of each class, as far as the problem has them."""
    if data is None:
        means = problem.given.class_means
        return None if means is None else sheet.apply("class_means", stated(means)), ()
    members = for_each(data.take_rows, list(problem.members.values()))
    return sheet.apply("class_means", classes.class_means(members)), members


def find_between(
    sheet: Worksheet, problem: Problem, means: Matrices | None, convention: Between
) -> Matrix:
    if problem.given.between_scatter is not None:
        return sheet.apply("between_scatter", stated(problem.given.between_scatter))
    assert means is not None
    if convention == "difference":
        return sheet.apply("between_scatter", classes.difference_scatter(means))
    shares = size_shares(problem) if convention == "size" else priors(problem)
    mean = sheet.apply("overall_mean", classes.overall_mean(means, shares))
    weights = {
        "size": list(map(Rational, problem.class_sizes)),
        "prior": shares,
        "plain": [ONE] * len(means),
    }[convention]
    return sheet.apply("between_scatter", classes.between_scatter(means, mean, convention, weights))


def size_shares(problem: Problem) -> Sequence[Real]:
    """nᵢ/n, or equal shares where the sizes are not known."""
    sizes = problem.class_sizes or (1,) * len(problem.classes)
    return [Rational(size, sum(sizes)) for size in sizes]


def priors(problem: Problem) -> Sequence[Real]:
    return problem.priors or size_shares(problem)
