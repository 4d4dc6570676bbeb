"""The problem as a work has copied it, where one number of its data came out wrong."""

from dataclasses import replace

from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.working_values import STATED
from stepwise.checking.replay.run import PROBLEM, Departure, Scenario
from stepwise.checking.working.chains import Certainty, flat, transposed
from stepwise.core.problem import Problem
from stepwise.numbers import Matrix, Real


def miscopy(script: Script) -> Scenario:
    """Return the scenario in which the rest of the work is to be followed through."""
    data = script.right.problem.data
    copies = (chain for chain in script.valued if chain.step in STATED and chain.slip)
    for chain in (each for each in copies if data and each.certainty > Certainty.SUSPECT):
        assert data
        for cells in (chain.cells, transposed(chain.cells)):
            if (len(cells), len(cells[0])) == data.shape:
                pairs = enumerate(zip(flat(cells), data.entries(), strict=True))
                changes = [(at, x.written().value) for at, (x, y) in pairs if x.middle != float(y)]
                if len(changes) == 1:
                    return (Departure(PROBLEM, _with_entry, changes[0]),)
    return ()


def _with_entry(problem: Problem, place: int, entry: Real) -> Problem:
    assert problem.data
    rows = [list(row) for row in problem.data.rows()]
    row, column = divmod(place, problem.data.width)
    rows[row][column] = entry
    return replace(problem, data=Matrix.of(rows))
