"""The same words in the same context, annotated in two ways."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log2

from eval_ud.checks.consistency.suspects import Annotation, Suspect
from eval_ud.treebank import Sentence, Word

# What it is worth, in bits, that a neighbour is a word rather than punctuation or the edge.
_NEIGHBOUR = 3


def context_suspects(sentences: Sequence[Sentence]) -> Iterator[Suspect]:
    """Words that depart from the commonest annotation of their form between the same neighbours."""
    places: defaultdict[tuple[str, ...], list[tuple[Sentence, Word]]] = defaultdict(list)
    for sentence in sentences:
        forms = ["", *(word.form for word in sentence.words), ""]
        trigrams = zip(forms, forms[1:], forms[2:], strict=False)
        for word, trigram in zip(sentence.words, trigrams, strict=True):
            places[trigram].append((sentence, word))
    for (before, form, after), found in places.items():
        if len(found) < 2 or not (neighbours := before[:1].isalnum() + after[:1].isalnum()):
            continue
        annotations = [Annotation.of(word) for _, word in found]
        counts = Counter(annotations)
        if len(counts) == 1:
            continue
        usual = max(counts, key=lambda each: (counts[each], len(each.feats), repr(each)))
        example, model = found[annotations.index(usual)]
        for (sentence, word), own in zip(found, annotations, strict=True):
            if own != usual:
                reason = (
                    f'"{" ".join(filter(None, (before, form, after)))}" has "{form}" annotated '
                    f"otherwise in {counts[usual]} of its {len(found)} occurrences, "
                    f"as in sentence {example.name} (word {model.id})"
                )
                odds = log2(counts[usual] / counts[own]) + _NEIGHBOUR * neighbours
                yield Suspect(sentence, word, "same-context", odds, reason, usual)
