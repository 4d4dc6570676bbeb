"""The mathematics that could not be judged, although it may hold one of the results."""

from collections.abc import Iterator, Sequence

from stepwise.checking.comparing.freedoms import VECTORS
from stepwise.checking.identifying.by_value import digits
from stepwise.checking.identifying.mentions import Found
from stepwise.checking.identifying.script import Script
from stepwise.checking.identifying.slots import Layer
from stepwise.checking.working.chains import Chain, shape_of
from stepwise.core.errors import Message
from stepwise.core.registry import RESULTS
from stepwise.core.work import Finding
from stepwise.syntax.names import name_refusal
from stepwise.syntax.trees.nodes import OPAQUE, is_constant, spelling

_NOT_READ = Message(
    "This value could not be read. Look at its brackets and signs, and write it as in 2/5, "
    "1/sqrt(2), (1, 2) or [1 2; 3 4]."
)


def unread(
    script: Script, found: Sequence[Found], findings: Sequence[Finding], layer: Layer
) -> Iterator[Finding]:
    for line, text, key, reason in script.work.unreadable:
        yield Finding(line, text, key, "unreadable", reason=reason)
    judged = {finding.key for finding in findings if finding.claim}
    claimed = {chain for each in found for chain in each.mention.owners}
    is_sheet = all(map(_is_answer, script.valued))
    for chain in (c for c in script.chains if c not in claimed and not c.statement.is_comment):
        line, text = chain.sides[0].line, script.text_of(chain)
        keys = [k for k in script.names.keys(chain) if script.is_answer_list or k not in judged]
        keys = [key for key in keys if RESULTS[key].shape != "labels"]  # which words assign
        if keys and (error := script.names.errors.get(chain)):
            yield Finding(line, text, keys[0], "unreadable", reason=error.message)
        elif keys and _is_broken_value(chain) and (chain.values or any(map(str.isdigit, text))):
            yield Finding(line, text, keys[0], "unreadable", reason=_NOT_READ)
        elif _is_unexplained(chain, script) and (keys := keys or _could_be(chain, judged, layer)):
            judged.add(keys[0])
            yield Finding(line, text, keys[0], "unchecked", notes=("unidentified",))
        elif is_sheet and not _is_known(chain) and (name := _unknown_name(chain, script)):
            yield Finding(
                line, text, None, "unreadable", reason=name_refusal(name, script.scope).message
            )


def _is_answer(chain: Chain) -> bool:
    """Return whether it is one name and one value, or goes on such a list."""
    names = len(chain.heads) + (chain.sides[0].relation == "=")
    return (names == 1 == len(chain.sides) - len(chain.heads)) or chain.statement.is_listed


def _is_known(chain: Chain) -> bool:
    """Return whether its value is one of the solution's, and not just by chance."""
    return chain.is_explained or bool(
        chain.step and chain.is_number and digits(chain.entries[0]) > 1
    )


def _unknown_name(chain: Chain, script: Script) -> str:
    """Return the name of an answer, if it is no step's and more than a letter for a number."""
    if chain in script.names.of or not (chain.heads or chain.sides[0].relation):
        return ""
    name = " ".join((*chain.statement.lead, *map(spelling, chain.heads)))
    return name if chain.entries and (name[2:] or not chain.is_number) else ""


def _is_broken_value(chain: Chain) -> bool:
    last = chain.sides[-1]
    is_value = last.relation in ("=", "≈") and (last.node == OPAQUE or is_constant(last.node))
    is_whole = chain.entries and chain.is_finite and not (chain.is_ragged or chain.is_open_ended)
    return is_value and not is_whole


def _is_unexplained(chain: Chain, script: Script) -> bool:
    # In a write-up, a letter for a number is mostly the work's own.
    is_letter = len(spelling(chain.sides[0].node).rstrip("0123456789")) == 1
    is_own = chain.is_number and is_letter and not script.is_answer_list
    return bool(chain.values) and not (is_own or chain.step or chain.slip or chain.unknown)


def _could_be(chain: Chain, judged: set[str | None], layer: Layer) -> list[str]:
    """Return the missing results that have the shape of a value which stands as an answer."""
    if chain.is_number or chain.sides[0].relation == "→" or not chain.heads:
        return []
    slots = layer.by_shape.get(shape_of(chain.cells), ())
    whole = [slot.key for slot in slots if not (slot.is_working or slot.positions)]
    shown = judged.union(layer.run.ancestry([key for key in judged if key]))
    return [
        key
        for key in whole
        if key not in shown and (key not in VECTORS or judged.isdisjoint(VECTORS))
    ]
