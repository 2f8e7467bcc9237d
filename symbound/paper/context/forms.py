"""Tells by notation alone that a formula is of a kind that has a law to obey, whatever the text says."""

from __future__ import annotations

import re
from itertools import pairwise

from ..formula.nodes import (
    ANALYTIC,
    OPAQUE,
    ORDERS,
    SLOT,
    Node,
    factors,
    indices,
    is_square,
    is_unrestricted,
    letter,
    names,
    node,
    number,
    spelling,
    underived,
    walk,
    words,
)

DENSITY, CHANCE, TAIL = "density", "chance", "tail"
EXPANSION, DESIGN, MISINDEXED = "expansion", "design", "misindexed"
_AROUND = ("log", "neg", "prod", "sum")
_NORMALISERS = ("pi", "Gamma", "factorial", "binomial")
_WITH_PARAMETERS = re.compile(rf"[fpP](_\{{.*\}})?\({SLOT}( \| |;).*\)")
_OF_A_SAMPLE = re.compile(r"[^ ]+ \([^()]*\\dots[^()]*\)")
_OF_CHANCES = re.compile(rf"(\\sigma|F_\{{.*\}}|\\mathrm\{{(sigmoid|logistic|expit)\}})\({SLOT}\)")
_OF_DENSITIES = re.compile(r"[fpqlLNP]|\\(ell|pi|phi|varphi)|\w{3,}")
_COEFFICIENTS = re.compile(r"w|\\beta|\\theta")
_TRANSFORMS = re.compile(r"\\(hat|tilde|nabla|[pP]si)|'")


def form_of(formula: Node) -> str:
    """One of those above, or nothing."""
    if formula.op not in ORDERS:
        return EXPANSION if without_remainder(formula).op == "eq" and expanded(formula) else ""
    tests = {MISINDEXED: misindexed, EXPANSION: expanded, DENSITY: _gives_density, TAIL: _bounds_a_tail}
    tests |= {CHANCE: _gives_chance, DESIGN: design_matrix}
    return next((form for form, test in tests.items() if test(formula)), "")


def without_remainder(formula: Node) -> Node:
    """`a = b`, for `a = b + O(c)`."""
    gap = formula.args[0] if formula.op == "lesssim" else formula
    return node("eq", *gap.args[0].args) if gap.op == "abs" and gap.args[0].op == "sub" else formula


def misindexed(formula: Node) -> str:
    """Why, if the terms of a sum have another index than its own, as in `\\sum_{i=1}^T a_t`."""
    totals = [part for part in walk(formula) if part.op in ("sum", "prod") and not is_unrestricted(part)]
    used = {own.text for own in totals if own.text in words(spelling(own.args[0]))}
    for total in (own for own in totals if own.text not in used):
        others = indices(total.args[0]) & names(formula) - set().union(*map(names, total.args[1:]))
        for other in sorted(others) if len(others) == 1 else ():
            is_loose = formula.op == "eq" and _is_of_a_sample(total, other)
            is_loose &= not all(other in names(side) for side in formula.args)
            is_counted = other in ("k", "n", "t") and total.args[-1].text == other.upper()
            if is_loose or is_counted:
                word = "sum" if total.op == "sum" else "product"
                return f"the {word} is over {total.text}, but its terms have the index {other}"
    return ""


def _is_of_a_sample(total: Node, index: str) -> bool:
    """Whether that index counts observations or entries. Another may pick out a constant term."""
    indexed = {letter(part.text) for part in walk(total.args[0]) if Node("name", index) in part.args}
    if not indexed.isdisjoint("xyzXYZ"):
        return {index, total.text} <= set("ijkn")
    return {index, total.text} <= set("ijk") and all(len(own) == 1 for own in indexed)


def expanded(formula: Node) -> str:
    """The function that it has at two points and also differentiates, or bounds at a mixture of two."""
    calls = [part for part in dict.fromkeys(walk(formula)) if part.op == "name"]
    for text in sorted(underived(formula)):
        points = {call.args[-1] for call in calls if call.text == text}
        parts = {part for point in points for part in walk(point) if part.op == "name"}
        is_delayed = Node("name", "\\tau") in parts
        if len(points) > 1 and len(parts) > 1 and not is_delayed:
            return text
    for call in calls if formula.op != "eq" else ():
        is_mixed = any(own.op == "sub" and own.args[0] == number(1) for own in walk(call))
        if is_mixed and call.text.endswith(f"({SLOT})") and sum(own.text == call.text for own in calls) == 3:
            return call.text
    return ""


def design_matrix(formula: Node) -> str:
    """The X of `X^T X` or `X\\beta`, in an equation of least squares."""
    pairs = [pair for part in walk(formula) if part.op == "mul" for pair in pairwise(factors(part))]
    grams = {b.text for a, b in pairs if a == node("transposed", b)}
    fitted = {a.text for a, b in pairs if _COEFFICIENTS.fullmatch(letter(b.text))}
    turned = {part.args[0].text for part in walk(formula) if part.op == "transposed"}
    found = sorted(name for name in grams | (fitted & turned) if letter(name) in ("X", "\\Phi"))
    has_data = any(a.op == "transposed" and b.text == "Y" for a, b in pairs) or any(
        _COEFFICIENTS.fullmatch(own) or own == "y" for own in map(letter, names(formula))
    )
    return found[0] if found and has_data and formula.op == "eq" else ""


def _gives_chance(formula: Node) -> bool:
    """A logistic function, or a probability that is written as one."""
    subject, value = formula.args
    is_chance = subject.op == "probability" or bool(_OF_CHANCES.fullmatch(subject.text))
    is_chance |= spelling(subject) == "F(x)" and names(value) == {"x"}
    has_quotient = value.op == "div" and any(part.op == "exp" for part in walk(value.args[1]))
    return formula.op == "eq" and is_chance and has_quotient and number(1) in value.args[1].args


def _gives_density(formula: Node) -> bool:
    """Its formula has a factor that normalises, or its name that of a density, or it adds up logarithms."""
    subject, parts = _density_in(formula.args[0]), walk(formula.args[1])
    if formula.op != "eq" or subject is None:
        return False
    if any(part.op in (*ANALYTIC, "probability", "expectation") for part in parts):
        return False
    heads = {part.op for part in parts}
    is_scaled = any(part.op in _NORMALISERS for part in _outside_exponents(formula.args[1]))
    is_scaled &= "log" in heads or subject.op != "name" or bool(_OF_DENSITIES.fullmatch(letter(subject.text)))
    is_named = subject.op == "probability" or bool(_WITH_PARAMETERS.fullmatch(subject.text))
    is_named = (is_named or "prod" in heads) and not heads.isdisjoint(("exp", "pow"))
    is_loss = "log" in heads and not set("xyt").isdisjoint(map(letter, names(formula.args[1])))
    return is_loss or is_named or is_scaled


def _outside_exponents(part: Node) -> list[Node]:
    """And outside the scripts and arguments of names."""
    inside = () if part.op in ("exp", "name") else part.args
    return [part, *(own for arg in inside for own in _outside_exponents(arg))]


def _density_in(side: Node) -> Node | None:
    """The `f(x)` or `P(X = x)` that the side is, but for a logarithm, a sign, or a product over a sample."""
    if side.op in _AROUND:
        return _density_in(side.args[0])
    if side.op == "mul" and side.args[0] in (number(2), number(-2)):
        return _density_in(side.args[1])
    if side.op == "probability":
        event = side.args[0]
        return side if event.op == "eq" and event.args[1].op == "name" else None
    is_call = side.op == "name" and (side.text.endswith(f"{SLOT})") or _is_loss(side.text))
    is_call |= side.op in OPAQUE and bool(_OF_A_SAMPLE.fullmatch(side.text))
    return side if is_call and not _TRANSFORMS.search(side.text) else None


def _is_loss(name: str) -> bool:
    return letter(name) in ("J", "L", "\\ell") or bool(re.search("[Ll]oss|[Ee]ntropy|CE|NLL", name))


def _bounds_a_tail(formula: Node) -> bool:
    chance, bound = formula.args
    return formula.op != "eq" and chance.op == "probability" and any(map(is_square, walk(bound)))
