"""Reads VALICO's `# err` comments, which mark errors as `<TAG><i>wrong</i><c>right</c></TAG>`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from eval_ud.errors import InputError
from eval_ud.files import read_normalized
from eval_ud.grammar.raw.identification import GoldError, LearnerCorpus, error_types
from eval_ud.treebank import Sentence, Treebank

INFLECTION = r"I[A-Z][GNP](cascade)?"  # For gender, number or person.

_COMMENT = re.compile(r"#\s*err\s*=(.*)")
_PIECE = re.compile(r"<(/?)([A-Za-z]+)>|([^<]+|<)")


@dataclass(slots=True)
class _Element:
    tag: str
    start: int  # In the learner's letters.
    has_child: bool = False


def read_valico(treebank: Treebank, types: str = INFLECTION) -> LearnerCorpus:
    """The sentences whose marked text spells their tokens, with their errors of these types."""
    wanted = error_types(types)
    lines = {name: read_normalized(path).split("\n") for name, path in treebank.files.items()}
    sentences, errors, skipped = [], [], []
    for sentence in treebank.sentences:
        text, spans = _learner_text(sentence, *_markup(sentence, lines[sentence.file]))
        forms = [_letters(token.form) for token in sentence.tokens]
        if text != "".join(forms):
            skipped.append(sentence)
            continue
        places = list(
            zip(sentence.tokens, pairwise(accumulate(map(len, forms), initial=0)), strict=True)
        )
        sentences.append(sentence)
        errors.append(
            [
                GoldError.over(tag, (t for t, (a, b) in places if max(a, start) < min(b, end)))
                for tag, start, end in spans
                if wanted.fullmatch(tag)
            ]
        )
    return LearnerCorpus(sentences, errors, skipped)


def _markup(sentence: Sentence, lines: Sequence[str]) -> tuple[int, str]:
    for number in range(sentence.line, sentence.words[0].line):
        if comment := _COMMENT.match(lines[number - 1]):
            return number, comment[1]
    raise InputError(sentence.file, sentence.line, "this sentence has no `# err` comment.")


def _learner_text(
    sentence: Sentence, line: int, markup: str
) -> tuple[str, list[tuple[str, int, int]]]:
    """The learner's letters, and each error's tag and span in them."""
    text, spans = "", []
    stack: list[_Element] = []
    for closing, tag, content in _PIECE.findall(markup):
        if content:
            # An element with a child corrects the child's correction, so its <i> is not original.
            if not stack or (stack[-1].tag == "i" and len(stack) > 1 and not stack[-2].has_child):
                text += _letters(content)
        elif not closing:
            if stack and tag not in ("i", "c"):
                stack[-1].has_child = True
            stack.append(_Element(tag, len(text)))
        elif not stack or (element := stack.pop()).tag != tag:
            raise InputError(sentence.file, line, f"</{tag}> closes no open tag.")
        elif tag not in ("i", "c"):
            spans.append((tag, element.start, len(text)))
    if stack:
        raise InputError(sentence.file, line, f"<{stack[-1].tag}> is never closed.")
    return text, spans


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
