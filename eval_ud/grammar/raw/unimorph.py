"""Paradigms from a UniMorph file: lemma, form and tags joined by `;`, separated by tabs."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

from eval_ud.errors import InputError
from eval_ud.files import read_normalized
from eval_ud.grammar.raw.paradigms import Alternative
from eval_ud.treebank import Word

# Each feature's UniMorph tags. The UD value follows `=`, or else is the tag in title case.
_FEATURES = {
    "Case": "NOM ACC DAT GEN INS VOC ERG ABS COM ESS=Loc PRT=Par FRML=Ess TRANS=Tra PRIV=Abe "
    "IN+ESS=Ine IN+ALL=Ill IN+ABL=Ela AT+ESS=Ade AT+ALL=All AT+ABL=Abl",
    "Number": "SG=Sing PL=Plur DU=Dual",
    "Person": "1 2 3",
    "Gender": "MASC FEM NEUT",
    "Tense": "PRS=Pres PST=Past FUT",
    "Mood": "IND IMP SBJV=Sub COND=Cnd",
    "VerbForm": "FIN NFIN=Inf V.PTCP=Part V.CVB=Conv",
}
_TAGS = {
    tag: (feature, value or tag.title())
    for feature, entries in _FEATURES.items()
    for tag, _, value in (entry.partition("=") for entry in entries.split())
}


class UniMorph:
    """The file's paradigms for some lemmas. Such files run to millions of lines."""

    def __init__(self, path: Path, lemmas: Collection[str | None]) -> None:
        self._forms: defaultdict[str, list[tuple[str, Mapping[str, str]]]] = defaultdict(list)
        self._find = cache(self._neighbours)
        for number, line in enumerate(read_normalized(path).split("\n"), 1):
            if not line.strip() or (line.startswith("#") and "\t" not in line):
                continue
            fields = [field.strip() for field in line.split("\t")]
            if len(fields) < 3:
                cause = f"expected lemma, form and tags between tabs, found {line[:40]!r}."
                raise InputError(path, number, cause)
            lemma, form, tags = fields[:3]
            if lemma in lemmas and form and " " not in form:
                self._forms[lemma].append((form, _features(tags)))
        if not self._forms:
            raise InputError(path, None, "lists no lemma of the treebank. Is it this language's?")

    def alternatives(self, word: Word) -> Sequence[Alternative]:
        # A change that the word's annotation could not show would teach the tagger nothing.
        own = dict(word.feats)
        found = self._find(word.lemma or "", word.form.lower())
        return [each for each in found if own.get(each.feature, each.value) != each.value]

    def _neighbours(self, lemma: str, form: str) -> list[Alternative]:
        paradigm = self._forms.get(lemma, [])
        found = []
        for analysis in (features for listed, features in paradigm if listed.lower() == form):
            for other, features in paradigm:
                differing = [f for f, value in features.items() if analysis.get(f, value) != value]
                if len(differing) == 1 and other.lower() != form:
                    found.append(Alternative(other, differing[0], features[differing[0]]))
        return list(dict.fromkeys(found))


@cache
def _features(tags: str) -> Mapping[str, str]:
    values = defaultdict(set)
    for tag in map(str.strip, tags.strip('"').split(";")):
        if tag in _TAGS:
            feature, value = _TAGS[tag]
            values[feature].add(value)
    return {feature: ",".join(sorted(each)) for feature, each in values.items()}
