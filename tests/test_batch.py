import json
from pathlib import Path

import pytest

import eval_ud
from tests.helpers import NEW, OLD, write
from tests.server import copy_lemmas


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def result(request):
    response = {"status_code": 200, "body": copy_lemmas(request["body"])}
    return {"id": "x", "custom_id": request["custom_id"], "response": response, "error": None}


def save(name, results):
    return write(Path(name), *(json.dumps(each) + "\r\n" for each in results))


@pytest.fixture
def export(cli, server):
    def run(*arguments, out="in.jsonl"):
        return cli("batch", "export", *arguments, *server.flags, "--sample", 5, "--out", out)

    return run


def test_imported_replies_finish_a_comparison_offline(cli, server, export, monkeypatch):
    export(OLD, NEW)
    requests = lines("in.jsonl")
    assert {(each["method"], each["url"], *sorted(each["body"])) for each in requests} == {
        (
            "POST",
            "/v1/chat/completions",
            "max_completion_tokens",
            "messages",
            "model",
            "temperature",
        )
    }
    assert cli("batch", "import", save("out.jsonl", map(result, requests[::-1])))[0] == 0
    offline = eval_ud.compare(OLD, NEW, sample=5, **server.options)
    assert (offline["replies"]["cached"], server.requests) == (10, [])
    assert "Nothing is left" in export(OLD, NEW, out="more.jsonl")[1]
    monkeypatch.setenv("EVAL_UD_CACHE", "other")
    assert eval_ud.compare(OLD, NEW, sample=5, **server.options)["metrics"] == offline["metrics"]


def test_a_whole_grid_takes_a_file_for_each_model(cli, server, export):
    grid = NEW, "--model", "openai/b", "--prompt", "sentence", "--prompt", "table"
    export(*grid, "--no-temperature")
    files = [lines("in.jsonl"), lines("in-2.jsonl")]
    assert [{each["body"]["model"] for each in file} for file in files] == [{"b"}, {"test"}]
    assert [len(file) for file in files] == [2 * 3 * 5] * 2
    assert "temperature" not in files[0][0]["body"]
    cli("batch", "import", *(save(f"{at}.out", map(result, file)) for at, file in enumerate(files)))
    assert cli("ablate", *grid, *server.flags, "--sample", 5)[0] == 0
    assert server.requests == []


def test_files_are_split_at_the_services_limit(export, monkeypatch):
    monkeypatch.setattr("eval_ud.batch.MAX_REQUESTS", 4)
    export(OLD, NEW)
    assert [len(lines(f"in{part}.jsonl")) for part in ("", "-2", "-3")] == [4, 4, 2]


def test_failed_missing_repeated_and_unknown_ids_are_reported(cli, export):
    export(OLD, NEW)
    expired, refused, missing, *good = map(result, lines("in.jsonl"))
    expired |= {"response": None, "error": {"code": "batch_expired", "message": "Too late"}}
    refused["response"] = {"status_code": 400, "body": {"error": {"message": "Too hot"}}}
    output = save("out.jsonl", [*good, good[0], refused, good[1] | {"custom_id": "mine"}])
    found = json.loads(cli("batch", "import", output, save("err.jsonl", [expired]), "--json")[1])
    assert found == {
        "imported": 7,
        "failed": [f"{refused['custom_id']}: Too hot", f"{expired['custom_id']}: Too late"],
        "missing": [missing["custom_id"]],
        "repeated": [good[0]["custom_id"]],
        "unknown": ["mine"],
    }
    export(OLD, NEW, out="rest.jsonl")
    assert len(lines("rest.jsonl")) == 3


def test_the_request_file_is_not_taken_for_results(cli, export):
    export(OLD, NEW)
    status, _, said = cli("batch", "import", "in.jsonl")
    assert status == 2
    assert "in.jsonl:1" in said
    assert "This is a request" in said


def test_a_users_file_is_not_overwritten(export):
    write(Path("in.jsonl"), "mine")
    assert export(OLD, NEW)[0] == 2
    assert Path("in.jsonl").read_text() == "mine"


@pytest.mark.parametrize("flags", [(), ("--no-temperature",)])
def test_only_a_reasoning_model_gets_room_beyond_a_small_context(cli, tmp_path, flags):
    out = tmp_path / "requests.jsonl"
    cli("batch", "export", OLD, NEW, "--model", "openai/x", "--sample", 1, "--out", out, *flags)
    cap = json.loads(out.read_text().split("\n")[0])["body"]["max_completion_tokens"]
    assert cap > 8000 if flags else cap < 1000
