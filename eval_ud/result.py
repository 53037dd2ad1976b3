"""What a comparison returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from eval_ud.report.rows import SIDES, Row, describe

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1

_SIDE_COLUMNS = ("id", "file", "line", "text", "answer", "outcome")
SENTENCE_COLUMNS = (
    "sent_id",
    "change",
    "paired_by",
    *(f"{side}_{name}" for side in SIDES for name in _SIDE_COLUMNS),
    "tokens_gained",
    "bits_gained",
    "patterns",
)
_PLACE = ("sent_id", "file", "line", "word")
_EDIT = (*_PLACE, "form", "old", "new", "won", "form_bits", "relation_bits", "bits")
_TOTALS = ("count", "won", "lost", "bits")
_DIFFERENCE = ("old", "new", "delta", "ci", "p", "favours", "n")


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    """A comparison. `result["key"]` gives any key of `result.json`."""

    summary: dict[str, Any]  # The content of `result.json`.
    rows: list[Row]  # One for each sentence.

    def __getitem__(self, key: str) -> Any:
        return self.summary[key]

    def __repr__(self) -> str:
        return f"<Result {self.verdict}: {self['reason']}>"

    def _repr_html_(self) -> str:
        from eval_ud.report.overview import for_notebook

        return for_notebook(self.summary)

    def to_dict(self) -> dict[str, Any]:
        return self.summary

    def to_html(self) -> str:
        """The content of `report.html`."""
        from eval_ud.report.page import report_page

        return report_page(self.summary, self.rows)

    def to_markdown(self) -> str:
        """A summary for a pull request."""
        from eval_ud.report.markdown import comment

        return comment(self.summary)

    @property
    def verdict(self) -> str | None:
        """`new`, `old`, `mixed`, `tie` or `inconclusive`; None if no model ran."""
        verdict: str | None = self["verdict"]
        return verdict

    @property
    def validity(self) -> str | None:
        """The same for the checks; None if none ran."""
        validity: str | None = self["validity"]
        return validity

    @property
    def notes(self) -> list[str]:
        return list(self["notes"])

    @property
    def metrics(self) -> "DataFrame":
        """A row for each measure of the chosen model."""
        return _by_measure(self["metrics"])

    @property
    def control(self) -> "DataFrame | None":
        """The same for the built-in model, beside a language model."""
        return _by_measure(self["control"]) if self["control"] else None

    @property
    def patterns(self) -> "DataFrame":
        """The kinds of change that `result.json` keeps, the worst first."""
        return self._changes("patterns", ("pattern", "layer", *_TOTALS, "examples"))

    @property
    def layers(self) -> "DataFrame":
        """The changes in each layer and feature."""
        return self._changes("layers", ("layer", *_TOTALS))

    @property
    def splits(self) -> "DataFrame":
        """The built-in model's measures on each split."""
        return self._changes("splits", ("split", "measure", *_DIFFERENCE))

    @property
    def documents(self) -> "DataFrame":
        """The built-in model's `token` on the worst and the best documents."""
        return self._changes("documents", ("document", "n", "old", "new", "delta"))

    @property
    def words(self) -> "DataFrame":
        """Every edited word, the worst first."""
        edits = [(row, edit) for row in self.rows for edit in row.get("edits", ()) if edit.new_stop]
        records = (
            describe(row, edit)
            | {"judgement": edit.judgement, "patterns": [each.name for each in edit.patterns]}
            for row, edit in sorted(edits, key=lambda each: each[1].bits or 0)
        )
        return _frame(records, (*_EDIT, "judgement", "patterns"))

    @property
    def checks(self) -> "DataFrame":
        """A row for each check, with the counts of its findings."""
        classes = {f"{name}_findings": name for name in ("new", "fixed", "inherited")}
        records = (
            check
            | {"check": name}
            | {column: check.get("counts", {}).get(key) for column, key in classes.items()}
            for name, check in self["checks"].items()
        )
        columns = ("check", "status", "old", "new", "favours", *classes)
        return _frame(records, columns).set_index("check")

    @property
    def findings(self) -> "DataFrame":
        """The findings that `result.json` keeps. `state` is `new`, `fixed` or `inherited`."""
        records = (
            finding | {"check": name, "state": state}
            for name, check in self["checks"].items()
            for state, findings in check.get("findings", {}).items()
            for finding in findings
        )
        return _frame(records, ("check", "state", "kind", *_PLACE, "message"))

    @property
    def sentences(self) -> "DataFrame":
        """A row for each sentence, as in `sentences.csv`."""
        return _frame(self.sentence_table(), SENTENCE_COLUMNS)

    def sentence_table(self) -> list[list[Any]]:
        """The rows under `SENTENCE_COLUMNS`."""
        return [
            [
                *map(row.get, SENTENCE_COLUMNS[:3]),
                *map(row.get("old", {}).get, _SIDE_COLUMNS),
                *map(row.get("new", {}).get, _SIDE_COLUMNS),
                row.get("tokens"),
                row.get("bits"),
                "; ".join({p.name: None for edit in row.get("edits", ()) for p in edit.patterns}),
            ]
            for row in self.rows
        ]

    def _changes(self, key: str, columns: Sequence[str]) -> "DataFrame":
        return _frame(self.summary.get("changes", {}).get(key, ()), columns)


def _frame(records: Iterable[Any], columns: Sequence[str]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(list(records), columns=list(columns))


def _by_measure(metrics: dict[str, Any]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame.from_dict(metrics, orient="index").rename_axis("measure")
