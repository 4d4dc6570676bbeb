"""What a work says about itself: whose it is, and which problem it answers."""

import re
from collections.abc import Mapping

from stepwise.syntax.tokens import name_key, plain

_LABELS = {
    "name": r"(?:(?:student|full|your)(?:'s)? ?)?name|student|(?:[学學]生)?姓名|全名|名字|[学學]生",
    "first": r"(?:first|given|fore) ?name(?:s|\(s\))?|名",
    "last": r"(?:last|family|sur) ?name|姓",
    "id": r"(?:student|user|sis user|candidate|matric\w*|roll|reg\w*) ?(?:id|no|number|#)"
    r"|s?id(?: number)?|user ?name|net ?id|[学學考座][号號]|[学學]生[编編][号號]",
    "problem": r"problem(?: file)?|[题題]目(?:文件|[档檔]案?)?",
    "email": r"(?:e-?mail|(?:[电電]子)?[邮郵][箱件])(?: ?(?:address|地址|信箱))?|信箱",
    "other": r"#|no|nr|index|unnamed: \d+|date|course|class|group|section|team|institution"
    r"|department|state|status|attempt|(?:total )?(?:score|grade|marks?|points)\b.*|total"
    r"|comments?|notes?|remarks?|phone|(?:\w+ )?time(?: ?stamp| taken)?|duration|completed"
    r"|(?:started|submitted)(?: on| at)?|last modified.*|ip(?: address)?"
    r"|[序编編][号號]|日期|班[级級]|[课課]程|[备備][注註]|成[绩績]|[总總得]分|.*(?:时间|時間).*",
}
_LABEL = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _LABELS.items()))
_FIELD = re.compile(r"(?:^|[,;，；]\s?|\s\s|\t)([^\W\d][\w .'’]{0,24}?)\**\s?[:：=＝]")
_FINGERPRINT = r"(?i)\s*[(（]([0-9a-f]{6})[)）]$"
_CHINESE = re.compile(r"[\u3400-\u9fff]+")  # such a name has its family name first, and no space
_LONGEST_LINE = 500
HEADING_LINES = 20  # in which a work may say these things


def role_of(label: str) -> str | None:
    """Return the role of a label such as "Name" or "ID", or None if it has none."""
    match = _LABEL.fullmatch(name_key(label[:_LONGEST_LINE]).strip(".:* "))
    return match.lastgroup if match else None


def details_in(line: str) -> dict[str, str]:
    """Return the fields of a line such as "Name: …   ID: …" by role, or {} for other lines."""
    line = line.strip(" \t*\ufeff")
    first = _FIELD.match(line)
    if not first or not role_of(first[1]) or len(line) > _LONGEST_LINE:
        return {}
    line = line.partition(" #")[0]
    fields = [(field, role) for field in _FIELD.finditer(line) if (role := role_of(field[1]))]
    ends = [*(field.start() for field, _ in fields[1:]), len(line)]
    return {
        role: line[field.end() : end].strip(" \t*_\"'")
        for (field, role), end in zip(fields, ends, strict=False)
    }


def problem_in(details: Mapping[str, str]) -> tuple[str, str]:
    """Return the file and the fingerprint in "001.toml (3fa9c1)". Either may be empty."""
    named = details.get("problem", "")
    found = re.search(_FINGERPRINT, named[:_LONGEST_LINE])
    return (named[: found.start()], found[1].lower()) if found else (named, "")


def id_in(cell: str) -> str:
    """Return the ID in ASCII digits, without the .0 that a column of floats adds."""
    return re.sub(r"^(\d+)\.0+$", r"\1", plain(cell))


def name_in(details: Mapping[str, str]) -> str:
    first, last = details.get("first", ""), details.get("last", "")
    name = details.get("name", "")
    if name and (first or last in name):
        return name
    # Beside "Surname", the column "Name" holds the first name.
    first = name or first
    return last + first if _CHINESE.fullmatch(last + first) else f"{first} {last}".strip()


def student_in(details: Mapping[str, str]) -> str | None:
    """Return the name with the ID in brackets, or whichever of them is known."""
    name, number = name_in(details), details.get("id")
    return f"{name} ({number})" if name and number else name or number or None
