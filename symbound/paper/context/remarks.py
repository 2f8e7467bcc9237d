"""The remarks beside a display: in `\\tag`, over a relation sign, or in a `\\text` that ends a row.

Each is turned into a label, which the layout keeps out of the formula and ties to its row.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..formula.symbols import ALIASES, QUAD, RELATIONS, ROW, SPACE
from ..formula.typesetting import lay_out
from ..tex.tokens import Stream, Token, spelled, tokenize
from .prose import Prose
from .scope import ENDED, INNER, Fact
from .state import State

_REMARK = re.compile(r"remark \d+:(.*)", re.DOTALL)
_REFERENCE = re.compile(r"\\[a-zA-Z]*ref\*?\{([^{}]*)\}|\((\d+(?:\.\d+)?[a-z]?)\)")
_TEXT = r"\\(?:text[a-z]*|mbox)\s*\{\s*"
_REASON = r"(?i:by|since|because|using|from|via|due|recall|see|def\w*|note)\b"
_OPENS_REMARK = re.compile(
    rf"(?:\\(?:left|[bB]igg?l?))?[(\[]\s*(?:{_TEXT}|\\because|\\[a-zA-Z]*ref\b)"
    rf"|(?:\\(?:scriptstyle|small|color\{{\w+\}})\s*\{{?\s*)?{_TEXT}(?:[(\[;]|{_REASON}|\\[a-zA-Z]*ref\b)|\\because|\\eqref\b"
)
_OPENS_COLUMN = re.compile(rf"{_TEXT}(?! *(?i:for|if|whe[nr]|with|and|or|s\.t|su[cb]|other|else|prov))")
_CHANGES_MEANING = re.compile(r"\bmod(ulo)?\b")
_HEDGE = re.compile(
    r"^\W*[?!]\W*$|\?|\b(large|small|some|approx\w*|roughly|w\.?h\.?p|w\.p|with (\w+ ){0,2}prob\w*|want|goal"
    r"|up to|order|or|not|unless|otherwise|iff|only)\b"
)
_CONDITION = re.compile(r"\b(for|if|when|whenever|provided|assuming)\b")
_KEPT_NOTES = ("def", "\\triangle", "\\delta", "d", "law", "\\mathcald", "\\mathcall")  # part of the sign


@dataclass
class Remarks:
    """What is said beside one row. Unless it `is_complete`, the row holds under something unread."""

    facts: list[Fact] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # by which the row may be cited
    wording: str = ""
    is_complete: bool = True


def set_aside(tokens: Sequence[Token]) -> list[Token]:
    """The tokens of a display, with a label in the place of each remark."""
    stream, result = Stream(tokens), list[Token]()
    depth, is_gap, has_relation, row = 0, False, False, ""
    while stream:
        token = stream.pop()
        text = ALIASES.get(token.text, token.text)
        if text == "\\tag":
            stream.accept("*")
            result += _label(token, stream.argument() or [], len(result), is_text=True)
            continue
        if text in ("\\overset", "\\stackrel", "\\underset"):
            result += _note(token, stream, len(result))
        elif is_gap and has_relation and not depth:
            is_apart = bool(re.search(r"(& *&|&.*=.*[^=& ] *&) *$", row)) and bool(row.strip("& "))
            if remark := _ending_remark(token, stream, is_apart=is_apart):
                result += _label(token, remark, len(result), is_text=False)
                continue
        row = "" if text == ROW else row + ("=" if text in RELATIONS else text[:1])
        is_nested = not text.endswith(("{aligned}", "{alignedat}", "{split}", "{gathered}"))
        depth += (text == "{") - (text == "}")
        depth += is_nested * (text.startswith("\\begin{") - text.startswith("\\end{"))
        has_relation |= text in (*RELATIONS, "\\overset", "\\stackrel", "\\underset")
        is_gap = text in ("&", QUAD, SPACE, ",", ".") or (is_gap and text == " ")
        result.append(token)
    return result


def _label(place: Token, remark: list[Token], serial: int, *, is_text: bool) -> list[Token]:
    text = spelled(remark) if is_text else f"${spelled(remark)}$"
    return [place._replace(text=part) for part in ("\\label", "{", f"remark {serial}:{text}", "}")]


def _note(token: Token, stream: Stream, serial: int) -> list[Token]:
    """What stands over a relation sign. It stays in the stream."""
    ahead = Stream(stream.pending[:-200:-1])
    note, base = ahead.argument() or [], spelled(ahead.argument() or [])
    is_sign = re.sub(r"\\text|\\mathrm|[\s{}.]", "", spelled(note)).lower() in _KEPT_NOTES
    if is_sign or not note or ALIASES.get(base, base) not in RELATIONS:
        return []
    return _label(token, note, serial, is_text=False)


def _ending_remark(first: Token, stream: Stream, *, is_apart: bool) -> list[Token]:
    """The rest of the row, if it is a remark. It is then taken from the stream.

    In a column that `is_apart`, any words will do but those of a condition.
    """
    ahead = spelled([first, *stream.pending[:-24:-1]])
    if not (_OPENS_REMARK.match(ahead) or (is_apart and _OPENS_COLUMN.match(ahead))):
        return []
    remark, depth = [first], 0
    for token in reversed(stream.pending):
        text = ALIASES.get(token.text, token.text)
        if not depth and (text in (ROW, "\\label", "\\tag", "&") or text.startswith("\\end{")):
            break
        depth += (text == "{") - (text == "}")
        remark.append(token)
    is_formula = not _OPENS_REMARK.match(ahead) and any(
        ALIASES.get(token.text, token.text) in RELATIONS for token in _outside_braces(remark)
    )
    if depth or is_formula or _CHANGES_MEANING.search(spelled(remark)):
        return []
    del stream.pending[len(stream.pending) - len(remark) + 1 :]
    return remark


def _outside_braces(tokens: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        yield from [token] * (not depth)


def read_remarks(state: State, labels: Mapping[str, int], line: int) -> dict[int, Remarks]:
    """By row, from the labels of a display."""
    found: dict[int, Remarks] = {}
    for label, row in labels.items():
        own = found.setdefault(row, Remarks())
        if remark := _REMARK.fullmatch(label):
            _read(state, remark[1].strip(), line, own)
        else:
            own.tags.append(label)
    return found


def _read(state: State, text: str, line: int, remarks: Remarks) -> None:
    remarks.wording += f" {text.lower()}"
    if re.fullmatch(r"[\w.*']{1,6}", text):
        remarks.tags.append(f"({text})")
        return
    for label, number in _REFERENCE.findall(text):
        remarks.references += [name.strip() for name in label.split(",")] if label else [f"({number})"]
    scope, prose = state.scope.inner(INNER), Prose(state.prose.sentence, state.prose.moment)
    scope.facts, scope.results, seen = [], [], set(state.seen)
    pieces = list(_pieces(_REFERENCE.sub(" ", text)))
    is_read = True
    for piece, is_math in pieces:
        if is_math:
            found = state.findings(lay_out(tokenize(piece, "", line)))
            prose.formula(found, piece, line, scope)
            is_read &= found.is_complete and found.is_faithful and bool(prose.taken)
        for word in () if is_math else re.findall(r"[a-z]+|,", piece.lower()):
            prose.word(word, scope)
    prose.settle(scope)
    state.seen = seen
    wording = " ".join(piece.lower() for piece, is_math in pieces if not is_math)
    facts = [replace(fact, is_cited=True) for fact in scope.facts if fact.origin not in ENDED]
    is_conditional = bool(_CONDITION.search(wording)) and not re.match(rf"\W*{_REASON}", wording)
    is_hedged = bool(_HEDGE.search(wording) or _HEDGE.match(text))
    remarks.is_complete &= not (is_hedged or (is_conditional and not (is_read and facts)))
    # "Since x = 2y" claims it, and "where x = 2y" or "for x = 2y" makes it so for this row.
    remarks.facts += [f if f.origin == "said" else replace(f, origin="if") for f in facts if not is_hedged]


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The runs of words and of mathematics, and whether each is the latter."""
    stream, run, modes = Stream(tokenize(text, "")), list[Token](), [False]
    runs: list[tuple[list[Token], bool]] = []
    while stream:
        token = stream.pop()
        if token.text in ("$", "\\(", "\\)"):
            runs.append((run, modes[-1]))
            run, modes[-1] = [], not modes[-1]
        elif modes[-1] and (ALIASES.get(token.text, token.text) == "\\text" or token.text == "\\because"):
            inside = "because" if token.text == "\\because" else spelled(stream.argument() or [])
            if any(part.text in ("_", "^") for part in run[-2:]):
                run += tokenize(f"\\text{{{inside}}}", "")
                continue
            runs += [(run, True), *((tokenize(piece, ""), is_math) for piece, is_math in _pieces(inside))]
            run = []
        else:
            run.append(token)
    for tokens, is_math in (*runs, (run, modes[-1])):
        piece = spelled(tokens)
        if piece := _unbracketed(piece) if is_math else re.sub(r"\\[a-zA-Z]+", " ", piece):
            yield piece, is_math


def _unbracketed(text: str) -> str:
    """Without the spacing and the half of a bracket that belong to the remark around it."""
    text = re.sub(r"^(\\[,;: ]|\\q?quad|[\s,~])+|(\\[,;: ]|\\q?quad|[\s,.~])+$", "", text)
    excess = len(re.findall(r"[(\[]", text)) - len(re.findall(r"[)\]]", text))
    if excess > 0:
        text = re.sub(r"^(\\left|\\[bB]igg?l?)?[(\[]", "", text)
    elif excess < 0:
        text = re.sub(r"(\\right|\\[bB]igg?r?)?[)\]]$", "", text)
    return text.strip()
