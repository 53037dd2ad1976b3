from importlib.resources import files

import pytest

from eval_ud.checks import alignment, derivation, lexicon, voice
from eval_ud.checks.protocol import NotApplicableError, Versions
from eval_ud.checks.sentence_tables import agreement
from eval_ud.errors import InputError
from eval_ud.options import Options
from eval_ud.treebank import pair, read
from tests.helpers import plain, write


def phrase(name, noun, first="NP/N", second="N", root="NP"):
    leaves = f"(<L {first} X X a {first}>) (<L {second} X X {noun} {second}>)"
    return f"ID={name}\n(<T {root} 0 2> {leaves} )\n"


@pytest.fixture
def reference(tmp_path):
    return write(tmp_path / "news.auto", *(phrase(f"r{n}", f"w{n}") for n in range(4)))


@pytest.fixture
def treebank(tmp_path):
    """Scores 100, 33⅓ and 66⅔; the third is invalid, and the fourth is not in the reference."""
    return read(
        write(
            tmp_path / "ours.auto",
            phrase("s0", "w0"),
            phrase("s1", "w1", "N", r"NP\N"),
            phrase("s2", "w2", r"NP\N"),
            phrase("s3", "other"),
        )
    )


@pytest.mark.parametrize("check", [derivation, alignment, voice, lexicon])
def test_not_applicable_to_ud(check, tmp_path, reference):
    ud = read(write(tmp_path / "a.conllu", plain("a b")))
    with pytest.raises(NotApplicableError):
        check.examine(ud, Options(reference=reference))


def test_errors_name_the_words_and_the_three_categories(tmp_path):
    trees = phrase("a", "cat", r"NP\N"), phrase("b", "dog", "NP/N[num]", "N[x]"), phrase("c", "ox")
    found = derivation.examine(read(write(tmp_path / "a", *trees, "ID=d\n")), Options())
    assert [(each.kind, each.sent_id, each.line, each.word) for each in found.findings] == [
        ("no-rule", "a", 2, 1),
        ("feature-clash", "b", 4, 1),
    ]
    assert found.findings[0].message == r"No rule gives NP from NP\N and N, over “a cat”."
    assert (found.details["no_parse"], found.details["derivation_validity"]) == (1, 25)


def test_alignment_figures(treebank, reference):
    found = alignment.examine(treebank, Options(reference=reference))
    assert found.value == pytest.approx(200 / 3)
    row = {"n": 3, "score": 200 / 3, "pass_rate": 200 / 3, "overall": 100 / 3}
    expected = [pytest.approx({"genre": genre, **row}) for genre in ("news", "total")]
    assert found.details["genres"] == expected
    assert found.details["passing_by"] == "derivation validity"
    kinds = [(each.sent_id, each.kind) for each in found.findings]
    assert kinds == [("s1", "low-alignment"), ("s3", "not-in-reference")]


def test_alignment_needs_a_reference_of_derivations(treebank, tmp_path):
    with pytest.raises(NotApplicableError, match="--reference"):
        alignment.examine(treebank, Options())
    with pytest.raises(InputError, match="CCG derivations"):
        alignment.examine(treebank, Options(reference=write(tmp_path / "a.conllu", plain("a"))))


def test_dropping_hard_sentences_gains_nothing(treebank, reference, tmp_path):
    easy, options = read(write(tmp_path / "easy", phrase("s0", "w0"))), Options(reference=reference)
    examined = (alignment.examine(each, options) for each in (treebank, easy))
    found = alignment.compare(Versions(treebank, easy, pair(treebank, easy)), *examined, options)
    assert (found.old.value, found.new.value, found.favours) == (100, 100, "tie")


def test_dialects_are_normalized(tmp_path):
    abc = write(tmp_path / "abc", r"(TOP (Sm (PPs Ａ) (<PPs\Sm> (N *pro*) (<N\<PPs\Sm>> 寝る))))")
    text = "> S x [1.0]\n  LEX A T1/(T1\\NP[ga]) x (P) [1.0]\n  LEX 寝る S\\NP x (V) [1.0]\nSig."
    details = alignment.examine(read(write(tmp_path / "a", text)), Options(reference=abc)).details
    assert (details["score"], details["precision"]) == (75, 100)


def test_a_projected_reference_is_named_as_such(treebank, tmp_path):
    text = "% projected\nccg(1, fa(np, t(np/n, a, []), t(n, w0, [])))."
    (note,) = alignment.examine(treebank, Options(reference=write(tmp_path / "p", text))).notes
    assert "projected" in note
    assert "1 of 4" in note


@pytest.mark.parametrize(
    "text",
    ["s0\tfiction\n", "id;genre\n\nours:s0;fiction", "r0,fiction", "fiction,s0", "s0,,fiction"],
)
def test_genres_from_a_table(text, treebank, reference, tmp_path):
    options = Options(reference=reference, genres=write(tmp_path / "genres", text))
    found = alignment.examine(treebank, options)
    rows = [(row["genre"], row["n"], row["overall"]) for row in found.details["genres"]]
    assert rows[:2] == [("fiction", 1, 100), ("news", 2, 0)]
    assert not found.notes


def test_manual_labels(treebank, reference, tmp_path):
    labels = write(tmp_path / "labels", "id,good\ns0,TRUE\ns1,true\ns2,0\ns9,no\n")
    found = alignment.examine(treebank, Options(reference=reference, labels=labels))
    (matrix,) = found.details["labels"]
    assert [matrix[key] for key in ("tp", "fp", "fn", "tn")] == [1, 1, 1, 0]
    assert found.notes[0].startswith("Against --labels: tp 1, fp 1, fn 1, tn 0, accuracy 0.333")
    assert "'s9'" in found.notes[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("s0\tmaybe", ":1: expected true or false"),
        ("s0\tyes\ns0\tno", ":2: s0 has another value"),
        ("s1\tyes", "Write it as a:s1"),
        ("id,good\nother,yes", "no row has a sentence's id, such as s0"),
    ],
)
def test_doubtful_labels_are_refused(text, cause, reference, tmp_path):
    write(tmp_path / "v/a.auto", phrase("s0", "w0"), phrase("s1", "w1"))
    write(tmp_path / "v/b.auto", phrase("s1", "w2"))
    options = Options(reference=reference, labels=write(tmp_path / "labels", text))
    with pytest.raises(InputError, match=cause):
        alignment.examine(read(tmp_path / "v"), options)


def test_overall_on_the_counts_of_tomita_et_al(tmp_path):
    ours = (phrase(n, f"w{n}", "NP/N" if n < 267 else r"NP\N") for n in range(760))
    reference = write(tmp_path / "reference", *(phrase(n, f"w{n}") for n in range(760)))
    found = alignment.examine(read(write(tmp_path / "a", *ours)), Options(reference=reference))
    assert found.details["overall"] == pytest.approx(35.13, abs=0.005)


def test_agreement_on_the_counts_of_tomita_et_al():
    counts = {(True, True): 48, (True, False): 27, (False, True): 13, (False, False): 64}
    found = agreement(outcome for outcome, count in counts.items() for _ in range(count))
    rates = [found[key] for key in ("accuracy", "precision", "recall", "f1")]
    assert rates == pytest.approx([0.737, 0.640, 0.787, 0.706], abs=0.0005)


def test_voice_passes_over_verb_endings_and_suru(tmp_path):
    leaves = [("れ", r"S\S"), ("せ", r"S[][cont]\S[][stem]"), ("さ", r"S\S"), ("られ", r"S\(S\NP)")]
    text = "".join(f"  LEX {form} {category} x (1) [1.0]\n" for form, category in leaves)
    found = voice.examine(read(write(tmp_path / "a", f"x S x [1.0]\n{text}Sig.")), Options())
    assert found.details == {"flagged": 1, "total": 2}
    assert found.findings[0].word == 1


@pytest.mark.parametrize("check", [derivation, alignment])
def test_the_sample_favours_its_new_version(check):
    sample = files("eval_ud") / "sample/ccg"
    old, new = read(sample / "old"), read(sample / "new")
    options = Options(reference=sample / "reference")
    examined = (check.examine(each, options) for each in (old, new))
    assert check.compare(Versions(old, new, pair(old, new)), *examined, options).favours == "new"
