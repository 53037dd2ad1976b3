"""Scores linkages against those of gold derivations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from eval_ud.ccg.linker.candidates import planar_between_words
from eval_ud.ccg.linker.decoding import Scores, decode
from eval_ud.ccg.nets import Frame, Linkage, Net, UndecidedError, planar, prove, violations
from eval_ud.progress import mapped

BASELINES: dict[str, Callable[[Frame], Linkage | None]] = {
    "first proof": lambda frame: next(iter(prove(frame)), None),
    "nearest planar": lambda frame: (
        planar_between_words(frame).shortest() or planar(frame).shortest()
    ),
    "shortest valid": lambda frame: prove(frame).shortest(),
}


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Each is a percentage."""

    link: float  # Gold links found, pooled over sentences.
    sentence: float  # Linkages equal to the gold one.
    coverage: float  # Linkages that are valid.


def accuracy(gold: Sequence[Net], linkages: Sequence[Linkage]) -> Accuracy:
    """An empty linkage stands for no answer."""
    pairs = list(zip(gold, linkages, strict=True))
    found = sum(len(set(net.linkage) & set(linkage)) for net, linkage in pairs)
    exact = sum(net.linkage == linkage for net, linkage in pairs)
    valid = sum(bool(linkage) and not violations(net.frame, linkage) for net, linkage in pairs)
    links = sum(len(net.linkage) for net in gold)
    return Accuracy(100 * found / links, 100 * exact / len(gold), 100 * valid / len(gold))


def evaluate(gold: Sequence[Net], scores: Sequence[Scores], k: int = 1) -> Accuracy:
    """The accuracy of a linker's `scores`, decoded with the k best matchings."""
    frames = [net.frame for net in gold]
    return accuracy(gold, mapped("Decoding", partial(decode, k=k), frames, scores))


def baselines(gold: Sequence[Net]) -> dict[str, Accuracy]:
    """The accuracy of each method that needs no training. Where it gives up, it has no answer."""
    return {
        name: accuracy(gold, mapped(name.capitalize(), partial(_attempt, method), gold))
        for name, method in BASELINES.items()
    }


def _attempt(method: Callable[[Frame], Linkage | None], net: Net) -> Linkage:
    try:
        return method(net.frame) or ()
    except UndecidedError:
        return ()
