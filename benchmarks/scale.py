"""`compare --checks none` and pairing on English-EWT, and on ten times as much."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from timing import DATA, row, run, table

from eval_ud.files import read_text
from eval_ud.memory import rare_collections
from eval_ud.treebank import pair, read

VERSIONS = [DATA / "ud" / "English-EWT" / tag for tag in ("r2.2", "r2.16")]
CONSONANTS = "bcdfghjklmnpqrstvwxz"
WORDS = re.compile(r"(?m)^(# text = |[\d.-]+\t)([^\t\n]*\t?[^\t\n]*)")


def enlarge(version, copies, folder):
    """Each copy has its own ids, and shifts the consonants so that its words are new too."""
    folder.mkdir()
    for copy in range(copies):
        shifted = CONSONANTS[copy:] + CONSONANTS[:copy]
        cipher = str.maketrans(CONSONANTS + CONSONANTS.upper(), shifted + shifted.upper())
        for file in version.glob("*.gz"):
            text = read_text(file).replace("# sent_id = ", f"# sent_id = {copy}-")
            text = WORDS.sub(lambda found, by=cipher: found[1] + found[2].translate(by), text)
            (folder / f"{copy}-{file.stem}").write_text(text, encoding="utf-8")
    return folder


@rare_collections()
def pairing(version):
    """Seconds, and the share paired rightly, when all ids and a third of the texts change."""
    old, random = read(version), Random(0)

    def edit(number, sentence):
        at = random.randrange(len(text := sentence.text))
        text = text if number % 3 else f"{text[:at]}x{text[at:]}"
        return replace(sentence, id=f"renamed-{number}", text=text)

    new = replace(old, sentences=tuple(map(edit, range(len(old.sentences)), old.sentences)))
    start = perf_counter()
    pairs = pair(old, new).pairs
    seconds = perf_counter() - start
    forms = [[[word.form for word in sentence.words] for sentence in each] for each in pairs]
    return seconds, sum(before == after for before, after in forms) / len(old.sentences)


table("Size", "`compare`", "Memory", "Pairing", "Paired rightly")
for copies in (1, 10):
    with TemporaryDirectory() as folder:
        old, new = (enlarge(each, copies, Path(folder, each.name)) for each in VERSIONS)
        cost = run("eval-ud", "compare", old, new, "--checks", "none", memory=True)
        seconds, share = pairing(new)
        costs = f"{cost.seconds:.1f} s", cost.memory(), f"{seconds:.1f} s"
        row(f"{copies} × EWT", *costs, f"{share:.1%}")
