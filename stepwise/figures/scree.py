"""Each eigenvalue's share as a bar, and their running total as a line."""

from itertools import accumulate

from stepwise.core.errors import Message
from stepwise.figures import style
from stepwise.figures.subject import Subject
from stepwise.numbers import ONE, total
from stepwise.typesetting.pictures import Picture
from stepwise.typesetting.pictures.chart import Chart
from stepwise.typesetting.pictures.geometry import Box
from stepwise.typesetting.pictures.layout import Key, with_legend
from stepwise.typesetting.pictures.scene import GREY, WHITE, Marker, Pen, tint
from stepwise.typesetting.pictures.ticks import Axis

_USUAL_BARS, _MOST_BARS = 30, 200
_SQUARE = tuple(Box(-1, -1, 1, 1).corners)
_KEPT = Marker(_SQUARE, 3.5, Pen(style.BLUE, 0.5), tint(style.BLUE, 0.7))
_DROPPED = Marker(_SQUARE, 3.5, Pen(GREY, 0.5), WHITE)
_TOTAL = Pen(style.VERMILION, 1)
_PERCENTS = tuple((float(value), f"${value}$") for value in range(0, 101, 20))


def scree(subject: Subject) -> Picture:
    shares, kept = subject["variance_ratio"], subject["kept"]
    count = min(len(shares), max(_USUAL_BARS, max(kept) + 5), _MOST_BARS)
    percents = [100 * float(share) for share in shares[:count]]
    step = next(step for step in (1, 2, 5, 10, 20) if count <= 13 * step)
    numbers = tuple((float(number), f"${number}$") for number in range(step, count + 1, step))
    axes = (
        Axis(subject.say(Message("Component")), ticks=numbers),
        Axis(subject.say(Message("Share in percent")), ticks=_PERCENTS),
    )
    size = (min(style.WHOLE[0], 110 + 40 * count), 165)
    chart = Chart(axes, ((0.3, count + 0.7), (0, 112)), size)

    for index, percent in enumerate(percents):
        look = _KEPT if index in kept else _DROPPED
        chart.path(Box(index + 0.68, percent, index + 1.32, 0).corners, look.pen, look.fill)
    running = [(float(number), value) for number, value in enumerate(accumulate(percents), 1)]
    chart.path(running, _TOTAL)
    if count <= 2 * _USUAL_BARS:
        chart.marks(running, Marker((), 2.2 if count <= 20 else 1.2, _TOTAL, WHITE))
    share = total(shares[index] for index in kept) if len(kept) < len(shares) else ONE
    if max(kept) == len(kept) - 1 < count and share != ONE:
        chart.label(running[len(kept) - 1], f"${subject.percent(share)}$", 9, up=True)

    keys: list[Key] = [(_KEPT, subject.say(Message("kept")))]
    if len(kept) < len(shares):
        keys.append((_DROPPED, subject.say(Message("dropped"))))
    keys.append((_TOTAL, subject.say(Message("cumulative share"))))
    return subject.picture(with_legend(chart.panel(), keys), "scree", bars=count, share=share)
