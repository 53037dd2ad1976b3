"""Plots. Those in SVG carry their own colours, so that a notebook can show them too."""

from collections.abc import Sequence
from itertools import pairwise

from eval_ud.report.blocks import AXIS
from eval_ud.report.markup import Html, tag
from eval_ud.report.summary import Summary
from eval_ud.scoring.measures import MEASURES

_COLOURS = {"new": "#0f8b6d", "old": "#d1561c"}
_GREY = "#858c98"
_WIDTH, _HEIGHT, _EDGE = 280, 20, 8
# An interval is cut off where it would squeeze every difference into a corner of the plot.
_FARTHEST = 2


def reach(name: str, differences: Sequence[Summary]) -> float:
    """How far from zero a plot of these differences in one measure, or its like, should go."""
    largest = max(abs(each["delta"]) for each in differences)
    widest = max(abs(end) for each in differences for end in each["ci"])
    margin = MEASURES[name].margin
    return float(max(min(widest, _FARTHEST * max(largest, margin)), 2 * margin))


def interval_plot(name: str, difference: Summary, extent: float) -> Html:
    """A difference with its interval, over a band for the margin. To the right is better."""
    measure, middle = MEASURES[name], _HEIGHT // 2
    colour = _COLOURS.get(difference["favours"], _GREY)

    def x(value: float) -> float:
        return round(_WIDTH / 2 + _share(name, value, extent) * (_WIDTH / 2 - _EDGE), 1)

    band, (low, high) = abs(x(measure.margin) - x(0)), difference["ci"]
    path = f"M{x(low)} {middle}H{x(high)}"
    for end in (low, high):
        back = (5 if x(end) < x(0) else -5) if abs(end) > extent else 0  # An arrow, or a tick.
        path += f"M{x(end) + back} {middle - 4}l{-back} 4l{back} 4"
    return tag(
        "svg",
        tag("rect", x=x(0) - band, width=2 * band, height=_HEIGHT, fill=_GREY, opacity=0.18),
        tag("path", d=f"M{x(0)} 0V{_HEIGHT}", stroke=_GREY),
        tag("path", d=path, stroke=colour, stroke_width=2, fill="none"),
        tag("circle", cx=x(difference["delta"]), cy=middle, r=4.5, fill=colour),
        width=_WIDTH,
        height=_HEIGHT,
        role="img",
        aria_label=f"{difference['delta']:+.2f}, from {low:+.2f} to {high:+.2f}",
        class_="interval",
    )


def text_plot(name: str, difference: Summary, extent: float) -> str:
    """The same in characters, as wide as `AXIS`."""
    middle = len(AXIS) // 2
    dot, *ends = (
        middle + round(middle * _share(name, value, extent))
        for value in (difference["delta"], *difference["ci"])
    )
    line = ["─" if min(ends) <= at <= max(ends) else " " for at in range(2 * middle + 1)]
    line[middle] = "│" if line[middle] == " " else "┼"
    line[dot] = "●"
    return "".join(line)


def course_plot(labels: Sequence[str], steps: Sequence[Summary | None]) -> Html:
    """A score over some versions: a line for each step, which has its own paired sentences."""
    scores = [step[side] for step in steps if step for side in ("old", "new")]
    low, span = min(scores), max(max(scores) - min(scores), 1.0)
    gap = max(110, min(440, 900 // len(steps)))
    xs = [70 + gap * place for place in range(len(labels))]

    def text(words: str, x: float, y: float, anchor: str = "middle") -> Html:
        return tag("text", words, x=x, y=y, text_anchor=anchor, font_size=12, fill="currentColor")

    parts = [tag("path", d=f"M{x} 10V185", stroke=_GREY, opacity=0.3) for x in xs]
    parts += [text(label[-gap // 7 :], x, 205) for label, x in zip(labels, xs, strict=True)]
    for (left, right), step in zip(pairwise(xs), steps, strict=True):
        if step:
            colour = _COLOURS.get(step["favours"], _GREY)
            start, end = (round(165 - 130 * (step[s] - low) / span, 1) for s in ("old", "new"))
            parts += [
                tag("path", d=f"M{left} {start}L{right} {end}", stroke=colour, stroke_width=2.5),
                tag("circle", cx=left, cy=start, r=4, fill=colour),
                tag("circle", cx=right, cy=end, r=4, fill=colour),
                text(f"{step['old']:.1f}", left + 6, start + (18 if end < start else -9), "start"),
                text(f"{step['new']:.1f}", right - 6, end + (-9 if end < start else 18), "end"),
            ]
    label = "Tokens right at each version"
    return tag("svg", parts, width=xs[-1] + 70, height=215, role="img", aria_label=label)


def _share(name: str, value: float, extent: float) -> float:
    """From -1 at the edge where the old version is better to 1 at the other."""
    return max(-1.0, min(1.0, MEASURES[name].sign * value / extent))
