"""All that the prover can say about one sequent, as plain data."""

from collections import Counter
from itertools import islice
from typing import Any

from eval_ud.ccg.nets.forest import Forest, UndecidedError
from eval_ud.ccg.nets.frames import Frame, Sequent, write_linkage
from eval_ud.ccg.nets.net import Status
from eval_ud.ccg.nets.planar import planar
from eval_ud.ccg.nets.prover import prove
from eval_ud.ccg.nets.validity import CONDITIONS, violations

MAX_REJECTIONS = 2_000  # With more planar linkages, their faults are not tallied.


def explain(sequent: Sequent, empty_antecedents: bool = False, limit: int = 10) -> dict[str, Any]:
    """The outcome, up to `limit` proofs, and why the other planar linkages are none.

    A count is None where its chart gave up.
    """
    frame = Frame(sequent)
    try:
        planars: Forest | None = planar(frame)
    except UndecidedError:
        planars = None
    proofs = None
    try:
        proofs = prove(frame, empty_antecedents=empty_antecedents)
        status = Status.PROVABLE if proofs.count else Status.UNPROVABLE
        reason = "" if proofs.count else _why_not(frame, planars)
    except UndecidedError as error:
        status, reason = Status.UNDECIDED, str(error)
    faults: Counter[tuple[str, ...]] = Counter()
    if planars and planars.count <= MAX_REJECTIONS:
        faults.update(
            tuple(violations(frame, each, empty_antecedents=empty_antecedents)) for each in planars
        )
    return {
        "sequent": str(sequent),
        "calculus": "L*" if empty_antecedents else "L",
        "status": str(status),
        "provable": proofs and proofs.count > 0,
        "reason": reason,
        "readings": proofs and proofs.count,
        "atoms": frame.signed(),
        "surplus": frame.surplus(),
        "planar_linkages": planars and planars.count,
        "linkages": [write_linkage(each) for each in islice(proofs or (), limit)],
        "rejected": [
            {
                "conditions": "+".join(failed),
                "meaning": ", and ".join(CONDITIONS[each] for each in failed),
                "linkages": count,
            }
            for failed, count in sorted(faults.items())
            if failed
        ],
    }


def _why_not(frame: Frame, planars: Forest | None) -> str:
    if surplus := frame.surplus():
        spare = (f"{abs(count)} {name}{'-+'[count > 0]}" for name, count in surplus.items())
        return f"the atoms do not pair up, leaving {', '.join(spare)}"
    if planars and not planars.count:
        return "every linkage has crossing links"
    return "no planar linkage is valid"
