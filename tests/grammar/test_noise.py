import pytest

from eval_ud.errors import InputError
from eval_ud.grammar.raw.noise import add_noise, eligible
from eval_ud.grammar.raw.paradigms import OwnParadigms
from eval_ud.grammar.raw.unimorph import UniMorph
from eval_ud.treebank import Word, read
from tests.helpers import block, treebank, write


def noun(form, feats, **comments):
    return block(
        f"1 {form} ev NOUN _ {feats} 0 root _ SpaceAfter=No", "2 . . PUNCT _ _ 1 punct", **comments
    )


@pytest.mark.parametrize(
    ("path", "expected"),
    [("German-GSD/r2.16/de_gsd", (783, 3609)), ("Russian-GSD/r2.16/ru_gsd", (557, 2621))],
)
def test_eligible_sentences_and_words(data, path, expected):
    sentences = read(data / f"ud/{path}-ud-dev.conllu").sentences
    paradigms = OwnParadigms(sentences)
    counts = [len(eligible(sentence, paradigms)) for sentence in sentences]
    assert (sum(map(bool, counts)), sum(counts)) == expected


def test_a_copy_changes_form_feature_text_and_id_and_notes_the_old_value(tmp_path):
    sentences = treebank(
        tmp_path / "t",
        noun("Ev", "Case=Nom|Number=Sing", sent_id="a"),
        noun("eve", "Case=Dat|Number=Sing", sent_id="a-noise"),
        noun("evlerde", "Case=Loc|Number=Plur", sent_id="c"),
    ).sentences
    first, second, third = add_noise(sentences, OwnParadigms(sentences))
    assert first.conllu() == block(
        "1 Eve ev NOUN _ Case=Dat|Number=Sing 0 root _ "
        "CorrectForm=Ev|CorrectCase=Nom|SpaceAfter=No",
        "2 . . PUNCT _ _ 1 punct",
        sent_id="a-noise-0",
        text="Eve.",
    )
    assert second.sentence.text == "ev."
    assert (third.changes, third.sentence.words) == ((), sentences[2].words)


@pytest.mark.parametrize(
    "donor",
    [
        pytest.param(noun("EV", "Case=Dat"), id="same-form"),
        pytest.param(noun("eve", "Case=Dat|Number=Sing"), id="other-feature-names"),
        pytest.param(noun("e~ve", "Case=Dat").replace("~", " "), id="space"),
        pytest.param(block("1-2 evede", "1 eve ev NOUN _ Case=Dat", "2 de de X"), id="multiword"),
    ],
)
def test_what_is_no_alternative(tmp_path, donor):
    sentences = treebank(tmp_path / "t", noun("ev", "Case=Nom"), donor).sentences
    assert eligible(sentences[0], OwnParadigms(sentences)) == []


def test_noise_is_seeded_and_a_higher_rate_adds_to_a_lower(sample):
    sentences = read(sample / "new").sentences
    paradigms = OwnParadigms(sentences)

    def changed(seed, rate):
        return {c.conllu() for c in add_noise(sentences, paradigms, seed, rate) if c.changes}

    assert (
        set() == changed(0, 0) < changed(0, 0.2) < changed(0, 1) == changed(0, 1) != changed(1, 1)
    )
    assert len(changed(0, 0.2)) == round(0.2 * len(changed(0, 1)))


def test_noise_per_word_changes_a_share_of_the_eligible_words(sample):
    sentences = read(sample / "new").sentences
    paradigms = OwnParadigms(sentences)
    copies = add_noise(sentences, paradigms, rate=0.5, per_word=True)
    changed = [
        sum(a.form != b.form for a, b in zip(copy.sentence.tokens, sentence.tokens, strict=True))
        for copy, sentence in zip(copies, sentences, strict=True)
    ]
    assert sum(changed) == round(sum(len(eligible(s, paradigms)) for s in sentences) / 2)
    assert max(changed) > 1


def test_unimorph_tries_every_analysis_of_a_listed_form(tmp_path):
    rows = [
        "talo\ttalon\tN;ACC;SG",
        "talo\ttalon\tN;GEN;SG",
        "talo\ttalojen\tN;GEN;PL",  # Only the second analysis is one step from it.
        "talo\ttalossa\tN;IN+ESS;SG",
        "talo\ttaloissa\tN;IN+ESS;PL",
        "talo\ttalon kanssa\tN;COM;SG",
        "",
    ]
    paradigms = UniMorph(write(tmp_path / "fin", "\r\n".join(rows)), {"talo"})
    word = Word(1, "Talon", "talo", "NOUN", None, (("Case", "Gen"), ("Number", "Sing")))
    assert set(paradigms.alternatives(word)) == {
        ("talossa", "Case", "Ine"),
        ("talojen", "Number", "Plur"),
    }
    assert paradigms.alternatives(word._replace(form="talot")) == []


@pytest.mark.parametrize(
    ("text", "cause"), [("a\tb\tN\nc d N\n", ":2: expected lemma, form"), ("x\ty\tN\n", "no lemma")]
)
def test_a_wrong_unimorph_file_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        UniMorph(write(tmp_path / "u", text), {"a"})


def test_the_noisy_file_is_a_treebank_with_the_same_trees(grammar, sample, tmp_path):
    grammar("noise", sample / "new", "--out", tmp_path / "noisy.conllu")
    noisy, clean = read(tmp_path / "noisy.conllu"), read(sample / "new")
    assert not [each for each in noisy.findings if each.kind != "duplicate-text"]
    changes = []
    for copy, sentence in zip(noisy.sentences, clean.sentences, strict=True):
        pairs = list(zip(copy.words, sentence.words, strict=True))
        assert all(a[2:5] + a[6:8] == b[2:5] + b[6:8] for a, b in pairs)
        changes.append([len(set(a.feats) - set(b.feats)) for a, b in pairs if a.form != b.form])
    assert set(map(tuple, changes)) == {(), (1,)}
