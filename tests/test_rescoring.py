import json

import pytest

import eval_ud
from eval_ud.errors import EvalUDError
from tests.helpers import NEW, OLD, write

# `char` of the line, quotation or JSON value nearest to the original, which extraction cannot see.
CEILINGS = {
    "gpt-4": (92.3, 93.4),
    "claude-2": (90.0, 91.2),
    "claude-instant": (87.3, 88.5),
    "gpt-3.5": (85.6, 86.3),
    "gpt-4o": (90.3, 91.2),
    "llama-3-70b": (84.5, 85.4),
    "llama-2-70b": (79.5, 79.5),
}


def recorded(data, model, **options):
    folder = data / "replies" / model
    return eval_ud.score(folder / "r2.8.jsonl", folder / "r2.11.jsonl", **options)


def replies(path, *rows):
    keys = "sent_id", "text", "reply"
    return write(path, *(json.dumps(dict(zip(keys, row, strict=True))) + "\r\n" for row in rows))


def test_raw_gpt_4_replies_give_the_published_result(data):
    result = recorded(data, "gpt-4", raw=True)
    difflib = result["metrics"]["difflib"]
    assert (round(difflib["old"], 2), round(difflib["new"], 2)) == (89.97, 91.28)
    assert result.verdict == "new"
    assert "did not run" in result.notes[0]


@pytest.mark.parametrize("model", CEILINGS)
def test_blind_extraction_comes_near_the_ceiling(data, model):
    char = recorded(data, model)["metrics"]["char"]
    assert (char["old"], char["new"]) == pytest.approx(CEILINGS[model], abs=1.5)


def test_replies_pair_by_id_and_a_missing_one_leaves_both_sides(tmp_path):
    old = replies(tmp_path / "old", (1, "a b", "a c"), (2, "d", None), (3, "e", "e"))
    new = replies(tmp_path / "new", ("2", "d", "d"), ("1", "a b", '"a b"'))
    result = eval_ud.score(old, new)
    assert list(result.metrics.loc["token", ["old", "new", "n"]]) == [50, 100, 1]
    assert (result["pairing"]["only_old"], result["replies"]["failed"]) == (1, 1)


@pytest.mark.parametrize("asks", [False, True])
def test_a_runs_stored_replies_score_as_the_run_did(tmp_path, server, asks):
    options = server.options if asks else {"checks": "none"}
    ran = eval_ud.compare(OLD, NEW, out=tmp_path, sample=20, **options)
    scored = eval_ud.score(tmp_path / "old.jsonl", tmp_path / "new.jsonl")
    # The built-in model may take `char` from a second run, with fewer features.
    assert scored["metrics"]["token"] == ran["metrics"]["token"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n{"sent_id": 1, "text": "a"}', "bad:2: expected the keys"),
        ('{"sent_id": 1, "text": "a", "reply": []}', "bad:1: expected the keys"),
        ('{"sent_id": 1, "te', "bad:1: expected one JSON object"),
        ("", "no reply"),
        ('{"sent_id": 9, "text": "b", "reply": "a"}', "No sentence"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, message):
    with pytest.raises(EvalUDError, match=message):
        eval_ud.score(replies(tmp_path / "good", (1, "a", "a")), write(tmp_path / "bad", text))


TEXTS = "The cat sat.", "A dog barked loudly.", "Nobody knows why it rains."


def test_equal_text_wins_over_equal_id(tmp_path):
    old = replies(tmp_path / "old", *((n, text, text[:9]) for n, text in enumerate(TEXTS)))
    new = replies(tmp_path / "new", *((n, text, text[:9]) for n, text in enumerate(TEXTS, 1)))
    result = eval_ud.score(old, new)
    assert result["pairing"] | {"paired": 3, "changed": 0, "edited": 0} == result["pairing"]


def test_a_respelled_token_pairs_by_id_but_unrelated_files_do_not(tmp_path):
    old = replies(tmp_path / "old", (1, "cats", "cat"), (2, "u", "you"))
    new = replies(tmp_path / "new", (1, "cats", "cats"), (2, "you", "you"))
    assert eval_ud.score(old, new)["pairing"]["paired"] == 2
    other = replies(tmp_path / "other", *((n, text, text) for n, text in enumerate(TEXTS)))
    with pytest.raises(EvalUDError, match="No sentence has an answer in both"):
        eval_ud.score(old, other)
