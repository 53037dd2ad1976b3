"""The proof nets of treebanks, for a linker to learn from, to be tested on or to link."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from eval_ud.ccg.nets import MAX_ATOMS, Net, Status, write_linkage
from eval_ud.checks.proof_net import net_of
from eval_ud.errors import EvalUDError, InputError
from eval_ud.plurals import counted
from eval_ud.progress import mapped
from eval_ud.treebank import Sentence, read

if TYPE_CHECKING:
    from eval_ud.ccg.linker.model import Linker


class Usable(NamedTuple):
    """The nets to learn from or to test on, and how many others there are of each kind."""

    nets: list[Net]
    left_out: dict[str, int]

    def __str__(self) -> str:
        used = counted(len(self.nets), "sentence")
        others = ", ".join(f"{count:,} {kind}" for kind, count in self.left_out.items())
        return f"{used} (left out: {others})" if others else used

    def as_json(self) -> dict[str, Any]:
        return {"sentences": len(self.nets), "left_out": self.left_out}


def usable(places: Sequence[str], skip_errors: bool, gold: bool) -> Usable:
    """The valid nets of the treebanks; with `gold`, only those that come from a tree."""
    nets, left_out = [], Counter[str]()
    for net in _read(places, skip_errors)[1]:
        if net.status not in (Status.VALID, Status.PROVABLE):
            left_out[str(net.status)] += 1
        elif gold and net.status is Status.PROVABLE:
            left_out["without a tree"] += 1
        elif len(net.frame.names) > MAX_ATOMS:
            left_out[f"over {MAX_ATOMS} atoms"] += 1
        else:
            nets.append(net)
    found = Usable(nets, dict(left_out))
    if not nets:
        advice = " Gold links come from trees. `train --losses l1,l2,l3` needs none."
        raise EvalUDError(f"Found {found} to use." + advice * ("without a tree" in left_out))
    return found


def link(places: Sequence[str], skip_errors: bool, linker: "Linker | None") -> list[dict[str, Any]]:
    """For each sentence, its likeliest reading or, without a linker, its shortest."""
    from eval_ud.ccg.linker.prediction import predict

    sentences, nets = _read(places, skip_errors)
    return [
        _record(s, *reading) for s, reading in zip(sentences, predict(nets, linker), strict=True)
    ]


def _read(places: Sequence[str], skip_errors: bool) -> tuple[list[Sentence], list[Net]]:
    sentences: list[Sentence] = []
    for place in dict.fromkeys(places):
        treebank = read(place, skip_errors=skip_errors)
        if not treebank.coverage.get("ccg"):
            raise InputError(place, None, "has no CCG derivations and no MISC item `CCG`.")
        sentences += treebank.sentences
    return sentences, mapped("Building proof nets", net_of, sentences)


def _record(sentence: Sentence, net: Net, readings: int | None) -> dict[str, Any]:
    atoms = iter(net.frame.signed() if net.unfolded else ())
    return {
        "file": sentence.file,
        "line": sentence.line,
        "sent_id": sentence.name,
        "text": sentence.text,
        "status": str(net.status),
        "reason": net.reason,
        "readings": readings,
        "words": [
            {"form": row.form, "category": row.category, "atoms": [next(atoms) for _ in row.atoms]}
            for row in net.rows
        ],
        "linkage": write_linkage(net.linkage),
    }
