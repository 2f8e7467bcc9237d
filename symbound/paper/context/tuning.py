"""The value of a free parameter at which a bound is best."""

from __future__ import annotations

from functools import partial, reduce

from ..formula.nodes import Node, names, node, number, replaced, walk


def best_value(bound: Node, parameter: Node) -> Node | None:
    """Where `a*h + b/h` or `a*h + b*h^2` is stationary, if that sum is all that `bound` has of `h`."""
    for part in walk(bound):
        terms = _terms(part, parameter)
        if terms is not None and parameter not in walk(replaced(bound, {part: number(0)})):
            if terms.keys() == {1, -1}:
                return node("sqrt", node("div", terms[-1], terms[1]))
            if terms.keys() == {1, 2}:
                return node("div", node("neg", terms[1]), node("mul", number(2), terms[2]))
    return None


def vanishes_with(bound: Node, parameter: Node) -> bool:
    """Whether `bound` is a polynomial in it, so that it is continuous at 0."""
    terms = _terms(bound, parameter)
    return terms is not None and all(degree > 0 for degree in terms)


def _terms(total: Node, parameter: Node) -> dict[int, Node] | None:
    """The coefficient of each power of `parameter` but the zeroth, if every term is such a power."""
    found: dict[int, list[Node]] = {}
    for term in _summands(total):
        if (degree := _degree(term, parameter)) is None:
            return None
        if degree:
            found.setdefault(degree, []).append(replaced(term, {parameter: number(1)}))
    return {degree: reduce(partial(node, "add"), own) for degree, own in found.items()}


def _summands(total: Node) -> list[Node]:
    if total.op not in ("add", "sub"):
        return [total]
    left, right = map(_summands, total.args)
    return left + (right if total.op == "add" else [node("neg", term) for term in right])


def _degree(term: Node, parameter: Node) -> int | None:
    if term == parameter or parameter.text not in names(term):
        return int(term == parameter)
    first, *others = (_degree(arg, parameter) for arg in term.args)
    if first is None or None in others:
        return None
    if term.op in ("mul", "div"):
        return first + (others[0] or 0) * (1 if term.op == "mul" else -1)
    if term.op == "pow" and term.args[1].op == "number" and term.args[1].text.isdigit():
        return first * int(term.args[1].text)
    return first if term.op == "neg" else None
