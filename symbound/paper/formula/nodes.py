"""The syntax tree of a formula, before its names have sorts. It is plain data, so a worker can be sent it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

SLOT = "·"  # where an index or argument goes in the text of a name
GIVEN = " given "  # in the text of a conditional measure
WEIGHTED_NORM = f"\\mathrm{{norm}}({SLOT};{SLOT})"  # of a vector, with a matrix below it
OPAQUE = ("opaque", "matrix", "size", "count", "event", "set", "measure")
ORDERS = ("eq", "lt", "le", "gt", "ge")
RANDOM = ("expectation", "probability", "variance")
SERIES = ("sum", "prod")
EXTREMES = ("sup", "inf", "maximum", "minimum", "argmin", "argmax")
CALCULUS = ("integral", "series", "limit", "derivative")
ANALYTIC = (*CALCULUS, "partial")
BINDERS = (*SERIES, *EXTREMES, *CALCULUS, "forall", "exists")


class Node(NamedTuple):
    """`op` is the name of a built-in operator, or one of these.

    number       `text` is its digits
    name         `text` has a SLOT for each of `args`: `w^{(·)}`, `L_{·}(·)`
    sum, prod    `text` is the index; `args` are the body and either two limits or a set
    EXTREMES     the same, and so is an integral
    series       the body and the lower limit; a limit has the body and the point
    derivative   the body, the name that varies and, if it is taken elsewhere, the point
    partial      the body, and the entry of a family that varies, such as `w_j`
    RANDOM       `args` are the body and a measure
    OPAQUE       equal only to itself, by `text`: a number or vector, a thing that does not commute,
                 a number >= 0, an integer >= 0, a statement, a range of summation, a distribution
    forall       `text` is the name, and a second argument says that it is an integer
    surely       a statement that holds at every outcome
    transposed   of a vector or a matrix. `mul`, `pow`, `abs` and `norm` serve every sort
    block        an entry of a written matrix, which may be a matrix itself
    lesssim      the first is at most a constant times the second
    property     `text` is a built-in statement or a definition of the library
    function     `text` is a name without its argument: `f`, `f_{·}`, `\\nabla f`
    law          `text` is a built-in law, and a normal one has its variance or covariance matrix
    """

    op: str
    text: str = ""
    args: tuple[Node, ...] = ()


def node(op: str, *args: Node) -> Node:
    return Node(op, "", args)


def number(value: int) -> Node:
    return Node("number", str(value)) if value >= 0 else node("neg", number(-value))


ANY_POINT = Node("name", "\\mathsf{u}")  # no name of an author's


def is_square(value: Node) -> bool:
    return value.op == "pow" and value.args[1] == number(2)


def is_unrestricted(binder: Node) -> bool:
    """Whether no range is written. The text may still mean one."""
    return bool(binder.args) and binder.args[-1].text == f"\\{{ {binder.text} \\}}"


def is_given_the_past(measure: Node) -> bool:
    """As in `\\mathbb{E}_t`."""
    return measure.op == "measure" and bool(re.fullmatch(r"_\{[tk]( - 1)?\}", measure.text))


def square_root(value: Node) -> Node:
    if is_square(value):
        return node("abs", value.args[0])
    return value if value == number(1) else node("sqrt", value)


def from_json(data: Any) -> Node:
    return Node(data[0], data[1], tuple(map(from_json, data[2])))


@lru_cache(maxsize=20_000)
def walk(root: Node) -> tuple[Node, ...]:
    """It and all its parts, each before its own."""
    found, pending = [], [root]
    while pending:
        found.append(pending.pop())
        pending += found[-1].args[::-1]
    return tuple(found)


def size(root: Node) -> int:
    return len(walk(root))


@lru_cache(maxsize=4096)
def words(text: str) -> frozenset[str]:
    """The letters and commands in a piece of LaTeX. Whatever holds a name's words may depend on it."""
    return frozenset(re.findall(r"\\[a-zA-Z]+|[^\W\d_]+", text))


@lru_cache(maxsize=4096)
def stem(text: str) -> str:
    """A name without its scripts, primes and arguments."""
    return re.split(r"[_^'(\[]", text.replace("\\nabla^{2}", "\\nabla"), maxsplit=1)[0]


def script_slots(text: str) -> int:
    """How many of a name's slots are in its scripts. They come before those of its arguments."""
    return text.count(SLOT, 0, text.rfind("}") + 1)


@lru_cache(maxsize=4096)
def letter(text: str) -> str:
    """A name's stem without its font and accents."""
    return re.split(r"[{ ]", stem(text).rstrip("}"))[-1]


def unbolded(text: str) -> str:
    """A name without the font or arrow that marks a vector, as its entries are written."""
    return re.sub(r"\\(?:mathbf|vec)\{([^{}]*|\\\w+\{[^{}]*\})\}", r"\1", text)


@lru_cache(maxsize=4096)
def is_capital(text: str) -> bool:
    return letter(text).lstrip("\\")[:1].isupper()


def names(root: Node) -> set[str]:
    """What a formula is about, apart from its own indices."""
    return set(_names(root))


@lru_cache(maxsize=20_000)
def _names(root: Node) -> frozenset[str]:
    if root.op in BINDERS:
        return (_names(root.args[0]) - {root.text}).union(*map(_names, root.args[1:]))
    own = called(root).text if root.op == "function" else root.text * (root.op == "name" or root.op in OPAQUE)
    return (frozenset([own]) - {""}).union(*map(_names, root.args))


def underived(root: Node) -> set[str]:
    """The functions whose derivatives or gradients it names."""
    calls = (text for text in _names(root) if text.endswith(f"({SLOT})"))
    return {plain for text in calls if (plain := re.sub(r"^\\nabla |'+(?=\()", "", text)) != text}


def called(function: Node, *arguments: Node) -> Node:
    """The name that a `function` has where it is applied."""
    text = function.text if function.text.endswith(f"({SLOT})") else f"{function.text}({SLOT})"
    return Node("name", text, (*function.args, *arguments))


def factors(root: Node) -> list[Node]:
    """Those of a product, in order. A later one that was in brackets stays whole."""
    found = []
    while root.op == "mul":
        root, last = root.args
        found.append(last)
    return [root, *found[::-1]]


def replaced(root: Node, values: Mapping[Node, Node]) -> Node:
    if root in values:
        return values[root]
    return root._replace(args=tuple(replaced(arg, values) for arg in root.args))


def indices(formula: Node) -> set[str]:
    """The names in the subscripts of `formula`."""
    named = (part for part in walk(formula) if part.op in ("name", "function"))
    indexed = [part for part in named if not part.text.endswith(f"{SLOT})")]
    return {name for part in indexed for arg in part.args for name in names(arg)} & names(formula)


def carriers(root: Node) -> Iterator[Node]:
    """The parts that are vectors if `root` is one, given that scalars are written first."""
    if root.op in ("add", "sub"):
        for arg in root.args:
            yield from carriers(arg)
    elif root.op in ("neg", "div", "sum", "expectation"):
        yield from carriers(root.args[0])
    elif root.op == "mul":
        left, right = root.args
        is_scalar = right.op not in ("name", "add", "sub", "mul", "sum", "expectation", "block", *OPAQUE)
        yield from carriers(left if is_scalar else right)
    else:
        yield root


def is_variate(root: Node) -> bool:
    """Whether all that carries it is an X, a Y or a Z."""
    return all(letter(part.text) in ("X", "Y", "Z") for part in carriers(root))


def is_opaque(root: Node) -> bool:
    """Whether nothing in `root` was understood but how its opaque atoms are put together."""
    if root.op in ("expectation", "variance", *BINDERS):
        return is_opaque(root.args[0])
    if root.op == "probability":  # the rules of chance apply whatever the events are
        return False
    return root.op in OPAQUE or (root.op != "name" and bool(root.args) and all(map(is_opaque, root.args)))


_SIGNS = {
    "add": " + ", "sub": " - ", "mul": " ", "div": "/", "eq": " = ", "ne": " \\ne ", "lt": " < ",
    "le": " \\le ", "gt": " > ", "ge": " \\ge ", "and": " \\land ", "or": " \\lor ",
}  # fmt: skip
# How an operator is written, if it has that many arguments.
_SHAPES = {
    "abs": ("| {} |", 1), "norm": ("\\| {} \\|", 1), "inner": ("\\langle {}, {} \\rangle", 2),
    "expectation": ("\\mathbb{{E}}{1}[{0}]", 2), "probability": ("\\Pr{1}[{0}]", 2),
    "sum": ("(\\sum_{{{x} = {1}}}^{{{2}}} {0})", 3), "integral": ("\\int_{{{1}}}^{{{2}}} {0} \\, d {x}", 3),
    "series": ("(\\sum_{{{x} = {1}}}^\\infty {0})", 2), "limit": ("(\\lim_{{{x} \\to {1}}} {0})", 2),
    "derivative": ("\\partial_{{{x}}} ({0})", 2), "sup": ("(\\sup_{{{x} \\in {1}}} {0})", 2),
    "inf": ("(\\inf_{{{x} \\in {1}}} {0})", 2), "partial": ("\\partial_{{{1}}} ({0})", 2),
}  # fmt: skip


def spelling(root: Node) -> str:
    """LaTeX of a sort, which tells trees apart and has the words of every name in them."""
    parts = [spelling(arg) for arg in root.args]
    if root.op == "name" or root.op == "number" or root.op in OPAQUE:
        return re.sub(SLOT, lambda _: parts.pop(0) if parts else SLOT, root.text)
    loose = {"add": (), "sub": ("add", "sub"), "mul": ("add", "sub", "neg", "div")}.get(
        root.op, (*_SIGNS, "neg")
    )
    tight = [f"({part})" if arg.op in loose else part for arg, part in zip(root.args, parts, strict=True)]
    if root.op in _SIGNS:
        return _SIGNS[root.op].join(tight)
    if root.op == "block":
        return parts[0]
    if root.op in ("pow", "transposed"):
        return tight[0] + (f"^{{{parts[1]}}}" if parts[1:] else "^\\top")
    if root.op in ("neg", "infinity", "minus_infinity"):
        return {"neg": f"-{''.join(tight)}", "infinity": "\\infty"}.get(root.op, "-\\infty")
    if len(parts) == _SHAPES.get(root.op, ("", -1))[1]:
        return _SHAPES[root.op][0].format(*parts, x=root.text)
    own = [root.text] * (root.op in (*BINDERS, "norm", "property", "law", "function") and bool(root.text))
    return f"\\{root.op}({', '.join(filter(None, [*parts[:1], *own, *parts[1:]]))})"
