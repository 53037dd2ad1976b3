import csv
import random
from collections import Counter
from itertools import combinations, islice

import pytest

from eval_ud.ccg.categories import Atom, Functor
from eval_ud.ccg.nets import (
    MAX_ATOMS,
    Frame,
    Sequent,
    UndecidedError,
    planar,
    prove,
    violations,
    write_linkage,
)
from eval_ud.errors import EvalUDError

RELATIVE = r"N, (N\N)/(S/NP), NP, (S\NP)/NP ⊢ N"


def frame(text):
    return Frame(Sequent.parse(text))


def attachments(k):
    return frame(r"NP (S\NP)/NP NP" + r" (NP\NP)/NP NP" * k + " => S")


def test_a_relative_clause_unfolds_and_has_one_proof():
    unfolded = frame(RELATIVE)
    assert " ".join(unfolded.signed()) == "N- N+ N- NP- S+ NP- NP+ S- NP+ N+"
    assert sorted(unfolded.regular) == [(2, 1), (2, 4), (7, 6), (7, 8)]
    assert unfolded.lambek == [(4, 3)]
    assert list(map(write_linkage, prove(unfolded))) == ["1>0 4>7 6>5 8>3 9>2"]


@pytest.mark.parametrize(
    "text",
    [
        r"N (N\N)/(S/NP) NP (S\NP)/NP => N",
        r"N,(N\N)/(S/NP),NP,(S\NP)/NP|-N",
        "N ( N \\ N ) / (S/NP)\n NP[case=ga,fin=f] S[dcl]\\NP/NP ⊢ N",
    ],
)
def test_spellings_of_one_sequent(text):
    assert str(Sequent.parse(text)) == RELATIVE


@pytest.mark.parametrize("text", ["", "NP S", "NP =>", "A => B => C", "A => B C", "(A/B => A"])
def test_other_text_is_refused(text):
    with pytest.raises(EvalUDError):
        Sequent.parse(text)


def test_the_count_check_gives_the_surplus():
    assert frame(r"NP (S\NP)/NP => S").surplus() == {"NP": 1}


@pytest.mark.parametrize("text", ["NP/N (N/N)/(N/N) N => NP", "=> A/A"])
def test_empty_antecedents_are_allowed_only_on_request(text):
    assert (prove(frame(text)).count, prove(frame(text), empty_antecedents=True).count) == (0, 1)


@pytest.mark.parametrize(("k", "catalan"), [(3, 5), (10, 16_796), (20, 6_564_120_420)])
def test_attachments_have_catalan_many_readings(k, catalan):
    assert prove(attachments(k)).count == catalan


def test_readings_are_listed_lazily():
    unfolded = attachments(20)
    first = set(islice(prove(unfolded), 50))
    assert len(first) == 50
    assert not any(violations(unfolded, linkage) for linkage in first)


def test_the_search_gives_up_at_its_limits():
    with pytest.raises(UndecidedError, match="chart entries"):
        prove(attachments(140))
    with pytest.raises(UndecidedError, match="atoms"):
        prove(frame("A/A " * (MAX_ATOMS // 2) + "A => A"))


def test_the_longest_chain_is_proved():
    assert prove(frame("A/A " * (MAX_ATOMS // 2 - 1) + "A => A")).count == 1


def test_the_table_of_sequents(data):
    lines = (data / "ccg/lambek-sequents.tsv").read_text().splitlines()
    rows = list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))
    assert len(rows) == 25
    for row in rows:
        unfolded = frame(f"{row['antecedent']} => {row['goal']}")
        strict, loose = prove(unfolded), prove(unfolded, empty_antecedents=True)
        faults = Counter("+".join(violations(unfolded, each)) for each in planar(unfolded))
        found = {
            "atoms": " ".join(unfolded.signed()),
            "planar_linkages": str(planar(unfolded).count),
            "rejected": " ".join(f"{k}:{n}" for k, n in sorted(faults.items()) if k) or "-",
            "proofs_L": str(strict.count),
            "proofs_Lstar": str(loose.count),
        }
        assert found == {key: row[key] for key in found}, row["id"]
        for key, linkages in (("L", set(strict)), ("only_Lstar", set(loose) - set(strict))):
            expected = set(row[f"linkages_{key}"].split(" | ")) - {"-"}
            assert set(map(write_linkage, linkages)) == expected, row["id"]


def random_category(draw, size, names):
    if size == 1:
        return Atom(draw.choice(names))
    cut = draw.randrange(1, size)
    result, argument = (random_category(draw, each, names) for each in (cut, size - cut))
    return Functor(result, draw.choice("/\\"), argument)


def balanced_frames(seed):
    draw = random.Random(seed)
    while True:
        # One name and small categories make for many readings.
        names, largest = draw.choice([("A", 3), ("A", 5), ("AB", 4), ("AAB", 6)])
        sizes = [draw.randint(1, largest) for _ in range(draw.randint(1, 7))]
        *words, goal = (random_category(draw, size, names) for size in sizes)
        unfolded = Frame(Sequent(tuple(words), goal))
        if len(unfolded.names) <= 16 and not unfolded.surplus():
            yield unfolded


def crosses(one, other):
    (a, b), (c, d) = sorted([sorted(one), sorted(other)])
    return a < c < b < d


def brute_force(unfolded, links=()):
    """Every linkage without a crossing, by trying each partner for each positive atom."""
    free = [atom for atom in range(len(unfolded.names)) if not any(atom in each for each in links)]
    if not free:
        yield links
        return
    source = next(atom for atom in free if unfolded.positive[atom])
    for target in free:
        fits = not unfolded.positive[target] and unfolded.names[target] == unfolded.names[source]
        if fits and not any(crosses((source, target), link) for link in links):
            yield from brute_force(unfolded, (*links, (source, target)))


def length(linkage):
    return sum(abs(p - n) for p, n in linkage)


def test_the_charts_agree_with_brute_force():
    seen = Counter()
    for unfolded in islice(balanced_frames(0), 3000):
        planars = sorted(brute_force(unfolded))
        assert sorted(planar(unfolded)) == planars
        assert planar(unfolded).links() == {link for each in planars for link in each}
        for empty in (False, True):
            valid = [x for x in planars if not violations(unfolded, x, empty_antecedents=empty)]
            proofs = prove(unfolded, empty_antecedents=empty)
            assert (sorted(proofs), proofs.count) == (valid, len(valid)), str(unfolded.sequent)
            if valid:
                assert proofs.shortest() in valid
                assert length(proofs.shortest()) == min(map(length, valid))
            seen[empty, min(len(valid), 2)] += 1
    assert min(seen[empty, count] for empty in (False, True) for count in (0, 1, 2)) >= 5


def test_planarity_is_the_absence_of_crossing_pairs():
    draw = random.Random(0)
    unfolded = frame("A/A A/A A/A A => A")
    for _ in range(100):
        linkage = tuple(zip((1, 3, 5, 7), draw.sample((0, 2, 4, 6), 4), strict=True))
        crossed = any(crosses(*pair) for pair in combinations(linkage, 2))
        assert ("T1" in violations(unfolded, linkage)) == crossed
