"""What each difference did to the built-in model's account of its words."""

from collections.abc import Sequence
from itertools import accumulate

from eval_ud.changes.diff import Difference
from eval_ud.report.rows import Edit
from eval_ud.scoring.control import Scored
from eval_ud.treebank import Pair, Sentence, Word


class Effects:
    """Judges differences by the model's work on `pairs`, of which there may be none."""

    def __init__(self, pairs: Sequence[Pair], scored: Sequence[Scored]) -> None:
        # Ordering shuffled words writes no forms, and so says nothing about single words.
        if scored and all(len(each.form_bits) for each in scored):
            self._places = {pair: place for place, pair in enumerate(pairs)}
            self._old, self._new = (
                _Version([pair[side] for pair in pairs], scored[side]) for side in (0, 1)
            )
        else:
            self._places = {}

    def edit(self, pair: Pair, difference: Difference) -> Edit:
        old, new, old_tokens, new_tokens, patterns = difference
        where = old[0].id - 1, old[-1].id, new[0].id - 1, new[-1].id, new[0].line, new_tokens.start
        if (place := self._places.get(pair)) is None:
            return Edit(*where, patterns)
        was_right, old_form, old_relation = self._old.account(place, old, old_tokens)
        is_right, new_form, new_relation = self._new.account(place, new, new_tokens)
        # Roots and punctuation cost nothing, so becoming one must not count as a gain.
        comparable = old_relation and new_relation and len(old) == len(new)
        relation = round(old_relation - new_relation, 2) + 0.0 if comparable else None
        form = round(old_form - new_form, 2) + 0.0
        return Edit(*where, patterns, is_right - was_right, form, relation)


class _Version:
    def __init__(self, sentences: Sequence[Sentence], scored: Scored) -> None:
        self._sentences, self._forms = sentences, scored.forms
        self._starts = list(accumulate((len(each.words) for each in sentences), initial=0))
        self._form_bits: list[float] = scored.form_bits.tolist()
        self._relation_bits: list[float] = scored.relation_bits.tolist()

    def account(self, place: int, words: Sequence[Word], held: slice) -> tuple[bool, float, float]:
        """Whether the tokens came out right, and the cost of the words' forms and relations."""
        right = self._forms[place][held] == [t.form for t in self._sentences[place].tokens[held]]
        start = self._starts[place] + words[0].id - 1
        own = slice(start, start + len(words))
        return right, sum(self._form_bits[own]), sum(self._relation_bits[own])
