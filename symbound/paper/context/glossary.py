"""Loads `glossary.toml`, and fills in the statements of its entries."""

from __future__ import annotations

import ast
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ..formula.nodes import (
    SLOT,
    Node,
    called,
    is_capital,
    is_square,
    names,
    node,
    number,
    script_slots,
    square_root,
    stem,
    walk,
)

GRADIENT = "\\nabla "
_OPERATORS = (
    "eq ne lt le gt ge implies add sub neg mul div exp pow abs norm norm1 inner det pi factorial Gamma"
)
_SCALES = ("\\sigma", "s", "\\tau")
_AVERAGES = {"E": "expectation", "Var": "variance"}


class Unfit(Exception):
    """The formulas are not of the kind that an entry speaks of."""


@dataclass(frozen=True)
class Entry:
    """The keys are explained in `glossary.toml`."""

    words: re.Pattern[str]
    of: str = ""
    noun: bool = False
    sort: str = ""
    says: Sequence[str] = ()
    shape: bool = False
    partial: bool = False
    guess: bool = False
    only_if_declared: bool = False


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))


@cache
def entries() -> list[Entry]:
    def pattern(words: str) -> re.Pattern[str]:
        return re.compile(words.replace("$", r"\$"))

    return [Entry(**own | {"words": pattern("|".join(own["words"]))}) for own in _data()["entries"]]


@cache
def meanings(phrase: str) -> list[Entry]:
    return [entry for entry in entries() if entry.words.fullmatch(phrase)]


def matches(words: Sequence[str], start: int) -> Iterator[tuple[int, list[Entry]]]:
    """Where each phrase that starts at `start` ends, and what it may mean. The longest comes first."""
    for end in range(min(len(words), start + 11), start, -1):
        if found := meanings(" ".join(words[start:end])):
            yield end, found


def law(name: str, subject: Node, parameters: Sequence[Node]) -> Node:
    for own in _data()["laws"]:
        if re.fullmatch(own["name"], name) and len(parameters) == own["parameters"]:
            return filled(own["says"], {"it": subject} | dict(zip("ab", parameters, strict=False)))
    raise Unfit


def density(call: Node, size: Node | None = None) -> Node:
    found = re.fullmatch(rf"\\math\w+\{{(\w+)\}}\({SLOT}(;| \| ){SLOT}(,{SLOT})?\)", call.text)
    for own in _data()["densities"] if found else ():
        if found and re.fullmatch(own["name"], found[1]) and len(call.args) == own["parameters"] + 1:
            given = dict(zip(("it", "a", "b"), call.args, strict=False))
            with suppress(Unfit):
                return filled(own["says"], given | ({"size": size} if size else {}))
    raise Unfit


def filled(statement: str, values: Mapping[str, Node]) -> Node:
    """A statement of the glossary, about these formulas."""
    return _filled(ast.parse(statement, mode="eval").body, values)


def _filled(tree: ast.expr, values: Mapping[str, Node]) -> Node:
    if isinstance(tree, ast.Constant) and isinstance(tree.value, int):
        return number(tree.value)
    if isinstance(tree, ast.Name):
        if tree.id not in values:
            raise Unfit
        return values[tree.id]
    assert isinstance(tree, ast.Call)
    head = ast.unparse(tree.func)
    if head == "forall":
        taken = " ".join(name for value in values.values() for name in names(value))
        bound = next(f"\\mathsf{{{letter}}}" for letter in "uvwxyz" if f"\\mathsf{{{letter}}}" not in taken)
        body = _filled(tree.args[1], {**values, ast.unparse(tree.args[0]): Node("name", bound)})
        return Node("forall", bound, (body,))
    return _call(head, [_filled(arg, values) for arg in tree.args])


def _call(head: str, args: list[Node]) -> Node:
    if head in _AVERAGES:
        return node(_AVERAGES[head], args[0], Node("measure"))
    if head in ("fn", "grad"):
        function = _function(args[0])
        return function._replace(text=GRADIENT * (head == "grad") + function.text.removeprefix(GRADIENT))
    if head == "at":
        return called(_function(args[0]), args[1])
    if head in ("sqrt", "scale"):  # authors write sigma^2 for a variance, and sigma for a scale
        return square_root(args[0]) if head == "sqrt" or is_square(args[0]) else args[0]
    if head == "spread":
        scales = [part for part in walk(args[0]) if part.op == "name" and stem(part.text) in _SCALES]
        if len(scales) == 1 and all(part.op != "pow" for part in walk(args[0])):
            raise Unfit  # it may be a variance or a deviation
        return args[0]
    if head in ("square", "rate"):  # only these spellings leave no doubt about the convention
        is_plain = args[0].args[1:] == (number(2),) if head == "square" else args[0].text == "\\lambda"
        if not is_plain:
            raise Unfit
        return args[0]
    if head == "covariance":
        if not is_capital(args[0].text):
            raise Unfit
        return args[0]
    if head in _OPERATORS.split():
        return node(head, *args)
    return Node("law" if head[0].isupper() else "property", head, tuple(args))


def _function(value: Node) -> Node:
    """That of `f`, `f_t`, `f(x)` or `f(\\cdot)`, if it has one argument."""
    text = value.text.removesuffix(f"({SLOT})")
    scripts = script_slots(text)
    is_plain = all(arg.op == "name" and not arg.args for arg in value.args[scripts:])
    if value.op not in ("name", "function") or text.count(SLOT) > scripts or not is_plain:
        raise Unfit
    return Node("function", text, value.args[:scripts])
