import gzip
import json
import time
from statistics import mean
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from eval_ud.prompting.extraction import extract_form, extract_sentence

SENTENCES = [
    "Kediler bahçede uyuyor.",
    "The ferry leaves at 7:45 (weather permitting).",
    "Die Katzen schlafen im Garten.",
    "Кошки спят в саду.",
    "القطط نائمة في الحديقة.",
    'החתולים של ד"ר כהן ישנים.',
    "猫は庭で寝ている。",
    "बिल्लियाँ बगीचे में सो रही हैं।",
    '"Gel," dedi.',
    '"A" ve "B"',
    "«Да» или «нет»",
    "「猫」と「犬」",
    "She said: 'it's Tom's'.",
]
WRAPPERS = [
    "%s",
    "  %s\n",
    '"%s"',
    "“%s”",
    "**%s**",
    '**"%s"**',
    "`%s`",
    "```text\n%s\n```",
    "Sentence: %s",
    "**Satz:** %s",
    "Final answer: %s",
    "Sure, here is the Russian sentence: %s",
    'Based on the annotation, the sentence is "%s"',
    "Sure! Here is the sentence:\n\n%s\n\nLet me know if you need more.",
    "Certainly!\n\n%s",
    "I went through it step by step.\n\n**%s**",
    "Вот восстановленное предложение:\n> %s",
    "Предложение: %s\nПеревод: The cats sleep.",
    "### Analysis\n1. cat: plural\n2. sleep\n\n### Sentence\n%s\n\n### Translation\nCats sleep.",
    "**Translation**\nCats sleep.\n\n**Sentence**\n%s",
    "Word 1 is a plural noun.\nWord 2 agrees with it.\n\n%s",
    '%s\n\nTranslation: "The cats sleep."',
    "%s\n(The cats sleep.)",
    '%s\n\nIn English:\n"The cats sleep."',
    "%s\n\nExplanation:\n- **cat** is plural\n- the verb agrees",
    '"%s" (Translation: the cats sleep)',
    '<think>Perhaps {"sentence": "no"}.</think>\n%s',
    "Perhaps a plural.\n</think>\n\n%s",
    "%s\n<think>Or perhaps",
    "I think so.\n<answer>%s</answer>",
    "%s<|im_end|>",
    '{"sentence": "%s"}',
    '{"sentence": "%s"',
    '```json\n{\n  "sentence": "%s",\n}\n```',
    "{'sentence': '%s'}",
    '{sentence: "%s"}',
]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_sentence_in_any_script_is_unwrapped(wrapper):
    assert [extract_sentence(wrapper % sentence) for sentence in SENTENCES] == SENTENCES


@pytest.mark.parametrize("ascii_only", [True, False])
@pytest.mark.parametrize(
    "build",
    [
        lambda s: {"cümle": s},
        lambda s: {"language": "tr", "words": 4, "x": s},
        lambda s: {"explanation": "A long story. " * 9, "output": s, "translation": "Cats. " * 20},
        lambda s: {"result": {"tokens": [{"form": "a"}, {"form": "b"}], "text": s}},
        lambda s: {"sentence": s.split(" ")},
        lambda s: [s],
    ],
)
def test_json_is_read_under_any_key(build, ascii_only):
    for sentence in SENTENCES:
        assert extract_sentence(json.dumps(build(sentence), ensure_ascii=ascii_only)) == sentence


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Кошки спят. (The cats sleep.)", "Кошки спят."),
        ('"Кошки спят", which means "cats sleep".', "Кошки спят"),
        ('The sentence is: "Кошки спят.".', "Кошки спят."),
        ("Кошки **спят** тут.", "Кошки спят тут."),
        ('Кошки спят.\n\nThe sentence is: "The cats sleep."', "Кошки спят."),
        ('{"s": "Кошка спят."}\nNo, rather:\n{"s": "Кошки спят."}', "Кошки спят."),
        (r'"\"Gel,\" dedi."', '"Gel," dedi.'),
        ('{"s": "Кошки сп', "Кошки сп"),
        (r'{"s": "\"Gel!\""}', '"Gel!"'),
    ],
)
def test_glosses_drafts_and_escapes_are_left_behind(reply, expected):
    assert extract_sentence(reply) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Note: the shop shuts early.",
        "The judge read out the sentence: ten years.",
        "Here is a thought: stay home.",
        "Он сказал: «Иди домой».",
        "I can't help laughing.",
        "Sorry, I cannot come on Friday.",
        "Lovely view. (I took the photo myself.)",
        "1. Bring these:",
        "[See figure 2]",
        "{a, b} is a set",
        "- Hayır!",
        "***",
        "42",
    ],
)
def test_a_bare_line_is_unchanged(line):
    assert extract_sentence(line) == line


@pytest.mark.parametrize("extract", [extract_sentence, extract_form])
@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n",
        "```\n```",
        "<think>Perhaps a plural",
        "<think>Perhaps a plural.</think>\n",
        '{"sentence": ""}',
        '{"sentence": null}',
        "I'm sorry, but I can't help with that.",
        "I cannot reconstruct this without more context.",
        "I apologize. I am unable to complete this request.\n\nPlease send more details.",
        "As an AI language model, I cannot generate the sentence.",
    ],
)
def test_a_reply_without_an_answer_gives_none(extract, reply):
    assert extract(reply) is None


@pytest.mark.parametrize(
    "wrapper",
    [
        " %s",
        " %s\nkapı -> kapılar\nyol ->",
        "kedi -> %s",
        "kedi → **%s**",
        "`kedi -> %s`",
        '"kedi" -> "%s"',
        '"%s"',
        "**%s** is what the tags call for.",
        "%s (the plural of kedi)",
        "%s\n\nThe suffix marks the plural.",
        "Form: %s",
        'The plural of "kedi" is "%s".',
        "The form is %s.",
        "Sure! Here is the form:\n\n```\n%s\n```",
        '{"lemma": "kedicik", "form": "%s"}',
        "<think>kedi -> no</think>%s",
    ],
)
def test_a_form_is_unwrapped(wrapper):
    forms = ["kediler", "Ali'nin", "'s", "кошек", "猫", "Dr.", ",", ":", "-", "(", "10:30"]
    assert [extract_form(wrapper % form) for form in forms] == forms


@pytest.mark.parametrize("form", ['"', "''", "``", "*", "...", "->", "10 000", "học sinh", "l'"])
def test_a_form_may_be_punctuation_or_hold_a_space(form):
    assert extract_form(f" {form}\nyol -> yollar") == form
    assert extract_form(f"lemma -> {form}") == form


@given(st.text(st.characters(categories=["L", "N"]), min_size=1), st.sampled_from(WRAPPERS[:10]))
def test_any_word_survives_wrapping(word, wrapper):
    assert extract_sentence(wrapper % word) == word
    assert extract_form(wrapper % word) == word


PIECES = [*"\"'“”«»*_`{}[]():,.\\\n -a猫", "->", "<think>", "<answer>", '{"a":', "\\ud800", "the "]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_reply_gives_writable_text_or_none(reply):
    for answer in (extract_sentence(reply), extract_form(reply)):
        assert answer is None or answer.strip().encode()


@pytest.mark.parametrize("piece", [*PIECES, "**a ", " 'a", '{"a":"', '", ', "a:", "a\n", "\n "])
def test_long_odd_replies_take_no_time(piece):
    run = piece * (40_000 // len(piece))
    start = time.process_time()
    for reply in (f"{run}x", f'"a{run}x"', f'{{"a": "b"{run}x'):
        extract_sentence(reply)
        extract_form(reply)
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    ("wrapper", "misses"),
    [
        ("%s", 0),
        ("Sentence: %s", 0),
        ("Here is the sentence:\n\n%s\n\nI hope this helps!", 0),
        ("```\n%s\n```", 0),
        # A sentence's own stray quotes can make these two ambiguous.
        ('"%s"', 0.001),
        ('{"sentence": "%s"}', 0.001),
    ],
)
def test_real_sentences_survive(real_texts, wrapper, misses):
    def survives(text):
        answer = extract_sentence(wrapper % text)
        enclosed = text[0] in "\"'“„«「”*" and answer == text[1:-1].strip()
        return answer == text or enclosed

    assert sum(not survives(text) for text in real_texts) <= misses * len(real_texts)


@pytest.fixture(scope="module")
def real_texts(data):
    texts = set()
    for path in data.glob("ud/*/r*/*.conllu*"):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            texts |= {line[9:].strip() for line in lines if line.startswith("# text = ")}
    assert texts
    return texts


# The score of the piece of each reply that is closest to the original, for r2.8 and r2.11.
CEILINGS = {
    "gpt-4": (92.3, 93.4),
    "claude-2": (90.0, 91.2),
    "claude-instant": (87.3, 88.5),
    "gpt-3.5": (85.6, 86.3),
    "gpt-4o": (90.3, 91.2),
    "llama-3-70b": (84.5, 85.4),
    "llama-2-70b": (79.5, 79.5),
}


@pytest.mark.parametrize("model", CEILINGS)
def test_recorded_replies_score_near_the_ceiling(data, model):
    for version, ceiling in zip(("r2.8", "r2.11"), CEILINGS[model], strict=True):
        with (data / "replies" / model / f"{version}.jsonl").open(encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
        answers = [extract_sentence(row["reply"]) for row in rows]
        score = 100 * mean(
            Indel.normalized_similarity(
                normalize("NFC", row["text"]), normalize("NFC", answer or "")
            )
            for row, answer in zip(rows, answers, strict=True)
        )
        assert score >= ceiling - 1.5
        assert answers.count(None) <= 2
