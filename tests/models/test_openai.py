import socket
import time
from pathlib import Path
from threading import Barrier

import pytest

import eval_ud
from eval_ud.errors import EvalUDError
from eval_ud.models.asking import ask
from eval_ud.models.backend import MAX_REPLY, open_backend
from eval_ud.options import Options
from eval_ud.prompting.questions import Prompt
from tests.helpers import NEW, OLD
from tests.server import completion, copy_lemmas, error, prompt_of

KEY = "sk-test-0123456789"
SOON = {"Retry-After": "0.01"}


def replies(server, texts="ab", **options):
    backend = open_backend(Options(**server.options | {"retries": 0} | options))
    found = ask(backend, [Prompt(text, 20) for text in texts])
    return {prompt.text: reply for prompt, reply in found.to.items()}


def only_a(answer):
    return lambda request: answer if prompt_of(request) == "a" else completion("fine")


def test_an_identical_prompt_is_asked_once_at_temperature_zero(server):
    server.respond = lambda request: completion(prompt_of(request).upper())
    assert {text: reply.text for text, reply in replies(server, "aba").items()} == {
        "a": "A",
        "b": "B",
    }
    assert [(each["model"], each["temperature"]) for each in server.requests] == [("test", 0)] * 2


def test_requests_run_side_by_side(server):
    together = Barrier(4, timeout=20)
    server.respond = lambda _: completion(f"number {together.wait()}")
    assert {reply.outcome for reply in replies(server, "abcdefgh", concurrency=4).values()} == {
        "ok"
    }


@pytest.mark.parametrize("status", [429, 500])
def test_a_rate_limit_or_a_hiccup_is_waited_out(server, status):
    failures = iter([error(status, headers=SOON)] * 2)
    server.respond = lambda _: next(failures, completion("fine"))
    assert replies(server, "a", retries=2)["a"].text == "fine"
    assert len(server.requests) == 3


ODD = {
    "no choices": ({"choices": None}, "failed"),
    "empty choices": ({"choices": []}, "failed"),
    "no content": (completion(None), "failed"),
    "number": (completion(7), "failed"),
    "html": ((200, b"<html>", {"Content-Type": "text/html"}), "failed"),
    "broken json": (b'{"choi', "failed"),
    "overflow": (error(400, code="context_length_exceeded", param="max_tokens"), "failed"),
    "reasoned to the cap": (completion("", "length"), "cut-off"),
    "endless": (completion("a" * (MAX_REPLY + 1)), "cut-off"),
    "filtered": (completion("", "content_filter"), "refused"),
    "refusal": (completion(None, refusal="No."), "refused"),
    "invalid prompt": (error(400, code="invalid_prompt"), "refused"),
    "parts": (completion([{"type": "text", "text": "ev"}]), "ok"),
    "half a surrogate": (completion("ev \ud83d"), "ok"),
}


@pytest.mark.parametrize(("answer", "outcome"), ODD.values(), ids=ODD)
def test_an_odd_reply_is_an_outcome_of_its_prompt_alone(server, answer, outcome):
    server.respond = only_a(answer)
    assert {text: each.outcome for text, each in replies(server).items()} == {
        "a": outcome,
        "b": "ok",
    }


def test_a_time_out_fails_one_prompt(server):
    server.respond = lambda request: time.sleep(3 * (prompt_of(request) == "a")) or completion("x")
    found = replies(server, timeout=1)
    assert (found["a"].detail, found["b"].text) == ("timed out after 1 s", "x")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (error(429, code="insufficient_quota"), "quota is used up"),
        (error(401, "bad key"), "HTTP 401: bad key"),
        ((404, {"detail": "no such model"}, {}), "no such model"),
    ],
)
def test_a_final_error_stops_the_run_and_keeps_what_is_done(server, answer, message):
    server.respond = lambda request: answer if prompt_of(request) == "c" else completion("fine")
    with pytest.raises(EvalUDError, match=f"{message}.*resume"):
        replies(server, "abcde", concurrency=1)
    server.respond = lambda _: completion("fine")
    replies(server, "abcde", concurrency=1)
    assert "".join(map(prompt_of, server.requests)) == "abccde"


def test_a_server_that_is_not_there_is_given_up_on(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        with pytest.raises(EvalUDError, match="no connection"):
            replies(server, map(str, range(500)), base_url=url)


def test_parameters_that_a_reasoning_model_rejects_are_changed_once(server):
    def respond(request):
        rejected = [name for name in ("max_tokens", "temperature") if name in request]
        return error(400, param=rejected[0]) if rejected else completion("fine")

    server.respond = respond
    found = replies(server, "abc", concurrency=1, max_tokens=99)
    assert len(server.requests) == 2 + 3
    assert server.requests[-1]["max_completion_tokens"] == 99
    assert found["c"].detail == "sent without max_tokens and temperature"


def test_a_sentence_without_an_answer_leaves_both_sides(server):
    first = iter([completion("", "length")])
    server.respond = lambda request: next(first, None) or copy_lemmas(request)
    result = eval_ud.compare(OLD, NEW, sample=10, **server.options)
    assert (result["metrics"]["token"]["n"], result["replies"]["cut_off"]) == (9, 1)
    assert any("--max-tokens" in note for note in result.notes)


def test_a_model_that_only_copies_has_no_vote(server):
    result = eval_ud.compare(OLD, NEW, sample=20, **server.options)
    assert "openai/test" not in {vote["voter"] for vote in result["votes"]}
    assert any("has no vote" in note for note in result.notes)
    assert (result.verdict, result["control"]["token"]["favours"]) == ("new", "new")


def test_a_server_that_cuts_prompts_in_silence_is_noticed(server):
    server.respond = lambda request: copy_lemmas(request) | {"usage": {"prompt_tokens": 64}}
    notes = eval_ud.compare(OLD, NEW, sample=20, **server.options).notes
    assert any("may be cutting" in note for note in notes)


def test_a_malformed_file_is_found_before_any_request(server, tmp_path):
    (tmp_path / "bad.conllu").write_text("1 a\n")
    with pytest.raises(EvalUDError, match=r"bad\.conllu:1"):
        eval_ud.compare(OLD, tmp_path / "bad.conllu", **server.options)
    assert server.requests == []


def test_the_key_reaches_no_file_and_no_message(server, cli, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("EVAL_UD_CACHE", "cache")
    answers = iter([error(500, f"Your key {KEY} broke us"), completion(f"I saw {KEY}")])
    server.respond = lambda request: next(answers, None) or copy_lemmas(request)
    command = "compare", OLD, NEW, *server.flags, "--retries", 0, "--checks", "none"
    done = cli(*command, "--sample", 5)
    server.respond = lambda _: error(401, f"Incorrect API key: {KEY}")
    refused = cli(*command)
    assert (done[0], refused[0], server.keys) == (0, 2, {f"Bearer {KEY}"})
    assert KEY not in repr([done, refused])
    assert not [f for f in Path().rglob("*") if f.is_file() and KEY.encode() in f.read_bytes()]
