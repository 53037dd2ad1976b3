"""The size of the lexicon that a treebank yields, and how much unseen text it covers.

Neither figure measures validity, so this check only informs.
"""

from collections.abc import Sequence
from typing import Any

from eval_ud.ccg.categories import Category, strip_features
from eval_ud.ccg.derivation import words
from eval_ud.checks.protocol import Examination, Judgement, Versions
from eval_ud.checks.trees import parsed, percentage
from eval_ud.options import Options
from eval_ud.treebank import Treebank

HOLD_OUT_EVERY = 10


def examine(treebank: Treebank, options: Options) -> Examination:
    """The headline is the number of distinct (form, category) pairs without features."""
    full = [[(leaf.form, leaf.category) for leaf in words(each.tree)] for each in parsed(treebank)]
    bare = _figures([[(form, strip_features(each)) for form, each in items] for items in full])
    summary = f"{bare['pairs']:,} entries in {bare['categories']:,} categories"
    if bare["held_out"]:
        summary += f", which cover {bare['coverage']:.1f}% of held-out words"
    rows = [{"features": False, **bare}, {"features": True, **_figures(full)}]
    return Examination(bare["pairs"], summary, details={"lexicon": rows})


def compare(versions: Versions, old: Examination, new: Examination, options: Options) -> Judgement:
    return Judgement(old, new)


def _figures(sentences: Sequence[list[tuple[str, Category]]]) -> dict[str, Any]:
    seen: set[tuple[str, Category]] = set()
    held_out: list[tuple[str, Category]] = []
    for number, items in enumerate(sentences, 1):
        if number % HOLD_OUT_EVERY:
            seen.update(items)
        else:
            held_out += items
    covered = sum(item in seen for item in held_out)
    lexicon = seen.union(held_out)
    return {
        "pairs": len(lexicon),
        "categories": len({category for _, category in lexicon}),
        "covered": covered,
        "held_out": len(held_out),
        "coverage": percentage(covered, len(held_out)),
    }
