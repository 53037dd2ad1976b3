"""OpenAI batch files: requests out, replies into the cache."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from eval_ud.errors import EvalUDError, InputError
from eval_ud.files import read_json_lines
from eval_ud.models import openai_compatible
from eval_ud.models.asking import storable
from eval_ud.models.backend import Reply
from eval_ud.models.cache import key_of, open_cache
from eval_ud.planning import Requests, by_model, uncached
from eval_ud.saving import Saver

# What OpenAI takes in one file, which must also be for one model.
MAX_REQUESTS, MAX_BYTES = 50_000, 200 * 10**6

_KEY = re.compile("[0-9a-f]{64}")


def export(
    plan: Sequence[Requests], out: Path, saver: Saver, *, temperature: bool = True
) -> dict[str, int]:
    """Write the uncached requests, and say how many each file got.

    Files after the first are named like `out`, with a number.
    """
    if not plan:
        raise EvalUDError("The built-in model makes no requests. Pass --model openai/NAME.")
    parts = [part for each in by_model(plan) for part in _split(_lines(each, temperature))]
    paths = [out.with_stem(f"{out.stem}-{at + 1}") if at else out for at in range(len(parts))]
    files = dict(zip(paths, parts, strict=True))
    with open_cache() as cache:
        saver.save({path: "".join(lines.values()) for path, lines in files.items()})
        for path, lines in files.items():
            cache.note_export(lines, path.resolve().as_uri())
    return {str(path): len(lines) for path, lines in files.items()}


def import_results(files: Sequence[Path]) -> dict[str, Any]:
    """Store the replies in output files, and list the ids that need a look."""
    results = [_result(file, *line) for file in files for line in read_json_lines(file)]
    if not results:
        raise InputError(", ".join(map(str, files)), None, "holds no result.")
    seen = Counter(key for key, _ in results)
    # An id from another machine's export is as good as one of ours, since it is the cache's key.
    replies = {
        key: storable(reply)
        for key, reply in reversed(results)
        if reply.outcome != "failed" and _KEY.fullmatch(key)
    }
    with open_cache() as cache:
        cache.put(replies)
        exports = [keys for keys in cache.exports().values() if not keys.isdisjoint(seen)]
        expected = set().union(*exports)
        missing = sorted(key for key in expected if key not in seen and not cache.get(key))
    failed = {key: reply.detail for key, reply in results if reply.outcome == "failed"}
    return {
        "imported": len(replies),
        "failed": [f"{key}: {cause}" for key, cause in failed.items() if key not in replies],
        "missing": missing,
        "repeated": [key for key, count in seen.items() if count > 1],
        "unknown": [key for key in seen if key not in expected],
    }


def _lines(requests: Requests, temperature: bool) -> Iterator[tuple[str, str]]:
    backend = requests.model.backend
    if not isinstance(backend, openai_compatible.Backend):
        raise EvalUDError("Batch files are for openai/NAME models. For vLLM, NAME is the hub's.")
    # A file cannot react to a refusal, so it names the cap in the way that every model takes.
    omitted = frozenset({"max_tokens"} if temperature else {"max_tokens", "temperature"})
    for prompt in uncached(requests):
        key = key_of(backend.identity, prompt)
        request = {"custom_id": key, "method": "POST", "url": "/v1/chat/completions"}
        body = backend.body(prompt, omitted, reasons=not temperature)
        yield key, json.dumps(request | {"body": body}) + "\n"


def _split(lines: Iterator[tuple[str, str]]) -> Iterator[dict[str, str]]:
    part: dict[str, str] = {}
    size = 0
    for key, line in lines:
        if len(part) == MAX_REQUESTS or size + len(line) > MAX_BYTES:
            yield part
            part, size = {}, 0
        part[key] = line
        size += len(line)
    if part:
        yield part


def _result(file: Path, line: int, record: dict[str, Any]) -> tuple[str, Reply]:
    key, response, error = map(record.get, ("custom_id", "response", "error"))
    if not isinstance(key, str) or not (response or error):
        cause = "expected a batch result, with custom_id and response or error."
        raise InputError(file, line, cause + " This is a request." * ("body" in record))
    response = response if isinstance(response, dict) else {}
    if not error and response.get("status_code") == 200:
        return key, openai_compatible.read_completion(response.get("body"))
    cause = openai_compatible.explanation(error or response.get("body"))
    return key, Reply("", "failed", cause[:500])
