"""The entries of a vector, as a formula happens to spell them: `x_j`, `x_{ij}` or `x^{(i)}_j`."""

from __future__ import annotations

import re

from .nodes import SLOT, Node, carriers, factors, letter, unbolded, walk

_INDICES = re.compile(rf"[_^]\{{\(?[{SLOT} ,]+\)?\}}")


def entry_of(vector: Node, index: Node, formula: Node) -> Node | None:
    """None unless `formula` has each part of that entry in just one spelling."""
    if vector.op == "name":
        return _only([own for own in _members(vector, index, formula) if own not in _vectors(formula)])
    if vector.op in ("add", "sub", "neg"):
        entries = [own for arg in vector.args if (own := entry_of(arg, index, formula))]
        return vector._replace(args=tuple(entries)) if len(entries) == len(vector.args) else None
    if vector.op == "mul" and all(arg.op == "name" for arg in vector.args):
        return _only([own for own in dict.fromkeys(walk(formula)) if _is_row_times(own, vector, index)])
    return None


def _only(found: list[Node]) -> Node | None:
    return found[0] if len(found) == 1 else None


def _family(name: Node) -> str:
    return _INDICES.sub("", unbolded(name.text))


def _members(name: Node, index: Node, formula: Node) -> list[Node]:
    """The names of `formula` that are `name` with one more index."""
    return [
        part
        for part in dict.fromkeys(walk(formula))
        if part.op == "name" and SLOT not in _family(part) and _family(part) == _family(name)
        if sorted(part.args) == sorted([*name.args, index])
    ]


def _vectors(formula: Node) -> set[Node]:
    holders = (part for part in walk(formula) if part.op in ("inner", "norm", "transposed"))
    return {own for part in holders for arg in part.args for own in carriers(arg)}


def _is_row_times(value: Node, product: Node, index: Node) -> bool:
    """Whether it is that entry of `Xw`: `x_i^T w`, or the sum of `X_{ij} w_j` over j."""
    matrix, vector = product.args

    def is_row(own: Node, *indices: Node) -> bool:
        is_alike = letter(own.text).lower() == letter(matrix.text).lower() and own.args == indices
        return own.op == "name" and is_alike and _family(own) == letter(own.text)

    if matrix.args or not letter(matrix.text).isupper() or _family(matrix) != letter(matrix.text):
        return False
    if value.op == "inner":
        return any(is_row(row, index) and other == vector for row, other in (value.args, value.args[::-1]))
    parts = factors(value.args[0]) if value.op == "sum" else []
    column = Node("name", value.text)
    return len(parts) == 2 and any(
        is_row(cell, index, column) and other in _members(vector, column, value)
        for cell, other in (parts, parts[::-1])
    )
