"""Turns sentences into the prompts that ask for them, and the replies into an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from eval_ud.letters import Alphabet
from eval_ud.prompting.examples import TokenExamples, opening_token, suggested_forms
from eval_ud.prompting.extraction import extract_form, extract_sentence
from eval_ud.prompting.shuffling import shuffle
from eval_ud.prompting.templates import Template
from eval_ud.prompting.verbalizer import verbalize, worked_example
from eval_ud.prompting.wording import language_name
from eval_ud.treebank import Layers, Sentence, Token, Word, spell

SPARE_ROOM = 16  # Model tokens for quotes and the like.

_COLUMNS = {
    "lemma": ("lemma",),
    "pos": ("upos",),
    "xpos": ("xpos",),
    "feats": ("feats",),
    "ccg": ("category",),
    "deps": ("head", "deprel"),
}


class Prompt(NamedTuple):
    """What a backend is asked."""

    text: str
    room: int  # Model tokens that are ample for the answer alone.
    continues: bool = False  # The answer completes the last line, so no chat is needed.
    choices: tuple[str, ...] = ()  # If given, the answer is the likeliest of these.


@dataclass(frozen=True, slots=True)
class Question:
    """The prompts for a sentence: one for all of it, or one for each of some tokens."""

    sentence: Sentence
    tokens: tuple[Token, ...]
    prompts: tuple[Prompt, ...]
    alphabet: Alphabet
    caseless: bool = False

    @property
    def by_token(self) -> bool:
        return self.prompts[0].continues

    @property
    def original(self) -> str:
        """The text that the answer is scored against."""
        return (
            self.spell([token.form for token in self.tokens])
            if self.by_token
            else self.sentence.text
        )

    def spell(self, forms: Sequence[str]) -> str:
        """Forms for the asked tokens as one text, with a space where tokens were passed over."""
        starts = {token.start for token in self.tokens}
        tokens = [t if t.stop in starts else t._replace(space_after=True) for t in self.tokens]
        return spell(tokens, forms)

    def answer(self, replies: Sequence[str]) -> str | None:
        """The text that the replies to the prompts give; None if one of them holds no answer."""
        if not self.by_token:
            text = extract_sentence(replies[0])
            return text and normalize("NFC", text.lower() if self.caseless else text)
        forms = []
        for token, prompt, reply in zip(self.tokens, self.prompts, replies, strict=True):
            if not (form := reply if prompt.choices else extract_form(reply)):
                return None
            # A prompt for one token does not say where in the sentence it stands.
            opens = token is opening_token(self.sentence)
            forms.append(self.alphabet.upper(form[0]) + form[1:] if opens else form)
        return normalize("NFC", self.spell(forms))


class Style(NamedTuple):
    """How questions are put."""

    template: Template
    layers: Layers
    language: str | None
    seed: int


class Prompter:
    """Builds the questions about one version, with examples from its own `sentences`."""

    def __init__(self, sentences: Sequence[Sentence], style: Style) -> None:
        self._sentences = sentences
        self._template, self._layers, language, self._seed = style
        self._language = language and (language_name(language) or language)
        self._alphabet = Alphabet.of(sentence.text for sentence in sentences)

    def question(
        self,
        sentence: Sentence,
        example: Sentence | None = None,
        tokens: Sequence[Token] | None = None,
    ) -> Question:
        """Ask for the sentence after a worked example or, token by token, for some or all of it."""
        shown = self._show(sentence)
        view = verbalize(shown)
        variables = {"sentence": view, "language": self._language, "columns": self._columns}
        if not self._template.by_token:
            worked = example and worked_example(self._show(example))
            prompt = Prompt(self._template.render(example=worked, **variables), _room(shown.words))
            caseless = self._template.task == "order"
            return Question(shown, shown.tokens, (prompt,), self._alphabet, caseless)
        prompts, views = [], dict(zip(shown.tokens, view.tokens, strict=True))
        for token in (asked := tuple(tokens or shown.tokens)):
            words = shown.words[token.start : token.stop]
            examples = self._examples.near(words, sentence.text)
            text = self._template.render(token=views[token], examples=examples, **variables)
            choosing = self._template.task == "choice"
            choices = suggested_forms(views[token].lemma, examples) if choosing else ()
            prompts.append(Prompt(text, _room(words), continues=True, choices=choices))
        return Question(shown, asked, tuple(prompts), self._alphabet)

    def _show(self, sentence: Sentence) -> Sentence:
        shown = self._layers.show(sentence)
        return _shuffled(shown, self._seed) if self._template.task == "order" else shown

    @cached_property
    def _examples(self) -> TokenExamples:
        return TokenExamples(list(map(self._layers.show, self._sentences)), self._alphabet)

    @cached_property
    def _columns(self) -> list[str]:
        """The fields of a word that are shown and that the version annotates."""
        fields = [
            field
            for name, fields in _COLUMNS.items()
            if name in self._layers.names
            for field in fields
        ]
        return [
            field
            for field in fields
            if any(getattr(word, field) for each in self._sentences for word in each.words)
        ]


def _shuffled(sentence: Sentence, seed: int) -> Sentence:
    """The words in another order and in lower case, each its own lemma, with no trace of a tree."""
    forms = [word.form.lower() for word in sentence.words]
    words = tuple(
        sentence.words[at]._replace(id=number, form=forms[at], lemma=forms[at], head=None)
        for number, at in enumerate(shuffle(sentence, seed) or range(len(forms)), 1)
    )
    tokens = tuple(Token(word.form, word.id - 1, word.id) for word in words)
    return replace(sentence, text=" ".join(forms), words=words, tokens=tokens)


def _room(words: Sequence[Word]) -> int:
    """At worst a model spends a token on each byte. Forms are unknown, so lemmas stand in."""
    return SPARE_ROOM + sum(len(word.lemma.encode()) + 4 if word.lemma else 16 for word in words)
