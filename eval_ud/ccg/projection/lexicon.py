"""What projected trees say about their language, and the files from which to train a parser."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eval_ud.ccg.categories import Atom, Category, atoms, parse, strip_features, write
from eval_ud.ccg.derivation import Tree, leaves, nodes


class Trait(NamedTuple):
    """A category that shows how a language differs from English (Evang 2019)."""

    name: str
    category: Category

    def shows_in(self, category: Category) -> bool:
        """Only the features that the trait names count."""
        if strip_features(category) != strip_features(self.category):
            return False
        pairs = zip(atoms(self.category), atoms(category), strict=True)
        return all(own == other for own, other in pairs if isinstance(own, Atom) and own.features)


TRAITS = (
    Trait("verb-final", parse(r"(S\NP)\NP")),
    Trait("adjective on the right", parse(r"N\N")),
    Trait("adjective on the right", parse(r"(N\N)/(N\N)")),
    Trait("pro-drop", parse("S[dcl]")),
    Trait("pro-drop", parse("S[dcl]/NP")),
)


class Lexicon:
    """How often each lower-cased form has each category."""

    def __init__(self, trees: Iterable[Tree | None]) -> None:
        found = [leaf for tree in trees if tree for leaf in leaves(tree)]
        self.size = len(found)
        self.entries = Counter((leaf.form.lower(), leaf.category) for leaf in found)
        self.categories = Counter(leaf.category for leaf in found)

    def usual(self) -> dict[str, Category]:
        """Each form's commonest category."""
        return dict(entry for entry, _ in reversed(self.entries.most_common()))

    def count(self, trait: Trait) -> int:
        return sum(count for each, count in self.categories.items() if trait.shows_in(each))


def training_files(trees: Sequence[Tree]) -> dict[str, str]:
    """File names and their tab-separated text. Counts come last on a line, the highest first."""
    steps = Counter(
        (*(child.category for child in node.children), node.category)
        for tree in trees
        for node in nodes(tree)
    )
    pairs: Counter[tuple[Category, ...]] = Counter()
    for categories, count in steps.items():
        if len(categories) == 3:
            pairs[categories[:2]] += count
    sentences = (
        "".join([f"{leaf.form}\t{write(leaf.category)}\n" for leaf in leaves(tree)]) + "\n"
        for tree in trees
    )
    return {
        "supertags.txt": "".join(sentences),
        "lexicon.txt": _counted(Lexicon(trees).entries.items()),
        "unary-rules.txt": _counted(item for item in steps.items() if len(item[0]) == 2),
        "seen-pairs.txt": _counted(pairs.items()),
    }


def _counted(counts: Iterable[tuple[Sequence[object], int]]) -> str:
    rows = sorted((-count, "\t".join(map(str, key))) for key, count in counts)
    return "".join(f"{key}\t{-count}\n" for count, key in rows)
