"""Trains a UDPipe tokenizer, tagger and parser."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from eval_ud.errors import EvalUDError
from eval_ud.files import write_file, writing
from eval_ud.grammar.raw.noise import Noised
from eval_ud.grammar.raw.parser import udpipe
from eval_ud.grammar.raw.writing import to_conllu
from eval_ud.progress import progress
from eval_ud.treebank import Sentence
from eval_ud.treebank.faults import annotation_faults

_TRAINER = Path(__file__).with_name("trainer_process.py")
_PASS_DONE = re.compile(r"(Epoch|Iteration) \d+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    """How long to train, and UDPipe's own options for each part, which override ours."""

    epochs: int = 5
    tokenizer: str = ""
    tagger: str = ""
    parser: str = ""

    def options(self, robust: bool) -> list[str]:
        ours = (
            f"epochs={self.epochs}",
            # Rules see neither lemmas nor XPOS, and the features come out better without them.
            f"iterations={self.epochs};use_lemma=0;provide_lemma=0;use_xpostag=0;provide_xpostag=0",
            # A third of the time that UDPipe's defaults take for a pass. The parser learns unknown
            # words from the forms that it sees only once, and a copy shows it each of them again.
            f"iterations={self.epochs};hidden_layer=100;structured_interval=0;"
            f"embedding_form_mincount={3 if robust else 2}",
        )
        theirs = self.tokenizer, self.tagger, self.parser
        return [b if b == "none" else f"{a};{b}" for a, b in zip(ours, theirs, strict=True)]


def trainable(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences that have words, tags and a labelled tree with one root."""
    return [
        sentence
        for sentence in sentences
        if not sentence.masked
        and all(word.upos and word.deprel and word.head is not None for word in sentence.words)
        and all((word.head == 0) == (word.deprel == "root") for word in sentence.words)
        and not any(" " in token.form for token in sentence.tokens if token.stop - token.start > 1)
        and not any(each.kind in ("cycle", "several-roots") for each in annotation_faults(sentence))
    ]


def train(
    sentences: Sequence[Sentence],
    out: Path,
    recipe: Recipe,
    *,
    noisy: Sequence[Noised] = (),
    heldout: Sequence[Sentence] = (),
) -> None:
    """Write a model whole or not at all. With `heldout`, each part keeps its best pass."""
    udpipe()
    if not sentences:
        raise EvalUDError("No sentence has tags and a whole tree, so there is nothing to train on.")
    job = {
        "train": "".join([*map(to_conllu, sentences), *map(Noised.conllu, noisy)]),
        "heldout": "".join(map(to_conllu, heldout)),
        "options": recipe.options(robust=bool(noisy)),
    }
    out = out.resolve()  # A link stays, and its target is written.
    out.parent.mkdir(parents=True, exist_ok=True)
    with writing(out), TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as folder:
        task, draft = Path(folder, "job.json"), Path(folder, "model")
        write_file(task, json.dumps(job))
        with progress("Training the parser", 3 * recipe.epochs) as advance:
            _run([sys.executable, "-P", _TRAINER, task, draft], advance)
        draft.replace(out)


def _run(command: Sequence[str | Path], advance: Callable[[int], None]) -> None:
    last = ""
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            for line in process.stderr or ():
                last = line.decode(errors="replace").strip()
                advance(bool(_PASS_DONE.match(last)))
            process.wait()
        finally:
            process.kill()
    if process.returncode:
        cause = (
            last[:300] if process.returncode > 0 else f"it died of signal {-process.returncode}."
        )
        raise EvalUDError(f"UDPipe could not train with this data and these options: {cause}")
