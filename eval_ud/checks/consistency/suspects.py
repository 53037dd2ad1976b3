"""What the two sources of suspects share."""

from typing import NamedTuple

from eval_ud.treebank import Features, Sentence, Word
from eval_ud.treebank.sentence import write_features


class Annotation(NamedTuple):
    lemma: str | None
    upos: str | None
    feats: Features

    @classmethod
    def of(cls, word: Word) -> "Annotation":
        return cls(word.lemma, word.upos, word.feats)

    def change_to(self, other: "Annotation") -> str:
        """The steps from this annotation to the other, such as `Case=Nom → Case=Dat`."""
        steps = []
        if self.lemma != other.lemma:
            steps.append(f'lemma "{self.lemma or "_"}" → "{other.lemma or "_"}"')
        if self.upos != other.upos:
            steps.append(f"{self.upos or '_'} → {other.upos or '_'}")
        lost, gained = (
            write_features(tuple(each for each in these if each not in those))
            for these, those in ((self.feats, other.feats), (other.feats, self.feats))
        )
        if lost != gained:
            one_way = f"add {gained}" if lost == "_" else f"remove {lost}"
            steps.append(one_way if "_" in (lost, gained) else f"{lost} → {gained}")
        return ", ".join(steps) or "reorder the features"


class Suspect(NamedTuple):
    sentence: Sentence
    word: Word
    kind: str
    odds: float  # log2 of the odds for the fix. They rank suspects, and are not calibrated.
    reason: str
    fix: Annotation
