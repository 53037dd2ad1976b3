"""Pair counts on real releases, against figures from a separate implementation."""

from collections import Counter

import pytest

from eval_ud.treebank import pair

# Old and new sentences, pairs, edited texts; changed tokenization, morphology, syntax, nothing.
STEPS = [
    ("Turkish-BOUN", "r2.8", "r2.11", (1958, 1958, 1958, 0, 319, 1268, 22, 349)),
    ("Turkish-BOUN", "r2.11", "r2.18", (1958, 1958, 1958, 0, 0, 1032, 169, 757)),
    ("Arabic-PUD", "r2.7", "r2.8", (1000, 1000, 1000, 0, 0, 0, 488, 512)),
    ("Arabic-PUD", "r2.8", "r2.11", (1000, 1000, 1000, 0, 2, 998, 0, 0)),
    ("English-EWT", "r2.2", "r2.16", (16622, 16622, 16621, 1, 2812, 10449, 532, 2828)),
    ("Finnish-TDT", "r2.3", "r2.4", (2919, 2919, 2919, 0, 44, 318, 203, 2354)),
    ("German-GSD", "r2.6", "r2.7", (1776, 1776, 1776, 0, 0, 237, 1, 1538)),
    ("German-GSD", "r2.7", "r2.10", (1776, 1776, 1776, 2, 5, 1297, 0, 474)),
    ("German-GSD", "r2.10", "r2.16", (1776, 1776, 1776, 3, 4, 1309, 47, 416)),
    ("Hebrew-IAHLTwiki", "r2.10", "r2.17", (741, 741, 741, 3, 5, 367, 37, 332)),
    ("Japanese-GSD", "r2.5", "r2.6", (1061, 1044, 1044, 61, 800, 155, 38, 51)),
    ("Russian-PUD", "r2.2", "r2.3", (1000, 1000, 1000, 38, 42, 958, 0, 0)),
    ("Russian-PUD", "r2.3", "r2.4", (1000, 1000, 999, 16, 19, 980, 0, 0)),
    ("Tagalog-TRG", "r2.6", "r2.7", (55, 128, 54, 0, 0, 54, 0, 0)),
]


@pytest.mark.parametrize(("name", "before", "after", "expected"), STEPS)
def test_pair_counts(release, name, before, after, expected):
    old, new = release(f"{name}/{before}"), release(f"{name}/{after}")
    pairs = pair(old, new).pairs
    kinds = Counter(each.change() for each in pairs)
    assert (
        len(old.sentences),
        len(new.sentences),
        len(pairs),
        sum(each.old.text != each.new.text for each in pairs),
        *(kinds[kind] for kind in ("tokenization", "morphology", "syntax", None)),
    ) == expected


def test_sanskrit_pairs_though_ids_texts_and_splits_all_changed(release):
    pairs = pair(release("Sanskrit-UFAL/r2.0"), release("Sanskrit-UFAL/r2.1")).pairs
    assert len(pairs) == pytest.approx(184, rel=0.03)
    assert sum(each.old.text == each.new.text for each in pairs) == 35
