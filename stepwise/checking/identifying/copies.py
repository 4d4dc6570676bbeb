"""The problem as a work has copied it, where one number of its data came out wrong."""

from dataclasses import replace

from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.working_values import STATED
from stepwise.checking.replay.items import with_item
from stepwise.checking.replay.run import PROBLEM, Departure, Scenario
from stepwise.checking.working.chains import Certainty, flat, shape_of, transposed
from stepwise.core.problem import Problem
from stepwise.numbers import Real


def miscopy(script: Script) -> Scenario:
    """Return the scenario in which the rest of the work is to be followed through."""
    data = script.right.problem.data
    if not data:
        return ()
    copies = (chain for chain in script.valued if chain.step in STATED and chain.slip)
    for chain in (each for each in copies if each.certainty > Certainty.SUSPECT):
        for cells in (chain.cells, transposed(chain.cells)):
            if shape_of(cells) == data.shape:
                pairs = enumerate(zip(flat(cells), data.entries(), strict=True))
                changes = [(at, x.written().value) for at, (x, y) in pairs if x.middle != float(y)]
                if len(changes) == 1:
                    return (Departure(PROBLEM, _with_entry, changes[0]),)
    return ()


def _with_entry(problem: Problem, place: int, entry: Real) -> Problem:
    assert problem.data
    count = problem.data.height * problem.data.width
    entries = [entry if at == place else None for at in range(count)]
    return replace(problem, data=with_item(problem.data, "matrix", 0, entries))
