import json
import random
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from eval_ud.ccg.linker.candidates import candidates
from eval_ud.ccg.linker.decoding import decode, matchings
from eval_ud.ccg.linker.evaluation import Accuracy, accuracy, baselines, evaluate
from eval_ud.ccg.linker.prediction import predict
from eval_ud.ccg.linker.settings import BASE, STRUCTURAL, Enhancements, Training
from eval_ud.ccg.nets import Frame, Net, Sequent, Status, forest, from_derivation, prove, violations
from eval_ud.ccg.sources import read
from eval_ud.errors import InputError

torch = pytest.importorskip("torch")

from eval_ud.ccg.linker.losses import crossing, sinkhorn, structural  # noqa: E402
from eval_ud.ccg.linker.model import Linker  # noqa: E402
from eval_ud.ccg.linker.training import train  # noqa: E402

SCOPES = r"S/(S\NP) (S\NP)/NP S\(S/NP) => S"
ATTACHMENT = r"NP (NP\NP)/NP NP (NP\NP)/NP NP => NP"


def frame(text):
    return Frame(Sequent.parse(text))


def net(text, forms=None, reading=0):
    unfolded = frame(text)
    forms = forms.split() if forms else ["w"] * len(unfolded.words)
    return Net(Status.VALID, "", tuple(forms), unfolded, list(prove(unfolded))[reading])


# One sequent, whose reading only a word can tell.
TWO_READINGS = [net(ATTACHMENT, "a of b of c", 0), net(ATTACHMENT, "a of b with c", 1)]


def all_linkages(unfolded):
    names, atoms = unfolded.names, range(len(unfolded.names))
    sources = [atom for atom in atoms if unfolded.positive[atom]]
    for targets in permutations(atom for atom in atoms if not unfolded.positive[atom]):
        if all(names[p] == names[n] for p, n in zip(sources, targets, strict=True)):
            yield tuple(zip(sources, targets, strict=True))


def matrix(unfolded, edges):
    cells = torch.zeros(len(unfolded.names), len(unfolded.names))
    for edge in edges:
        cells[edge] = 1
    return cells


def random_scores(unfolded, seed):
    allowed = matrix(unfolded, candidates(unfolded, BASE)).numpy() > 0
    return np.where(allowed, np.random.default_rng(seed).normal(size=allowed.shape), -np.inf)


@pytest.fixture(scope="module")
def valid(data):
    def nets(pattern):
        found = (from_derivation(d) for file in sorted(data.glob(pattern)) for d in read(file))
        return [each for each in found if each.status == "valid"]

    test = nets("projection/test.*.gold.parse.tags")
    return nets("projection/dev.*.gold.parse.tags") + nets("ccg/fracas-auto"), test


@pytest.mark.parametrize("text", [SCOPES, "NP/N (N/N)/(N/N) N => NP", "(A/A)/(A/A) A/A A => A"])
def test_each_loss_is_zero_exactly_when_its_condition_holds(text):
    unfolded = frame(text)
    edges = matrix(unfolded, unfolded.regular), matrix(unfolded, unfolded.lambek)
    for linkage in all_linkages(unfolded):
        losses = structural(matrix(unfolded, linkage), *edges)
        failed = [name.replace("l", "T") for name, loss in losses.items() if loss > 0]
        assert failed == violations(unfolded, linkage, empty_antecedents=True)


def test_crossing_sums_the_weights_of_the_links_that_cross():
    weights = torch.rand(7, 7, generator=torch.Generator().manual_seed(0)).fill_diagonal_(0)
    pairs = list(permutations(range(7), 2))
    found = crossing(weights)
    for pair in pairs:
        spans = (sorted([sorted(pair), sorted(other)]) for other in pairs)
        crosses = [a < c < b < d for (a, b), (c, d) in spans]
        expected = sum(float(weights[o]) for o, yes in zip(pairs, crosses, strict=True) if yes)
        assert float(found[pair]) == pytest.approx(expected, abs=1e-4)


def test_sinkhorn_is_doubly_stochastic_over_the_allowed_links():
    unfolded = frame(SCOPES)
    scores = torch.tensor(random_scores(unfolded, 0))
    soft = sinkhorn(scores, scores.isfinite(), 50).exp()
    assert soft.sum(1).tolist() == pytest.approx(list(map(float, unfolded.positive)), abs=1e-3)
    assert soft.sum(0).tolist() == pytest.approx([1 - p for p in unfolded.positive], abs=1e-3)
    assert not soft[~scores.isfinite()].any()


@pytest.mark.parametrize("seed", range(3))
def test_matchings_come_best_first_and_each_once(seed):
    unfolded = frame(ATTACHMENT)
    scores = random_scores(unfolded, seed)
    ranked = sorted(all_linkages(unfolded), key=lambda each: -sum(scores[link] for link in each))
    assert list(matchings(unfolded, scores)) == ranked
    first_valid = next(i for i, each in enumerate(ranked) if not violations(unfolded, each))
    assert decode(unfolded, scores, first_valid + 1) == ranked[first_valid]
    assert decode(unfolded, scores, max(first_valid, 1)) == ranked[0]


def test_each_filter_has_its_switch():
    unfolded = frame("N/N N => N")
    assert candidates(unfolded, BASE) == {(1, 0), (1, 2), (3, 0), (3, 2)}
    assert candidates(unfolded, replace(BASE, word_filter=True)) == {(1, 2), (3, 0), (3, 2)}
    assert candidates(unfolded, Enhancements()) == {(1, 2), (3, 0)}
    clause = frame(r"NP (S\NP)/NP NP => S")
    assert candidates(clause, replace(BASE, planar_filter=True)) == {(1, 0), (3, 4), (5, 2)}


@pytest.mark.parametrize("text", [r"NP => S/(S\NP)", r"S/(S\(S/NP)) NP => S"])
def test_the_word_filter_is_dropped_if_it_leaves_nothing(text):
    assert set(net(text).linkage) <= candidates(frame(text), Enhancements())


def test_accuracy_pools_links():
    gold = [net("N/N N => N"), net("N => N"), net(r"N/N N N\N => N")]
    guesses = [((1, 0), (3, 2)), ((1, 0),), ((1, 4), (3, 2), (5, 0))]
    assert gold[2].linkage == guesses[2]
    guesses[2] = ((1, 2), (3, 0), (5, 4))
    assert accuracy(gold, guesses) == Accuracy(100 / 6, 100 / 3, 200 / 3)


@pytest.fixture(scope="module")
def small():
    return train(TWO_READINGS * 4, Training(epochs=60))


def test_training_learns_what_only_words_can_tell(small):
    assert evaluate(TWO_READINGS, small.scores(TWO_READINGS)).sentence == 100
    expected = [(each.linkage, 2) for each in TWO_READINGS]
    unlinked = [replace(each, linkage=()) for each in TWO_READINGS]
    assert [(found.linkage, among) for found, among in predict(unlinked, small)] == expected
    assert len({found.linkage for found, _ in predict(unlinked)}) == 1


def test_where_the_prover_gives_up_the_network_still_answers(small, monkeypatch):
    monkeypatch.setattr(forest, "MAX_SIZE", 3)
    assert predict(TWO_READINGS)[0].net.status == "undecided"
    found, among = predict(TWO_READINGS, small)[0]
    assert (found.status, among, violations(found.frame, found.linkage)) == ("provable", None, [])


def test_scores_do_not_depend_on_the_batch(small):
    alone = small.scores([net(SCOPES)])[0]
    padded = small.scores([net("N/N " * 9 + "N => N"), net(SCOPES)])[1]
    np.testing.assert_allclose(alone, padded, atol=1e-4)


def weights(linker):
    return torch.cat([each.flatten() for each in linker.network.parameters()])


def test_without_nll_no_gold_link_is_read():
    training = Training(losses=STRUCTURAL, epochs=2)
    unlinked = [replace(each, linkage=()) for each in TWO_READINGS]
    assert weights(train(TWO_READINGS, training)).equal(weights(train(unlinked, training)))


def test_every_switch_and_loss_changes_the_scores():
    nets = [net(SCOPES), net("(A/A)/(A/A) A/A A => A"), *TWO_READINGS]
    usual = Training(epochs=2, losses=("nll", *STRUCTURAL))
    trainings = [
        usual,
        *(replace(usual, losses=("nll", name)) for name in STRUCTURAL),
        *(replace(usual, enhancements=Enhancements(**{s: False})) for s in Enhancements.__slots__),
    ]
    scores = {np.concatenate(train(nets, t).scores(nets), None).tobytes() for t in trainings}
    assert len(scores) == len(trainings)


def test_a_saved_linker_gives_the_same_scores(tmp_path):
    linker = train(TWO_READINGS, Training(epochs=1, enhancements=Enhancements(edges=False)))
    linker.save(tmp_path)
    np.testing.assert_array_equal(
        Linker.load(tmp_path).scores(TWO_READINGS), linker.scores(TWO_READINGS)
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "has format 2"),
        ({"vocabulary": [[], [], []]}, "not the weights"),
        ({"vocabulary": [1, 2, 3]}, "does not describe"),
        ({"enhancements": {"magic": True}}, "does not describe"),
    ],
)
def test_a_wrong_description_is_named(small, tmp_path, change, cause):
    small.save(tmp_path)
    file = tmp_path / "linker.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        Linker.load(tmp_path)


@pytest.mark.parametrize("name", ["linker.json", "weights.safetensors"])
def test_a_cut_or_missing_file_is_named(small, tmp_path, name):
    small.save(tmp_path)
    whole = (tmp_path / name).read_bytes()
    for size in (0, *random.Random(0).sample(range(len(whole)), 5)):
        (tmp_path / name).write_bytes(whole[:size])
        with pytest.raises(InputError, match=name):
            Linker.load(tmp_path)
    (tmp_path / name).unlink()
    with pytest.raises(InputError):
        Linker.load(tmp_path)


def test_the_filters_lose_no_gold_link(valid):
    training, test = valid
    assert (len(training), len(test)) == (773, 179)
    assert all(set(n.linkage) <= candidates(n.frame, Enhancements()) for n in training + test)
    assert sum(set(n.linkage) == candidates(n.frame, Enhancements()) for n in test) == 65


def test_baselines(valid):
    found = {
        name: [round(x, 1) for x in (each.link, each.sentence, each.coverage)]
        for name, each in baselines(valid[1]).items()
    }
    assert found == {
        "first proof": [79.5, 50.3, 100],
        "nearest planar": [93.3, 79.9, 81.6],
        "shortest valid": [97.7, 96.1, 100],
    }


def test_the_network_alone_beats_the_simple_baselines(valid):
    training, test = valid
    scores = train(training, Training()).scores(test)
    alone = evaluate(test, scores)
    assert alone.link >= 95
    assert alone.sentence >= 90
    assert evaluate(test, scores, k=512).coverage == 100


def test_training_without_gold_links_raises_coverage(valid):
    training, test = valid
    before, after = (
        evaluate(test, train(training, Training(losses=STRUCTURAL, epochs=epochs)).scores(test))
        for epochs in (0, 6)
    )
    assert after.coverage > before.coverage
