"""Names the kinds of change that turn one annotation of a word into another."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

from eval_ud.report.rows import TOKENIZATION, Pattern
from eval_ud.treebank import Features, Span, Word
from eval_ud.treebank.sentence import write_features

_STEM = 2  # Lemmas that share this many first letters differ in their ending.
_NAMED_WORDS = 4  # A longer stretch is named by its length.
_CATEGORY_FEATURES = re.compile(r"\[[^\[\]]*\]")


def word_patterns(old: Word, new: Word, xpos: bool) -> tuple[Pattern, ...]:
    """What differs between two versions of a word, but for the head. XPOS counts on request."""
    found = _label_patterns(
        old.upos, new.upos, old.feats, new.feats, old.deprel, new.deprel, old.category, new.category
    )
    if old.lemma != new.lemma:
        found = (Pattern("lemma", f"{new.upos or 'Word'} {_lemma_change(old, new)}"), *found)
    if old.form != new.form:
        found = (Pattern(TOKENIZATION, f"{new.upos or 'Word'} respelled"), *found)
    if xpos and old.xpos != new.xpos:
        found += (Pattern("xpos", f"XPOS {_became(old.xpos, new.xpos)}"),)
    return found


def head_pattern(word: Word, old_head: Word | None, new_head: Word | None) -> Pattern:
    before, after = (head.upos or "word" if head else "no head" for head in (old_head, new_head))
    move = f"to another {after}" if before == after else f"from {before} to {after}"
    return Pattern("head", f"{word.deprel or 'Word'} reattached {move}")


def stretch_pattern(old: Sequence[Word], new: Sequence[Word]) -> Pattern:
    """For words that do not correspond one to one."""
    verb = "split into" if len(old) == 1 else "merged into" if len(new) == 1 else "redivided as"
    return Pattern(TOKENIZATION, f"{_tags(old)} {verb} {_tags(new)}")


def range_pattern(span: Span, words: Sequence[Word]) -> Pattern | None:
    """For words that stayed as they were, but perhaps not in the same multiword tokens."""
    if len(span.old) == len(span.new) == 1:
        if span.old[0].form == span.new[0].form:
            return None
        return Pattern(TOKENIZATION, "Multiword token respelled")
    verb = "became" if len(span.new) < len(span.old) else "ceased to be"
    return Pattern(TOKENIZATION, f"{_tags(words)} {verb} a multiword token")


@lru_cache(maxsize=2**15)
def _label_patterns(
    old_pos: str | None,
    new_pos: str | None,
    old_feats: Features,
    new_feats: Features,
    old_relation: str | None,
    new_relation: str | None,
    old_category: str | None,
    new_category: str | None,
) -> tuple[Pattern, ...]:
    found = []
    if old_pos != new_pos:
        found.append(Pattern("pos", _became(old_pos, new_pos)))
    if old_feats != new_feats:
        found += _feature_patterns(new_pos or "Word", old_feats, new_feats)
    if old_relation != new_relation:
        found.append(Pattern("relation", _became(old_relation, new_relation)))
    if old_category != new_category:
        found.append(Pattern("category", _category_change(old_category or "", new_category or "")))
    return tuple(found)


def _feature_patterns(pos: str, old: Features, new: Features) -> Iterator[Pattern]:
    lost, gained = (
        {feature[0]: write_features((feature,)) for feature in own if feature not in other}
        for own, other in ((old, new), (new, old))
    )
    if not lost and not gained:  # Positional features, or a repeated one.
        yield Pattern("feats", f"{pos} features rearranged")
    for name in sorted(lost | gained):
        if name in lost and name in gained:
            change = _became(lost[name], gained[name])
        else:
            change = f"lost {lost[name]}" if name in lost else f"gained {gained[name]}"
        yield Pattern(f"feats:{name}", f"{pos} {change}")


def _lemma_change(old: Word, new: Word) -> str:
    """The most general account that is true, so that like changes share a pattern."""
    if not old.lemma or not new.lemma:
        return "lost its lemma" if old.lemma else "gained a lemma"
    before, after = old.lemma.casefold(), new.lemma.casefold()
    if before == after:
        return "lemma lower-cased" if new.lemma.islower() else "lemma capitalized"
    if after == new.form.casefold():
        return "lemma now copies the form"
    if before == old.form.casefold():
        return "lemma no longer copies the form"
    if (letters := [*filter(str.isalpha, before)]) and letters == [*filter(str.isalpha, after)]:
        return "lemma changed in notation"
    if (shared := len(commonprefix([before, after]))) < _STEM:
        return f"lemma “{old.lemma}” became “{new.lemma}”"
    cut, added = before[shared:], after[shared:]
    if cut and added:
        return f"lemma ending “{cut}” became “{added}”"
    return f"lemma lost the ending “{cut}”" if cut else f"lemma gained the ending “{added}”"


def _category_change(old: str, new: str) -> str:
    """Without the features, unless they are all that changed."""
    before, after = _CATEGORY_FEATURES.sub("", old), _CATEGORY_FEATURES.sub("", new)
    return f"Category {_became(old, new) if before == after else _became(before, after)}"


def _became(old: str | None, new: str | None) -> str:
    return f"{old or '_'} became {new or '_'}"


def _tags(words: Sequence[Word]) -> str:
    if len(words) > _NAMED_WORDS:
        return f"{len(words)} words"
    return " + ".join(word.upos or word.category or "word" for word in words)
