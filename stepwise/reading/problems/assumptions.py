"""The option `assume`: which letters are parameters, and where they lie."""

import re
from collections.abc import Iterator, Sequence

from stepwise.core import limits
from stepwise.core.errors import InputError
from stepwise.core.places import excerpt, listing, located
from stepwise.numbers import Parametric, has_parameters
from stepwise.numbers.parameters.regions import Assumption, Region
from stepwise.syntax.expressions import parse_number
from stepwise.syntax.parameters import ANY_NAME, declaring, name_of
from stepwise.syntax.tokens import plain

_RELATIONS = {
    "<=": r"<=|[≤⩽≦]|\\leq?(?:slant)?(?![a-z])",
    ">=": r">=|[≥⩾≧]|\\geq?(?:slant)?(?![a-z])",
    "!=": r"!=|<>|≠|\\neq?(?![a-z])",
    "<": r"<|\\lt",
    ">": r">|\\gt",
    "=": r"==?",
}
_RELATION = re.compile("|".join(f"({each})" for each in _RELATIONS.values()))
_INTERVAL = re.compile(r"(.+?)\s*(?:\bin\b|∈|\\in\b)\s*([(\[])(.+),(.+)([)\]])")
_SIZE = r"(?:\|(?P<bars>[^|]+)\||abs\((?P<call>.+)\))"
_SIZE_BELOW = re.compile(rf"{_SIZE}\s*(?P<sign>{_RELATIONS['<=']}|<)(?P<bound>[^|>]+)")
_SIZE_ABOVE = re.compile(rf"(?P<bound>[^|<]+?)(?P<sign>{_RELATIONS['>=']}|>)\s*{_SIZE}")
_MUCH = re.compile(r"<<|>>|[≪≫]|\\(?:ll|gg)(?![a-z])")
_ANY_VALUE = re.compile(r"\s*(?:(?:is\s+)?real|(?:in|∈)\s*[Rℝ])$")
_COMMANDS = re.compile(r"\\?(?:sqrt|[dt]?frac|cdot|times|left|right)|(?<=\d)[eE](?=[-+]?\d)")
_TAKEN = ("lambda", "I", "T")  # an eigenvalue, the identity, and a transpose


def read_region(texts: Sequence[str]) -> Region:
    chains = [chain for text in texts for chain in _chains(text)]
    if not 0 < len(chains) <= limits.ASSUMPTIONS:
        raise InputError("Give 1 to %(limit)s assumptions.", limit=limits.ASSUMPTIONS)
    names = sorted({name for sides, _ in chains for side in sides for name in _names(side)})
    if not 0 < len(names) <= limits.PARAMETERS:
        raise InputError(
            'A problem may have one or two parameters, each a letter, as in "0 < rho < 1". '
            "These letters were read: %(names)s.",
            names=listing(names) or "-",
        )
    for name in set(names).intersection(_TAKEN):
        raise InputError(
            "%(name)s has another meaning in this derivation. Give the parameter another letter.",
            name=name,
        )
    region = Region(names, [each for text in texts for each in read_conditions(text, names)])
    assert region.sample  # which refuses assumptions that contradict each other
    return region


def read_conditions(text: str, names: Sequence[str]) -> list[Assumption]:
    with declaring(Region(names).values):
        return [_assumption(*chain) for chain in _chains(text)]


def _chains(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """Yield the sides and the relations of each condition. In "a, b > 0", both are positive."""
    waiting: list[str] = []
    text = plain(text).replace("$", "").strip()
    for piece in re.split(r"[;\n]|\band\b|,(?![^(\[]*[)\]])", text):
        piece = _as_chain(piece.strip())
        sides = _RELATION.split(piece)[:: _RELATION.groups + 1]
        signs = [list(_RELATIONS)[(m.lastindex or 0) - 1] for m in _RELATION.finditer(piece)]
        if not signs:
            waiting += filter(None, [piece])
            continue
        yield from (
            ([letter, *sides[1:]], signs) for letter in waiting if sides[0].strip()[:1].isalpha()
        )
        waiting = [] if sides[0].strip()[:1].isalpha() else waiting
        yield sides, signs
    yield from (([letter], []) for letter in waiting)


def _as_chain(piece: str) -> str:
    """Rewrite "a in (0, 1]", "|a| < 1", "a > |b|" and "a real"."""
    if found := _INTERVAL.fullmatch(piece):
        below, above = ("<" + "=" * (found[at] in "[]") for at in (2, 5))
        return f"{found[3]} {below} {found[1]} {above} {found[4]}"
    if _MUCH.search(piece):
        raise InputError(
            '"%(text)s" sets no definite bound. Write one with < or >, as in "0 < b < a/10".',
            text=excerpt(piece),
        )
    if found := _SIZE_BELOW.fullmatch(piece) or _SIZE_ABOVE.fullmatch(piece):
        sign, inner = "<" if found["sign"] in ("<", ">") else "<=", found["bars"] or found["call"]
        nearest = _RELATION.split(found["bound"])[0 if found.re is _SIZE_BELOW else -1]
        if found.re is _SIZE_BELOW:
            return f"-({nearest}) {sign} {inner} {sign} {found['bound']}"
        above = sign.replace("<", ">")
        if nearest != found["bound"]:
            return f"{found['bound']} {above} {inner} {above} -({nearest})"
        return f"-({nearest.strip()}) {sign} {inner} {sign} {nearest}"
    if re.search(_SIZE, piece):
        raise InputError(
            'An absolute value may only be bounded from above, as in "|b| < a". Write "%(text)s" '
            "without it, for one sign at a time.",
            text=excerpt(piece),
        )
    return _ANY_VALUE.sub("", piece)


def _names(side: str) -> list[str]:
    return [name_of(found[0]) for found in ANY_NAME.finditer(_COMMANDS.sub(" ", side))]


def _assumption(sides: Sequence[str], relations: Sequence[str]) -> Assumption:
    with located(excerpt(" … ".join(side.strip() for side in sides))):
        values = tuple(parse_number(side).value for side in sides)
    is_letter = isinstance(values[0], Parametric) and repr(values[0]) in values[0].region.names
    is_value = is_letter and len(values) == 2 and not has_parameters(values[1:])
    if "=" in relations and not is_value:
        raise InputError(
            'An equation may only give a parameter a value, as in "rho = 1/2". Write any other '
            "into the entries."
        )
    return Assumption(values, tuple(relations))
