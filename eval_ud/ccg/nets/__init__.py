"""Lambek proof nets as term graphs (Fowler), and an exact prover."""

from eval_ud.ccg.nets.forest import MAX_ATOMS, Forest, UndecidedError
from eval_ud.ccg.nets.frames import Frame, Link, Linkage, Sequent, write_linkage
from eval_ud.ccg.nets.net import Net, Row, Status, from_derivation
from eval_ud.ccg.nets.planar import planar
from eval_ud.ccg.nets.prover import prove
from eval_ud.ccg.nets.supertags import from_categories
from eval_ud.ccg.nets.validity import CONDITIONS, violations

__all__ = [
    "CONDITIONS",
    "MAX_ATOMS",
    "Forest",
    "Frame",
    "Link",
    "Linkage",
    "Net",
    "Row",
    "Sequent",
    "Status",
    "UndecidedError",
    "from_categories",
    "from_derivation",
    "planar",
    "prove",
    "violations",
    "write_linkage",
]
