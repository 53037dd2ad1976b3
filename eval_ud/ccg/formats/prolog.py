r"""The Prolog terms of CCGweb, the Parallel Meaning Bank and LangPro.

ccg(1, ba(s:dcl, t(np, 'We', [lemma:'we']), t(s:dcl\np, nap, nap, 'VBP', 'O', 'O'))).
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from eval_ud.ccg.categories import Category, parse
from eval_ud.ccg.derivation import Derivation
from eval_ud.ccg.formats.building import (
    Builder,
    Entry,
    TreeError,
    Unreadable,
    build,
    present,
    unexpected,
)

SIGN = re.compile(r"^ccg\(", re.MULTILINE)

# A longer run of unused ids is a way of numbering, not sentences that the parser failed on.
MAX_GAP = 1000

_QUOTED = r"'(?:[^'\\\n]|\\.|'')*+'"
_ATOM = rf"(?:{_QUOTED}|[^\s,'()\[\]]++)"
_CATEGORY = rf"(?:,|(?:{_QUOTED}|[^,'\n])++)"
_LIST = rf"\[(?:{_QUOTED}|[^'\[\]]|\[(?:{_QUOTED}|[^'\[\]])*+\])*+\]"
_PART = re.compile(
    rf"[\s,]*+(?:(?P<part>t\(\s*+(?P<leaf>{_CATEGORY})\s*+,\s*+(?P<form>{_ATOM})"
    rf"(?P<fields>(?:\s*+,\s*+{_ATOM})*+)(?:\s*+,\s*+(?P<list>{_LIST}))?\s*+\)"
    # Type changes and LangPro's `conj` repeat a child's category after their own.
    rf"|(?!t\()(?P<label>[a-z]\w*+)\(\s*+(?P<node>{_CATEGORY})\s*+,"
    rf"(?:\s*+(?![a-z]\w*+\(){_CATEGORY}\s*+,)?"
    r"|(?P<close>\))|\S.{0,40})|\Z)"
)
_FIELD = re.compile(_ATOM)
_ATTRIBUTE = re.compile(rf"\b(\w++)\s*+:\s*+({_ATOM})")
_IGNORED = re.compile(r"^(?:[ \t]*%|:-|(?:sen_)?id\().*", re.MULTILINE)
_CLAUSE = re.compile(rf"ccg\(\s*+({_ATOM})\s*+,")
_END = re.compile(r"\)\s*+\.\s*+\Z")
_BASIC = re.compile(r"\b([a-z]+)(?::(\w+))?")
_BASES = {"conj": "conj", "comma": ",", "semi": ";"}


def entries(file: str, text: str, first_parse: bool) -> Iterator[Entry]:
    """The file's sentences. A number that the ids pass over is a sentence with no parse."""
    before, *clauses = re.split(r"(?m)^(?=ccg\()", _IGNORED.sub("", text))
    if stray := before.lstrip():
        line = before.count("\n") - stray.count("\n") + 1
        yield Unreadable(None, file, line, str(unexpected(stray, "`ccg(`")))
    line, last = before.count("\n") + 1, 0
    ids = [_unquote(head[1]) if (head := _CLAUSE.match(each)) else None for each in clauses]
    used = set(ids)
    for sent_id, clause in zip(ids, clauses, strict=True):
        number = int(sent_id) if sent_id and sent_id.isdecimal() and len(sent_id) < 10 else last + 1
        if number - last <= MAX_GAP:
            gap = map(str, range(last + 1, number))
            yield from (Derivation(each, file, line, None) for each in gap if each not in used)
        yield build(sent_id, file, line, partial(_fill, clause))
        line, last = line + clause.count("\n"), max(last, number)


def _fill(clause: str, builder: Builder) -> None:
    if not (head := _CLAUSE.match(clause)):
        raise unexpected(clause, "`ccg(id, tree).`")
    end, counted = _END.search(clause), 0
    for part in _PART.finditer(clause, head.end(), end.start() if end else len(clause)):
        if not part["part"]:
            break
        builder.line += clause.count("\n", counted, part.start("part"))
        counted = part.start("part")
        if part["leaf"]:
            form, *fields = map(_unquote, _FIELD.findall(part["form"] + part["fields"]))
            named = {key: _unquote(value) for key, value in _ATTRIBUTE.findall(part["list"] or "")}
            named.update(zip(("lemma", "pos"), fields, strict=False))
            lemma, pos = present(named.get("lemma")), present(named.get("pos"))
            builder.leaf(_category(part["leaf"]), form, lemma, pos)
        elif part["node"]:
            builder.open(_category(part["node"]), part["label"])
        elif not part["close"]:
            raise unexpected(part["part"], "`rule(category, …)` or `t(category, word, …)`")
        elif builder.depth or end:
            builder.close()
    if not end:
        raise TreeError("the term does not end with `).`. Is it cut off?")


def _unquote(atom: str) -> str:
    if not atom.startswith("'"):
        return atom
    return re.sub(r"[\\'](.)", r"\1", atom[1:-1]) if "\\" in atom or "''" in atom else atom[1:-1]


@lru_cache(maxsize=2**12)
def _category(written: str) -> Category:
    def convert(basic: re.Match[str]) -> str:
        base, feature = _BASES.get(basic[1], basic[1].upper()), basic[2] or "_"
        return base if feature[0] == "_" or feature[0].isupper() else f"{base}[{feature}]"

    return parse(_BASIC.sub(convert, written.replace("'", "")))
