"""Any server that speaks OpenAI's chat completions."""

import os
from collections.abc import Mapping, Sequence
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any
from urllib.parse import urlsplit

from eval_ud.errors import EvalUDError
from eval_ud.models.backend import Arrivals, Reply
from eval_ud.options import Options
from eval_ud.prompting.questions import Prompt

OPENAI = "https://api.openai.com/v1"

# Tokens allowed beyond the answer, unless the user sets a cap: for talk, and for reasoning.
TALK, REASONING = 512, 8192
# So many failures in a row mean that the server is at fault, not the prompts.
_HOPELESS = 25
_REASONS = ("message", "detail", "error")


class Backend:
    def __init__(self, options: Options) -> None:
        self._name, self._options = options.model.partition("/")[2], options
        self._url = (options.base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI).rstrip("/")
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        try:
            self._address = address = urlsplit(self._url)
            valid = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise EvalUDError("--base-url must look like http://127.0.0.1:8000/v1.")
        self._endpoint = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
        self._rejected: frozenset[str] = frozenset()  # Parameters that the server turned down.

    @property
    def identity(self) -> Mapping[str, object]:
        return {
            "endpoint": self._endpoint,
            "model": self._name,
            "revision": self._options.revision,
            "temperature": 0,
            "max_tokens": self._options.max_tokens,
        }

    def body(
        self, prompt: Prompt, rejected: frozenset[str] = frozenset(), reasons: bool = False
    ) -> dict[str, Any]:
        """The request without the `rejected` parameters. A model that `reasons` gets more room."""
        body: dict[str, Any] = {
            "model": self._name,
            "messages": [{"role": "user", "content": prompt.text}],
        }
        cap = self._options.max_tokens or prompt.room + (REASONING if reasons else TALK)
        body["max_completion_tokens" if "max_tokens" in rejected else "max_tokens"] = cap
        return body if "temperature" in rejected else body | {"temperature": 0}

    def answer(self, prompts: Sequence[Prompt]) -> Arrivals:
        waiting = iter(prompts)
        arrived: SimpleQueue[tuple[Prompt, Reply] | Exception | None] = SimpleQueue()
        stop, client = Event(), self._client()

        def work() -> None:
            try:
                while not stop.is_set() and (prompt := next(waiting, None)):
                    arrived.put((prompt, self._ask(client, prompt)))
            except Exception as error:
                stop.set()
                arrived.put(error)
            arrived.put(None)

        # Daemon threads, unlike a pool's, let Ctrl-C end the program at once.
        workers = min(self._options.concurrency, len(prompts))
        for _ in range(workers):
            Thread(target=work, daemon=True).start()
        fatal: Exception | None = None
        failures = 0
        try:
            # After a fatal error the requests under way are still collected: they are paid for.
            while workers:
                replies = {}
                for item in _drain(arrived):
                    if item is None:
                        workers -= 1
                    elif isinstance(item, Exception):
                        fatal = fatal or item
                    else:
                        prompt, reply = item
                        replies[prompt] = reply
                        failures = failures + 1 if reply.outcome == "failed" else 0
                        if failures == _HOPELESS:
                            stop.set()
                            fatal = self._stopped(
                                f"{failures} requests failed in a row", reply.detail
                            )
                yield replies
        finally:
            stop.set()
        client.close()
        if fatal:
            raise fatal

    def close(self) -> None:
        """Nothing is held between calls."""

    def _client(self) -> Any:
        import openai

        if not self._key and self._url == OPENAI:
            raise EvalUDError("Set OPENAI_API_KEY, or name another server with --base-url.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise EvalUDError("OPENAI_API_KEY holds characters that no key has. Copy it again.")
        return openai.OpenAI(
            api_key=self._key or "none",  # The client demands one even for a keyless server.
            base_url=self._url,
            timeout=self._options.timeout,
            max_retries=self._options.retries,
        )

    def _ask(self, client: Any, prompt: Prompt) -> Reply:
        import openai

        rejected = self._rejected
        body = self.body(prompt, rejected, reasons="max_tokens" in rejected)
        try:
            completion = client.post("/chat/completions", body=body, cast_to=object)
        except openai.APIStatusError as error:
            if (parameter := _unsupported(error)) and parameter not in rejected:
                self._rejected |= {parameter}
                return self._ask(client, prompt)
            cause = self._redact(f"HTTP {error.status_code}: {explanation(error.body)}")[:500]
            if error.status_code in (401, 403, 404) or error.code == "insufficient_quota":
                quota = error.code == "insufficient_quota"
                what = "The quota is used up" if quota else "The server turned the run down"
                raise self._stopped(what, cause) from None
            declined = error.code in ("invalid_prompt", "content_filter")
            return Reply("", "refused" if declined else "failed", cause)
        except openai.APITimeoutError:
            return Reply("", "failed", f"timed out after {self._options.timeout:g} s")
        except openai.APIConnectionError as error:
            return Reply("", "failed", self._redact(f"no connection ({error.__cause__})"))
        except (ValueError, RecursionError):
            return Reply("", "failed", "the reply is not JSON")
        reply = read_completion(completion)
        changes = f"sent without {' and '.join(sorted(rejected))}" if rejected else ""
        return reply._replace(text=self._redact(reply.text), detail=reply.detail or changes)

    def _stopped(self, what: str, cause: str) -> EvalUDError:
        return EvalUDError(f"{what} at {self._endpoint} ({cause}).")

    def _redact(self, text: str) -> str:
        """Servers echo keys. One of a few letters is a placeholder, and may occur by chance."""
        for secret in (self._key, self._address.password, self._address.query):
            if secret and len(secret) >= 8:
                text = text.replace(secret, "[secret]")
        return text


def read_completion(completion: Any) -> Reply:
    """The reply in a chat completion, which may have any shape."""
    match completion:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            content, finish = message.get("content") or "", choice.get("finish_reason")
        case _:
            return Reply("", "failed", "the reply is not a chat completion")
    if isinstance(content, list):
        parts = (part.get("text") for part in content if isinstance(part, dict))
        content = "".join(part for part in parts if isinstance(part, str))
    if not isinstance(content, str):
        return Reply("", "failed", "the reply's content is not text")
    match completion:
        case {"usage": {"prompt_tokens": int(count)}} if 0 < count < 2**31:
            reply = Reply(content, prompt_tokens=count)
        case _:
            reply = Reply(content)
    if finish == "content_filter" or message.get("refusal"):
        return reply._replace(outcome="refused")
    if finish == "length":
        return reply._replace(outcome="cut-off")
    return reply if content.strip() else Reply("", "failed", "the reply is empty")


def _unsupported(error: Any) -> str | None:
    """The parameter that a server does not take. A prompt that overflows is also blamed on one."""
    overflow = "context" in f"{error.code} {explanation(error.body)}"
    if error.status_code == 400 and error.param in ("max_tokens", "temperature") and not overflow:
        return str(error.param)
    return None


def explanation(body: object) -> str:
    """The reason in the body of an error, on one line."""
    while isinstance(body, dict) and (inner := next(filter(None, map(body.get, _REASONS)), None)):
        body = inner
    return " ".join(str(body).split())


def _drain(queue: SimpleQueue[Any]) -> list[Any]:
    """Wait for an item, and take all that are there."""
    items = [queue.get()]
    try:
        while True:
            items.append(queue.get_nowait())
    except Empty:
        return items
