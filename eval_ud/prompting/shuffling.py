"""The word order that the `shuffled` task shows in place of the true one."""

from random import Random

from eval_ud.treebank import Sentence


def shuffle(sentence: Sentence, seed: int) -> tuple[int, ...] | None:
    """Positions in `sentence.words`, in an order that does not spell the sentence, case aside.

    Two versions with the same words get the same order. None if there is no other spelling,
    as with fewer than two distinct words.
    """
    forms = [word.form.lower() for word in sentence.words]
    text = "".join(forms)
    # Words spell one text in every order only if each two of them do, as "a" and "aa".
    if all(form + forms[0] == forms[0] + form for form in forms):
        return None
    random = Random(f"{seed} {text}")
    positions = list(range(len(forms)))
    while "".join(forms[position] for position in positions) == text:
        random.shuffle(positions)
    return tuple(positions)
