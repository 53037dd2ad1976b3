"""A small Transformer over a frame's atoms. Its last attention scores are the link scores."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from eval_ud.ccg.linker.batches import Batch
from eval_ud.ccg.linker.losses import MASKED, crossing, sinkhorn
from eval_ud.ccg.linker.settings import Enhancements

WIDTH, HEADS, HIDDEN, LAYERS, DROPOUT = 64, 4, 128, 3, 0.1
REACH = 16  # Atoms further apart than this share one position bias.
PENALTY_ROUNDS = 3
# What each atom of distance costs a link before training. On held-out halves of CCGweb's
# development set, starting so gains 4 to 7 points of sentence accuracy.
NEARNESS = 0.25


class Network(nn.Module):
    def __init__(self, vocabulary_sizes: Sequence[int], enhancements: Enhancements) -> None:
        super().__init__()
        self.penalised = enhancements.planarity_penalty
        self.embeddings = nn.ModuleList(nn.Embedding(size, WIDTH) for size in vocabulary_sizes)
        self.layers = nn.ModuleList(_Layer(enhancements.edges) for _ in range(LAYERS - 1))
        self.last = _Scores(enhancements.edges, NEARNESS)
        self.last_norm = nn.LayerNorm(WIDTH)

    def forward(self, batch: Batch) -> Tensor:
        """A score for each ordered pair of atoms, before masking."""
        embedded = [embed(batch.symbols[..., i]) for i, embed in enumerate(self.embeddings)]
        states = torch.stack(embedded).sum(0)
        for layer in self.layers:
            states = layer(states, batch)
        scores: Tensor = self.last(self.last_norm(states), batch).mean(1)
        if self.penalised:
            scores = scores - crossing(sinkhorn(scores, batch.allowed, PENALTY_ROUNDS).exp())
        return scores


class _Scores(nn.Module):
    """Each head's scaled query-key products, plus its bias on relative position."""

    def __init__(self, edges: bool, nearness: float = 0.0) -> None:
        super().__init__()
        self.edges = edges
        self.queries_and_keys = nn.Linear(WIDTH * (5 if edges else 1), 2 * WIDTH)
        self.bias = nn.Parameter(-nearness * torch.arange(-REACH, REACH + 1).abs().repeat(HEADS, 1))

    def forward(self, states: Tensor, batch: Batch) -> Tensor:
        if self.edges:
            graphs = batch.regular, batch.regular.mT, batch.lambek, batch.lambek.mT
            states = torch.cat([states, *(graph @ states for graph in graphs)], -1)
        queries, keys = map(_by_head, self.queries_and_keys(states).chunk(2, -1))
        places = torch.arange(states.shape[1])
        offsets = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        scores: Tensor = queries @ keys.mT / (WIDTH // HEADS) ** 0.5 + self.bias[:, offsets]
        return scores


class _Layer(nn.Module):
    def __init__(self, edges: bool) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.scores = _Scores(edges)
        self.values = nn.Linear(WIDTH, WIDTH)
        self.merge = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.Dropout(DROPOUT))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(WIDTH),
            nn.Linear(WIDTH, HIDDEN),
            nn.ReLU(),
            nn.Linear(HIDDEN, WIDTH),
            nn.Dropout(DROPOUT),
        )

    def forward(self, states: Tensor, batch: Batch) -> Tensor:
        normed = self.norm(states)
        weights = self.scores(normed, batch).where(batch.present[:, None, None], MASKED).softmax(-1)
        attended = weights @ _by_head(self.values(normed))
        mixed: Tensor = states + self.merge(attended.transpose(1, 2).flatten(2))
        change: Tensor = self.feed_forward(mixed)
        return mixed + change


def _by_head(states: Tensor) -> Tensor:
    return states.reshape(*states.shape[:2], HEADS, -1).transpose(1, 2)
