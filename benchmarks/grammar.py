"""The speed of rule extraction, of scoring and of the `wellformedness` check, in CPU time."""

import pickle
import time

from timing import DATA, row, table

from eval_ud.checks import wellformedness
from eval_ud.checks.protocol import Versions
from eval_ud.grammar import Census, Scoring, extract
from eval_ud.options import Options
from eval_ud.treebank import pair, read

UD = DATA / "ud"
RELEASES = [
    ("German-GSD", "r2.6", "r2.16"),
    ("Turkish-BOUN", "r2.8", "r2.11"),
    ("English-EWT", "r2.2", "r2.16"),
]


def timed(step, *arguments):
    start = time.process_time()
    result = step(*arguments)
    return result, time.process_time() - start


def learn(treebank):
    return extract(Census.of(treebank.sentences), treebank.language).rules


def score(treebank, rules):
    scoring = Scoring(Census.of(treebank.sentences), rules)
    return scoring.tally(), [each.finding() for each in scoring.violations(treebank.sentences)]


def examine(treebank):
    """As a worker does it, with the way back to the main process."""
    return pickle.loads(pickle.dumps(wellformedness.examine(treebank, Options())))


def figures(name, old_tag, new_tag):
    new, reading = timed(read, UD / name / new_tag)
    words = sum(len(sentence.words) for sentence in new.sentences)
    rules, learning = timed(learn, new)
    _, scoring = timed(score, new, rules)
    examined, examining = timed(examine, new)
    old = read(UD / name / old_tag)
    arguments = Versions(old, new, pair(old, new)), examine(old), examined, Options()
    _, comparing = timed(wellformedness.compare, *arguments)
    rates = (f"{round(words / (reading + work), -3):,.0f}" for work in (learning, scoring))
    return f"{name} {new_tag}", f"{words:,}", *rates, f"{examining:.2f}", f"{comparing:.2f}"


if __name__ == "__main__":
    table(
        "Treebank", "Words", "Extraction, words/s", "Scoring, words/s", "Check, s", "Comparing, s"
    )
    for release in RELEASES:
        row(*figures(*release))
