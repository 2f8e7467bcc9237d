"""Finds the names that a sentence may have made something other than real numbers.

The sentence is not understood, only searched for telling words and symbols. A needless taint costs a proof.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..formula.cursor import ALL_NAMES, CAPITALS, FOREIGN, Habits
from ..formula.layout import BARS, ROUND, SQUARE, TEXT, Items, split, visible, written
from ..formula.nodes import BINDERS, Node, is_capital, letter, names, stem
from ..formula.symbols import QUAD, RELATIONS
from ..tex.events import Event
from .scope import Scope

Sentence = Sequence[tuple[Event, Items]]

_MATRIX_WORDS = re.compile(
    r"\b(matri(x|ces)|operators?|tensors?|hessians?|jacobians?|laplacians?"
    r"|projectors?|covariances|arrays|\w+morphisms?"
    r"|(semi)?definite|psd|hermitian|unitary|adjoint|invertible|(non)?singular|diagonal\w*|rotations?"
    r"|linear (maps?|mappings?|transformations?)"
    r"|(is|are|be) (symmetric|orthogonal(?! to))|(?<=\$ )(be|are) (linear|projections)|commut(e|es|ing))\b"
)
_FOREIGN_WORDS = re.compile(
    r"(?<!more )(?<!less )\bcomplex\b|\b(imaginary|quaternions?|octonions?|permutations?|ordinals?|cardinals?"
    r"|modulo|extended reals?|roots? of unity|finite field|(of|in) (a|an|the|some) (\w+ )?"
    r"(group|ring|field|algebra|monoid)|group elements?)\b"
)
_SET_WORDS = re.compile(
    r"\$ (be|is|are) (\w+ ){0,2}(sub)?sets?\b|\b(sub)?sets \$|\b(a|the|any) (\w+ )?set \$"
)
_MATRIX_SYMBOLS = re.compile(
    r"\\(succ|prec)|\\in ([a-z\d]+ \\times [a-z\d]+$|\\mathcal\{[LB]\} \([A-Z\\])"
    r"|\\in .*(\^\{[^{}]*\\times"
    r"|\\math\w+\{(S\}[_^]|M\}_|(GL|SL|SO|SU|Sym|PSD)\})|\b(G L|S [LOU]|M_))"
)
_FOREIGN_SYMBOLS = re.compile(
    r"\\mathbb\{[CFK]\}|\\mathbb\{Z\}(_\{[a-z2-9]| /)|\\sqrt\{- 1\}"
    r"|\\bar\{\\mathbb\{R|\\cup \\\{ (\S+ )?\\infty"  # the extended reals
)
_IMAGINARY_UNIT = re.compile(
    r"\\mathrm\{i\}|(e\^\{|\\exp \()[^{}()]*(\bi \\(theta|omega|pi|phi|varphi)|\\pi i\b|\bi t\b)"
    r"|(e\^\{|\\exp \()(- |\\pm )?i [a-z\\]"
    r"|\b[zw] = \S+ [+-] (i [a-z]|[a-z] i)\b"
)
_CONVENTION = re.compile(
    r"^(?!.*bold).*\b(letters|capitals|uppercase|all (\w+ )?(variables|scalars|quantities|numbers|symbols)"
    r"|work(ing)? (over|in|with)|throughout)\b"
)
_MATRIX_ALGEBRA = re.compile(
    r"\\top|\^\{(T|\\\w+\{T\})\}|\\det|\{([Tt]r|trace|diag|rank)\}|\\(succ|prec)|matrix\}"
    r"|\\lambda_\{\\m|\\\|_\{F"
)
_NUMBER_WORDS = re.compile(r"\b(random variables?|scalars?)\b")
_ORDERS = ("<", ">", "\\le", "\\ge")
_LINEAR = (
    *("eq", "ne", "lt", "le", "gt", "ge", "and", "or", "not", "implies", "forall", "exists", "property"),
    *("add", "sub", "neg", "sum", "expectation", "probability", "indicator", "limit"),
)
_PROJECTS = re.compile(r"^(\\Pi|\\(text|mathrm)\{([Pp]roj|prox)\})_\{.*?\} \(")
_NOT_VARIABLES = ("\\mathbb", "\\mathrm")
_GAPS = (QUAD, TEXT, "\\forall")


class _Kind(NamedTuple):
    """`everyone` is what a convention that names no name taints."""

    sort: str
    words: re.Pattern[str]
    symbols: re.Pattern[str]
    everyone: str


_KINDS = (
    _Kind("matrix", _MATRIX_WORDS, _MATRIX_SYMBOLS, CAPITALS),
    _Kind(FOREIGN, _FOREIGN_WORDS, _FOREIGN_SYMBOLS, ALL_NAMES),
)


def taints(sentence: Sentence, sorts: Mapping[str, str]) -> dict[str, str]:
    """New sorts for names. Those declared within the sentence come later, and prevail."""
    words = words_of(sentence)
    text = " ".join([words, *(written(items) for _, items in sentence)])
    found: dict[str, str] = {}
    if _IMAGINARY_UNIT.search(text) and sorts.get("i") != "int" and "_{i" not in text:
        found |= {"i": FOREIGN, "\\mathrm{i}": FOREIGN}
    if _SET_WORDS.search(words):
        found |= {name: "set" for name in _named(sentence) if is_capital(name) and name not in sorts}
    for kind in _KINDS:
        tainted = [name for _, items in sentence for name in _declared(items, kind.symbols)]
        rest = [(event, items) for event, items in sentence if not _is_space(event, items, kind)]
        if kind.words.search(words) or len(rest) < len(sentence):
            tainted += _suspects(rest, kind, sorts)
        if kind.sort == FOREIGN and tainted and "i" not in sorts:
            tainted.append("i")
        found |= dict.fromkeys(tainted, kind.sort)
    return found


def outlast(ended: Scope, outer: Scope) -> None:
    """Notation outlasts a section, but a letter that it made a matrix without sizes may be used afresh."""
    lasting, lapsed = ended.taints(), set(ended.lapsed)
    own = {name for name, sort in lasting.items() if sort == "matrix" != outer.sorts.get(name)}
    outer.declare(dict.fromkeys(outer.taints(), "") | lasting)
    outer.lapsed = set()
    outer.lapse(lapsed | (own - {CAPITALS, *ended.shapes}))


def follow_matrices(sentence: Sentence, scope: Scope) -> None:
    """A matrix that is used as a number lapses, and one that has lapsed is back beside matrix algebra."""
    matrices = {name for name, sort in scope.sorts.items() if sort == "matrix"}
    if not (matrices or scope.lapsed):
        return
    words, formulas = words_of(sentence), [items for _, items in sentence if items]
    if _MATRIX_WORDS.search(words) or any(map(_has_matrix_algebra, formulas)):
        shown = {name for items in formulas for name in bare_names(items)}
        scope.declare({name: "matrix" for name in shown & scope.lapsed if is_capital(name)})
        return
    called = set(_named(sentence)) if _NUMBER_WORDS.search(words) else set()
    scope.lapsed -= called  # introduced afresh
    scope.lapse(matrices & called.union(*map(_compared_with_numbers, formulas)))


def _has_matrix_algebra(items: Items) -> bool:
    """A telling symbol, or a product such as `LU` or `Ax`."""
    for run in _runs(items):
        shown = [item for item in visible(run) if item.text not in ("_", "^")]
        for first, second, after in zip_longest(shown, shown[1:], shown[2:]):
            is_pair = second is not None and all(
                own.is_name and not own.text.startswith(_NOT_VARIABLES) for own in (first, second)
            )
            is_call = after is not None and after.text in (ROUND, SQUARE)
            is_array = is_pair and (is_capital(second.text) or letter(second.text) in "uvwxyz")
            if is_array and is_capital(first.text) and not is_call:
                return True
    return bool(_MATRIX_ALGEBRA.search(written(items)))


def _runs(items: Items) -> Iterator[Items]:
    """The formula, and what its brackets and fractions hold."""
    yield items
    for item in items:
        for part in item.parts if item.text not in ("_", "^") else ():
            yield from _runs(part)


def _compared_with_numbers(items: Items) -> Iterator[str]:
    """The X of `X_i \\le t` and of `|X - Y| > 1`. `A > 0` may say that A is positive definite."""
    for run in _runs(items):
        sides, signs = split(visible(run), RELATIONS)
        for left, sign, right in zip(sides, signs, sides[1:], strict=False):
            for own, other in ((left, right), (right, left)):
                if sign.text not in _ORDERS or not re.fullmatch(r"[1-9a-z]|\\[a-z]+", written(other)):
                    continue
                if [item.text for item in own] == [BARS] and any(p.text == "-" for p in own[0].parts[0]):
                    yield from bare_names(own)
                elif own and all(item.text == "_" for item in own[1:]):
                    yield own[0].text


def inherited_lapse(formula: Node, scope: Scope) -> set[str]:
    """A capital that is equated with what may still be a matrix may be one too."""
    name = formula.args[0]
    is_named = formula.op == "eq" and name.op == "name" and is_capital(name.text)
    return {stem(name.text)} if is_named and scope.lapsed & set(map(stem, names(formula.args[1]))) else set()


def lapsed_names(formulas: Sequence[Node], matrices: frozenset[str], scope: Scope) -> list[str]:
    """Those that were matrices, and are read as numbers where that makes a difference."""
    used = {name for formula in formulas if scope.lapsed for name in _nonlinear(formula)} - matrices
    return sorted({stem(name) for name in used} & scope.lapsed)


def _nonlinear(value: Node, *, is_exposed: bool = False) -> Iterator[str]:
    """The names to which more is done than adding, scaling and comparing."""
    if value.op == "name":
        yield from [value.text] * is_exposed
        return
    for position, arg in enumerate(value.args[:1] if value.op in BINDERS else value.args):
        is_scaled = (value.op, position) in (("mul", 1), ("div", 0))
        yield from _nonlinear(arg, is_exposed=is_exposed or not (is_scaled or value.op in _LINEAR))


def words_of(sentence: Sentence) -> str:
    return " ".join(event.text if event.kind == "word" else "$" for event, _ in sentence)


def _is_space(event: Event, items: Items, kind: _Kind) -> bool:
    """Whether it only names where such things live, as in "elements of $\\mathbb{C}$"."""
    is_term = event.kind == "inline" and not any(item.text in RELATIONS for item in items)
    return is_term and bool(kind.symbols.search(f"\\in {written(items)}"))


def _named(sentence: Sentence) -> list[str]:
    return [name for event, items in sentence if event.kind == "inline" for name in subjects(visible(items))]


def _suspects(sentence: Sentence, kind: _Kind, sorts: Mapping[str, str]) -> list[str]:
    """The names that a sentence with a telling word may be about."""
    named = _named(sentence)
    shown = [name for event, items in sentence if event.kind == "display" for name in bare_names(items)]
    if not named and _CONVENTION.search(words_of(sentence)):
        return [kind.everyone]
    shown = [name for name in shown if sorts.get(name) not in ("real", "function")]
    is_nonlinear = any(_PROJECTS.search(written(items)) for _, items in sentence)
    if kind.sort == "matrix" and (is_nonlinear or "proximal" in words_of(sentence)):
        return [name for name in named + shown if is_capital(name) and name != "\\Pi"]
    suspects = named + [name for name in shown if is_capital(name) or not named]
    if kind.sort == "matrix" and any(map(is_capital, suspects)):
        suspects = list(filter(is_capital, suspects))
    suspects = [name for name in suspects if not Habits(sorts).is_vector(name) and sorts.get(name) != "int"]
    for position in range(len(sentence)):
        before, after = words_of(sentence[:position]), words_of(sentence[position + 1 :])
        noun = re.search(r"\w+( \$| ,| and)*$", before)
        predicate = re.match(r"(\$ |, |and )*(be|is|are|denotes?) [^$]*", after)
        if any(phrase and kind.words.search(phrase[0]) for phrase in (noun, predicate)):
            suspects += _named(sentence[position : position + 1])
    return suspects


def bare_names(items: Items) -> Iterator[str]:
    """Outside scripts, where names count, and without operators such as the E of `E[X]`."""
    for item, following in zip_longest(items, items[1:]):
        is_operator = following is not None and following.text == SQUARE
        if item.is_name and not (is_operator or item.text.startswith(_NOT_VARIABLES)):
            yield item.text
        for part in item.parts if item.text not in ("_", "^") else ():
            yield from bare_names(part)


def subjects(items: Items) -> Iterator[str]:
    """The names that stand alone or left of a relation, but for small letters that are ordered."""
    sides, signs = split(items, [*RELATIONS, ":"])
    is_ordered = bool(signs) and signs[0].text in _ORDERS
    listed = sides[0][0].parts[0] if [item.text for item in sides[0]] == [ROUND] else sides[0]
    for part in split(listed, [","])[0]:
        is_lone = part and part[0].is_name and all(item.text in ("_", "^", "'", ROUND) for item in part[1:])
        if (
            is_lone
            and not part[0].text.startswith(_NOT_VARIABLES)
            and (is_capital(part[0].text) or not is_ordered)
        ):
            yield part[0].text


def _declared(items: Items, symbols: re.Pattern[str]) -> Iterator[str]:
    """The names that a formula such as `A \\succeq B` or `z, w \\in \\mathbb{C}` is about."""
    sides, signs = split(items, RELATIONS)
    for left, sign, right in zip(sides, signs, sides[1:], strict=False):
        left, right = visible(split(left, _GAPS)[0][-1] or left), split(right, [",", QUAD])[0][0]
        if symbols.search(written([sign, *right]).replace("\\to", "\\in", 1)):
            if sign.text == "\\to" and re.fullmatch(r"\\mathbb\{R\} \\cup .*\\infty.*", written(right)):
                continue  # as a supremum is, a function is taken where it is finite
            if sign.text in ("\\in", "\\to") or "\\sqrt{- 1}" in written(right):
                yield from subjects(visible(items) if sign.text == "\\to" else left)
            elif re.match(r"\\(succ|prec)", sign.text):
                yield from filter(is_capital, bare_names([*left, *right]))
                yield from subjects(left)
