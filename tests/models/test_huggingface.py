"""Real models from the hub: chat, plain and encoder-decoder, here and behind a server."""

import os
import socket
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

import eval_ud
from eval_ud.errors import EvalUDError
from eval_ud.options import Options
from eval_ud.planning import estimate, plan_comparison
from eval_ud.prompting.questions import Prompt
from tests.helpers import NEW, OLD, SMALL_MODEL

torch = pytest.importorskip("torch")

from eval_ud.models.huggingface.cached import CachedEngine  # noqa: E402
from eval_ud.models.huggingface.runner import Runner, load  # noqa: E402

PLAIN, ENCODER_DECODER = "distilbert/distilgpt2", "google/flan-t5-small"
PREFIX = "Write the plural of the last word.\ncat -> cats\ndog -> dogs\n"
ENDINGS = ["tree ->", "big red house -> big red houses\nbook ->", "hat -> hats\ncar ->"]
PROMPTS = [Prompt(PREFIX + ending, 6, continues=True) for ending in ENDINGS]


@cache
def runner(name):
    return Runner(name, None, "float32", "cpu", Options())


def answers(name, prompts):
    return {
        prompt: reply for some in runner(name).answer(prompts) for prompt, reply in some.items()
    }


def compare(**options):
    return eval_ud.compare(OLD, NEW, **{"model": f"hf/{SMALL_MODEL}", "checks": "none"} | options)


@pytest.mark.parametrize("name", [SMALL_MODEL, PLAIN, ENCODER_DECODER])
def test_batches_give_what_the_library_gives_one_prompt_at_a_time(name):
    tokenizer, model = load(name, None, "float32", "cpu")
    decoder = not model.config.is_encoder_decoder
    prompts = PROMPTS + [Prompt(f"Name a {thing}.", 5) for thing in ("colour", "very big city")]
    found = answers(name, PROMPTS) | answers(name, prompts[3:])
    for prompt in prompts:
        inputs = tokenizer(prompt.text, return_tensors="pt")
        if tokenizer.chat_template and not prompt.continues:
            chat = [{"role": "user", "content": prompt.text}]
            inputs = tokenizer.apply_chat_template(
                chat, add_generation_prompt=True, return_tensors="pt"
            )
        [output] = model.generate(**inputs, do_sample=False, max_new_tokens=prompt.room)
        new = output[inputs["input_ids"].shape[1] * decoder :]
        expected = tokenizer.decode(new, skip_special_tokens=True)
        assert found[prompt].text.split("\n")[0] == expected.split("\n")[0]

    def loss(prompt, choice):
        ids = tokenizer.encode(prompt.text)
        labels = tokenizer.encode(f" {choice}\n" if decoder else choice)
        rows = (ids + labels, [-100] * len(ids) + labels) if decoder else (ids, labels)
        return model(torch.tensor(rows[:1]), labels=torch.tensor(rows[1:])).loss.item() * len(
            labels
        )

    choosing = [each._replace(choices=("xq zv", "trees", "books", "cars")) for each in PROMPTS]
    expected = [-loss(prompt, choice) for prompt in choosing for choice in prompt.choices]
    chosen = answers(name, choosing)
    runner(name).engine.share(tokenizer.encode(PREFIX)[:5])
    weighed = runner(name).engine.likelihoods(list(map(runner(name).job, choosing)))
    assert weighed == pytest.approx(expected, abs=0.01)
    for prompt in choosing:
        assert chosen[prompt].text == min(prompt.choices, key=lambda choice: loss(prompt, choice))
    assert isinstance(runner(name).engine, CachedEngine) == decoder


def test_a_reply_stops_at_the_end_of_its_answer():
    [reply] = answers(SMALL_MODEL, [PROMPTS[0]._replace(room=50)]).values()
    assert reply[:2] == (" trees\n", "ok")


def test_batches_shrink_until_they_fit_in_memory(monkeypatch):
    expected, engine = answers(PLAIN, PROMPTS), runner(PLAIN).engine
    complete, sizes = engine.complete, []

    def cramped(jobs, is_done):
        sizes.append(len(jobs))
        if len(jobs) > 1:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return complete(jobs, is_done)

    monkeypatch.setattr(engine, "complete", cramped)
    monkeypatch.setattr(runner(PLAIN), "_rows", 64)
    assert answers(PLAIN, PROMPTS) == expected
    assert sizes == [3, 1, 1, 1]


def test_a_prompt_past_the_context_fails_alone():
    long = Prompt("word " * 1020, 10)
    found = answers(PLAIN, [long, PROMPTS[0]])
    assert (found[long].outcome, found[PROMPTS[0]].outcome) == ("failed", "ok")
    assert "1024 tokens" in found[long].detail


def test_letters_that_the_vocabulary_lacks_are_pointed_out():
    [reply] = answers(ENCODER_DECODER, [Prompt("Say 猫.", 3)]).values()
    assert "vocabulary lacks" in reply.detail


def test_a_folder_without_a_model_is_a_clear_error(tmp_path):
    with pytest.raises(EvalUDError, match="Cannot load"):
        compare(model=f"hf/{tmp_path}", sample=1)


def test_the_default_prompt_asks_for_the_tokens_that_differ():
    result = compare(sample=8)
    assert "only the tokens whose annotation differs" in result["scope"]
    assert result["metrics"]["char"]["new"] > 70
    assert "prompt:guided" in result["signature"]
    assert "dtype:float32" in result["signature"] or torch.accelerator.is_available()


def test_choosing_beats_copying():
    metrics = compare(sample=15, prompt="choice")["metrics"]
    assert metrics["token"]["new"] > metrics["copy"]["new"] + 15


def test_a_small_model_has_no_vote_on_whole_sentences():
    result = compare(sample=3, prompt="sentence")
    assert [vote["voter"] for vote in result["votes"]] == ["the built-in model", "fit"]
    assert any("no vote" in note for note in result.notes)


def test_a_dry_run_estimates_tokens_within_a_quarter():
    plan = plan_comparison(OLD, NEW, model="openai/any", sample=20)
    tokenizer = runner(PLAIN)._tokenizer
    counted = sum(len(tokenizer.encode(prompt.text)) for prompt in plan[0].prompts)
    assert estimate(plan, None)["input_tokens"] == pytest.approx(counted, rel=0.25)


@pytest.fixture
def served():
    runner(SMALL_MODEL)  # The server needs it downloaded.
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", SMALL_MODEL]
    flags = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with subprocess.Popen([*command, *flags], env=offline) as process:
        try:
            deadline = time.monotonic() + 180
            while process.poll() is None and time.monotonic() < deadline:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_the_same_model_behind_a_server_starts_its_replies_alike(served):
    options = {"prompt": "sentence", "sample": 2, "max_tokens": 8}
    there = compare(model=f"openai/{SMALL_MODEL}", base_url=served, **options)
    replies = [
        [row["new"]["reply"].split("\n")[0] for row in result.rows if "reply" in row.get("new", {})]
        for result in (there, compare(**options))
    ]
    assert replies[0] == replies[1] != []
    assert (there["replies"]["asked"], there["replies"]["failed"]) == (4, 0)
    with pytest.raises(EvalUDError, match=r"HTTP 400: .*wrong"):
        compare(model="openai/wrong", base_url=served, **options)
