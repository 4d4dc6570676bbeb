"""A work beside its problem, and what its words and names suggest about each value."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from stepwise.checking.comparing.fits import Fit
from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.comparing.matching import fit_if_defined
from stepwise.checking.identifying.claims import claim_of
from stepwise.checking.identifying.mentions import Found
from stepwise.checking.identifying.naming import Names
from stepwise.checking.replay.replayer import Replayer
from stepwise.checking.working.chains import Chain
from stepwise.core.registry import RESULTS
from stepwise.core.work import Claim, Work
from stepwise.numbers import UNBOUNDED
from stepwise.syntax.names import Scope, meanings
from stepwise.syntax.trees.nodes import names_in

_NEAR = 3  # rows or chains


class Script:
    def __init__(
        self, work: Work, chains: Sequence[Chain], scope: Scope, replayer: Replayer
    ) -> None:
        self.work, self.chains, self.scope = work, chains, scope
        self.replayer, self.right = replayer, replayer.right
        self.names = Names(chains, scope)
        stated = (chain for chain in chains if chain.values and not chain.statement.is_comment)
        self.valued = [chain for chain in stated if chain.is_finite or self._allows_infinity]
        self.is_answer_list = self.names.is_all_plain
        self.needs_units = self.right.problem.method.takes_samples  # for the steps after them

    def text_of(self, chain: Chain) -> str:
        return self.work.quotation(chain.sides[0].line, chain.sides[-1].line)

    def can_judge(self, found: Found) -> bool:
        """Return whether the problem has the quantity. Only an eigenvalue can be infinite."""
        is_finite = all(chain.is_finite for chain in found.mention.chains)
        may_be_infinite = found.key == "eigenvalues" and self._allows_infinity
        return found.key in self.right.computed and (is_finite or may_be_infinite)

    @property
    def _allows_infinity(self) -> bool:
        return any(value is UNBOUNDED for value in self.right.values.get("eigenvalues", ()))

    def is_expected(self, key: str) -> bool:
        """Return whether a work has reason to state it: it is neither given nor a mere extra."""
        problem = self.right.problem
        is_extra = key in problem.recipe.left_out(problem) and not RESULTS[key].is_minor
        return self.right.is_worked(key) and (not is_extra or key in problem.find)

    def claim(self, found: Found) -> Claim:
        return claim_of(found, self.work, self.right)

    def fit(self, found: Found) -> Fit:
        return fit_if_defined(self.claim(found), self.right)

    def hints(self, chain: Chain) -> list[str]:
        """Return the quantities that a value may be, by its name, its words and its place."""
        hints = [*self.names.keys(chain), *chain.statement.hints]
        for other in self.chains[max(chain.place - _NEAR, 0) : chain.place]:
            if chain.statement.row - other.statement.row > _NEAR:
                continue
            if other.equations and not chain.is_number:
                hints.append(VECTORS[0])
            if other.polynomial and chain.is_number:
                hints.append("eigenvalues")
        return hints if chain.sides[1:] else [*hints, *self._printed.get(chain.statement.row, ())]

    @cached_property
    def _printed(self) -> dict[int, list[str]]:
        """For each row of a program's output, the quantity that the command before it names."""
        printed: dict[int, list[str]] = {}
        keys: list[str] = []
        for row, group in groupby(self.chains, key=lambda chain: chain.statement.row):
            chains = list(group)
            names = sorted({name for chain in chains for name in names_in(chain.sides[0].node)})
            if named := [m[0].key for name in names for m in meanings(name, self.scope)]:
                is_command = not any(chain.values and chain.heads for chain in chains)
                keys = named if is_command and len(set(named)) == 1 else []
            elif row - 1 not in printed and row - 2 not in printed:
                keys = []
            printed[row] = keys
        return printed
