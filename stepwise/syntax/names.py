"""Which quantity a written name stands for, in the problem at hand."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from stepwise.core.errors import InputError, Message
from stepwise.core.method import Method
from stepwise.core.notation import Notation
from stepwise.core.places import excerpt, listing
from stepwise.core.problem import Problem
from stepwise.core.registry import NO_METHOD, RESULTS, results_of
from stepwise.syntax.tokens import plain

LONGEST_NAME = 100

# Matrices that gather the vectors of a result.
_GATHERED = {"projection_matrix": "eigenvectors", "score_matrix": "projection"}
_LARGEST_EIGENVALUE = ("lambdamax", "largesteigenvalue", "最大特征值")
# These name data or a size, so they must not match a result when case is ignored.
_NOT_RESULTS = ("k", "d", "r", "f")
_SIMPLIFIED = str.maketrans(
    "樣數據陣資標準協變異關係內類別離總組間徵項單換貢獻釋載負結維構誤優則閾門檻臨預測個為佈錯屬歸規時體軸範徑習題練問",
    "样数据阵资标准协变异关系内类别离总组间征项单换贡献释载负结维构误优则阈门槛临预测个为布错属归规时体轴范径习题练问",
)

_GREEK = {"λ": "lambda", "μ": "mu", "σ": "sigma", "α": "alpha", "η": "eta", "ρ": "rho"}
_GREEK |= {"ξ": "xi", "φ": "phi", "Λ": "Lambda", "Σ": "Sigma", "∑": "Sigma", "Φ": "Phi"}
COMBINING_ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}
_ACCENTS = COMBINING_ACCENTS | {"\u20d7": ""}
_LETTERS = str.maketrans(_GREEK | _ACCENTS | {"\u2212": "-"}) | _SIMPLIFIED
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:math[a-z]+|text[a-z]*|boldsymbol|bm|bf|vec|operatorname|left|right)|\\[,;! ]", ""),
        (r"\\(?:wide)?(hat|tilde|bar)[\s{]*(\\[a-zA-Z]+|\w)", r"\2\1"),
        (r"\\overline[\s{]*(\\[a-zA-Z]+|\w)", r"\1bar"),
        (r"\\(?:top|intercal)", "T"),
        (r"\^?\{?\\prime", "'"),
        (r"(?i)\\cdot|\\times|\\ast|\bthe\b|[\s_{}$`\\@]|\*(?!\d)", ""),
        (r"(?<=[a-z])-(?=[a-zA-Z])|(?<=[A-Z])-(?=[a-z])|\^$", ""),
        (r"^inv\((\w+)\)$", r"\1^-1"),
        (r"^([UV])[tTh]$", r"\1^T"),
        (r"^‖[A-Z]-[A-Z][a-z]*(\d*)‖F?$", lambda match: f"‖A-A{match[1] or 'k'}‖"),
        (
            r"^(?:[Pp]|Pr)\((?![xX(])(?:([^|\d]+)(\d+)\|(?!\1\d).*|(\w+)\|[xX].*)\)$",
            r"posterior\2\3",
        ),
        (r"\^\((-1|\d+)\)", lambda match: "^-1" if match[1] == "-1" else match[1]),
        (r"\^-1([wW])", r"\1^-1"),
        (r"^\((\w+)\)(?=\^|\d)", r"\1"),
        (r"^([yY])(\d+)'$", r"\1'\2"),
        (r"(?i)^cov\(x(\d+),x(\d+)\)$", r"cov(\1,\2)"),
        (r"^J\([a-z](\d+)\)$", r"J\1"),
    )
]
_POLYNOMIAL = re.compile(
    r"(?i)(?:[pfq]|chi|χ|Δ|phi)[a-z]?\((?:lambda|x|t)\)|(?:det[(\[|]|\|).*lambda.*[)\]|]"
)
_NUMBERED = re.compile(r"(.+?)(?:\((\d+(?:,\d+)*)\)|(\d+(?:,\d+)*))")
_NUMBERED_INSIDE = re.compile(r"(.*?[^-\d^])(\d+)(\^2|\^-1|[|)]|)(?:\(x[^)]*\))?")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "一": 1, "二": 2, "三": 3, "四": 4}
_ORDINAL = re.compile(
    rf"(?i)(.*?)(?:of)?(?:第|(?=[a-z]|\d+[a-z]))({'|'.join(_ORDINALS)}|\d+)(?:st|nd|rd|th|个)?"
    r"(?:class|类的?)?(.*)"
)
_OF_CLASS = r"(?i)(.*?)(?:of)?\(?(?:class|group|类别?){label}\)?的?(.*)"


class Scope(NamedTuple):
    """As much of a problem as the meaning of a name depends on."""

    keys: frozenset[str]
    classes: tuple[str, ...] = ()
    method: Method = NO_METHOD
    renamed: tuple[tuple[str, str], ...] = ()  # the course's symbols, spelled, and their quantities
    members: tuple[tuple[int, ...], ...] = ()  # each class's samples
    has_one_feature: bool = False
    order: int = 0  # of the matrix whose eigenvalues are sought
    rank: int = 0  # of the approximation that is sought

    @classmethod
    def of_any(cls, method: Method = NO_METHOD) -> "Scope":
        """Return a scope with the results of every method that is registered so far."""
        return cls(frozenset(RESULTS), method=method)

    @classmethod
    def of(cls, problem: Problem, keys: Collection[str]) -> "Scope":
        renamed = tuple(
            (spelled(symbol), _GATHERED.get(name, name))
            for name, symbol in Notation(problem).renamed().items()
        )
        members = tuple(map(tuple, problem.members.values()))
        has_one_feature = problem.feature_count == 1
        classes, method, order = problem.classes, problem.method, problem.order
        rank = problem["components"] or 0
        return cls(frozenset(keys), classes, method, renamed, members, has_one_feature, order, rank)


class Target(NamedTuple):
    """What a name stands for. `Numbering` decides whether `number` counts from 0 or 1."""

    key: str
    number: int | None = None
    item: int | None = None  # from 0, where the name leaves no doubt
    entry: tuple[int, int] | None = None
    transposed: bool = False
    of_class: int | None = None  # from 0, for scores that are named after their class

    @property
    def is_part(self) -> bool:
        return (self.number, self.item, self.entry) != (None, None, None)


Meaning = tuple[Target, ...]  # several in "λ1, λ2"


def targets_of(name: str, scope: Scope) -> Meaning:
    """Return the name's targets if it has exactly one meaning, and () otherwise."""
    found = meanings(name, scope)
    return found[0] if len(found) == 1 else ()


@lru_cache(maxsize=4096)
def meanings(name: str, scope: Scope) -> tuple[Meaning, ...]:
    if len(name) > LONGEST_NAME:
        return ()
    text = spelled(name)
    found = _single(text, scope) or _several(text, scope)
    # Where there are no samples, their symbols can only mean the new points.
    if not found and (key := second_meaning(name, scope) or "").startswith("new_"):
        found = [(Target(key),)] * (not text[-1].isdigit())
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def second_meaning(name: str, scope: Scope) -> str | None:
    """Return the quantity that a bare symbol may stand for, besides its usual one."""
    symbol = spelled(name[:LONGEST_NAME]).removesuffix("^T")
    stems = {symbol, symbol.rstrip("0123456789")}
    if stems.isdisjoint(dict(scope.renamed)):
        for key, quantity in results_of(scope.method).items():
            if key in scope.keys and not stems.isdisjoint(quantity.rare_names.split()):
                return key
    return None


@lru_cache(maxsize=256)
def name_refusal(name: str, scope: Scope) -> InputError:
    """Return the error that explains why `name` has no targets."""
    from difflib import get_close_matches

    if found := meanings(name, scope):
        return InputError(
            '"%(name)s" is ambiguous in this problem. Write one of: %(names)s.',
            name=excerpt(name),
            names=listing(map(_full_name, found)),
        )
    keys = [key for key in RESULTS if key in scope.keys]
    symbols = [
        f"{each.class_names.split()[0]}1" if each.class_names else (each.names or key).split()[0]
        for key, each in results_of(scope.method).items()
        if key in scope.keys and "|" not in each.class_names and "^" not in each.class_names
    ]
    if meanings(name, Scope.of_any()):
        cause = Message('This problem has no "%(name)s" to check.', name=excerpt(name))
    else:
        cause = Message('"%(name)s" is not the name of a step.', name=excerpt(name))
    for nearest in get_close_matches(spelled(name[:LONGEST_NAME]), keys + symbols, n=1):
        return InputError(
            '%(cause)s The nearest name is "%(nearest)s".', cause=cause, nearest=nearest
        )
    return InputError("%(cause)s The steps are: %(names)s.", cause=cause, names=", ".join(keys))


def cues_in(words: str, scope: Scope) -> tuple[str, ...]:
    """Return the quantities that some words speak of, in the order of the words."""
    pattern, keys = _cues(scope.method, scope.keys)
    text = simplified(words).casefold().replace(" ", "").replace("_", "")
    return tuple(key for cue in pattern.findall(text) for key in keys[cue])


@lru_cache(maxsize=64)
def _cues(method: Method, known: frozenset[str]) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    keys: dict[str, list[str]] = {}
    for key, quantity in results_of(method).items():
        names = f"{key.replace('_', '')} {quantity.names} {quantity.class_names}".casefold().split()
        words = [name for name in names if name in _words(method) and name[1:]]
        for cue in (*words, *quantity.cues.split()) if quantity.shape != "labels" else ():
            keys.setdefault(cue, []).extend([key] * (key in known and key not in keys[cue]))
    return re.compile("|".join(map(re.escape, sorted(keys, key=len, reverse=True)))), keys


def simplified(text: str) -> str:
    """Return the text with the traditional characters of our terms in their simplified form."""
    return text if text.isascii() else text.translate(_SIMPLIFIED)


def spelled(name: str) -> str:
    """Return the name in one standard spelling: S_{w}^{-1} and Sw⁻¹ are Sw^-1, x̄ is xbar."""
    text = re.sub("[⁻⁰¹²³⁴-⁹]+|ᵀ", r"^\g<0>", plain(name))
    text = unicodedata.normalize("NFKD", text).translate(_LETTERS)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _full_name(meaning: Meaning) -> str:
    key, number, item, *_ = meaning[0]
    number = number if item is None else item + 1
    return key if number is None else f"{key} {number}"


def _single(text: str, scope: Scope) -> list[Meaning]:
    if text.endswith(("^T", "^t")):
        found = _single(text[:-2], scope)
        return [tuple(target._replace(transposed=True) for target in each) for each in found]
    if _POLYNOMIAL.fullmatch(text):
        text = "p"
    # A bare matrix takes its eigenvalues in any order, so that its first need not be the largest.
    if text.casefold() in _LARGEST_EIGENVALUE and scope.method.takes_samples:
        text = "firsteigenvalue"
    if text.casefold() in ("cov(x,y)", "cov(y,x)") and scope.order == 2:
        text = "cov(1,2)"
    if text in (f"A{scope.rank}", f"‖A-A{scope.rank}‖"):
        text = text.replace(str(scope.rank), "k")
    if text in _NOT_RESULTS and not _keys(text, "whole", scope, False):
        return []
    for fold in (False, True):
        found = [(Target(key),) for key in _keys(text, "whole", scope, fold)]
        # Our own symbols keep their meaning beside a class that is labelled b or w.
        if text not in ("Sb", "Sw"):
            found += _labelled(text, scope)
        if found := found or _numbered(text, scope, fold):
            return found
    return _numbered_inside(text, scope) or _ordinal(text, scope) or _described(text, scope)


def _several(text: str, scope: Scope) -> list[Meaning]:
    """Read a list of names, such as λ1, λ2 or (λ1, λ2)."""
    inner = text[1:-1] if text.startswith("(") and text.endswith(")") else text
    parts = [_single(part, scope) for part in re.split(r",and|,|and|和", inner)]
    if any(len(found) != 1 for found in parts):
        return []
    return [tuple(target for found in parts for target in found[0])]


def _numbered(text: str, scope: Scope, fold: bool) -> list[Meaning]:
    match = _NUMBERED.fullmatch(text)
    if not match:
        return []
    stem, digits = match[1], match[2] or match[3]
    numbers = list(map(int, digits.split(",")))
    place = numbers if "," in digits else list(map(int, digits))
    keys = _keys(stem, "class", scope, fold)
    # Beside class means, μ1 is one of them, and no entry of the overall mean.
    keys += [key for key in _keys(stem, "part", scope, fold) if not (keys and key == "mean")]
    found: list[Meaning] = []
    for key in keys:
        shape = RESULTS[key].shape
        if shape in ("matrix", "samples"):
            if len(place) == 2 and all(place):
                found.append((Target(key, entry=(place[0] - 1, place[1] - 1)),))
            elif shape == "samples" and stem.endswith("hat") and len(place) == 1:
                found.append((Target(key, place[0]),))
        elif shape not in ("number", "polynomial"):
            found.append(tuple(Target(key, number) for number in numbers))
    entries = [meaning for meaning in found if meaning[0].entry]
    return entries or found


def _numbered_inside(text: str, scope: Scope) -> list[Meaning]:
    """Read a name that goes on after its class's number, as |Σ1|, Σ1⁻¹ and g1(x) do."""
    match = _NUMBERED_INSIDE.fullmatch(text)
    keys = _keys(match[1] + match[3], "class", scope, False) if match else []
    return [(Target(key, int(match[2])),) for key in keys if match]


def _labelled(text: str, scope: Scope) -> list[Meaning]:
    """Read a name with a class label, such as m_A. A bare number is left to `_numbered`."""
    found: list[Meaning] = []
    same_case: list[Meaning] = []
    for index, label in enumerate(map(_spelled_label, scope.classes)):
        stems, count = [], len(found)
        if label and text.casefold().endswith(label.casefold()) and not label.isdecimal():
            stems.append(text[: -len(label)])
        if match := re.fullmatch(_OF_CLASS.format(label=re.escape(label)), text):
            stems.append(match[1] + match[2])
        for stem in stems:
            found += [(Target(key, item=index),) for key in _keys(stem, "class", scope, True)]
            if scope.members and "projection" in _keys(stem, "whole", scope, True):
                found.append((Target("projection", of_class=index),))
        same_case += found[count:] if text.endswith(label) else []
    return same_case or found


_spelled_label = lru_cache(maxsize=256)(spelled)


def _ordinal(text: str, scope: Scope) -> list[Meaning]:
    """Read a name such as "the second eigenvalue" or "the mean of the first class"."""
    match = _ORDINAL.fullmatch(text)
    if not match or (match[1] and match[3]):
        return []
    position = _ORDINALS.get(match[2].lower()) or int(match[2])
    found = _numbered(f"{match[1]}{match[3]}{position}", scope, fold=True) if position else []
    return [
        (Target(target.key, item=position - 1),)
        for target, *_ in found
        if target.number == position and RESULTS[target.key].shape != "vector"
    ]


def _described(text: str, scope: Scope) -> list[Meaning]:
    """Read words followed by a symbol, as in "covariance matrix C" or "unit eigenvector (v1)"."""
    for end in range(len(text) - 1, 1, -1):
        words, symbol = text[:end], text[end:]
        if words.casefold() not in _words(scope.method):
            continue
        keys = _keys(words, "whole", scope, True) + _keys(words, "class", scope, True)
        found = _single(symbol[1:-1] if symbol[0] + symbol[-1] == "()" else symbol, scope)
        if agreeing := [meaning for meaning in found if meaning[0].key in keys]:
            return agreeing
        for meaning in found:
            if {meaning[0].key, *keys} == {"raw_eigenvectors", "eigenvectors"}:
                return [tuple(target._replace(key="eigenvectors") for target in meaning)]
    return []


Role = Literal["whole", "part", "class"]


def _keys(stem: str, role: Role, scope: Scope, fold: bool) -> list[str]:
    if own := [key for symbol, key in scope.renamed if symbol == stem and key in scope.keys]:
        # A course's symbol has no other meaning, except that μ stands beside μ1 and μ2.
        fitting = [key for key in own if bool(RESULTS[key].class_names) == (role == "class")]
        if fitting or role != "whole":
            return fitting
    if fold and (stem == "Delta" or (stem == "sigma" and scope.has_one_feature)):
        return []  # a distance is no δ, and a deviation no Σ
    table = _table(role, fold, scope.method, "gram" in scope.keys)
    keys = [key for key in table.get(stem.casefold() if fold else stem, ()) if key in scope.keys]
    if stem == "sigma" and "singular_values" in keys and not fold:
        return ["singular_values"]  # as the derivation prints it, beside s for a deviation
    return keys


@cache
def _words(method: Method) -> set[str]:
    """Return the names that are words rather than symbols."""
    names = (*_table("part", False, method, False), *_table("class", False, method, False))
    words = {name for name in names if len(name) > 3 or not name.isascii() or name == "pc"}
    return words.difference(_GREEK.values())


@cache
def _table(role: Role, fold: bool, method: Method, has_gram: bool) -> dict[str, list[str]]:
    results = results_of(method)
    sources: list[Mapping[str, str]] = [{k: q.class_names for k, q in results.items()}]
    if role != "class":
        sources = [{key: key.replace("_", "") for key in results}]
        sources += [{k: q.names or spelled(q.symbol) for k, q in results.items()}]
        sources += [{k: q.whole_names for k, q in results.items() if role == "whole"}, method.names]
    table: dict[str, list[str]] = {}
    for source in sources:
        for key, names in source.items():
            for name in names.split():
                keys = table.setdefault(name.casefold() if fold else name, [])
                keys += [key] * (key not in keys)
    if has_gram:  # there u is an eigenvector of the Gram matrix, which is no result
        return {name: keys for name, keys in table.items() if name not in ("u", "U")}
    return table
