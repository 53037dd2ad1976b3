"""A user's tables of sentence ids: each sentence's genre, or a manual verdict on its parse."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from eval_ud.ccg.formats.building import stem
from eval_ud.errors import InputError
from eval_ud.tables import read_rows
from eval_ud.treebank import Sentence

T = TypeVar("T")

_TRUTH = dict.fromkeys(("true", "t", "yes", "y", "1"), True)
_TRUTH |= dict.fromkeys(("false", "f", "no", "n", "0"), False)


class Column(NamedTuple, Generic[T]):
    """The column beside the ids, by sentence."""

    values: dict[Sentence, T]
    unknown: list[str]  # The ids that name no sentence.


def read_genres(path: str | PathLike[str], sentences: Sequence[Sentence]) -> Column[str]:
    return _read(Path(path).expanduser(), sentences, lambda cell: cell or None, "a genre")


def read_labels(path: str | PathLike[str], sentences: Sequence[Sentence]) -> Column[bool]:
    wanted = "true or false"
    return _read(Path(path).expanduser(), sentences, lambda cell: _TRUTH.get(cell.lower()), wanted)


def agreement(outcomes: Iterable[tuple[bool, bool]]) -> dict[str, Any]:
    """The confusion matrix of (prediction, label) pairs. A rate with no cases is None."""
    matrix = Counter(outcomes)
    tp, fp = matrix[True, True], matrix[True, False]
    fn, tn = matrix[False, True], matrix[False, False]
    rates = {
        "accuracy": (tp + tn, matrix.total()),
        "precision": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "f1": (2 * tp, 2 * tp + fp + fn),
    }
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    return counts | {name: part / whole if whole else None for name, (part, whole) in rates.items()}


def _read(
    path: Path, sentences: Sequence[Sentence], convert: Callable[[str], T | None], wanted: str
) -> Column[T]:
    """A sentence goes by its name or, since ids may restart in each file, by `stem:id`."""
    named: defaultdict[str, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        for name in {sentence.name, _qualified(sentence)}:
            named[name].append(sentence)
    column: Column[T] = Column({}, [])
    rows = list(read_rows(path))
    if not any(cells[0] in named for _, cells in rows):  # The ids may be in the second column.
        rows = [(line, cells[1::-1]) for line, cells in rows]
    for number, (line, (name, *cells)) in enumerate(rows):
        value = convert(cells[0] if cells else "")
        if name not in named:
            # A title or a header names no sentence either.
            is_heading = not column.values and (value is None or (number < 2 and value == cells[0]))
            column.unknown.extend([] if is_heading else [name])
            continue
        if value is None:
            found = repr(cells[0][:40]) if cells else "nothing"
            raise InputError(path, line, f"expected {wanted} after the id, found {found}.")
        sentence, *namesakes = named[name]
        if any(other.file != sentence.file for other in namesakes):
            cause = f"several files have the id {name}. Write it as {_qualified(sentence)}."
            raise InputError(path, line, cause)
        for each in named[name]:
            if column.values.setdefault(each, value) != value:
                raise InputError(path, line, f"{name} has another value in an earlier row.")
    if not column.values:
        example = sentences[0].name
        raise InputError(
            path, None, f"no row has a sentence's id, such as {example}, and {wanted}."
        )
    return column


def _qualified(sentence: Sentence) -> str:
    return f"{stem(sentence.file)}:{sentence.id or sentence.line}"
