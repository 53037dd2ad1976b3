"""A linker with its vocabulary, and the folder in which it is kept."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from eval_ud.ccg.linker.batches import Vocabulary, batch, groups
from eval_ud.ccg.linker.decoding import Scores
from eval_ud.ccg.linker.network import Network
from eval_ud.ccg.linker.settings import DESCRIPTION, WEIGHTS, Enhancements
from eval_ud.ccg.nets import Net
from eval_ud.errors import InputError
from eval_ud.files import read_text, write_file
from eval_ud.progress import progress

FORMAT = 1


class Linker:
    """It starts with random weights."""

    def __init__(self, vocabulary: Vocabulary, enhancements: Enhancements) -> None:
        self.vocabulary, self.enhancements = vocabulary, enhancements
        self.network = Network(vocabulary.sizes, enhancements)

    def scores(self, nets: Sequence[Net]) -> list[Scores]:
        """For each net's frame, the score of every link. The net's own linkage is not read."""
        found: dict[int, Scores] = {}
        self.network.eval()
        with torch.inference_mode(), progress("Scoring links", len(nets)) as advance:
            for group in groups(nets):
                inputs = batch([nets[place] for place in group], self.vocabulary, self.enhancements)
                scores = self.network(inputs).where(inputs.allowed, -torch.inf).double().numpy()
                for place, padded in zip(group, scores, strict=True):
                    size = len(nets[place].frame.names)
                    found[place] = padded[:size, :size]
                advance(len(group))
        return [found[place] for place in range(len(nets))]

    def save(self, folder: Path) -> None:
        """Write the two files. The description comes last, and marks the folder as complete."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / DESCRIPTION).unlink(missing_ok=True)
        write_file(folder / WEIGHTS, save(self.network.state_dict()))
        description = {
            "format": FORMAT,
            "enhancements": asdict(self.enhancements),
            "vocabulary": self.vocabulary.symbols,
        }
        write_file(folder / DESCRIPTION, json.dumps(description, ensure_ascii=False, indent=1))

    @classmethod
    def load(cls, folder: Path) -> "Linker":
        """Read what `save` wrote. Neither file can hold code."""
        linker = cls(*_description(folder / DESCRIPTION))
        try:
            weights = load_file(folder / WEIGHTS)
        except (OSError, SafetensorError) as error:
            raise InputError(folder / WEIGHTS, None, f"cannot be read ({error}).") from error
        try:
            linker.network.load_state_dict(weights)
        except RuntimeError as error:
            cause = f"these are not the weights that {DESCRIPTION} describes."
            raise InputError(folder / WEIGHTS, None, cause) from error
        if not all(each.isfinite().all() for each in linker.network.parameters()):
            raise InputError(folder / WEIGHTS, None, "holds weights that are not finite numbers.")
        return linker


def _description(path: Path) -> tuple[Vocabulary, Enhancements]:
    if not path.exists():
        raise InputError(path.parent, None, "holds no linker. `eval-ud ccg link train` makes one.")
    try:
        stored = json.loads(read_text(path))
        if stored["format"] != FORMAT:
            cause = f"has format {stored['format']!r}, and this version reads format {FORMAT}."
            raise InputError(path, None, f"{cause} Upgrade eval-ud.")
        atoms, places, words = stored["vocabulary"]
        return Vocabulary([atoms, places, words]), Enhancements(**stored["enhancements"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(path, line, f"does not describe a linker ({error}).") from error
