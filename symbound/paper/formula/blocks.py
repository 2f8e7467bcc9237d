"""Equations between matrices that are written out, as equations between their entries or blocks."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from .cursor import Declined, Notes
from .layout import BARS, ROUND, SQUARE, Item, Items, everything, split, visible, written
from .nodes import OPAQUE, Node, is_capital, names, node, number, replaced, walk
from .slopes import partials
from .symbols import ROW, SIGNS

if TYPE_CHECKING:
    from .grammar import Parser

MAX_ENTRIES = 16
Grid = list[list[Node]]
_ZERO, _ONE = number(0), number(1)


def entry_by_entry(parser: Parser, left: Items, sign: Item, right: Items) -> Node | None:
    """None unless both sides are sums of products of such matrices, whose sizes fit."""
    is_derived = bool(left) and left[0].text == "\\nabla"
    right = _as_matrices(right) if is_derived else right
    if sign.text != "=" or not any(map(_cells, right)) or not (is_derived or any(map(_cells, left))):
        return None
    try:
        second = _sum(parser, right)
        first = partials(parser, left) if is_derived else _sum(parser, left)
        if is_derived and len(second) == 1 == len(first[0]):  # a gradient may be written as a row
            second = [[entry] for entry in second[0]]
        found = entrywise(first, second, parser.notes)
    except Declined:
        return None
    parser.notes.is_worked_out |= any(sum(bool(_cells(item)) for item in side) > 1 for side in (left, right))
    return found


def entrywise(first: Grid, second: Grid, notes: Notes) -> Node:
    """The equations between their entries, but for those that are written alike."""
    equations = [node("eq", *pair) for row in _paired(first, second) for pair in row]
    if any("." in part.text for own in equations for part in walk(own) if part.op == "number"):
        notes.guess("the decimals are not rounded")
    differing = [own for own in equations if own.args[0] != own.args[1]]
    return reduce(lambda a, b: node("and", a, b), differing or equations[:1])


def written_grids(parser: Parser, items: Items) -> dict[str, Grid]:
    """The matrices of numbers that a formula writes out, by their text."""
    found = {}
    for item in (own for own in everything(items) if own.parts and _cells(own)):
        with suppress(Declined):
            if not any(map(_has_block, grid := _grid(parser, item))):
                found[written([item])] = grid
    return found


def _as_matrices(items: Items) -> Items:
    """With `(a, b)` as a written matrix of one row."""

    def row(item: Item) -> Item:
        cells = tuple(own._replace(text="&") if own.text == "," else own for own in item.parts[0])
        return item if cells == item.parts[0] else Item("\\begin{pmatrix}", item.place, (cells,))

    called = {id(group) for name, group in pairwise(items) if name.is_name and name.text != "\\pi"}
    return [row(item) if item.text in (ROUND, SQUARE) and id(item) not in called else item for item in items]


def written_number(parser: Parser, term: Items) -> Node | None:
    """The determinant of such a matrix, or a product of them that has one entry."""
    barred = visible(term[0].parts[0]) if [item.text for item in term] == [BARS] else []
    if len(barred) == 1 and len(_cells(barred[0])) > 1:
        term = [term[0]._replace(text="\\det", parts=()), *barred]
    if not term or not _cells(term[-1]) and term[-1].text != "\\begin{vmatrix}" and term[0].text != "\\det":
        return None
    if parser.habits.sorts_within(term) & {"matrix", "vector"}:
        return None
    try:
        if [item.text for item in term] == ["\\begin{vmatrix}"]:
            return determinant(_grid(parser, term[0]._replace(text="\\begin{pmatrix}")))
        if term[0].text == "\\det":
            is_bracketed = len(term) == 2 and term[1].text == ROUND and not _cells(term[1])
            inside = visible(term[1].parts[0] if is_bracketed else term[1:])
            return determinant(_sum(parser, inside)) if len(term) == 2 else None
        grid = _product(parser, term) if sum(bool(_cells(item)) for item in term) > 1 else []
    except Declined:
        return None
    return grid[0][0] if list(map(len, grid)) == [1] else None


def determinant(grid: Grid) -> Node:
    """Of numbers only: blocks have no such formula."""
    if len(grid) != len(grid[0]) or len(grid) > 3 or any(map(_has_block, grid)):
        raise Declined(None)
    if len(grid) == 1:
        return grid[0][0]
    total = _ZERO
    for k, entry in enumerate(grid[0]):
        term = node("mul", entry, determinant([row[:k] + row[k + 1 :] for row in grid[1:]]))
        total = node("sub" if k % 2 else "add", total, term) if k else term
    return total


def _has_block(row: list[Node]) -> bool:
    """Or anything else that may be no number."""
    is_bold = any("mathbf" in part.text for entry in row for part in walk(entry))
    return is_bold or any(
        part.op in ("block", "transposed", *OPAQUE) for entry in row for part in walk(entry)
    )


def _raised(grid: Grid, script: Item, *, are_numbers: bool) -> Grid:
    """The transpose of a matrix of numbers, or its inverse if it is 2 by 2 and has no names."""
    text, entries = written(script.parts[0]), [entry for row in grid for entry in row]
    is_plain = not any(map(names, entries))
    if re.fullmatch(r"T|\\top|\\\w+\{T\}", text) and (is_plain or (are_numbers and not _has_block(entries))):
        return [list(column) for column in zip(*grid, strict=True)]
    if not is_plain or text != "- 1":
        raise Declined(script)
    return inverse(grid)


def inverse(grid: Grid) -> Grid:
    if list(map(len, grid)) != [2, 2]:
        raise Declined(None)
    (a, b), (c, d) = grid
    return [
        [node("div", entry, determinant(grid)) for entry in row]
        for row in ([d, node("neg", b)], [node("neg", c), a])
    ]


def _cells(item: Item) -> list[list[list[Item]]]:
    inside = visible(item.parts[0]) if item.text in (ROUND, SQUARE) else ()
    if len(inside) == 1 and inside[0].text in ("\\begin{matrix}", "\\begin{array}"):
        item = inside[0]
    elif item.text not in ("\\begin{bmatrix}", "\\begin{pmatrix}"):
        return []
    return [split(row, ["&"])[0] for row in split(item.parts[0], [ROW])[0] if visible(row)]


def _paired(first: Grid, second: Grid) -> list[list[tuple[Node, Node]]]:
    if list(map(len, first)) != list(map(len, second)):
        raise Declined(None)
    return [list(zip(*rows, strict=True)) for rows in zip(first, second, strict=True)]


def _sum(parser: Parser, items: Items) -> Grid:
    (first, *others), signs = split(items, SIGNS)
    if not first and signs and signs[0].text == "-":
        total = [[node("neg", entry) for entry in row] for row in _product(parser, others.pop(0))]
        del signs[0]
    else:
        total = _product(parser, first)
    for sign, term in zip(signs, others, strict=True):
        pairs = _paired(total, _product(parser, term))
        total = [[node("add" if sign.text == "+" else "sub", *pair) for pair in row] for row in pairs]
    return total


def _product(parser: Parser, items: Items) -> Grid:
    """Numbers may come first."""
    items = [item for item in items if item.text not in ("\\cdot", "\\times")]
    start = next((k for k, item in enumerate(items) if _cells(item)), len(items))
    grids: list[Grid] = []
    are_numbers = [item.text for item in parser.notes.whole[:1]] == ["\\nabla"]  # else they may be vectors
    for item in items[start:]:
        is_script = item.text == "^"
        grids.append(
            _raised(grids.pop(), item, are_numbers=are_numbers) if is_script else _grid(parser, item)
        )
    factor = parser.scalar(items[:start]) if start else _ONE
    if not grids or any(part.op == "name" and is_capital(part.text) for part in walk(factor)):
        raise Declined(None)
    return [[times(factor, entry) for entry in row] for row in reduce(multiplied, grids)]


def _grid(parser: Parser, item: Item) -> Grid:
    rows = _cells(item)
    if len({len(row) for row in rows}) != 1 or len(rows) * len(rows[0]) > MAX_ENTRIES:
        raise Declined(item)
    return [[_entry(parser, cell) for cell in row] for row in rows]


def _entry(parser: Parser, cell: Items) -> Node:
    """A capital may be a block, and so does not commute."""
    value = parser.expression(cell, is_argument=True) if visible(cell) else _ZERO
    if parser.is_alien(value):
        raise Declined(cell[0])
    capitals = [part for part in walk(value) if part.op == "name" and is_capital(part.text)]
    return replaced(value, {name: node("block", name) for name in capitals})


def times(left: Node, right: Node) -> Node:
    if _ZERO in (left, right):
        return _ZERO
    return right if left == _ONE else left if right == _ONE else node("mul", left, right)


def multiplied(left: Grid, right: Grid) -> Grid:
    if len(left[0]) != len(right):
        raise Declined(None)

    def entry(row: list[Node], column: tuple[Node, ...]) -> Node:
        terms = [term for term in map(times, row, column) if term != _ZERO]
        return reduce(lambda a, b: node("add", a, b), terms or [_ZERO])

    return [[entry(row, column) for column in zip(*right, strict=True)] for row in left]
