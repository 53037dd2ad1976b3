"""Turns frames into the tensors that the network reads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor

from eval_ud.ccg.linker.candidates import candidates
from eval_ud.ccg.linker.settings import Enhancements
from eval_ud.ccg.nets import Link, Net

BATCH_SIZE = 16
# A batch's matrices grow with the square of its longest frame, so long frames go in small batches.
BATCH_CELLS = 2**19
# Rarer symbols train the embedding that stands for unknown ones.
LEAST_COUNT = 2


class Vocabulary:
    """Three lists of symbols: signed atoms, places in a category, and words. 0 is unknown."""

    def __init__(self, symbols: Sequence[Sequence[str]]) -> None:
        self.symbols = symbols
        self._numbers = [{symbol: i for i, symbol in enumerate(each, 1)} for each in symbols]

    @classmethod
    def of(cls, nets: Iterable[Net]) -> "Vocabulary":
        atoms: Counter[str] = Counter()
        places: Counter[str] = Counter()
        words: Counter[str] = Counter()
        for net in nets:
            atoms.update(atom for atom, _, _ in _symbols(net))
            places.update(place for _, place, _ in _symbols(net))
            words.update(row.form.lower() for row in net.rows)
        counts = atoms, places, words
        return cls([sorted(s for s in each if each[s] >= LEAST_COUNT) for each in counts])

    @property
    def sizes(self) -> list[int]:
        return [len(each) + 1 for each in self.symbols]

    def encode(self, net: Net) -> list[list[int]]:
        return [
            [numbers.get(symbol, 0) for numbers, symbol in zip(self._numbers, atom, strict=True)]
            for atom in _symbols(net)
        ]


def _symbols(net: Net) -> Iterator[tuple[str, str, str]]:
    atoms = iter(net.frame.signed())
    for row in net.rows:
        for place, atom in enumerate(islice(atoms, len(row.atoms))):
            yield atom, f"{row.category} {place} {atom}", row.form.lower()


class Batch(NamedTuple):
    """Frames padded to one length. The last four have a row and a column for each atom."""

    symbols: Tensor  # Three numbers for each atom.
    present: Tensor  # False for padding.
    allowed: Tensor
    regular: Tensor
    lambek: Tensor
    gold: Tensor  # All false unless the batch was made with gold links.


def groups(nets: Sequence[Net]) -> list[list[int]]:
    """The places of the nets, in groups of similar length."""
    found: list[list[int]] = []
    for size, place in sorted((len(net.frame.names), place) for place, net in enumerate(nets)):
        if not found or len(found[-1]) >= min(BATCH_SIZE, BATCH_CELLS // size**2):
            found.append([])
        found[-1].append(place)
    return found


def batch(
    nets: Sequence[Net], vocabulary: Vocabulary, enhancements: Enhancements, *, gold: bool = False
) -> Batch:
    length = max(len(net.frame.names) for net in nets)

    def matrices(edges: Iterable[Iterable[Link]]) -> Tensor:
        cells = [(i * length + a) * length + b for i, each in enumerate(edges) for a, b in each]
        flat = torch.zeros(len(nets) * length**2, dtype=torch.bool)
        flat[cells] = True
        return flat.view(-1, length, length)

    encoded = [vocabulary.encode(net) for net in nets]
    links = matrices(net.linkage if gold else () for net in nets)
    return Batch(
        symbols=torch.tensor([each + [[0, 0, 0]] * (length - len(each)) for each in encoded]),
        present=torch.arange(length) < torch.tensor([[len(each)] for each in encoded]),
        # The word filter can remove a gold link, whose loss could then never fall.
        allowed=matrices(candidates(net.frame, enhancements) for net in nets) | links,
        regular=matrices(net.frame.regular for net in nets).float(),
        lambek=matrices(net.frame.lambek for net in nets).float(),
        gold=links,
    )
