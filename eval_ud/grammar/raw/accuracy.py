"""A parser's accuracy on clean and on noisy sentences, given their words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from eval_ud.grammar.raw.noise import Noised
from eval_ud.grammar.raw.parser import Parser
from eval_ud.grammar.tally import mean
from eval_ud.treebank import Sentence, Word


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Shares of the words that have the layer, from 0 to 1; None if no word has it."""

    words: int
    upos: float | None
    feats: float | None  # All features right.
    las: float | None  # Head and relation right, the subtype aside.
    changed_words: int
    changed_feats: float | None


def accuracy(parser: Parser, gold: Sequence[Sentence | Noised]) -> Accuracy:
    copies = [each if isinstance(each, Noised) else Noised(each) for each in gold]
    parsed = parser.annotate([copy.sentence for copy in copies])
    words, changed = [], []
    for copy, guess in zip(copies, parsed, strict=True):
        pairs = list(zip(copy.sentence.words, guess.words, strict=True))
        words += pairs
        changed += [pairs[change.word.id - 1] for change in copy.changes]
    featured = any(word.feats for word, _ in words)
    return Accuracy(
        len(words),
        _right([pair for pair in words if pair[0].upos], lambda word: word.upos),
        _right(words if featured else [], lambda word: word.feats),
        _right(
            [pair for pair in words if pair[0].deprel],
            lambda word: (word.head, word.universal_deprel),
        ),
        len(changed),
        _right(changed, lambda word: word.feats),
    )


def _right(pairs: Sequence[tuple[Word, Word]], label: Callable[[Word], object]) -> float | None:
    return mean(label(gold) == label(guess) for gold, guess in pairs)
