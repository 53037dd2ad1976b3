"""Compares two versions of a treebank: read, pair, regenerate, score, check, decide."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from eval_ud.changes import Changes
from eval_ud.checks.protocol import Versions
from eval_ud.checks.running import Checks, gate
from eval_ud.corpus import Corpus
from eval_ud.errors import EvalUDError
from eval_ud.language_model import LanguageModel
from eval_ud.memory import rare_collections
from eval_ud.options import BUILTIN, NO_MODEL, Options
from eval_ud.parallel import run_together
from eval_ud.result import FORMAT, Result
from eval_ud.run_folder import check_free, save
from eval_ud.scoring.control import Scored
from eval_ud.scoring.measures import TextScorer
from eval_ud.scoring.statistics import Difference, distributions
from eval_ud.scoring.verdict import Ballot, decide, pool
from eval_ud.signature import signature
from eval_ud.treebank import Version
from eval_ud.trial import Trial, builtin_tasks, builtin_trial, model_trial

_FEW_PAIRS = 5_000


class NoTextError(EvalUDError):
    """There is no text, so no model ran. `result` has the changes and the checks."""

    def __init__(self, result: Result, why: str) -> None:
        super().__init__(f"{why} For the changes and the checks alone, pass --model none.")
        self.result = result


@rare_collections()
def compare(
    old: Version, new: Version, *, out: str | PathLike[str] | None = None, **options: Any
) -> Result:
    """Say which of two versions is better annotated.

    `options` are those of the command line, as in `eval_ud.Options`. With `out`, the run is also
    written to that folder. Raises `EvalUDError` for anything that the caller can mend.
    """
    settings = Options(**options)
    corpus = Corpus.read(old, new, settings)
    wanted = settings.model != NO_MODEL
    regenerates = wanted and bool(corpus.pairs)
    model = LanguageModel(settings, corpus) if regenerates and settings.model != BUILTIN else None
    checks = Checks([corpus.old, corpus.new], settings)
    signed = signature(corpus, settings, model, checks.names)
    if out is not None:
        check_free(Path(out), signed)

    scorer = TextScorer([sentence.text for pair in corpus.pairs for sentence in pair])
    tasks = builtin_tasks(corpus, scorer) if regenerates else []
    changes = Changes(corpus)
    meanwhile = partial(_prepare, corpus, changes)
    examined, scored = run_together("Comparing", checks.tasks(), tasks, meanwhile=meanwhile)
    versions = Versions(corpus.old, corpus.new, corpus.pairing)
    checked = checks.of_two(examined, versions)
    control = builtin_trial(corpus, scored, settings) if regenerates else Trial()
    trial = model_trial(model, corpus, scorer) if model else control
    if settings.parser and regenerates:
        # A parser needs whole sentences, which a model that is asked for tokens does not give.
        whole = control if model and model.template.by_token else trial
        checked["regenerated-text"] = checks.of_texts(versions, *whole.texts())

    builtin = control.metrics()
    metrics = trial.metrics() if model else builtin
    voter = (settings.model, metrics) if model else None
    ballot = decide(builtin, _bare(corpus, scored), voter) if regenerates else Ballot()
    verdict = ballot.outcome if regenerates else None
    votes = [check["favours"] for check in checked.values() if check["favours"]]
    validity = pool(votes) if any(each["status"] == "ran" for each in checked.values()) else None
    explained, rows = changes.explain(scored, trial)
    summary = {
        "format": FORMAT,
        "verdict": verdict,
        "validity": validity,
        "reason": ballot.reason() or _no_winner(corpus, regenerates),
        "notes": [*ballot.notes, *trial.notes, *corpus.notes()],
        "gate": gate(verdict, validity, checked, versions),
        "versions": corpus.versions_summary(),
        "pairing": corpus.pairing_summary,
        "model": settings.model,
        "scope": trial.scope,
        "metrics": plain(metrics),
        "control": plain(builtin) if model else None,
        "votes": [
            {"voter": vote.voter, "measure": vote.measure, "favours": vote.favours}
            for vote in ballot.votes
        ],
        "replies": trial.replies.counts(),
        "checks": checked,
        "changes": explained,
        "signature": signed,
        "sacrebleu": scorer.signatures(),
    }
    result = Result(summary, rows)
    if out is not None:
        save(result, Path(out))
    if wanted and not regenerates:
        raise NoTextError(result, corpus.why_no_text)
    return result


def plain(metrics: dict[str, Difference]) -> dict[str, Any]:
    """The measures as they stand in `result.json`."""
    return {name: asdict(each) | {"ci": list(each.ci)} for name, each in metrics.items()}


def _prepare(corpus: Corpus, changes: Changes) -> None:
    """Do what needs no model while the workers run."""
    distributions()
    # Reading a word makes this process copy it from the memory that it shares with them.
    if len(corpus.pairs) <= _FEW_PAIRS:
        _ = changes.found, corpus.pairing_summary  # Both are cached.


def _bare(corpus: Corpus, scored: Sequence[Scored]) -> tuple[float, float] | None:
    return (scored[0].bare, scored[1].bare) if "lemma" in corpus.layers.names else None


def _no_winner(corpus: Corpus, measured: bool) -> str:
    pairing = corpus.pairing_summary
    if pairing["changed"]:
        words = f"on {pairing['changed_words']:,} words " * bool(pairing["changed_words"])
        return f"The annotation differs {words}in {pairing['changed']:,} sentences" + (
            ", but no measure moves surely and by enough." if measured else "."
        )
    if any(pair.changed_spans() for pair in corpus.pairs):
        return "The paired sentences differ only in XPOS."
    return "No difference in the words, lemmas, tags, features or trees of the paired sentences."
