import pytest

from eval_ud.checks import proof_net
from eval_ud.checks.protocol import NotApplicableError, Versions
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.helpers import block, plain, treebank, write

TREES = r"""
ccg(1, ba(s, lx(np, n, t(n, 'Cats', [])), t(s\np, 'nap', []))).
ccg(2, bxc(s/np, t(s/np, 'Take', []), t(s\s, 'now', []))).
ccg(3, ba(s, t(np, 'Kim', []), t(s/np, 'naps', []))).
ccg(4, fa(n, t(n/n, 'old', []), ba(n, t(n, 'men', []), t(n\n, 'here', [])))).
"""


def tagged(*categories):
    return block(*(f"{i} w{i} _ X _ _ _ _ _ CCG={each}" for i, each in enumerate(categories, 1)))


def test_each_tree_gets_one_status_and_none_is_a_finding(tmp_path):
    found = proof_net.examine(read(write(tmp_path / "a.pl", TREES)), Options())
    assert found.summary == "2 of 4 sentences have a valid net; 1 crossed; 1 derivation error"
    assert (found.value, list(found.findings)) == (50, [])
    expected = {"links": 6, "with_inserted_word": 1, "one_reading": 1, "readings": 3}
    assert expected.items() <= found.details.items()


def test_it_favours_neither_version(tmp_path):
    old = read(write(tmp_path / "a.pl", TREES))
    new = read(write(tmp_path / "b.pl", TREES.replace("s/np, 'naps'", r"s\np, 'naps'")))
    examined = [proof_net.examine(each, Options()) for each in (old, new)]
    judgement = proof_net.compare(Versions(old, new, pair(old, new)), *examined, Options())
    assert (judgement.old.value, judgement.new.value, judgement.favours) == (50, 75, None)


def test_categories_need_no_tree(tmp_path):
    sentences = [
        tagged("NP", r"S[dcl]\NP", "."),
        tagged("NP", "S/NP"),
        tagged("NP", r"(S\NP"),
        plain("No categories"),
    ]
    found = proof_net.examine(treebank(tmp_path / "a.conllu", *sentences), Options())
    assert found.summary == "1 of 4 sentences have a valid net; 1 outside; 2 unprovable"
    assert [each.line for each in found.findings] == [5, 8]
    assert "is not a category" in found.findings[1].message


@pytest.mark.parametrize(("allowed", "value"), [(False, 0), (True, 100)])
def test_empty_antecedents(tmp_path, allowed, value):
    a_very_book = treebank(tmp_path / "a.conllu", tagged("NP/N", "(N/N)/(N/N)", "N"))
    assert proof_net.examine(a_very_book, Options(empty_antecedents=allowed)).value == value


def test_it_needs_categories(tmp_path):
    with pytest.raises(NotApplicableError):
        proof_net.examine(treebank(tmp_path / "a.conllu", plain("Cats nap")), Options())


def test_ccgweb_dev(data):
    details = proof_net.examine(read(data / "ccg/ccgweb/gold"), Options()).details
    keys = "valid", "crossed", "crossed_but_provable", "links", "one_reading", "readings"
    assert [details[key] for key in (*keys, "most_readings")] == [170, 30, 4, 1492, 50, 468, 24]
