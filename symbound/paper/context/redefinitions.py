"""Finds the notation that a sentence may have given another meaning: e, pi, log, norms and inner products."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ..formula.chance import ANGLED_MEAN
from ..formula.cursor import REDEFINED
from ..formula.layout import ANGLE, BARS, DOUBLE_BARS, Item, Items, everything, split, visible, written
from ..formula.symbols import DEFINES, RELATIONS
from .loose import CONSTANTS
from .taints import Sentence, bare_names, subjects, words_of

_OTHER_NORM = re.compile(
    r"\$ norms?\b|\b(normed|banach|seminorms?)\b"
    r"|\b(a|any|some|arbitrary|general|dual|operator|spectral|nuclear|sup"
    r"|supremum|max|maximum|uniform|infinity|manhattan) norms?\b|\bnorms? (is|are) (arbitrary|the|\$)"
)
_OTHER_PRODUCT = re.compile(
    r"\b(bilinear|sesquilinear|pairing|minkowski|(hermitian|complex) (inner|hilbert))"
)
_USUAL = {
    DOUBLE_BARS: re.compile(
        r"euclidean|hilbert|induced by (the|an|this) inner|(\\ell|\b[Ll])[_^]\{2\}|= \\\|[^=]*\\\|_\{2\}"
    ),
    ANGLE: re.compile(r"euclidean|standard|usual|canonical|dot product"),
    BARS: re.compile("absolute value"),
}
_PLACEHOLDERS = {
    DOUBLE_BARS: r"(\\\||\| \|) (\\cdot|\.) \1",
    BARS: r"(?<![\\|])(?<!\| )\| (\\cdot|\.) \|",
    ANGLE: r"\\langle (\\cdot|\.), (\\cdot|\.) \\rangle",
}
_CONSTANTS = {"e": re.compile(r"euler|base of the natural|2\.7"), "\\pi": re.compile(r"circumference|3\.14")}


def redefinitions(sentence: Sentence, sorts: Mapping[str, str]) -> dict[str, str]:
    """Sorts for that notation. An empty one says that the usual meaning is back."""
    words, formulas = words_of(sentence), [visible(items) for _, items in sentence if items]
    text = " ".join([words, *map(written, formulas)])
    found = _notation(words, text, formulas)
    shown = {item.text for items in formulas for item in everything(items)}
    for constant, usual in _CONSTANTS.items():
        is_there = constant not in sorts and constant in shown
        if is_there and not usual.search(text) and _is_variable(constant, words, sentence):
            found[constant] = REDEFINED
    return found


def _notation(words: str, text: str, formulas: Sequence[Items]) -> dict[str, str]:
    """Norms, inner products, bars and logarithms that may not be the usual ones."""
    found = {}
    is_denied = re.search(r"\b(non|not|necessarily|any|arbitrary|example|instance|instead|rather)\b", words)
    is_two = any(re.fullmatch(r"((\\ell|[lL]) ?[-_^] ?)?\{?2\}?", written(items)) for items in formulas)
    has_subscripted_norm = "\\|_" in text or (is_two and len(re.findall(r"\bnorms?\b", words)) == 1)
    for brackets, usual in _USUAL.items():
        is_introduced = any(_introduces(items, brackets) for items in formulas)
        if brackets == DOUBLE_BARS and not has_subscripted_norm:
            is_introduced |= bool(_OTHER_NORM.search(words))
        if brackets == ANGLE:
            is_introduced |= bool(_OTHER_PRODUCT.search(words))
        is_usual = usual.search(text) and not is_denied and not _OTHER_PRODUCT.search(words)
        if is_introduced:
            found[brackets] = "" if is_usual else REDEFINED
    if re.search(r"\blog(s|arithms?)?\b", text) and re.search(r"\b(base|binary)\b(?! case)", words):
        found["\\log"] = "" if "natural" in words else REDEFINED
    if re.search(r"\bline to line\b|\bmay (change|vary|differ) (from|between|at)\b", words):
        found[CONSTANTS] = REDEFINED
    if re.search(r"\b(expect\w+|averages?)\b", words) and re.search(r"\\langle [^,|]*\\rangle", text):
        found[ANGLED_MEAN] = REDEFINED
    return found


def _introduces(items: Items, brackets: str) -> bool:
    """As `\\|\\cdot\\|` and `\\|x\\| = \\max_i |x_i|` do, but not `\\|\\cdot\\|_1` or `\\|x\\| = 1`."""
    texts = [item.text for item in items] + [""]
    unpaired = written(item for item in items if not _is_size(item))
    if re.search(rf"{_PLACEHOLDERS[brackets]}(?!_| \|)", unpaired):
        return True
    if texts[0] != brackets or not all(
        part.is_name or part.text == "," for part in visible(items[0].parts[0])
    ):
        return False
    value = written(items[2:])
    is_unusual = re.search(r"\\max|\\sup|\\sum.*\||\\int|\\det|\\\|_\{[^2]|(\\top\}|\{T\}) \S+ \w", value)
    return texts[1] == DEFINES and "\\sqrt{\\langle" not in value or texts[1] == "=" and bool(is_unusual)


def _is_size(item: Item) -> bool:
    return item.text in (BARS, DOUBLE_BARS) and written(item.parts[0]) not in ("\\cdot", ".")


def _is_variable(constant: str, words: str, sentence: Sentence) -> bool:
    """Whether the sentence treats e or pi as a name: speaks of it, binds it, or gives it a value."""
    is_naming = re.search(r"\b(let|set|put|define|denote|write|where)\b", words)
    for event, items in sentence:
        shown = visible(items)
        sides, signs = split(shown, RELATIONS)
        if constant == "\\pi" and "(1 - \\pi)" in written(shown):
            return True
        is_scripted = any(item.text in ("^", "_") for item in shown)
        if event.kind == "inline" and not (signs or is_scripted) and constant in subjects(shown):
            return True
        if signs and written(sides[0]) == constant and signs[0].text == "=":
            value = written(sides[1])
            is_free = set(bare_names(sides[1])) - set(_CONSTANTS) and not re.search(r"\\(lim|infty)", value)
            if is_naming or is_free:
                return True
        for run in (shown, *(part for item in everything(shown) for part in item.parts)):
            name = re.escape(constant)
            binds = (
                rf"(^|, ){name}(, \S+)* (\\in|\\sim|:=|\\mapsto) |\\(forall|exists) {name}\b|\\\| {name} \\\|"
            )
            if re.search(binds, written(run)):
                return True
    return False
