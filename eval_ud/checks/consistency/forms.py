"""Words whose form contradicts their lemma and tags, and the annotation that would explain it.

The built-in model asks which form follows from an annotation. This asks the converse, and only of
the few words whose form is a surprise.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from math import log2
from typing import NamedTuple

from eval_ud.checks.consistency.suspects import Annotation, Suspect
from eval_ud.edits import Edit, edit_between
from eval_ud.letters import pattern
from eval_ud.models.builtin import Lemmas
from eval_ud.treebank import Features, Sentence, Word

# A form is suspect if its own annotation gives it at most the first probability, and another
# annotation at least the second.
_SURPRISING, _CONFIDENT = 1 / 8, 1 / 2
_UNSEEN = 2**-8  # The probability of a change that no word shows.
_PRIOR_WEIGHT = 0.5  # On how much commoner the fix's lemma and tags are.
_OVERRULING = 4  # In bits. Annotators omit a feature more often than they state a wrong one.
_TAG_SETS = 5  # Tried for each word.
_SHORTEST_STEM, _LONGEST_STEM = 2, 40
# UD's ways to say that the form is not the regular one.
_EXCUSES = frozenset({("Typo", "Yes"), ("Abbr", "Yes")})


class _Reading(NamedTuple):
    """A form with one annotation. Text is in lower case."""

    form: str
    stem: str
    upos: str | None
    feats: Features


def form_suspects(sentences: Sequence[Sentence]) -> Iterator[Suspect]:
    """Words that another annotation explains far better, by analogy with the other words."""
    lemmas = Lemmas(sentences)
    found: defaultdict[tuple[str, str, str | None, Features], list[tuple[Sentence, Word]]]
    found = defaultdict(list)
    for sentence in sentences:
        for word in sentence.words:
            if word.lemma:
                key = lemmas.lower(word.form), lemmas.stem(word), word.upos, word.feats
                found[key].append((sentence, word))
    places = {_Reading(*key): words for key, words in found.items()}
    written = {(each.stem, each.upos): words[0][1].lemma for each, words in places.items()}
    model = _Paradigms({reading: len(words) for reading, words in places.items()})
    for own, words in places.items():
        if _EXCUSES.isdisjoint(own.feats) and (best := model.best_fix(own)):
            odds, fix = best
            support = (
                f"the form has that annotation in sentence {places[fix][0][0].name}"
                if fix in places
                else f"it makes this form with probability {model.probability(fix, own):.2f}"
            )
            for sentence, word in words:
                reason = (
                    f'"{word.form}" is an unlikely form of "{word.lemma}" with these tags '
                    f"(probability {model.probability(own, own):.1g} by analogy). "
                    f"The fix explains it: {support}"
                )
                lemma = word.lemma if fix.stem == own.stem else written[fix.stem, fix.upos]
                annotation = Annotation(lemma, fix.upos, fix.feats)
                yield Suspect(sentence, word, "unexpected-form", odds, reason, annotation)


class _Paradigms:
    """How stems turn into forms. Every estimate leaves out the word that is under suspicion."""

    def __init__(self, counts: dict[_Reading, int]) -> None:
        self._counts = counts
        self._shape = cache(Edit.shape)
        # Each distinct reading counts once here, so that frequent irregular words set no rule.
        self._shapes: defaultdict[Hashable, dict[Edit, int]] = defaultdict(dict)
        self._by_form: defaultdict[str, list[_Reading]] = defaultdict(list)
        by_edit: defaultdict[tuple[str | None, Edit], list[Features]] = defaultdict(list)
        self._words: Counter[Hashable] = Counter()
        for reading, count in counts.items():
            form, stem, upos, feats = reading
            edit = edit_between(stem, form)
            shape = self._shape(edit)
            for context in _contexts(reading):
                shapes = self._shapes[context]
                shapes[shape] = shapes.get(shape, 0) + 1
            self._by_form[form].append(reading)
            by_edit[upos, edit].append(feats)
            for key in (upos, (upos, stem), (upos, feats), (upos, stem, feats)):
                self._words[key] = self._words.get(key, 0) + count
        self._totals = {context: sum(each.values()) for context, each in self._shapes.items()}
        self._usual_features = cache(
            lambda upos, edit: sorted(Counter(by_edit[upos, edit]).items(), key=_commonest_first)
        )

    def best_fix(self, own: _Reading) -> tuple[float, _Reading] | None:
        """log2 of the odds for the best other annotation, and that annotation, if they are good."""
        if (doubt := self.probability(own, own)) > _SURPRISING:
            return None
        fixes = []
        for other in self._alternatives(own):
            # A change of POS alone says nothing new about the form.
            if (other.stem, other.feats) == (own.stem, own.feats) and own.feats:
                continue
            if (probability := self.probability(other, own)) >= _CONFIDENT:
                prior = self._prior(other, own) / self._prior(own, own)
                odds = log2(probability / doubt) + _PRIOR_WEIGHT * log2(prior)
                fixes.append((odds - _OVERRULING * bool({*own.feats} - {*other.feats}), other))
        best = max(fixes, key=lambda fix: (fix[0], fix[1].stem, fix[1].feats), default=None)
        return best if best and best[0] > 0 else None

    def probability(self, reading: _Reading, suspect: _Reading) -> float:
        """Of the form given the annotation: Witten-Bell over its contexts, then the stem's own."""
        shape = self._shape(edit_between(reading.stem, reading.form))
        left_out = self._shape(edit_between(suspect.stem, suspect.form))
        probability = _UNSEEN if any(shape) else _CONFIDENT
        for context, suspects in zip(_contexts(reading), _contexts(suspect), strict=True):
            own = context == suspects
            if not (total := self._totals.get(context, 0) - own):
                break
            shapes = self._shapes[context]
            kinds = len(shapes) - (own and shapes[left_out] == 1)
            count = shapes.get(shape, 0) - (own and shape == left_out)
            probability = (count + kinds * probability) / (total + kinds)
        own = reading == suspect
        total = self._words.get((reading.upos, reading.stem, reading.feats), 0) - own
        return (self._counts.get(reading, 0) - own + probability) / (total + 1)

    def _prior(self, reading: _Reading, suspect: _Reading) -> float:
        """How common the stem and the tags are, up to a constant factor."""
        _, stem, upos, feats = reading
        stems = self._words[upos, stem] - ((upos, stem) == (suspect.upos, suspect.stem))
        tags = self._words[upos, feats] - ((upos, feats) == (suspect.upos, suspect.feats))
        return (stems + 0.2) * (tags + 0.5) / self._words[upos]

    def _alternatives(self, own: _Reading) -> Iterator[_Reading]:
        """The form's other annotations, tags that make this change, and stems it begins with."""
        form, stem, upos, feats = own
        yield from self._by_form[form]
        for usual, _ in self._usual_features(upos, edit_between(stem, form))[:_TAG_SETS]:
            yield _Reading(form, stem, upos, usual)
        for size in range(_SHORTEST_STEM, min(len(form), _LONGEST_STEM) + 1):
            if (upos, form[:size]) in self._words:
                yield _Reading(form, form[:size], upos, feats)


def _contexts(reading: _Reading) -> tuple[Hashable, ...]:
    _, stem, upos, feats = reading
    return upos, (upos, feats), (upos, feats, pattern(stem[-1:])), (upos, feats, stem[-2:], 2)


def _commonest_first(item: tuple[Features, int]) -> tuple[int, Features]:
    return -item[1], item[0]
