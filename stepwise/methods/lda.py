"""Fisher's linear discriminant analysis."""

from collections.abc import Sequence
from dataclasses import replace

from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.steps import Step, Worksheet, stated
from stepwise.methods import reduction, scatter
from stepwise.methods.fisher import Discriminants, find_discriminants
from stepwise.methods.reduction import Frame
from stepwise.numbers import ZERO, Matrix, Rational, Real
from stepwise.rules import classification, comparison, components, discriminant, statistics
from stepwise.rules.classes import Matrices, weighted_sum
from stepwise.rules.referees import MeanReferee, Referee


def lda(sheet: Worksheet, problem: Problem) -> None:
    data = None if problem.data is None else sheet.apply("data", stated(problem.data))
    means, within = scatter.find_means_and_within(sheet, problem, data, problem.within)
    if problem.ridge:
        within = sheet.apply("ridged_within", discriminant.add_ridge(within, problem.ridge))
    found = find_discriminants(sheet, problem, means, within)

    kept = _choose(sheet, problem, found)
    frame = Frame()
    if data is not None:
        if problem.centers:
            frame = Frame(sheet.apply("mean", statistics.mean(data)))
        points = frame.prepare(sheet, "centered", data)
        sheet.apply("projection", components.project(points, found.vectors, kept))

    if means is not None and len(means) == 2:
        _separate_two(sheet, problem, found, means, frame, kept)
    else:
        if not found.perfect:
            _check_criterion(sheet, found, found.vectors[0], found.values[0])
        if problem.new is not None:
            reduction.project_new(sheet, problem, frame, found.vectors, kept)
            if means is not None:
                _classify_among_many(sheet, problem, found, means, problem.new, len(kept))
    if problem.compare:
        sheet.show("comparison", _comparison(problem, len(kept)))


def _choose(sheet: Worksheet, problem: Problem, found: Discriminants) -> Sequence[int]:
    order, class_count = found.within.height, len(problem.classes)
    if class_count and class_count <= (problem.components or 0) <= order:
        raise InputError(
            "components = %(asked)s is too many: the means of %(classes)s classes differ along "
            "at most %(most)s. Ask for 1 to %(most)s.",
            asked=problem.components,
            classes=class_count,
            most=class_count - 1,
        )
    reduction.require_at_most(min(order, class_count - 1) if class_count else order, problem)
    if found.perfect and problem.variance is not None:
        raise InputError(
            "A direction separates the classes perfectly, so the eigenvalues have no shares. "
            "Use components in place of variance."
        )
    shares = None
    if found.matrix is not None:
        shares = sheet.apply("variance_ratio", components.shares(found.values, found.matrix))
    return reduction.choose_components(
        sheet, problem, shares, lambda: components.positive_count(found.values)
    )


def _check_criterion(
    sheet: Worksheet, found: Discriminants, vector: Matrix, eigenvalue: Real | None
) -> None:
    step = discriminant.fisher_criterion(vector, found.between, found.within, eigenvalue)
    sheet.show("criterion", step)


def _separate_two(
    sheet: Worksheet,
    problem: Problem,
    found: Discriminants,
    means: Matrices,
    frame: Frame,
    kept: Sequence[int],
) -> None:
    if found.degeneracy is None:
        direction = sheet.apply("direction", discriminant.fisher_direction(found.inverse, means))
    else:
        direction = sheet.apply("direction", discriminant.limit_direction(found.degeneracy, means))
    if not found.perfect:
        is_best = problem.given.between_scatter is None
        _check_criterion(sheet, found, direction, found.values[0] if is_best else None)
    weighted = problem.threshold == "weighted"
    weights = scatter.size_shares(problem) if weighted else [Rational(1, 2)] * 2
    threshold = sheet.apply("threshold", discriminant.threshold(direction, means, weights))
    if problem.new is not None:
        reduction.project_new(sheet, problem, frame, found.vectors, kept)
        center, tie_break = weighted_sum(weights, means), None
        if found.perfect:
            tie_break = problem.new.minus_from_rows(center) @ found.inverse @ (means[0] - means[1])
        # The threshold lies midway between the means, once they are moved to these places.
        places = [center + (mean - other) for mean, other in (means, means[::-1])]
        referee = MeanReferee(problem.new, places, found.within, bool(found.perfect))
        sheet.apply(
            "new_class",
            classification.side_of_threshold(
                problem.new, direction, threshold, problem.classes, tie_break, referee
            ),
        )


def _classify_among_many(
    sheet: Worksheet,
    problem: Problem,
    found: Discriminants,
    means: Matrices,
    points: Matrix,
    count: int,
) -> None:
    useful = sum(value.known_sign() != 0 for value in found.values[:count])
    if found.perfect:
        # A perfect direction outweighs all others, which therefore only settle a tie.
        axes, within = found.vectors[: min(count, found.perfect)], None
        tie_break = found.metric_of_first(count) if count >= found.perfect else None
    else:
        axes, within, tie_break = found.vectors[:useful], found.within, None
    referee = Referee()
    if problem.given.between_scatter is None and components.are_zero(found.values[count:]):
        referee = MeanReferee(points, means, found.within, bool(found.perfect))
    step = classification.nearest_mean(
        points, means, axes, within, problem.classes, tie_break, referee
    )
    sheet.apply("new_class", step)


def _comparison(problem: Problem, count: int) -> Step[object]:
    data = problem.data
    if data is None:
        return comparison.no_counterpart()
    theirs, scratch = replace(problem, between="size", ridge=ZERO), Worksheet()
    means, within = scatter.find_means_and_within(scratch, theirs, data, "scatter")
    if within.rank() < within.height:
        return comparison.no_counterpart()
    axes = find_discriminants(scratch, theirs, means, within).vectors[:count]
    centered = data.minus_from_rows(data.average_row())
    return comparison.compare_lda(axes, within / data.height, centered)
