"""The endpoints that read, solve or generate a problem."""

import re
from contextlib import suppress
from dataclasses import replace

from stepwise.app import api
from stepwise.app.web.fragments import as_html, as_text, unsolved
from stepwise.app.web.plane import plane_of
from stepwise.app.web.replies import Reply, as_json
from stepwise.app.web.requests import Request, choice, member, problem_in, problem_of
from stepwise.classroom.marking.exercise import Exercise
from stepwise.core.errors import InputError
from stepwise.core.problem import Problem
from stepwise.core.work import Cause
from stepwise.documents.cases import solved
from stepwise.documents.derivation import Derivation
from stepwise.documents.solution import Solution
from stepwise.reading.problems.settings import known_settings, whole_number
from stepwise.saving import output
from stepwise.typesetting import Manuscript

_TRIES = 5


def solve(request: Request) -> Reply:
    return Reply(solved(problem_of(request)).to_bytes("json"))


def preview(request: Request) -> Reply:
    settings = known_settings(member(request, "problem", dict))
    try:
        problem = problem_of(settings)
    except InputError:
        if "samples" in settings or not (problems := _in_both_layouts(settings)):
            raise
        readings = [
            {"samples": each.samples, "text": as_text(unsolved(each, "layout"))}
            for each in problems
        ]
        html = as_html(unsolved(problems[0], "preview", is_settled=False))
        return as_json({"html": html, "readings": readings})
    return as_json({"html": as_html(unsolved(problem, "preview", is_settled=True))})


def _in_both_layouts(settings: Request) -> list[Problem]:
    problems = []
    for samples in ("columns", "rows"):
        with suppress(InputError):
            problems.append(problem_of({**settings, "samples": samples}))
    return problems


def derivation(request: Request) -> Reply:
    """Return the steps as HTML and, separately, the figures unless the problem turns them off."""
    settings = {"figures": True} | known_settings(member(request, "problem", dict))
    problem = problem_of(settings)
    solution = solved(replace(problem, figures=False))
    figures = _figures(problem, solution)
    has_scores = any(key in solution.branches[0] for key in ("projection", "new_projection"))
    unfit = [] if has_scores and not problem.is_parametric else ["csv", "npy"]
    html = solution.render("html", fragment=True)
    return as_json({"html": html, "figures": figures, "plane": plane_of(solution), "unfit": unfit})


def _figures(problem: Problem, solution: Solution) -> list[str]:
    drawn = Derivation(problem, solution.shown_steps)
    pictures = {kind: drawn.draw(kind) for kind in drawn.figures()}
    markup = "\n\n".join(f"!figure {kind}" for kind in pictures)
    # Typeset them together so that they are numbered, then wrap each in the outer element.
    html = as_html(Manuscript(markup, problem.lang, pictures))
    start, *figures, end = re.split(r"(?s)(<figure>.*?</figure>)", html) if pictures else ("", "")
    return [start + figure + end for figure in figures[::2]]


def download(request: Request) -> Reply:
    format = choice(request, "format", output.FORMATS)
    fragment = member(request, "fragment", bool, False)
    problem = problem_in(request)
    content = solved(problem).to_bytes(format, fragment=fragment)
    name = problem.method.name + output.ending_of(format)
    return Reply(content, "application/octet-stream", file_name=name)


def practice(request: Request) -> Reply:
    seed, lang = request.get("seed"), request.get("lang")
    (variant,) = api.generate(member(request, "method", str), count=1, seed=seed, lang=lang)
    return as_json({"problem": variant.problem})


def remedy(request: Request) -> Reply:
    """Return the first seed, from the one given, for a problem whose answers show a mistake.

    A slip of the pen can be made in any problem, so there is no need to find one.
    """
    method, first = member(request, "method", str), whole_number(request.get("seed"), 0, 10**9)
    cause = Cause(member(request, "code", str), member(request, "key", str))

    def exposes(seed: int) -> bool:
        exercise = Exercise(api.generate(method, count=1, seed=seed)[0].solution)
        mistaken = (exercise.mistaken_values.get(key, ()) for key in exercise.asked_steps)
        return any(cause == each for values in mistaken for each, _ in values)

    return as_json({"seed": next(filter(exposes, range(first, first + _TRIES)), first)})
