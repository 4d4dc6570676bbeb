"""Rows that sum a table up, such as a class's average, and so are no samples or students."""

import re
from functools import cache

from stepwise.reading.tokens import heading_key

_FULL_MARKS = (
    r"(?:full|max(?:imum|\.)?|possible|available|total) (?:mark|point|score)s?(?: possible)?"
    r"|(?:mark|point)s (?:possible|available)|out of|(?:各科|[试試]?卷面?)?[满滿]分值?|分值|配分"
)
_SUMMARY = (
    r"(?:(?:class|overall|grand|column|group|sample) )?"
    r"(?:(?:sub)?totals?|sums?|means?|averages?|avg)(?: (?:score|mark|value)s?)?"
    r"|(?:[全班级級体體总總样樣本各科]{1,4})?(?:平均|均)[分值数數]?(?:成[绩績])?|[合总總小][计計和]"
    r"|最[高低]分|最[大小]值|中位[数數]|[标標][准準]差|standard deviation|std?[. ]*dev"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|promedio|итого|среднее"
    r"|(?:不?及格|合格|[优優][秀良]|[缺实實应應参參]考|[总總])(?:率|人[数數])|pass rate"
    rf"|(?:highest|lowest|min(?:imum)?|median) (?:mark|score)s?|{_FULL_MARKS}"
)
# Each of these may as well be a person or a feature.
_STATISTIC = (
    r"m(?:ax|in)(?:imum)?|highest|lowest|median|mode|range|count|n|var(?:iance)?|st?d"
    r"|最[高低大小]|方差|變異數|[人个個][数數]|[总總]分"
)


def is_summary(name: str) -> bool:
    return _is(_SUMMARY, name)


def is_full_marks(name: str) -> bool:
    return _is(_FULL_MARKS, name)


def is_statistic(name: str) -> bool:
    """Whether it names a summary if it stands beside one."""
    return _is(_STATISTIC, name)


def _is(pattern: str, name: str) -> bool:
    return _as_heading(pattern).fullmatch(heading_key(name)) is not None


@cache
def _as_heading(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?: ?\(.*\))?[.:]*")
