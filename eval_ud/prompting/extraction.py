"""Takes the answer out of a model's reply, without seeing the gold text or the annotation.

Prompts are in English, so what a model says around its answer is too. The answer may be in any
language, English included: it is told from talk by layout and by words about the task.

Every pattern is anchored, bounded or certain to match once begun, which keeps the time linear.
"""

import json
import re
from collections.abc import Iterator

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“”", "«": "»", "»": "«", "”": "”"}
_QUOTES |= {"「": "」", "『": "』"}
_ANNOUNCED = 3  # The weight of a label that names the answer; the other cues are set against it.


def _words(alternatives: str) -> re.Pattern[str]:
    """Matches any of the space-separated patterns as a whole word, also in a snake_case name."""
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(alternatives.split())})(?![^\W_])", re.I)


_ANSWER = _words("sentence answer text output result form (?:reconstruct|regenerat)(?:ed|ion)")
_ASIDE = _words(
    r"""translat(?:ions?|e[sd]?) transliteration romanization pronunciation gloss means meaning
    literally notes? explanation reasoning analysis breakdown alternative(?:ly)? lemmas? tokens?
    (?:in|to)\senglish ^english$ english_[a-z]+"""
)
_TALK = _words(
    r"""(?:the|this)\s(?:\w{1,20}\s){0,2}sentence lemmas? tokens? annotations? word\s(?:\d+|order)
    surface\sform morpholog(?:y|ical) grammatical(?:ly)? nouns? verbs? translat(?:es|ion)
    let\sme\sknow hope\s(?:this|that)\shelps (?:can|to)\shelp ^(?:this|it|which)\smeans"""
)
_FINAL = _words("final correct(?:ed)? complete together")
_ENGLISH = _words("the of and this that with it you they she his are were have has from (?-i:I)")
_REFUSAL = re.compile(
    r"""(?:(?:i(?:['’]m|\sam)\s(?:sorry|afraid)|sorry|i\sapologi[sz]e|unfortunately|as\san\sai)
        [^.]{0,60}?[.]?\s)?
    (?:i\s(?:can(?:no|['’])t|can\snot|won['’]t|will\snot|must\sdecline|do(?:n['’]t|\snot)\shave)
        |i(?:['’]m|\sam)\s(?:unable|not\sable)|it(?:['’]s|\sis)\s(?:not\s|im)possible)
    [^.]{0,80}?\b
    (?:(?:help|assist|comply)(?:\syou)?(?:\swith\s(?:that|this)\b|\.)|do\sthat\.|reconstruct
        |(?:th(?:e|is|at)|your|a)\s(?:\w+\s)?(?:sentence|request|task|annotation|form)\b
        |(?:that|this|such)\scontent|enough\sinformation)""",
    re.I | re.X,
)

_THOUGHT = r"think|thinking|thought|reasoning|analysis|scratchpad"
_THOUGHT_START = re.compile(rf"<(?:{_THOUGHT})>|\[THINK\]|<\|channel\|>analysis", re.I)
_THOUGHT_END = re.compile(rf"</(?:{_THOUGHT})>|\[/THINK\]|final<\|message\|>", re.I)
_ANSWER_TAG = re.compile(r"<(answer|sentence|output|form)>(.*?)(?:</\1>|\Z)", re.I | re.S)
_CONTROL_TOKEN = re.compile(r"<\|\w+\|>|</s>|<end_of_turn>")

# JSON is read by pattern, as models leave quotes unescaped, use single ones or stop early.
_KEY = r"""(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|\w{1,80})"""
_JSON = re.compile(
    r"""\{\s*+(?:"[^"\n]{0,80}"\s*+:|'?\w{1,80}'?\s*+:\s*+["'])  # An object, anywhere.
    |\A\[\s*+".*"\s*+]\Z  # A list of strings, alone.""",
    re.X,
)
_MEMBER = re.compile(
    rf"""(?:(?:[{{,]\s*+|^[ ]*+)(?P<key>{_KEY})\s*+:\s*+|\A(?=\[))(?P<list>\[\s*+)?(?P<quote>["'])
    (?P<value>(?:\\.|.)*?)
    (?:(?P=quote)(?=\s*+(?:,\s*+)?[}}\]]|\s*+,\s*+{_KEY}\s*+:\s*+["'\[{{\dtfn-]|[ ]*+$|,\Z)
        |\n?}}\Z|\n}}|\n```|\Z)""",
    re.M | re.S | re.X,
)
_ESCAPES = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\["\\/nrt]|\\(')""")

_FENCE = re.compile(r"(?:```|~~~)[\w-]*")
_LIST_ITEM = re.compile(r"(?:\d{1,3}[.)]|[-*•|])\s")
_BOLD = re.compile(r"(?<!\*)\*\*([^\s*](?:[^*]*[^\s*])?)\*\*(?!\*)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`{1,3})(?![\s*_`])(.+)(?<![\s*_`])\1")
_HEADING = re.compile(r"#{1,6} (.+)|(.*[^\W\d_]\S{0,20}?)[:：][*_]*")
_SPAN = re.compile(
    r"""\*\*[^*]{1,999}\*\*|`[^`]{1,999}`|"[^"]{1,999}"|“[^“”]{1,999}”|«[^«»]{1,999}»
    |「[^「」]{1,999}」|(?<!\w)'(?:[^']|\b'\b){1,999}?'(?!\w)|\*[^*]{1,999}\*""",
    re.X,
)
_MADE = r"(?:reconstructed|regenerated|generated|inflected|original|final|full|correct|surface)"
_LANGUAGE = r"(?-i:[A-Z][a-z]{1,20}(?:ish|an|ese|ic|ch|ek|ew|i))"
_LABELLED = re.compile(
    rf"""(?P<label>
        \*\*[^*:]{{1,60}}(?::\*\*|\*\*:)  # Any label in bold.
        |(?:(?:the|my|word|{_MADE}|{_LANGUAGE})\s){{0,3}}  # "Final answer:"
            (?:sentence|answer|output|reconstruction|form|text)(?:\sis)?:
        |(?:[^:"]{{0,150}}?(?:[.,!]\s|\bhere(?:\sis|['’]s)\s|(?=the\s{_MADE})))?  # "Sure, here is"
            (?:the|my|your)\s(?:(?:{_MADE}|{_LANGUAGE})\s){{0,2}}
            (?:sentence|answer(?=:)|reconstruction|(?:word|{_MADE})\sform)\b
            (?:[^:"]{{0,150}}:|(?:\s\w{{1,20}}){{0,6}}?\s(?:is|be|reads)(?=\s["“«「'*`]))
    )\s(?P<rest>.+)""",
    re.I | re.X,
)
_FIELD = re.compile(r"(?P<label>[^\W\d][^\s:：]{1,20})(?::\s|：)(?P<rest>.+)")
_EXPLANATION = re.compile(
    r"\W{0,4}(?:(?:english|translation|note|explanation|meaning):"
    r"|which means|th(?:is|e) sentence|this translates)",
    re.I,
)
_PLEASANTRY = re.compile(r"(?:sure|certainly|of course|okay)[!,]", re.I)
_EXCLAMATION = re.compile(r"\S{1,15}[!！]")
_REMARK = re.compile(r"\s(?:[(\[](?=.{2})|[-–—]\s|(?:Translation|Note|Explanation):)")
_ARROW = re.compile(r"(?:^|\s|\b)(?:->|→|=>)(?:\s|\b)")


def extract_sentence(reply: str) -> str | None:
    """The sentence in a reply; None if it is empty, reasoning alone or a refusal.

    A bare line comes back unchanged. Quotes or emphasis around the whole of it are taken for the
    model's, since nothing tells them from the sentence's own.
    """
    text = _without_reasoning(reply)
    if _JSON.search(text):
        return _json_answer(text)
    score, sentence = max(_candidates(text), key=lambda pair: pair[0], default=(0, ""))
    return None if score < _ANNOUNCED and _REFUSAL.match(text) else sentence or None


def extract_form(reply: str) -> str | None:
    """The word form in a reply to a prompt that ends with `lemma ->`; None as for a sentence."""
    text = _without_reasoning(reply)
    if _JSON.search(text):
        return _json_answer(text)
    if _REFUSAL.match(text):
        return None
    lines = _lines(text)
    forms = [_form_in(line) for line in lines if not _HEADING.fullmatch(line)]
    return next(filter(None, forms + lines), None)


def is_complete(reply: str) -> bool:
    """Whether the finished lines of an unfinished reply already hold what looks like the answer."""
    text = _without_reasoning(reply[: reply.rfind("\n") + 1])
    if text.startswith(("{", "```")):
        return text.endswith(("}", "\n```"))
    return any(score >= 0 for score, _ in _candidates(text))


def _without_reasoning(reply: str) -> str:
    text = _THOUGHT_START.split(_THOUGHT_END.split(reply)[-1])[0]
    if tagged := _ANSWER_TAG.search(text):
        text = tagged[2]
    return _CONTROL_TOKEN.sub("", text).strip()


def _json_answer(text: str) -> str | None:
    """The longest string under the likeliest key. Of a repeated key, the last is a revision."""
    members = {}
    for member in _MEMBER.finditer(text):
        value = re.sub(r'",\s*+"', " ", member["value"]) if member["list"] else member["value"]
        members[(member["key"] or "").strip("\"'")] = _unescape(value).strip()
    key = max(members, key=lambda key: (_promise(key), len(members[key])), default="")
    return members.get(key) or None


def _unescape(text: str) -> str:
    text = _ESCAPES.sub(lambda escape: escape[1] or json.loads(f'"{escape[0]}"'), text)
    return text.encode(errors="replace").decode()  # Half a surrogate pair could not be written.


def _promise(label: str) -> int:
    """How strongly a key, label or lead-in announces the answer; negative for something else."""
    label = re.split(r"[.!?] ", label.strip("*_: "))[-1]
    answer, aside = _ANSWER.search(label), _ASIDE.search(label)
    # Beside a word for the answer, these only name its source: "the sentence for these tokens".
    if aside and not (answer and aside[0].lower().startswith(("token", "lemma", "analysis"))):
        return -4
    if answer:
        return _ANNOUNCED + bool(_FINAL.search(label))
    return int(" " in label)


def _lines(text: str) -> list[str]:
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    if len(lines) == 1:
        return lines
    return [line.removeprefix("> ") for line in lines if not _FENCE.fullmatch(line)]


def _candidates(text: str) -> Iterator[tuple[float, str]]:
    """What each line offers as the sentence, with the weight of the cues that it is."""
    lines = _lines(text)
    # After an opening in another language, an English line is a gloss, whatever it is called.
    opens_foreign = any(_is_foreign(line) and not _HEADING.fullmatch(line) for line in lines[:1])
    # One `Word: …` line may be the sentence; several are labelled fields, in whatever language.
    has_fields = sum(bool(_FIELD.match(line) and not _ASIDE.match(line)) for line in lines[:2]) > 1
    promise = 0
    for line in lines:
        if labelled := _LABELLED.fullmatch(line) or (has_fields and _FIELD.fullmatch(line)):
            line, promise = labelled["rest"].strip(), _promise(labelled["label"])
        content = _without_remark(line)
        sentence = _unwrap(content)
        heading = _HEADING.fullmatch(line) or (_BOLD.fullmatch(line) and _is_title(sentence))
        label, colon, _ = sentence.partition(":")
        score = (
            promise
            + (sentence != content)
            + 0.5 * _is_foreign(sentence)
            - 5 * bool(opens_foreign and sentence.isascii() and _ENGLISH.search(sentence))
            - 4 * bool(_TALK.search(sentence) or (colon and _ASIDE.search(label)))
            - 3 * bool(_LIST_ITEM.match(line))
            - 3 * (not any(map(str.isalnum, sentence)))
            - 2 * bool(heading)
            - 2 * bool(_PLEASANTRY.match(line) or _EXCLAMATION.fullmatch(line))
        )
        yield score, sentence
        promise = _promise(line) if heading else 0


def _is_foreign(text: str) -> bool:
    """Whether the text is plainly not English."""
    return any(c.isalpha() and not c.isascii() for c in text) and not _ENGLISH.search(text)


def _is_title(text: str) -> bool:
    return len(text.split()) <= 3 and text[-1].isalpha() and abs(_promise(text)) > 1


def _without_remark(line: str) -> str:
    """The line less a translation or explanation that follows the finished sentence."""
    span = _SPAN.match(line)
    if span and _is_remark(span[0], line[span.end() :].lstrip(",. ")):
        return span[0]
    remark = _REMARK.search(line)
    if remark and line[remark.start() - 1] in '.!?…。！？؟।"”»*':
        sentence, rest = line[: remark.start()], line[remark.start() + 1 :]
        if _is_remark(sentence, rest):
            return sentence
    return line


def _is_remark(sentence: str, rest: str) -> bool:
    # An English sentence may end in brackets of its own, so a gloss needs a foreign or quoted one.
    gloss = rest.startswith("(") and rest.endswith(")") and _ENGLISH.search(rest)
    set_off = _is_foreign(sentence) or _unwrap(sentence) != sentence
    return bool(_EXPLANATION.match(rest) or (gloss and set_off))


def _form_in(line: str) -> str | None:
    """The form that a line gives; None if the line is only talk."""
    if labelled := _LABELLED.fullmatch(line):
        line = labelled["rest"]
    if _ARROW.search(line):
        pair = _unwrap(line) if _SPAN.fullmatch(line) else line
        line = _ARROW.split(pair, maxsplit=1)[-1].strip()
    if not line:
        return None
    if (span := _SPAN.match(line)) and line[span.end() :][:1] in " .,":
        return _unwrap(span[0])
    form = _REMARK.split(line)[0].strip()
    if len(form.split()) <= 3 and not _PLEASANTRY.match(form):
        return _unwrap(form)
    if spans := _SPAN.findall(line):
        return _unwrap(next((span for span in spans if span.startswith("**")), spans[-1]))
    stated = re.search(r"\b(?:is|be):? (\S+?)\.?$", form)
    return stated[1] if stated else None


def _unwrap(text: str) -> str:
    """The text less Markdown emphasis and one pair of quotes around the whole."""
    text = _plain(text)
    if re.fullmatch(r'"[^"]*[.!?]"\.', text):  # The last full stop is the model's.
        text = text[:-1]
    if len(text) > 2 and text[-1] in _QUOTES.get(text[0], "") and _encloses(text):
        text = _plain(_unescape(text[1:-1]) if '\\"' in text else text[1:-1]).strip()
    return text


def _plain(text: str) -> str:
    text = _BOLD.sub(r"\1", text)
    emphasis = _EMPHASIS.fullmatch(text)
    return emphasis[2] if emphasis and emphasis[1] not in emphasis[2] else text


def _encloses(text: str) -> bool:
    """Whether the quotes at the two ends pair with each other, unlike in `"A" or "B"`."""
    opener, closer = text[0], text[-1]
    # Between letters of a script with spaces, the mark is an apostrophe or Hebrew gershayim.
    inner = re.sub(r"(?<=\w)['’\"](?=[^\W\u0e00-\u0eff\u3040-\u9fff])", "", text[1:-1])
    first, last = inner.find(closer), inner.rfind(opener)
    if opener != closer:
        return first != 0 and (not 0 < first < last or inner.find(opener) < first)
    opens = re.match(r"[\s(<:：\\-]\S", f" {inner}"[first : first + 2])
    closes = re.match(r"\S.[\s,;。，]", f"{inner} "[last - 1 : last + 2])
    return first == last or bool(opens or closes)
