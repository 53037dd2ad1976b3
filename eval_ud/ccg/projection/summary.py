"""The figures of a projection, as JSON."""

from typing import Any

from eval_ud.ccg.projection.evaluation import Evaluation, evaluate
from eval_ud.ccg.projection.inputs import Corpus
from eval_ud.ccg.projection.lexicon import TRAITS, Lexicon
from eval_ud.ccg.projection.running import Projection


def summarize(corpus: Corpus, projection: Projection) -> dict[str, Any]:
    """Counts, the lexicon table and, if the corpus has gold trees, the evaluation."""
    trees = projection.trees
    lexicons = {"projected": Lexicon(trees)}
    evaluation, notes = None, []
    if corpus.gold:
        lexicons["gold"] = Lexicon(corpus.gold)
        evaluation = evaluate([pair.target for pair in corpus.pairs], trees, corpus.gold)
    if evaluation and evaluation.left_out:
        notes.append(
            "Sentences left out of the evaluation, because the gold tree is missing, "
            f"is unsupported or has other words: {evaluation.left_out:,}."
        )
        if evaluation.left_out == len(trees):
            evaluation = None
            notes.append("That is all of them, so nothing was evaluated. Is it the right file?")
    return {
        "sentences": len(trees),
        "projected": projection.projected,
        "repaired": len(projection.repaired),
        "failures": {str(reason): count for reason, count in projection.failures.most_common()},
        "evaluation": _scores(evaluation) if evaluation else None,
        "lexicon": _traits(lexicons),
        "notes": notes,
    }


def _scores(evaluation: Evaluation) -> dict[str, Any]:
    return {
        over: {
            measure: {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            | score._asdict()
            for measure, score in scores.items()
        }
        for over, scores in (("all", evaluation.all), ("covered", evaluation.covered))
    }


def _traits(lexicons: dict[str, Lexicon]) -> list[dict[str, Any]]:
    rows = []
    for trait in TRAITS:
        row: dict[str, Any] = {"trait": trait.name, "category": str(trait.category)}
        for name, lexicon in lexicons.items():
            row[name] = lexicon.count(trait)
            row[f"{name}_share"] = row[name] / (lexicon.size or 1)
        rows.append(row)
    return rows
