import random
from collections import Counter

import pytest

from eval_ud.ccg.categories import Atom, Functor, parse
from eval_ud.ccg.derivation import Derivation, Leaf, Node, words
from eval_ud.ccg.nets import (
    Frame,
    from_categories,
    from_derivation,
    prove,
    violations,
    write_linkage,
)
from eval_ud.ccg.sources import read


def ccgweb(data, split="*", language="*"):
    files = sorted(data.glob(f"projection/{split}.{language}.gold.parse.tags"))
    return [derivation for file in files for derivation in read(file)]


def by_status(derivations, status):
    return [net for net in map(from_derivation, derivations) if net.status == status]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dev", (200, 170, 30, 4, 1492, 50, 468, 24)),
        ("test", (200, 179, 21, 1, 1422, 88, 350, 15)),
        ("*", (400, 349, 51, 5, 2914, 138, 818, 24)),
        ("fracas", (619, 603, 16, 0, 5871, 478, 1130, 36)),
    ],
)
def test_nets_of_treebanks(data, name, expected):
    trees = read(data / "ccg/fracas-auto") if name == "fracas" else ccgweb(data, name)
    valid, crossed = by_status(trees, "valid"), by_status(trees, "crossed")
    readings = [prove(net.frame).count for net in valid]
    assert expected == (
        *map(len, (trees, valid, crossed)),
        sum(prove(net.frame).count > 0 for net in crossed),
        sum(len(net.linkage) for net in valid),
        *(readings.count(1), sum(readings), max(readings)),
    )
    assert all(violations(net.frame, net.linkage) == ["T1"] for net in crossed)
    assert all(net.linkage in set(prove(net.frame)) for net in valid)


def test_ccgweb_by_language(data):
    valid = [by_status(ccgweb(data, "*", each), "valid") for each in ("en", "de", "it", "nl")]
    assert list(map(len, valid)) == [91, 86, 90, 82]
    assert sum("inserted" in net.adjusted for nets in valid for net in nets) == 105


def test_abc(data):
    statuses = Counter(
        (net.status, net.reason) for net in map(from_derivation, read(data / "ccg/abc"))
    )
    assert statuses == {
        ("valid", ""): 2014,
        ("outside", "a flat node"): 42,
        ("derivation error", "no rule"): 6,
    }


def test_lightblue_is_outside(data):
    assert len(by_status(read(data / "ccg/lightblue"), "outside")) == 2


def test_one_flipped_slash_makes_a_sentence_unprovable(data):
    nets = by_status(ccgweb(data), "valid")
    assert len(nets) == 349
    for net in nets:
        categories = list(net.frame.sequent.categories)
        place, functor = next(
            (place, category)
            for place, category in enumerate(categories)
            if isinstance(category, Functor) and net.forms[place] != "∅"
        )
        categories[place] = functor._replace(slash="\\" if functor.slash == "/" else "/")
        assert not prove(Frame(net.frame.sequent._replace(categories=tuple(categories)))).count


def test_a_net_gives_the_rows_and_links_to_draw():
    cats = Node(parse("NP"), (Leaf(parse("N"), "Cats"),))
    clause = Node(parse("S[dcl]"), (cats, Leaf(parse(r"S[dcl]\NP"), "nap")))
    tree = Node(parse("S[dcl]"), (clause, Leaf(parse("."), ".")))
    net = from_derivation(Derivation("1", "file", 1, tree))
    assert (net.status, net.adjusted) == ("valid", {"inserted", "dropped"})
    assert net.rows == [
        ("∅", "NP/N", [("NP", False), ("N", True)]),
        ("Cats", "N", [("N", False)]),
        ("nap", r"S\NP", [("NP", True), ("S", False)]),
        ("⊢", "S", [("S", True)]),
    ]
    assert write_linkage(net.linkage) == "1>2 3>0 5>4"


def test_no_parse_is_outside():
    net = from_derivation(Derivation("1", "file", 1, None))
    assert (net.status, net.reason, net.rows) == ("outside", "no parse", [])


def random_tree(draw, category, depth):
    """A derivation of the category by rules chosen at random, built from the top down."""

    def below(*categories):
        return Node(category, tuple(random_tree(draw, each, depth - 1) for each in categories))

    other = parse(draw.choice(["A", "B", "A/B", r"B\A", r"A/(A\B)", r"(A\B)/A", ",", "conj"]))
    rule = draw.randrange(7) if depth else None
    if rule in (0, 1, 2, 3):
        result, argument, passed = category, other, []
        while isinstance(result, Functor) and draw.random() < 0.5 and len(passed) < 4:
            passed.insert(0, result)
            result = result.result
        for each in passed:
            argument = each._replace(result=argument)
        if rule % 2:
            return below(Functor(result, "/", other), argument)
        return below(argument, Functor(result, "\\", other))
    if rule == 4:
        raised = isinstance(category, Functor) and isinstance(category.argument, Functor)
        return below(category.argument.argument if raised else other)
    if rule in (5, 6):
        pair = [Atom(draw.choice([",", "."])), draw.choice([category, other])]
        return below(*pair[:: 1 if rule == 5 else -1])
    return Leaf(category, "w")


def test_every_sound_derivation_is_among_the_proofs_unless_it_crosses():
    draw, seen = random.Random(0), Counter()
    for _ in range(1500):
        net = from_derivation(Derivation(None, "file", 1, random_tree(draw, Atom("A"), 3)))
        seen[net.status] += 1
        assert sorted(atom for link in net.linkage for atom in link) == list(
            range(len(net.frame.names))
        )
        if net.status == "valid":
            assert net.linkage in iter(prove(net.frame))
    assert seen.keys() == {"valid", "crossed"}


def from_text(text, **options):
    return from_categories(text.split(), [parse(each) for each in text.split()], **options)


@pytest.mark.parametrize(
    ("text", "sequent"),
    [
        (r"NP S[dcl]\NP .", r"NP, S\NP ⊢ S"),
        (r"(S[b]\NP)/NP NP", r"(S\NP)/NP, NP ⊢ S\NP"),
        (r"N/N N (S\NP)/NP NP/N N", r"NP/N, N/N, N, (S\NP)/NP, NP/N, N ⊢ S"),
        (r"NP , NP conj NP S\NP", r"NP, (NP\NP)/NP, NP, (NP\NP)/NP, NP, S\NP ⊢ S"),
        (r"NP S\NP conj S\NP", r"NP, S\NP, ((S\NP)\(S\NP))/(S\NP), S\NP ⊢ S"),
        ("N/N N", "N/N, N ⊢ N"),
        ("S/. .", "S/., . ⊢ S"),
    ],
)
def test_categories_alone_are_completed_to_a_sequent(text, sequent):
    net = from_text(text)
    assert (net.status, str(net.frame.sequent)) == ("provable", sequent)
    assert not violations(net.frame, net.linkage)


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        (r"S\NP NP", "unprovable", "add up to S, but not in order"),
        (r"NP (S\NP)/NP", "unprovable", "not in order"),
        (r"NP NP S\NP", "unprovable", "no goal"),
        (".", "unprovable", "no goal"),
        (r"T1/(T1\NP) S\NP", "outside", "variable"),
        ("NP , " * 30 + r"NP S\NP", "undecided", "too many ways"),
        ("N/N " * 400 + "N", "undecided", "atoms"),
    ],
)
def test_categories_without_a_proof_say_why(text, status, reason):
    net = from_text(text)
    assert (net.status, net.linkage) == (status, ())
    assert reason in net.reason


def test_categories_alone_recover_most_gold_nets(data):
    found = Counter()
    for derivation in ccgweb(data, "test"):
        if (gold := from_derivation(derivation)).status == "valid":
            categories, forms, *_ = zip(*words(derivation.tree), strict=True)
            net = from_categories(forms, categories)
            found[(net.rows, net.linkage) == (gold.rows, gold.linkage)] += 1
    assert found[True] >= 0.95 * found.total()
