"""One pass over a treebank that reduces it to its distinct edges.

A treebank repeats few combinations of relation and tags, so rules are learned from and tried on
each combination once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from eval_ud.grammar.rules import Pattern
from eval_ud.treebank import Features, Sentence

NO_EDGE = -1


class Edge(NamedTuple):
    """All that a rule can see of a word and its head."""

    number: int
    dependent: Mapping[str, str]
    head: Mapping[str, str]
    frequency: int


class Tagging(NamedTuple):
    upos: str
    features: Mapping[str, str]
    frequency: int


@dataclass(frozen=True, slots=True)
class Census:
    """Everything is in the order of first occurrence. It holds no `Sentence`, and pickles small."""

    taggings: Sequence[Tagging]
    patterns: Mapping[Pattern, Sequence[Edge]]
    sentences: Sequence[Sequence[int]]  # For each word, the number of its edge, or NO_EDGE.

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "Census":
        tag_numbers: dict[tuple[str | None, Features], int] = defaultdict(count().__next__)
        edge_numbers: dict[tuple[str | None, int, int], int] = defaultdict(count().__next__)
        tag_counts: Counter[int] = Counter()
        rows = []
        for sentence in sentences:
            tags = [tag_numbers[word.upos, word.feats] for word in sentence.words]
            tag_counts.update(tags)
            rows.append(
                [
                    edge_numbers[word.deprel, tag, tags[word.head - 1]] if word.head else NO_EDGE
                    for word, tag in zip(sentence.words, tags, strict=True)
                ]
            )
        taggings = [
            Tagging(upos or "_", {name: value for name, value in feats if value}, tag_counts[tag])
            for (upos, feats), tag in tag_numbers.items()
        ]
        edge_counts = Counter(chain.from_iterable(rows))
        patterns = defaultdict(list)
        for (deprel, dependent_tag, head_tag), number in edge_numbers.items():
            dependent, head = taggings[dependent_tag], taggings[head_tag]
            edge = Edge(number, dependent.features, head.features, edge_counts[number])
            patterns[deprel or "_", dependent.upos, head.upos].append(edge)
        return cls(taggings, {Pattern(*key): edges for key, edges in patterns.items()}, rows)
