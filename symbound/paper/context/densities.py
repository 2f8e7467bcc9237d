"""What follows if every `p(...)` of a step is a marginal or a conditional of one joint density."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from ..formula.nodes import SLOT, Node, factors, is_unrestricted, names, node, replaced, walk

_LIST = f"{SLOT}(?:,{SLOT})*"
_DENSITY = re.compile(rf"([pPq](?:_\{{{SLOT}\}})?)\(({_LIST})(?: \| ({_LIST}))?(;{_LIST})?\)")


class _Parts(NamedTuple):
    """`p_a(x | y; b)` is of x, given y. `family` has a and b, and the same text with no variable."""

    family: Node
    own: tuple[Node, ...]
    given: tuple[Node, ...]

    def joint(self, variables: Sequence[Node]) -> Node:
        """The order of the variables does not matter."""
        head, _, tail = self.family.text.partition("(")
        scripts, text = head.count(SLOT), f"{head}({','.join(SLOT * len(variables))}{tail}"
        return Node(
            "name", text, (*self.family.args[:scripts], *sorted(variables), *self.family.args[scripts:])
        )


def _parts(call: Node) -> _Parts:
    found = _DENSITY.fullmatch(call.text)
    assert found
    scripts, own, given = (group.count(SLOT) for group in found.groups("")[:3])
    middle, end = scripts + own, scripts + own + given
    named = Node("name", f"{found[1]}({found[4] or ''})", (*call.args[:scripts], *call.args[end:]))
    return _Parts(named, call.args[scripts:middle], call.args[middle:end])


def densities(formula: Node, valued: set[str]) -> list[Node]:
    """Nothing, unless all of them are of plain names, and none of those has a value."""
    calls = [part for part in dict.fromkeys(walk(formula)) if _DENSITY.fullmatch(part.text)]
    variables = (arg for own in map(_parts, calls) for arg in (*own.own, *own.given))
    is_plain = all(arg.op == "name" and arg.text not in valued for arg in variables)
    return [call for call in calls if call.text not in valued] if is_plain else []


def quotients(calls: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """`p(x | y)` is `p(x, y)/p(y)`, among three or more of one family."""
    densities = [_parts(call) for call in calls]
    for call, (family, own, given) in zip(calls, densities, strict=True):
        alike = [other for other in densities if other.family == family]
        value = alike[0].joint([*own, *given])
        value = node("div", value, alike[0].joint(given)) if given else value
        if len(alike) > 2 and any(other.given for other in alike) and value != call:
            yield call, value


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
    if not all(own in calls and point not in walk(_parts(own).family) for own in varying):
        return None
    laws = list(map(_parts, varying))
    powers = Counter(law.joint([*law.own, *law.given]) for law in laws)
    powers.subtract(law.joint(law.given) for law in laws if law.given)
    left = [joint for joint, power in powers.items() if power and point in joint.args]
    if len(left) != 1 or powers[left[0]] != 1 or any(abs(power) > 1 for power in powers.values()):
        return None
    whole = _parts(left[0])
    others = [arg for arg in whole.own if arg != point]
    if len(others) != len(whole.own) - 1 or not others:
        return None
    powers.update({left[0]: -1, whole.joint(others): 1})
    above = [*(own for own in parts if own not in varying), *(+powers).elements()]
    return reduce(partial(node, "div"), -powers, reduce(partial(node, "mul"), above)) if above else None
