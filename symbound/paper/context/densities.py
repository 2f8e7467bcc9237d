"""What follows if every `p(...)` of a step is a marginal or a conditional of one joint density."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial, reduce

from ..formula.nodes import SLOT, Node, factors, is_unrestricted, names, node, replaced, stem, walk

_DENSITY = re.compile(rf"[pPq]\({SLOT}(,{SLOT})*( \| {SLOT}(,{SLOT})*)?\)")


def densities(formula: Node, valued: set[str]) -> list[Node]:
    """Nothing, unless all of them are of plain names, and none of those has a value."""
    calls = [part for part in dict.fromkeys(walk(formula)) if _DENSITY.fullmatch(part.text)]
    is_plain = all(arg.op == "name" and arg.text not in valued for call in calls for arg in call.args)
    return [call for call in calls if call.text not in valued] if is_plain else []


def as_quotient(call: Node) -> Node:
    """`p(x | y)` is `p(x, y)/p(y)`, and the order of the variables does not matter."""
    whole, given = _joint(call, call.args), _given(call)
    return node("div", whole, _joint(call, given)) if given else whole


def marginals(formula: Node, calls: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """Each outermost sum or integral in which a variable can be summed out, with what is left of it."""
    if formula.op not in ("sum", "integral"):
        yield from (found for arg in formula.args for found in marginals(arg, calls))
        return
    values = {own: value for own in walk(formula) if (value := _summed_out(own, calls))}
    if values:
        yield formula, replaced(formula, values)


def _summed_out(total: Node, calls: Sequence[Node]) -> Node | None:
    """If the densities that have its variable cancel, but for one that has others too."""
    if total.op not in ("sum", "integral") or not is_unrestricted(total):
        return None
    point, parts = Node("name", total.text), factors(total.args[0])
    varying = [own for own in parts if total.text in names(own)]
    if not all(own in calls for own in varying):
        return None
    powers = Counter(_joint(own, own.args) for own in varying)
    powers.subtract(_joint(own, _given(own)) for own in varying if _given(own))
    left = [joint for joint, power in powers.items() if power and point in joint.args]
    if len(left) != 1 or powers[left[0]] != 1 or any(abs(power) > 1 for power in powers.values()):
        return None
    others = [arg for arg in left[0].args if arg != point]
    if len(others) != len(left[0].args) - 1 or not others:
        return None
    powers.update({left[0]: -1, _joint(left[0], others): 1})
    above = [*(own for own in parts if own not in varying), *(+powers).elements()]
    return reduce(partial(node, "div"), -powers, reduce(partial(node, "mul"), above)) if above else None


def _given(call: Node) -> Sequence[Node]:
    return call.args[call.text.partition("|")[0].count(SLOT) :]


def _joint(call: Node, variables: Sequence[Node]) -> Node:
    return Node("name", f"{stem(call.text)}({','.join(SLOT * len(variables))})", tuple(sorted(variables)))
