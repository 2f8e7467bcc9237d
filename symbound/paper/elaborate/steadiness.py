"""Under a mean every name may be random. These are the ones that a proof may suppose not to be."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from ..context.instances import offset
from ..context.scope import EARLIER
from ..formula.nodes import (
    GIVEN,
    OPAQUE,
    RANDOM,
    Node,
    called,
    is_capital,
    letter,
    names,
    spelling,
    stem,
    walk,
    words,
)
from .masses import means_of_variables
from .question import Question, under
from .substitution import drawn_words

_SELDOM_RANDOM = re.compile(r"\\(lambda|eta|gamma)|(\\nabla )?f\(.\)|([wx]|\\theta)\^\{\*\}")
_CONSTANT_LETTERS = re.compile(r"[a-dfhkmnpqt]|\\(?!xi|omega|zeta|ell)[a-z]+")
_PLAIN = re.compile(r"(\\mathbf\{)?([u-z]|\\theta)\}?")
_ROUND = re.compile(r"[_^]\{\(?([kt])\)?( - 1)?\}")


def steady_names(question: Question) -> list[str]:
    """Names that stand both inside and outside an expectation, and by their letter may be constants."""
    claim = under(question.claim, question.arrow, question.premise)
    averages = [part for part in (*walk(claim), *means_of_variables(claim).values()) if part.op in RANDOM]
    inside = {name for part in averages for name in names(part.args[0])} & names(claim)
    inside &= {part.text for part in walk(claim) if part.op == "name"}
    given = [
        fact.formula
        for fact in question.facts
        if (fact.origin == EARLIER or fact.defines or _is_bound(fact.formula))
        and names(fact.formula) & inside
    ]
    inside |= outside_means(claim) & {
        part.text for formula in given for part in walk(formula) if part.op == "name"
    }
    drawn = drawn_words(claim)
    bounded = {name for fact in question.facts if fact.formula.op in ("gt", "ge") for name in fact.subjects}
    shaped = (part for fact in question.facts for part in walk(fact.formula) if part.op == "function")
    bounded |= {called(part).text for part in shaped} | set(filter(_SELDOM_RANDOM.fullmatch, inside))
    levels = _levels(averages)
    bounded |= levels
    if any(GIVEN in part.args[1].text for part in averages):
        levels |= {name for name in inside if re.fullmatch("[uv]", name)}
    random = {*question.random, *(part.args[0].text for part in averages if part.args[0].op == "name")}
    ranges = {own.text for part in averages for own in walk(part.args[0]) if own.op == "set"}
    fixed = {text for text in ranges if {text, f"| {text} |"} & outside_means(claim)} - set(question.random)
    defined = (fact.subjects for fact in question.facts if fact.is_definition)
    fixed |= set(_held_fixed(averages, claim)).difference(question.random, *defined)
    return sorted(fixed) + sorted(
        name
        for name in inside & (outside_means(claim) | question.sorts.integers | bounded)
        if (
            name in question.sorts.integers
            or name in (*levels, *question.sorts.matrices)
            or name.endswith("^{*}")
            or _CONSTANT_LETTERS.fullmatch(letter(name))
        )
        and (name not in random or name.endswith(")"))
        and stem(name) not in question.random
        and name not in (*question.constant, *fixed)
        and not words(stem(name)) <= drawn
    )


def _is_bound(formula: Node) -> bool:
    return any(part.op in ("lt", "le", "gt", "ge") for part in walk(formula))


def _levels(averages: Sequence[Node]) -> set[str]:
    """Beside a variable with a capital: the x of `P(X > x)`, the s and t of `P(sX > st)`, and a to d."""
    found = set()
    for part in (own for own in averages if any(map(is_capital, names(own.args[0])))):
        found |= {name for name in names(part.args[0]) if re.fullmatch("[a-d]", name)}
        if part.op == "probability":
            found |= {side.text for side in part.args[0].args if re.fullmatch("[a-z]", side.text)}
        if part.op == "probability" or any(own.op == "exp" for own in walk(part)):
            found |= {name for name in names(part.args[0]) if re.fullmatch(r"[st]|\\(var)?epsilon", name)}
    return found


@lru_cache(maxsize=4096)
def outside_means(value: Node) -> frozenset[str]:
    """The names and atoms that stand under no expectation."""
    return frozenset(part.text for part in _parts_outside(value) if part.op in ("name", *OPAQUE))


def _held_fixed(averages: Sequence[Node], claim: Node) -> list[str]:
    """If each mean says what it draws or is given: other plain names, and the iterates up to its round."""
    laws = {part.args[1].text for part in averages}
    drawn = words(" ".join(re.split(rf"\\sim|\||\\mid|{GIVEN}", law)[0] for law in laws))
    if "" in laws or not laws:
        return []
    rounds = {found[1] if (found := _ROUND.search(law)) else "" for law in laws}
    fixed = []
    for name in dict.fromkeys(part for part in _parts_outside(claim) if part.op == "name"):
        if not _PLAIN.fullmatch(stem(name.text)) or letter(name.text) in drawn or name.text.endswith(")"):
            continue
        base, shift = offset(name.args[0]) if len(name.args) == 1 else (None, 0)
        is_past = base is not None and rounds == {base.text} and shift <= 0
        is_other = not name.args and not any(law.startswith(GIVEN) for law in laws)
        fixed += [spelling(name) if name.args else name.text] * (is_past or is_other)
    return fixed


def _parts_outside(value: Node) -> list[Node]:
    return (
        [] if value.op in RANDOM else [value, *(part for arg in value.args for part in _parts_outside(arg))]
    )
