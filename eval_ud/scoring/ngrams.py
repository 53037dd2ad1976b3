"""sacrebleu's counts of n-grams for each sentence, made for many sentences at once.

sacrebleu counts in Python, which takes longer than the built-in model's whole work.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from eval_ud.keys import Floats, Ints, join, keys

_BATCH_BITS = 10  # A key has this many bits for the number of its sentence.

# The items of some sentences end to end, and how many each sentence has.
_Items = tuple[Ints, Ints]


def chrf_counts(originals: Sequence[str], answers: Sequence[str], order: int) -> Floats:
    """For each length in turn, the n-grams of letters written, wanted and matched."""

    def letters(texts: Sequence[str]) -> _Items:
        unspaced = ["".join(text.split()) for text in texts]
        codes = np.frombuffer("".join(unspaced).encode("utf-32-le", "surrogatepass"), "<u4")
        return codes.astype(np.int64), np.array(list(map(len, unspaced)))

    written, wanted, matched = _counts(originals, answers, letters, order)
    return np.stack([written * (wanted > 0), wanted, matched], axis=2).reshape(len(wanted), -1)


def bleu_counts(
    originals: Sequence[str], answers: Sequence[str], split: Callable[[str], list[str]], order: int
) -> Floats:
    """The words written and wanted, then the matched n-grams of each length, then the written."""

    def words(texts: Sequence[str]) -> _Items:
        lists = list(map(split, texts))
        return keys(word for each in lists for word in each), np.array(list(map(len, lists)))

    written, wanted, matched = _counts(originals, answers, words, order)
    return np.hstack([written[:, :1], wanted[:, :1], matched, written])


def _counts(
    originals: Sequence[str],
    answers: Sequence[str],
    items: Callable[[Sequence[str]], _Items],
    order: int,
) -> Floats:
    """The n-grams written, wanted and matched, each by sentence and by length."""
    counts = np.zeros((3, len(originals), order))
    for start in range(0, len(originals), 1 << _BATCH_BITS):
        batch = slice(start, start + (1 << _BATCH_BITS))
        sides = (_ngrams(*items(texts[batch]), order) for texts in (answers, originals))
        for length, (written, wanted) in enumerate(zip(*sides, strict=True)):
            # Sorting brings an n-gram's counts in the two texts together.
            found, times = np.unique(np.concatenate([written, wanted | 1]), return_counts=True)
            shared = np.flatnonzero(found[1:] ^ found[:-1] == 1)
            size, sentences = len(originals[batch]), found >> 1 & (1 << _BATCH_BITS) - 1
            counts[0, batch, length] = np.bincount(sentences, times * (~found & 1), size)
            counts[1, batch, length] = np.bincount(sentences, times * (found & 1), size)
            matched = np.minimum(times[shared], times[shared + 1])
            counts[2, batch, length] = np.bincount(sentences[shared], matched, size)
    return counts


def _ngrams(items: Ints, sizes: Ints, order: int) -> Iterator[Ints]:
    """For each length, a key for every n-gram. It ends in its sentence's number and a free bit."""
    sentences, grams = np.repeat(np.arange(len(sizes)), sizes), np.zeros_like(items)
    for last in range(order):
        ends = items[last:]
        grams, starts = join(grams[: len(ends)], ends), sentences[: len(ends)]
        yield (grams << _BATCH_BITS | starts)[starts == sentences[last:]] << 1
