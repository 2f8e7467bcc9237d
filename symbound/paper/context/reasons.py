"""What a step's stated reason, such as "by convexity", supposes of its names.

The words do not say which names they are about. So these hypotheses are conditions, and never lead to a flag.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..formula.nodes import (
    RANDOM,
    SERIES,
    SLOT,
    Node,
    is_capital,
    letter,
    names,
    script_slots,
    spelling,
    walk,
)
from .glossary import GRADIENT, Unfit, filled, meanings
from .instances import bound_names
from .scope import Fact, keys

# The words of a reason, the glossary's words for it, and the usual letters for its constant.
_PROPERTIES = (
    (r"strong(ly)? convex\w*", "$ strongly convex", ("\\mu", "\\lambda", "\\alpha", "\\sigma", "m")),
    (r"(?<!strong )convexity|jensen\w*", "convex", ()),
    (r"concavity", "concave", ()),
    (r"smoothness|descent lemma", "$ smooth", ("L", "\\beta", "M")),
    (r"lips?chitz\w*", "$ lipschitz", ("L", "G", "\\rho", "K")),
)
_FUNCTIONS = re.compile(r"[fghFJLR]|\\(ell|phi|varphi|psi|Phi)")
_WEAKENED = re.compile(
    r"\b(not?|non|without|lack of|quasi|log|pairwise|conditional\w*)\W+(\w+ )?(conv|conc|indep)\w*"
)
_NOISE = re.compile(r"\\((var)?epsilon|xi)")


def from_reasons(words: str, used: Sequence[Node], facts: Sequence[Fact], line: int) -> list[Fact]:
    """`used` are the step and what its names stand for. A property that `facts` give is not added."""
    claim, stated = (
        used[0],
        {part.text for fact in facts for part in walk(fact.formula) if part.op == "property"},
    )
    words = _WEAKENED.sub("", words)
    found = [*_of_function(words, used, facts, stated)] if claim.op != "eq" else []
    if re.search(r"\bindependen", words) and "independent" not in stated:
        found += _independence(claim, {name for fact in facts if fact.defines for name in fact.subjects})
    return [Fact(formula, source, line, "said", firm=False, is_surmised=True) for formula, source in found]


def _of_function(
    words: str, used: Sequence[Node], facts: Sequence[Fact], stated: set[str]
) -> Iterator[tuple[Node, str]]:
    calls = list(dict.fromkeys(part for formula in used for part in walk(formula) if _is_call(part)))
    functions = {Node("name", _function(own), own.args[:-1]) for own in calls}
    defined = {fact.formula.args[0].text for fact in facts if fact.is_definition}
    if len(functions) != 1 or len(calls) < 2 or any(own.text in defined for own in calls):
        return
    (function,) = functions
    if names(function) & bound_names(used[0]):
        return
    if any(
        re.search(r": .*(convex|concave)", fact.source)
        for fact in facts
        if names(function) <= keys(fact.formula)
    ):
        words = re.sub(r"(?<!strong )convexity|jensen|concavity", "", words)
    if "gradient" in words or sum(own.text.startswith(GRADIENT) for own in calls) > 1:
        words = re.sub(r"lips?chitz\w*", "smoothness", words)
    for reason, phrase, letters in _PROPERTIES:
        constants = [Node("name", own) for own in letters if own in names(used[0])][:1]
        if not re.search(rf"\b({reason})\b", words) or (letters and not constants):
            continue
        entry = next(own for own in meanings(phrase) if own.of == "function")
        source = f"{spelling(function)} is {phrase.replace('$ ', ''.join(f'{c.text}-' for c in constants))}"
        with suppress(Unfit):
            said = [
                filled(own, {"it": function} | dict(zip("a", constants, strict=False))) for own in entry.says
            ]
            yield from ((formula, source) for formula in said if said[0].text not in stated)


def _is_call(value: Node) -> bool:
    has_one_argument = value.text.endswith(f"({SLOT})") and len(value.args) == script_slots(value.text) + 1
    return value.op == "name" and has_one_argument and bool(_FUNCTIONS.fullmatch(letter(_function(value))))


def _function(call: Node) -> str:
    return call.text.removeprefix(GRADIENT).removesuffix(f"({SLOT})")


def _independence(claim: Node, defined: set[str]) -> Iterator[tuple[Node, str]]:
    """Of two or three variables, or of the members of one family."""
    averaged = (part for own in walk(claim) if own.op in RANDOM for part in walk(own.args[0]))
    variables = list(dict.fromkeys(filter(_is_variable, averaged)))
    variables *= defined.isdisjoint(own.text for own in variables)
    totals = [own for own in walk(claim) if own.op in SERIES and len(own.args) == 3]
    ranges = {(Node("name", own.text), *own.args[1:]) for own in totals}
    if len(variables) == len(ranges) == 1 and variables[0].args == min(ranges)[:1]:
        source = f"the {spelling(variables[0])} are independent"
        yield Node("property", "independent", (*variables, *min(ranges))), source
    elif len(variables) in (2, 3) and not totals:
        source = f"{', '.join(map(spelling, variables))} are independent"
        yield Node("property", "independent", tuple(variables)), source


def _is_variable(value: Node) -> bool:
    is_usual = (is_capital(value.text) and letter(value.text) in "UVWXYZ") or _NOISE.match(value.text)
    return value.op == "name" and bool(is_usual) and not value.text.endswith(")")
