"""The process in which UDPipe trains: given a JSON job and the model file to write.

UDPipe holds the interpreter until it is done, logs to the C stderr and aborts on some data. Apart
from it, the program can show progress, answer Ctrl-C and report a failure.
"""

import json
import sys
from pathlib import Path
from typing import Any

from ufal.udpipe import InputFormat, ProcessingError, Sentence, Sentences, Trainer


def main(task: Path, out: Path) -> None:
    job, error = json.loads(task.read_bytes()), ProcessingError()
    train, heldout = _sentences(job["train"]), _sentences(job["heldout"])
    model = Trainer.train("morphodita_parsito", train, heldout, *job["options"], error)
    if error.occurred():
        sys.exit(error.message)
    out.write_bytes(model)


def _sentences(conllu: str) -> Any:
    reader, sentences, error = InputFormat.newConlluInputFormat(), Sentences(), ProcessingError()
    reader.setText(conllu)
    while reader.nextSentence(sentence := Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        sys.exit(error.message)
    return sentences


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
