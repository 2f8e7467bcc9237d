"""Terms as the text that shows how a step was read: the claim notation, with the author's names."""

from __future__ import annotations

import re

from ...terms import (
    INT,
    OUTCOME,
    Lam,
    Op,
    Term,
    Var,
    apply,
    lam,
    open_binder,
    open_function,
    rebuild,
    spine,
    to_text,
)
from ...terms.random_variables import conditioning
from ...terms.text import ATOM
from ..formula.nodes import GIVEN, OPAQUE, RANDOM, SLOT

INTEGRAL = "\\int "  # starts the text of the measure, and of the total mass, of an integral over a set
CONSTANT = "C in "  # starts the text of the constant that a comparison hides
GRADIENT, PARTIAL = "gradient:", "partial:"
_AVERAGES = dict(zip(RANDOM, ("E", "P", "Var"), strict=True))
_OF_VARIABLES = {
    "follows": "{} ~ {}", "is_gaussian": "{} ~ Normal({}, {})", "are_independent": "independent({}, {})",
    "is_subgaussian": "subgaussian({}, {})", "has_mean": "integrable({})",
}  # fmt: skip


def shown(term: Term) -> str:
    """An opaque atom is written <<so>>."""
    return to_text(_relabelled(term))


def label(variable: Var, arguments: list[str]) -> str:
    text = _text(variable)
    kind, _, source = text.partition(":")
    if kind == "event" and re.fullmatch(r"[A-Z](_\{[^{}]*\})?", source):
        return source
    if source.startswith("no case of"):
        return "<<no case applies>>"
    if kind == "set":
        return arguments[0] if arguments else source
    if kind == "member":
        return f"{arguments[-1]} in {source}" if arguments else source
    if kind in OPAQUE:
        return f"<<{source}>>"
    if not arguments:
        text = text.removesuffix(f"({SLOT})") if variable.sort.is_function else text
    for argument in arguments[: text.count(SLOT)]:
        text = text.replace(SLOT, argument, 1)
    return text.replace(",", ", ").replace(",  ", ", ")


def plain_name(text: str) -> str:
    """A name for a message, with nothing in its slots: `w^{(.)}`."""
    return text.replace(SLOT, ".")


def _text(term: Term) -> str:
    callee = spine(term)[0]
    return callee.name.rpartition("#")[0] or callee.name if isinstance(callee, Var) else ""


def _relabelled(term: Term) -> Term:
    callee, arguments = spine(term)
    if isinstance(callee, Var) and callee.name == GRADIENT:
        return Var(_slope("grad", *arguments), term.sort)
    if isinstance(callee, Var) and callee.name == PARTIAL:
        return Var(f"diff({', '.join(map(shown, arguments))})", term.sort)
    if isinstance(callee, Var):
        if _text(callee).startswith("set:") and arguments and arguments[0].head:
            return Var(shown(arguments[0]), term.sort)
        return Var(label(callee, [shown(argument) for argument in arguments]), term.sort)
    if text := _special(term):
        return Var(text, term.sort)
    if term.head == "not" and _text(term.args[0]).startswith("member:"):
        return Var(f"not ({shown(term.args[0])})", term.sort)
    if isinstance(term, Lam):
        variable, body = open_function(term)
        return lam(Var(_plain(variable), variable.sort), _relabelled(body))
    return rebuild(term, [_relabelled(arg) for arg in term.args]) if term.args else term


def _plain(variable: Var) -> str:
    return variable.name.partition("#")[0]


def _special(term: Term) -> str:
    """What the notation would print with outcomes, sizes or listings that the author never saw."""
    head, args = term.head, term.args
    if head in ("eye", "zero_vector", "zero_matrix"):
        return "I" if head == "eye" else "0"
    if head == "mul" and _text(args[0]).startswith(f"size:{INTEGRAL}") and args[1].head == "expectation":
        variable, _, body = open_binder(args[1])
        domain = _text(args[0]).removeprefix(f"size:{INTEGRAL}")
        return f"integral[{_binding(variable, domain)}]({shown(body)})"
    if head in RANDOM:
        return _average(term)
    if head == "forall" and open_binder(term).variable.sort == OUTCOME:
        return f"{shown(open_binder(term).body)} surely"
    if head == "derivative":
        return _slope("diff", *args)
    if head == "le" and args[1].head == "mul" and _text(args[1].args[0]).startswith(f"size:{CONSTANT}"):
        return f"{shown(args[0])} <~ {shown(args[1].args[1])}"
    if head in _OF_VARIABLES:
        text = _OF_VARIABLES[head].format(shown(open_function(args[1])[1]), *map(_variable, args[2:]))
        return text
    if head == "is_independent_family":
        member = open_function(apply(args[1], Var("i", INT)))[1]
        return f"independent({shown(member)}, i, {shown(args[2])}, {shown(args[3])})"
    return _listed(term) if isinstance(term, Op) and term.operator.binds is not None else ""


def _slope(word: str, function: Term, point: Term) -> str:
    variable, body = open_function(function)
    elsewhere = [shown(point)] * (shown(point) != _plain(variable))
    return f"{word}({', '.join([shown(body), _plain(variable), *elsewhere])})"


def _variable(term: Term) -> str:
    is_random = term.sort.is_function and term.sort.args[0] == OUTCOME
    return shown(open_function(term)[1] if is_random else term)


def _binding(variable: Var, domain: str) -> str:
    if domain.startswith("\\{ ") and _plain(variable) in domain:  # a condition, or nothing but the name
        return domain[3:-3]
    return f"{_plain(variable)} in {domain}"


def _listed(term: Op) -> str:
    """A sum or an extreme over a set."""
    variable, guard, body = open_binder(term)
    if guard.head != "between":
        return ""
    word = variable.name.partition("#")[2].rstrip("0123456789'")  # as the author wrote it
    word = {"maximum": "max", "minimum": "min", "bound": ""}.get(word, word)
    if _text(guard.args[2]).startswith("count:") and word:
        word = "forall" if term.head == "forall" else word  # a condition on each term of a sum
        return f"{word}[{_binding(variable, _text(guard.args[2])[8:-2])}]({shown(body)})"
    if term.head in ("sum", "prod", "forall") or not word:
        return ""
    low, high = (to_text(_relabelled(end), ATOM) for end in guard.args[1:])
    return f"{word}[{_plain(variable)} in {low}..{high}]({shown(body)})"


def _average(term: Term) -> str:
    drawn = term.args[0]
    known = conditioning(drawn)
    law, _, given = _text(drawn).partition(":")[2].partition(GIVEN)
    given = ", ".join(map(shown, known)) if known else given
    return f"{_AVERAGES[term.head]}{law}({shown(open_binder(term).body)}{' | ' * bool(given)}{given})"
