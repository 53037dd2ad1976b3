"""Gets a reply to every prompt: from the cache, or else from the backend and into the cache."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from eval_ud.errors import EvalUDError
from eval_ud.models.backend import MAX_REPLY, Backend, Reply
from eval_ud.models.cache import key_of, open_cache
from eval_ud.progress import progress
from eval_ud.prompting.questions import Prompt

RESUME = "The replies so far are stored; run the same command to resume."


@dataclass(frozen=True, slots=True)
class Replies:
    to: dict[Prompt, Reply]
    cached: int

    def counts(self) -> dict[str, int]:
        """`asked` and `cached` add up to the distinct prompts; the rest count outcomes."""
        outcomes = Counter(reply.outcome for reply in self.to.values())
        return {
            "asked": len(self.to) - self.cached,
            "cached": self.cached,
            "failed": outcomes["failed"],
            "refused": outcomes["refused"],
            "cut_off": outcomes["cut-off"],
        }

    def notes(self) -> list[str]:
        """What went wrong or had to be changed, the commonest first."""
        advice = {"cut-off": "raise --max-tokens", "failed": "run again to retry them"}
        kinds = Counter((reply.outcome, reply.detail) for reply in self.to.values())
        del kinds["ok", ""]
        notes = [
            f"{count} of {len(self.to)} replies: "
            + "; ".join(filter(None, (outcome * (outcome != "ok"), detail, advice.get(outcome))))
            + "."
            for (outcome, detail), count in sorted(kinds.items(), key=lambda k: (-k[1], k[0]))[:5]
        ]
        if limit := self._silent_limit():
            notes.append(
                f"The server counted {limit} tokens for prompts of very different lengths, so it "
                "may be cutting them. Raise its context length (Ollama: OLLAMA_CONTEXT_LENGTH)."
            )
        return notes

    def _silent_limit(self) -> int | None:
        counted = [(r.prompt_tokens, len(p.text)) for p, r in self.to.items() if r.prompt_tokens]
        most = max(counted, default=(0, 0))[0]
        lengths = [length for tokens, length in counted if tokens == most]
        return most if len(lengths) > 2 and max(lengths) > 1.1 * min(lengths) else None


def look_up(backend: Backend, prompts: Iterable[Prompt]) -> dict[Prompt, Reply | None]:
    """The stored reply, or None, for each distinct prompt."""
    identity = backend.identity
    with open_cache() as cache:
        return {prompt: cache.get(key_of(identity, prompt)) for prompt in dict.fromkeys(prompts)}


def ask(backend: Backend, prompts: Iterable[Prompt]) -> Replies:
    """Ask each distinct prompt once. Replies are stored as they arrive."""
    stored = look_up(backend, prompts)
    replies = {prompt: reply for prompt, reply in stored.items() if reply}
    cached, missing = len(replies), [prompt for prompt in stored if prompt not in replies]
    if not missing:
        return Replies(replies, cached)
    identity = backend.identity
    with open_cache() as cache, progress("Asking the model", len(missing)) as advance:
        try:
            for arrived in backend.answer(missing):
                arrived = {prompt: storable(reply) for prompt, reply in arrived.items()}
                cache.put({key_of(identity, prompt): reply for prompt, reply in arrived.items()})
                replies |= arrived
                advance(len(arrived))
        except EvalUDError as error:
            if any(reply.outcome != "failed" for reply in replies.values()):
                raise EvalUDError(f"{error} {RESUME}") from error
            raise
    if all(reply.outcome == "failed" for reply in replies.values()):
        raise EvalUDError(f"Every request to the model failed: {replies[missing[0]].detail}.")
    return Replies(replies, cached)


def storable(reply: Reply) -> Reply:
    """The reply within the length limit, and without half surrogates, which JSON can carry."""
    text, detail = (each.encode(errors="replace").decode() for each in (reply.text, reply.detail))
    outcome = "cut-off" if len(text) > MAX_REPLY else reply.outcome
    return Reply(text[:MAX_REPLY], outcome, detail, reply.prompt_tokens)
