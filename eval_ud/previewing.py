"""The prompts for a treebank, as a model would see them."""

from collections.abc import Iterator
from typing import Any

from eval_ud.corpus import Corpus
from eval_ud.options import Options
from eval_ud.prompting.interview import questions_about
from eval_ud.prompting.questions import Style
from eval_ud.treebank import Version


def prompts(treebank: Version, **options: Any) -> Iterator[dict[str, Any]]:
    """Each prompt with its `sent_id` and `choices`. `options` are as in `eval_ud.Options`."""
    settings = Options(**options)
    corpus = Corpus.read(treebank, None, settings).with_text()
    template = corpus.template(settings.prompt, "sentence")
    sentences = [pair.old for pair in corpus.askable(template)]
    questions = questions_about(
        sentences, Style(template, corpus.layers, corpus.language, corpus.seed)
    )
    return (
        {"sent_id": question.sentence.name, "prompt": prompt.text, "choices": list(prompt.choices)}
        for question in questions
        for prompt in question.prompts
    )
