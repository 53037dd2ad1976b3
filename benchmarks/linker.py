"""The two ablation tables of Bhargava and Penn (2021), for CCGweb and FraCaS.

Each row trains on the valid nets of CCGweb dev and FraCaS, and is tested on those of CCGweb test.
"""

import argparse
from dataclasses import astuple, replace
from time import process_time

import torch
from timing import DATA, row, table

from eval_ud.ccg.linker.evaluation import baselines, evaluate
from eval_ud.ccg.linker.settings import BASE, LOSSES, STRUCTURAL, Enhancements, Training
from eval_ud.ccg.linker.training import train
from eval_ud.ccg.nets import Status, from_derivation
from eval_ud.ccg.sources import read


def without(*parts):
    """Training without gold links, and without these losses and enhancements."""
    return Training(
        losses=tuple(loss for loss in STRUCTURAL if loss not in parts),
        enhancements=Enhancements(**{part: False for part in parts if part not in STRUCTURAL}),
    )


WITH_GOLD = {
    "Enhanced, untrained": Training(epochs=0),
    "Base": Training(enhancements=BASE),
    "Enhanced": Training(),
    "Enhanced, with structural losses": Training(losses=LOSSES),
}
WITHOUT_GOLD = {
    "None": without(),
    "L1": without("l1"),
    "L2": without("l2"),
    "L3": without("l3"),
    "Edges in attention": without("edges"),
    "Intra-word filter": without("word_filter"),
    "Non-planar filter": without("planar_filter"),
    "Edges and planarity penalty": without("edges", "planarity_penalty"),
    "Planarity penalty and L1": without("planarity_penalty", "l1"),
}


def valid_nets(*patterns):
    files = [file for pattern in patterns for file in sorted(DATA.glob(pattern))]
    nets = [from_derivation(derivation) for file in files for derivation in read(file)]
    return [net for net in nets if net.status is Status.VALID]


def figures(accuracy):
    return " / ".join(f"{each:.1f}" for each in astuple(accuracy))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    torch.set_num_threads(1)
    nets = valid_nets("projection/dev.*.gold.parse.tags", "ccg/fracas-auto")
    test = valid_nets("projection/test.*.gold.parse.tags")
    print(f"{len(nets)} training and {len(test)} test sentences. Link / sentence / coverage.")

    table("Baseline", "Accuracy")
    for name, accuracy in baselines(test).items():
        row(name.capitalize(), figures(accuracy))

    for title, trainings in (("Model", WITH_GOLD), ("No gold links; part removed", WITHOUT_GOLD)):
        table(title, "k = 1", "k = 512", "Training, CPU s")
        for name, training in trainings.items():
            start = process_time()
            linker = train(nets, replace(training, seed=seed))
            seconds, scores = process_time() - start, linker.scores(test)
            row(name, *(figures(evaluate(test, scores, k)) for k in (1, 512)), f"{seconds:.0f}")


if __name__ == "__main__":
    main()
