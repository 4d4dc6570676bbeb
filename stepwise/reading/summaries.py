"""Rows that sum a table up, such as a class's average, and so are no samples or students."""

import re

from stepwise.reading.tokens import name_key

_SUMMARY = (
    r"(?:(?:class|overall|grand|column|group|sample) )?"
    r"(?:(?:sub)?totals?|sums?|means?|averages?|avg)(?: (?:score|mark|value)s?)?"
    r"|(?:[全班级級体體总總样樣本各科]{1,4})?(?:平均|均)[分值数數]?(?:成[绩績])?|[合总總小][计計和]"
    r"|最[高低]分|最[大小]值|中位[数數]|[标標][准準]差|standard deviation|std?[. ]*dev"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|promedio|итого|среднее"
)
# Each of these may as well be a person or a feature.
_STATISTIC = (
    r"m(?:ax|in)(?:imum)?|highest|lowest|median|mode|range|count|n|var(?:iance)?|st?d"
    r"|最[高低大小]|方差|變異數|[人个個][数數]|[总總]分"
)


def is_summary(name: str) -> bool:
    return _is(_SUMMARY, name)


def is_statistic(name: str) -> bool:
    """Whether it names a summary if it stands beside one."""
    return _is(_STATISTIC, name)


def _is(pattern: str, name: str) -> bool:
    return re.fullmatch(rf"(?:{pattern})(?: ?\(.*\))?[.:]*", name_key(name)) is not None
