"""What each layer or feature of the annotation is worth to each model and prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from eval_ud.errors import EvalUDError
from eval_ud.grid import FULL, Grid
from eval_ud.language_model import LanguageModel
from eval_ud.memory import rare_collections
from eval_ud.options import BUILTIN
from eval_ud.parallel import run_all
from eval_ud.report import ablation as report
from eval_ud.report.blocks import Block
from eval_ud.report.spreadsheet import to_csv
from eval_ud.result import FORMAT
from eval_ud.scoring.measures import Counts, TextScorer
from eval_ud.scoring.statistics import Difference, differences
from eval_ud.signature import join
from eval_ud.treebank import Pair, Version
from eval_ud.trial import builtin_counts

if TYPE_CHECKING:
    from pandas import DataFrame

_MEASURES = ("token", "char", "chrf", "bleu", "exact")


@dataclass(frozen=True, slots=True, repr=False)
class Ablation:
    """The outcome of `ablate`."""

    summary: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return self.summary

    @property
    def table(self) -> "DataFrame":
        """A row for each version, model, prompt and dropped part."""
        from pandas import DataFrame

        return DataFrame(report.flat_rows(self.summary), columns=report.COLUMNS)

    def to_csv(self) -> str:
        return to_csv(report.COLUMNS, report.flat_rows(self.summary))

    def to_latex(self) -> str:
        return report.latex(self.summary)

    def blocks(self) -> list[Block]:
        return list(report.blocks(self.summary))

    def _repr_html_(self) -> str:
        return str(self.table.to_html(index=False, float_format="{:.3f}".format, na_rep=""))


class _Run(NamedTuple):
    """One model and prompt under every condition."""

    model: str
    prompt: str | None
    pairs: Sequence[Pair]  # Those that were answered under all of them.
    counts: Sequence[Sequence[Counts]]  # For each condition and version.
    notes: Sequence[str] = ()
    replies: dict[str, int] | None = None


@rare_collections()
def ablate(
    old: Version, new: Version | None = None, *, measure: str = "token", **options: Any
) -> Ablation:
    """Drop parts of the annotation, and measure what is lost against the full prompt.

    Beside the options of `compare` it takes `models` and `prompts` (lists), `drop` (a list in
    which each item names layers or features to drop together) and `features` (drop each in turn).
    """
    if measure not in _MEASURES:
        raise EvalUDError(f"Unknown measure {measure!r}. Choose among: {', '.join(_MEASURES)}.")
    grid = Grid.of(old, new, **options)
    corpus, versions = grid.corpus, ("old",) if new is None else ("old", "new")
    scorer = TextScorer([sentence.text for pair in corpus.pairs for sentence in pair])
    runs = [_builtin_run(grid, len(versions), scorer)] if grid.builtin else []
    runs += [_model_run(grid, model, scorer) for model in grid.models]
    answered = [run for run in runs if run.pairs]
    rows = [row for run in answered for row in _worths(grid, run, versions, measure)]
    tested = [row for row in rows if row["p"] is not None]
    for row, p in zip(tested, holm([row["p"] for row in tested]), strict=True):
        row["p_holm"] = p
    gaps = [row for run in answered if new is not None for row in _gaps(grid, run, measure)]
    return Ablation(
        {
            "format": FORMAT,
            "measure": measure,
            "rows": rows,
            "differences": gaps,
            "replies": [
                {"model": run.model, "prompt": run.prompt, **run.replies}
                for run in runs
                if run.replies
            ],
            "notes": [*(note for run in runs for note in run.notes), *corpus.notes()],
            "signature": _signature(grid),
        }
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values corrected for their number, by Holm's step-down method."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    scaled = ((len(order) - rank) * p_values[place] for rank, place in enumerate(order))
    corrected = dict(zip(order, accumulate(scaled, max), strict=True))
    return [min(corrected[place], 1.0) for place in range(len(order))]


def _builtin_run(grid: Grid, sides: int, scorer: TextScorer) -> _Run:
    pairs = grid.corpus.pairs
    tasks = [
        partial(builtin_counts, grid.corpus, side, layers, scorer)
        for layers in grid.conditions.values()
        for side in range(sides)
    ]
    done = run_all("Regenerating", tasks)
    return _Run(BUILTIN, None, pairs, [done[at : at + sides] for at in range(0, len(done), sides)])


def _model_run(grid: Grid, model: LanguageModel, scorer: TextScorer) -> _Run:
    answered = model.answer(*grid.interviews(model))
    name, prompt, replies = model.options.model, model.template.name, answered[0].replies
    model.backend.close()  # The next model may need the memory.
    usable = sorted(set.intersection(*(set(each.usable()) for each in answered)))
    notes = replies.notes()
    if lost := len(grid.sample.pairs) - len(usable):
        notes.append(f"{lost} sentences lack an answer in some row, and are left out of all.")
    return _Run(
        name,
        prompt,
        [grid.sample.pairs[place] for place in usable],
        [each.counts(grid.corpus, usable, scorer) for each in answered],
        [f"{name}, {prompt}: {note}" for note in notes],
        replies.counts(),
    )


def _worths(
    grid: Grid, run: _Run, versions: Sequence[str], measure: str
) -> Iterator[dict[str, Any]]:
    """For each version the full prompt's row, then the others, the greatest loss first."""
    for side, version in enumerate(versions):
        rows: list[dict[str, Any]] = []
        for dropped, counts in zip(grid.conditions, run.counts, strict=True):
            loss = _difference(run, counts[side], run.counts[0][side], measure)
            test = {"worth": loss.delta, "ci": list(loss.ci), "p": loss.p, "p_holm": None}
            row = {"version": version, "model": run.model, "prompt": run.prompt, "dropped": dropped}
            tested = dict.fromkeys(test) if dropped == FULL else test
            rows.append({**row, "score": loss.old, "n": loss.n, **tested})
        yield rows[0]
        yield from sorted(rows[1:], key=lambda row: -row["worth"])


def _gaps(grid: Grid, run: _Run, measure: str) -> Iterator[dict[str, Any]]:
    """New − old under each condition, which shows the parts that carry a release's gain."""
    for dropped, (old, new) in zip(grid.conditions, run.counts, strict=True):
        gap = _difference(run, old, new, measure)
        yield {"model": run.model, "prompt": run.prompt, "dropped": dropped} | {
            "delta": gap.delta,
            "ci": list(gap.ci),
            "p": gap.p,
            "favours": gap.favours,
            "n": gap.n,
        }


def _difference(run: _Run, first: Counts, second: Counts, measure: str) -> Difference:
    texts = [pair.text for pair in run.pairs]
    return differences({measure: first[measure]}, second, texts)[measure]


def _signature(grid: Grid) -> str:
    corpus = grid.corpus
    models = [join(model=model.options.model, **model.settings()) for model in grid.models]
    shared = join(
        old=corpus.old.digest[:12],
        new=corpus.new.digest[:12],
        layers=",".join(corpus.layers.names),
        ignore=",".join(corpus.layers.ignore) or None,
        seed=corpus.seed,
    )
    return " + ".join([shared, *models])
