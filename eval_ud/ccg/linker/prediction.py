"""Chooses one reading for each sentence. Without a linker this needs no PyTorch."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from typing import TYPE_CHECKING, NamedTuple

from eval_ud.ccg.linker.decoding import Scores, decode
from eval_ud.ccg.nets import (
    MAX_ATOMS,
    Forest,
    Linkage,
    Net,
    Status,
    UndecidedError,
    prove,
    violations,
)
from eval_ud.progress import mapped

if TYPE_CHECKING:
    from eval_ud.ccg.linker.model import Linker

FALLBACK_K = 512  # The matchings to try where the prover gives up.


class Reading(NamedTuple):
    net: Net  # It has a linkage, always a valid one, just if it is `provable`.
    among: int | None  # The number of readings, where it is known.


def predict(nets: Sequence[Net], linker: "Linker | None" = None) -> list[Reading]:
    """The likeliest valid linkage of each frame or, without a linker, the shortest.

    Both are exact, since they search the prover's whole forest. No net's own linkage is read.
    """
    scores: dict[int, Scores] = {}
    if linker:
        fit = [i for i, n in enumerate(nets) if n.unfolded and len(n.frame.names) <= MAX_ATOMS]
        scores.update(zip(fit, linker.scores([nets[place] for place in fit]), strict=True))
    return mapped("Linking", _read, nets, list(map(scores.get, range(len(nets)))))


def _read(net: Net, scores: Scores | None) -> Reading:
    if not net.unfolded:
        return Reading(net, None)
    try:
        proofs = prove(net.frame)
    except UndecidedError as error:
        guess = () if scores is None else decode(net.frame, scores, FALLBACK_K)
        if guess and not violations(net.frame, guess):
            return Reading(replace(net, status=Status.PROVABLE, reason="", linkage=guess), None)
        return Reading(replace(net, status=Status.UNDECIDED, reason=str(error), linkage=()), None)
    best = proofs.shortest() if scores is None else _likeliest(proofs, scores)
    if not best:
        reason = "no linkage is valid"
        return Reading(replace(net, status=Status.UNPROVABLE, reason=reason, linkage=()), 0)
    return Reading(replace(net, status=Status.PROVABLE, reason="", linkage=best), proofs.count)


def _likeliest(proofs: Forest, scores: Scores) -> Linkage | None:
    best = proofs.cheapest(lambda link: -scores[link])
    # If every proof needs a link that a filter removed, the scores cannot rank them.
    return best if all(isfinite(scores[link]) for link in best or ()) else proofs.shortest()
