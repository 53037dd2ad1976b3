"""Nothing is paid for twice, and nothing that was paid for is lost."""

import json
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing
from threading import Event

import pytest

import eval_ud
from eval_ud.errors import EvalUDError
from eval_ud.files import cache_folder
from eval_ud.models.backend import Reply
from eval_ud.models.cache import key_of, open_cache
from eval_ud.prompting.questions import Prompt
from tests.helpers import COMMAND, NEW, OLD
from tests.server import completion, copy_lemmas, error, prompt_of


def start(server, *flags, **popen):
    command = [*COMMAND, "compare", OLD, NEW, *server.flags, "--checks", "none", "--json", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*command, "--sample", "30"], **pipes, **popen)


def compare(server, **options):
    return eval_ud.compare(OLD, NEW, **server.options | {"sample": 30} | options)


def stored():
    with closing(sqlite3.connect(cache_folder() / "replies.sqlite")) as database:
        return database.execute("SELECT count(*) FROM replies").fetchone()[0]


def test_a_finished_run_repeated_makes_no_request(server):
    first, second = compare(server, out="run"), compare(server, out="run")
    assert len(server.requests) == first["replies"]["asked"] == second["replies"]["cached"] == 60
    assert first["metrics"] == second["metrics"]


def test_whatever_can_change_a_reply_is_in_the_key(server):
    changes = [
        {"model": "openai/other"},
        {"base_url": server.url + "2"},
        {"revision": "2"},
        {"max_tokens": 50},
        {"prompt": "table"},
    ]
    cached = [compare(server, sample=1, **each)["replies"]["cached"] for each in [{}, *changes]]
    assert cached == [0] * 6
    assert compare(server, sample=1, concurrency=1, timeout=9)["replies"]["cached"] == 2


def test_a_failure_is_asked_again(server):
    failures = iter([error(500)] * 3)
    server.respond = lambda request: next(failures, None) or copy_lemmas(request)
    assert compare(server, retries=0)["replies"]["failed"] == 3
    again = compare(server)["replies"]
    assert (again["asked"], again["failed"]) == (3, 0)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_run_stopped_half_way_resumes_to_the_same_result(server, how, monkeypatch):
    half_way, go_on = Event(), Event()

    def respond(request):
        if len(server.requests) > 30:
            half_way.set()
            go_on.wait(60)
        return copy_lemmas(request)

    server.respond = respond
    with start(server, "--concurrency", "1", "--out", "run") as process:
        assert half_way.wait(60)
        while stored() < 30:
            assert process.poll() is None
        process.send_signal(how)
        _, said = process.communicate()
    go_on.set()
    if how == signal.SIGINT:
        assert (process.returncode, said.strip()[:12]) == (130, "Interrupted.")
    resumed = compare(server, out="run")
    assert (resumed["replies"]["cached"], resumed["replies"]["asked"]) == (30, 30)
    prompts = list(map(prompt_of, server.requests))
    assert set(prompts[:30]).isdisjoint(prompts[30:])
    monkeypatch.setenv("EVAL_UD_CACHE", "unbroken")
    assert compare(server).summary | {"replies": None} == resumed.summary | {"replies": None}


def test_two_processes_share_the_cache(server):
    processes = [start(server), start(server)]
    first, second = (json.loads(process.communicate()[0]) for process in processes)
    assert first["metrics"] == second["metrics"]
    assert stored() == 60


def test_a_full_disk_ends_with_a_message_and_keeps_the_replies(server):
    server.respond = lambda _: completion("word " * 1000)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    process = start(server, "--concurrency", "1", preexec_fn=small_disk)
    _, said = process.communicate()
    assert process.returncode == 2
    assert "disk is full" in said
    assert "Traceback" not in said
    kept = stored()
    assert 0 < kept < 60
    assert compare(server)["replies"]["cached"] == kept


def test_a_cache_of_format_1_opens():
    # The SHA-256 of: [{"model": "m"}, ["ev ->", 20, true, []]]
    key = "e96d465f3a4b8c800fb9d6ad2623145c84855be0ea9183ddbcea24b5ba79e2bd"
    with closing(sqlite3.connect(cache_folder() / "replies.sqlite")) as database:
        database.executescript(f"""
            CREATE TABLE replies (key TEXT PRIMARY KEY, text, outcome, detail, prompt_tokens);
            CREATE TABLE exported (key, file);
            INSERT INTO replies VALUES ('{key}', 'eve', 'ok', '', 7);
            PRAGMA user_version = 1;
        """)
    with open_cache() as cache:
        found = cache.get(key_of({"model": "m"}, Prompt("ev ->", 20, continues=True)))
    assert found == Reply("eve", prompt_tokens=7)


def test_a_cache_of_a_later_format_is_left_alone(server):
    with closing(sqlite3.connect(cache_folder() / "replies.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(EvalUDError, match="later eval-ud"):
        compare(server)


def test_a_dry_run_counts_what_is_left_and_asks_nothing(server, cli):
    compare(server, sample=10)
    command = "compare", OLD, NEW, *server.flags, "--sample", 40, "--dry-run", "--price", "2,10"
    found = json.loads(cli(*command, "--json")[1])
    assert (found["requests"], found["cached_share"], found["to_ask"]) == (80, 0.25, 60)
    assert found["cost"] == (2 * found["input_tokens"] + 10 * found["output_tokens"]) / 1e6
    assert "60 would be asked" in cli(*command)[1]
    assert len(server.requests) == 20
