"""Whether a work rounds on scrap paper, as its own links show.

People round roots and quotients without saying so, and so a link may be a little off. That is no
excuse in a work whose other links all hold to their last digit.
"""

from stepwise.checking.working.chains import Certainty, Chain
from stepwise.core.work import Slip

_ENOUGH_LINKS = 6


class RoundingHabit:
    def __init__(self) -> None:
        self._precise_links = 0
        self._loose: dict[Chain, tuple[Slip, Certainty]] = {}

    def count_precise_link(self) -> None:
        self._precise_links += 1

    def count_loose_link(self, chain: Chain, slip: Slip, certainty: Certainty) -> None:
        """Count a link that only hidden rounding could explain, with the slip that it else is."""
        known = self._loose.get(chain)
        if not known or certainty > known[1]:
            self._loose[chain] = slip, certainty

    def charge_exception(self) -> None:
        """Note the slip of a work's only loose chain, if the work is precise elsewhere."""
        if len(self._loose) == 1 and self._precise_links >= _ENOUGH_LINKS:
            ((chain, (slip, certainty)),) = self._loose.items()
            if certainty > chain.certainty:
                chain.slip, chain.certainty = slip, certainty
