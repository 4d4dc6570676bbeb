"""The likeliest meaning of each value that has a quantity's name."""

import re
from typing import NamedTuple

from stepwise.checking.identifying.eigensystems import RAW, UNIT, is_unit
from stepwise.checking.identifying.mentions import Found, Pin
from stepwise.checking.identifying.script import Script
from stepwise.checking.working.chains import Chain
from stepwise.core.errors import InputError
from stepwise.core.registry import RESULTS


class Proposal(NamedTuple):
    found: list[Found]  # several, where a name stands for several items
    holds: bool

    @property
    def first(self) -> Found:
        return self.found[0]

    @property
    def chains(self) -> set[Chain]:
        return {chain for each in self.found for chain in each.mention.owners}


def named_values(script: Script) -> dict[Chain, Proposal]:
    named = (c for c in script.valued if c in script.names.of and c.is_asserted and not c.unknown)
    return {chain: proposal for chain in named if (proposal := _likeliest(script, chain))}


def _likeliest(script: Script, chain: Chain) -> Proposal | None:
    """Return the first meaning that is right, or has a fitting shape, or else an answer's first."""
    best: Proposal | None = None
    misshapen: Proposal | None = None
    for found in script.names.proposals(chain):
        if not all(map(script.can_judge, found)) or not (found := _by_class(script, found)):
            continue
        proposal = Proposal([_adjusted(script, each) for each in found], holds=True)
        if (earlier := best or misshapen) and len(proposal.chains) < len(earlier.chains):
            continue
        if best and not _may_mean(script, best.first, proposal.first):
            continue
        fits = list(map(script.fit, proposal.found))
        if all(each.holds for each in fits):
            return proposal
        if all(each.items for each in fits) and (not best or _is_likelier(script, proposal, best)):
            best = proposal._replace(holds=False)
        elif script.is_answer_list and not chain.is_ragged and _is_misshapen(proposal.first):
            misshapen = misshapen or proposal._replace(holds=False)
    return best or misshapen


def _is_likelier(script: Script, other: Proposal, usual: Proposal) -> bool:
    """Return whether a wrong Sᵢ is rather the class's scatter than its covariance."""
    if {RESULTS[each.first.key].shape for each in (usual, other)} != {"matrices"}:
        return False
    names, own = script.names, usual.first.chain
    letter = names.of[own][0].rstrip("0123456789")
    others = (c for c, (name, _) in names.of.items() if name.rstrip("0123456789") != letter)
    is_taken = any(usual.first.key in names.keys(chain)[:1] for chain in others if chain.values)
    near, far = (script.fit(each.first).items[0].distance for each in (other, usual))
    return is_taken or script.is_answer_list or near < far


def _by_class(script: Script, found: list[Found]) -> list[Found]:
    """Take a value that names no class for that of every class, where they all have the same."""
    first, quantity = found[0], RESULTS[found[0].key]
    is_number = quantity.shape == "numbers"
    is_one_item = quantity.shape == "matrices" or (
        first.mention.width == 1 and not (is_number and first.mention.entries[1:])
    )
    if not quantity.class_names or not is_one_item or first.item is not None or first.positions:
        return found
    items = script.right.items(first.key)
    if all(item.floats == items[0].floats for item in items):
        return [first._replace(item=at) for at in range(len(items))]
    script.names.errors[first.chain] = InputError(
        "Which class is this of? Add its number, as in m1 or S1."
    )
    return found if is_number and first.pin is Pin.KEY else []


def _is_misshapen(found: Found) -> bool:
    """Return False for a number, which may be one entry, and for (0,6; 0,8) as one vector."""
    is_one_vector = RESULTS[found.key].shape == "vectors" and found.item is not None
    return len(found.mention.entries) > 1 and not (is_one_vector and found.mention.width > 1)


def _may_mean(script: Script, usual: Found, other: Found) -> bool:
    """Return whether a symbol may have a rarer meaning, although its usual one has the shape."""
    if usual.key == UNIT and other.key == RAW:
        later = (chain for chain in script.names.of if chain.place > usual.chain.place)
        is_long = any(abs(entry.middle) >= 1 for entry in usual.mention.entries)
        return is_long or any(UNIT in script.names.keys(chain) for chain in later)
    return usual.key != "direction" or other.key == usual.key


def _adjusted(script: Script, found: Found) -> Found:
    if found.key == UNIT and found.pin < Pin.KEY:
        return _of_unit_name(script, found)
    if found.item is not None and RESULTS[found.key].shape == "samples":  # x̂₂ is a row
        width = script.right.problem.feature_count
        row = range(found.item * width, (found.item + 1) * width)
        return (
            found._replace(item=0, positions=tuple(row))
            if found.mention.shape == (width, 1)
            else found
        )
    if found.positions and RESULTS[found.key].shape in ("matrix", "samples"):
        return _by_position(script, found)
    return found


def _of_unit_name(script: Script, found: Found) -> Found:
    """Let P have columns of any length where nothing needs more, and note a name that says unit."""
    columns = found.mention.columns()
    if columns[1:] and not script.needs_units and not all(is_unit(c.entries) for c in columns):
        return found._replace(key=RAW) if script.is_answer_list else found
    name, keys = script.names.of[found.chain][0], script.names.keys(found.chain)
    is_loose = RAW in keys and (name == "w" or re.match(r"[A-Za-z]+\d", name))
    return found._replace(says_unit=keys[0] == UNIT and not is_loose)


def _by_position(script: Script, found: Found) -> Found:
    """Turn an entry's row and column into its position."""
    (i, j), (height, width) = found.positions, script.right.items(found.key)[0].shape
    if RESULTS[found.key].shape == "samples" and script.right.problem.samples == "columns":
        i, j = j, i
    return found._replace(positions=(i * width + j if j < width else height * width,))
