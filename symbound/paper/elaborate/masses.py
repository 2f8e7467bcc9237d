"""Means as sums or integrals against a density, in a step that passes between the two."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import partial, reduce

from ..formula.nodes import (
    RANDOM,
    SLOT,
    Node,
    factors,
    is_capital,
    is_unrestricted,
    node,
    number,
    replaced,
    spelling,
    walk,
)
from ..formula.patterns import at

# A function of several variables is a law of the first only if the others are conditions.
_MASS = re.compile(rf"([^{SLOT}]+|[pq]_\{{{SLOT}\}})\({SLOT}( \| {SLOT}(,{SLOT})*)?\)")
_OF_VARIABLE = re.compile(rf"[fp]_\{{{SLOT}\}}\({SLOT}\)")
_DISTRIBUTION = re.compile(r"(all|[A-Z]), d [FP]_\{([A-Z])\}")


def by_masses(claim: Node, defined: Collection[str], steady: Collection[str]) -> Node:
    """`defined` names have a formula. Only `steady` numbers may pass under a mean: others might be random."""
    means = {
        total: mean
        for total, mean in means_of_variables(claim, defined).items()
        if all(name.endswith(")") or name in steady for name in _coefficients(total))
    }
    return _under_named_laws(replaced(claim, means) if means else claim)


def means_of_variables(claim: Node, defined: Collection[str] = ()) -> dict[Node, Node]:
    if not any(part.op in RANDOM and not part.args[1].text for part in walk(claim)):
        return {}
    totals = (part for part in walk(claim) if part.op in ("sum", "integral"))
    return {total: mean for total in totals if (mean := _of_variable(total, defined))}


def _coefficients(total: Node) -> set[str]:
    rest = [own for own in factors(total.args[0]) if not _OF_VARIABLE.fullmatch(own.text)]
    return {part.text for own in rest for part in walk(own) if part.op in ("name", "opaque")} - {total.text}


def _of_variable(total: Node, defined: Collection[str]) -> Node | None:
    """The total of `g(x)` against `f_X(x)` or `dF_X(x)` is the mean of `g(X)`."""
    point, parts, place = Node("name", total.text), factors(total.args[0]), total.args[-1].text
    masses = [own for own in parts if _OF_VARIABLE.fullmatch(own.text) and own.args[1] == point]
    is_whole = is_unrestricted(total) or [end.op for end in total.args[1:]] == ["minus_infinity", "infinity"]
    if found := _DISTRIBUTION.fullmatch(place):
        variable = Node("name", found[2])
        if found[1] != "all":
            parts.append(node("indicator", Node("property", "member", (point, Node("set", found[1])))))
    elif is_whole and len(masses) == 1 and masses[0].text not in defined:
        variable = masses[0].args[0]
        parts.remove(masses[0])
    else:
        return None
    body = reduce(partial(node, "mul"), parts or [number(1)])
    is_plain = not any(part.op in RANDOM for part in walk(body))
    there = at(body, point.text, variable) if point in walk(body) else None
    is_variable = variable.op == "name" and is_capital(variable.text)
    return node("expectation", there, Node("measure")) if there and is_plain and is_variable else None


def _under_named_laws(claim: Node) -> Node:
    """The step must have a total against `q(z)` itself, or weigh by one law under another.

    Totals become means if they can, since a mean knows that the masses add up to 1.
    """
    means = {part for part in walk(claim) if part.op == "expectation" and part.args[1].text}
    masses = {mean: found[0] for mean in means if len(found := _masses(mean, claim)) == 1}
    drawn = {_variable(mass).text for mass in masses.values()}
    if len(drawn) != 1:
        return claim
    name = drawn.pop()
    totals = [own for own in walk(claim) if own.op in ("sum", "integral") and own.text == name]
    kinds = {own.op for own in totals}
    if len(kinds) > 1 or not all(map(is_unrestricted, totals)):
        return claim
    averaged = {total: own for total in totals if (own := _as_mean(total, masses))}
    if totals and averaged.keys() == set(totals):
        return replaced(claim, averaged)
    is_weighed = any(
        mass != masses[mean] and mass in walk(mean) for mean in masses for mass in masses.values()
    )
    if not (totals or is_weighed):
        return claim
    blank = Node(min(kinds, default="sum"), name)
    everywhere = Node("set", f"\\{{ {name} \\}}")
    values = {
        m: blank._replace(args=(node("mul", mass, m.args[0]), everywhere)) for m, mass in masses.items()
    }
    return replaced(claim, values)


def _as_mean(total: Node, masses: Mapping[Node, Node]) -> Node | None:
    parts = factors(total.args[0])
    laws = {mass: mean.args[1] for mean, mass in sorted(masses.items()) if mass in parts}
    if len(laws) != 1:
        return None
    ((mass, law),) = laws.items()
    parts.remove(mass)
    return node("expectation", reduce(partial(node, "mul"), parts or [number(1)]), law)


def _masses(mean: Node, claim: Node) -> list[Node]:
    calls = (part for part in dict.fromkeys(walk(claim)) if part.op == "name" and _MASS.fullmatch(part.text))
    return [call for call in calls if _compact(mean.args[1].text) in _subscripts(call)]


def _variable(mass: Node) -> Node:
    return mass.args[mass.text.partition("(")[0].count(SLOT)]


def _subscripts(mass: Node) -> list[str]:
    """How the law may be written under a mean."""
    variable, whole = _variable(mass), spelling(mass)
    if variable.op != "name" or variable.args:
        return []
    laws = [whole] if "|" in mass.text else [whole, whole.rpartition("(")[0]]
    drawn = [f"{variable.text} \\sim {law}" for law in laws]
    return [_compact(f"_{{{text}}}") for text in (*laws, *drawn)]


def _compact(text: str) -> str:
    return text.replace("\\mid", "|").replace(" ", "")
