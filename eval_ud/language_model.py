"""A language model as a regenerator: prompt, backend and answer extraction together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from eval_ud.corpus import Corpus
from eval_ud.errors import EvalUDError
from eval_ud.models.asking import Replies, ask
from eval_ud.models.backend import kind_of, open_backend
from eval_ud.options import Options
from eval_ud.prompting.interview import Interview, Sample, draw, interview
from eval_ud.prompting.questions import Style
from eval_ud.scoring.answers import Answer, answer_counts, read_answer
from eval_ud.scoring.measures import Counts, TextScorer
from eval_ud.treebank import Layers


@dataclass(frozen=True, slots=True)
class Answered:
    """An interview, and the answer to each of its questions."""

    interview: Interview
    replies: Replies
    answers: Sequence[Sequence[Answer]]  # For each version.

    @classmethod
    def of(cls, interview: Interview, replies: Replies) -> "Answered":
        answers = [[read_answer(each, replies.to) for each in side] for side in interview]
        return cls(interview, replies, answers)

    def usable(self) -> list[int]:
        """The places of the pairs that have an answer on both sides."""
        both = enumerate(zip(*self.answers, strict=True))
        return [place for place, (old, new) in both if old.text and new.text]

    def counts(self, corpus: Corpus, places: Sequence[int], scorer: TextScorer) -> list[Counts]:
        """For each version, the counts of the pairs at these places."""
        return [
            answer_counts([(questions[at], answers[at]) for at in places], lemmas, scorer)
            if places
            else {}
            for questions, answers, lemmas in zip(
                self.interview, self.answers, corpus.lemmas, strict=True
            )
        ]


class LanguageModel:
    """A model with its prompt, for one corpus."""

    def __init__(self, options: Options, corpus: Corpus) -> None:
        kind = kind_of(options.model)
        self.options, self.size = options, options.sample or kind.sample
        self._corpus = corpus
        self.template = corpus.template(options.prompt, kind.prompt)
        if self.template.task == "choice" and not kind.local:
            raise EvalUDError(
                f"The prompt {self.template.name} needs likelihoods, which only hf/ models give. "
                "Use --prompt guided."
            )
        self.backend = open_backend(options)

    def settings(self) -> dict[str, Any]:
        """All that decides its replies, for a signature."""
        return {
            **{name: value for name, value in self.backend.identity.items() if name != "model"},
            "prompt": f"{self.template.name}#{self.template.digest[:8]}",
            "sample": self.size,
            "from": self.options.sample_from,
        }

    def draw(self) -> Sample:
        """The pairs that a comparison asks about."""
        corpus, changed = self._corpus, self.options.sample_from == "changed"
        pairs, example = corpus.askable(self.template), not self.template.by_token
        return draw(pairs, corpus.layers, self.size, corpus.seed, changed=changed, example=example)

    def interview(self, sample: Sample, layers: Layers | None = None) -> Interview:
        """The questions about a sample, which show the corpus's layers or others."""
        corpus = self._corpus
        style = Style(self.template, layers or corpus.layers, corpus.language, corpus.seed)
        return interview(corpus.pairs, sample, style)

    def answer(self, *interviews: Interview) -> list[Answered]:
        replies = ask(self.backend, (prompt for each in interviews for prompt in each.prompts()))
        return [Answered.of(each, replies) for each in interviews]
