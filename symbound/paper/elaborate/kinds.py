"""Works out which names are vectors and which are matrices, from declarations, use and convention.

A convention errs towards matrices: what holds of every matrix holds of a multiple of the identity.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...terms import FUNCTIONS
from ..formula.cursor import Habits
from ..formula.nodes import (
    OPAQUE,
    SERIES,
    SLOT,
    WEIGHTED_NORM,
    Node,
    called,
    carriers,
    factors,
    is_capital,
    is_variate,
    letter,
    stem,
    walk,
)
from .sorts import MATRIX, NUMBER, ROW, VECTOR, is_identity, predicate

OF_MATRICES = (
    "trace",
    "det",
    "lambda_max",
    "lambda_min",
    "opnorm",
    "frobenius",
    "psd",
    "pd",
    "symmetric",
    "orthogonal",
)
OF_VECTORS = ("norm1", "norminf", "normp", "diag")
# These are of the kind of their first argument.
LINEAR = ("neg", "div", "sum", "expectation", "integral", "pow", "sqrt", "block")
_CARRIERS = ("name", "opaque", "matrix", "argmin", "argmax")
_SAME_SORT = ("add", "sub", "eq", "ne")
_ORDERS = ("lt", "le", "gt", "ge")
_PRODUCTS = {
    (VECTOR, VECTOR): NUMBER, (ROW, VECTOR): NUMBER, (MATRIX, VECTOR): VECTOR, (ROW, MATRIX): ROW,
}  # fmt: skip
_USUALLY_MATRICES = re.compile(r"[AHIMPQUVWX]|\\(Sigma|Lambda|Phi)")
_ENTRY = re.compile(rf"_\{{{SLOT}[ ,]{SLOT}\}}")


def is_gradient(text: str) -> bool:
    return text.startswith("\\nabla") and not is_hessian(text)


def is_hessian(text: str) -> bool:
    return text.startswith("\\nabla^{2}")


def slot(text: str, position: int) -> str:
    """The key of an argument. A function shares it with its gradient."""
    return re.sub(r"^\\nabla(\^\{2\})? ", "", text) + f"@{position}"


def is_call(value: Node) -> bool:
    return value.op == "name" and value.text.endswith(")") and bool(stem(value.text))


class Kinds:
    """With `indexed_too`, `w_t` is a vector if `w` is. `tall` says which capitals may be vectors:
    1 for those that are only summands or last factors, and 2 for those that are transposed as well.
    """

    def __init__(
        self, formulas: Sequence[Node], habits: Habits, integers: set[str], *, indexed_too: bool, tall: int
    ) -> None:
        self.habits, self.integers, self.tall = habits, integers, tall
        self.parts = list(dict.fromkeys(part for formula in formulas for part in walk(formula)))
        self.known: dict[str, str] = {}
        self.divisors = {name for part in self.parts if part.op == "div" for name in _divisors(part.args[1])}
        self.firm = {arg.text for part in self.parts for arg in _as_matrices(part, tall) if arg.op == "name"}
        for part in self.parts:
            if part.op == "name" and (kind := self._declared(part.text, indexed_too)):
                self.known[part.text] = kind
        # A sentence about matrices may name a vector too.
        self.loose = {
            text for text in self.named(MATRIX) - self.firm if tall and stem(text) not in habits.shapes
        }
        self.known = {text: kind for text, kind in self.known.items() if text not in self.loose}
        self.numbers = {name for part in self.parts for name in self._used_as_numbers(part)}
        rules = (
            *(self._by_operators, self._by_products, self._by_likeness),
            *(self._by_brackets, self._by_norms, self._by_gradients, self._by_capitals, self._by_default),
        )
        size = -1
        while size < len(self.known):
            size = len(self.known)
            for rule in rules:  # a weaker rule waits until the stronger ones have no more to say
                for part in self.parts:
                    rule(part)
                if size < len(self.known):
                    break

    def named(self, kind: str) -> frozenset[str]:
        return frozenset(text for text, own in self.known.items() if own == kind)

    def of(self, value: Node) -> str:
        if value.op == "mul":
            left, right = map(self.of, value.args)
            return (
                right if left == NUMBER else left if right == NUMBER else _PRODUCTS.get((left, right), MATRIX)
            )
        if value.op in ("add", "sub", "if"):
            return next((kind for kind in map(self.of, value.args) if kind != NUMBER), NUMBER)
        if value.op in LINEAR:
            return self.of(value.args[0])
        if value.op == "transposed":
            kind = self.of(value.args[0])
            return {VECTOR: ROW, ROW: VECTOR}.get(kind, kind)
        if value.op in ("diag", "derivative"):
            return MATRIX if value.op == "diag" else self.of(value.args[-1])
        is_named = value.op in ("name", "argmin", "argmax") or value.op in OPAQUE
        return self.known.get(value.text, NUMBER) if is_named else NUMBER

    def _declared(self, text: str, indexed_too: bool) -> str:
        habits = self.habits
        if is_hessian(text):
            return MATRIX
        if habits.sorts.get(text) == "vector":
            return VECTOR
        if text.endswith(f"{SLOT})") and habits.sort(text) != "matrix":
            return ""
        if habits.is_vector(text) and habits.sort(text) != "matrix":
            return VECTOR if indexed_too or "_" not in text else ""
        is_number = _ENTRY.search(text) or self._is_declared_number(text) or text in self.divisors
        return MATRIX if habits.sort(text) == "matrix" and not is_number else ""

    def _is_declared_number(self, text: str) -> bool:
        return text in self.integers or self.habits.sorts.get(text) == "real"

    def _used_as_numbers(self, part: Node) -> Iterator[str]:
        if part.op in _ORDERS or (part.op in FUNCTIONS and part.op != "abs") or part.op in ("min", "max"):
            places = part.args
        elif part.op == "pow":
            places = part.args[is_capital(part.args[0].text) or part.args[0].op != "name" :]
        else:
            places = part.args[1:] if part.op in ("div", *SERIES) else ()
        pending = list(places)
        while pending:
            value = pending.pop()
            if value.op == "name":
                yield value.text
            elif value.op in ("add", "sub", "neg", "div", "pow", "sum"):
                pending += value.args
            elif value.op == "mul" and value.text != "\\cdot":
                chain = factors(value)
                is_plain = all(self.of(each) == NUMBER and each.op != "transposed" for each in chain)
                pending += chain * is_plain

    def _force(self, value: Node, kind: str) -> None:
        own = self.of(value)
        if own == ROW and kind == MATRIX and value.op == "mul":  # an outer product
            self._force(value.args[0], MATRIX if self.of(value.args[0]) == ROW else VECTOR)
        for carrier in carriers(value) if own == NUMBER and kind != NUMBER else ():
            if carrier.op == "transposed":
                self._force(carrier.args[0], {VECTOR: ROW, ROW: VECTOR}.get(kind, kind))
            elif carrier.op in ("pow", "integral") and kind in (MATRIX, VECTOR * (carrier.op == "integral")):
                self._force(carrier.args[0], kind)
            elif carrier.op == "derivative":
                self._force(carrier.args[-1], kind)
            elif carrier.op in _CARRIERS and kind != ROW and not self._is_declared_number(carrier.text):
                self.known.setdefault(carrier.text, kind)

    def _alike(self, values: Sequence[Node], key: str = "") -> None:
        kinds = {*map(self.of, values), self.known.get(key, NUMBER)}
        kind = next((kind for kind in (MATRIX, VECTOR, ROW) if kind in kinds), NUMBER)
        for value in values:
            self._force(value, kind)
        if key and kind in (MATRIX, VECTOR):
            self.known.setdefault(key, kind)

    def _by_operators(self, part: Node) -> None:
        if part.op == "block":
            self._force(part.args[0], MATRIX)
        elif part.text == WEIGHTED_NORM:
            self._force(part.args[0], VECTOR)
            self._force(part.args[1], MATRIX)
        elif part.op in OF_VECTORS or (
            part.op == "transposed" and (self.tall == 2 or not self._is_capital(part))
        ):
            self._force(part.args[0], VECTOR)

    def _by_likeness(self, part: Node) -> None:
        if part.op in (*_SAME_SORT, "inner", "if"):
            self._alike(part.args[-2:])
        elif part.op in OF_MATRICES:
            self._force(part.args[0], MATRIX)
        elif part.op == "property":
            self._by_property(part)
        elif is_call(part):
            for position, arg in enumerate(part.args):
                self._alike([arg], slot(part.text, position))
            if is_gradient(part.text) and part.text.endswith(f"({SLOT})"):
                self._alike([part, part.args[-1]])

    def _by_property(self, part: Node) -> None:
        operator = predicate(part.text)
        if part.text == "follows" and part.args[1].text == "Normal":
            self._alike([part.args[0], *part.args[1].args[:1]])
            spread = part.args[1].args[-1]
            is_usual = any(own.text in ("\\Sigma", "I") for own in carriers(spread))
            if self.of(part.args[0]) == VECTOR or self.of(spread) == MATRIX or is_usual:
                self._force(part.args[0], VECTOR)
                self._force(spread, MATRIX)
        for arg, wanted in zip(part.args, operator.parameters if operator else (), strict=False):
            if wanted.is_array:
                self._force(arg, MATRIX if wanted.is_matrix else VECTOR)
            elif arg.op == "function" and wanted.is_function:
                key = slot(called(arg).text, len(arg.args))
                is_needed = predicate(f"{part.text}_real") is None or is_gradient(arg.text)
                if wanted.args[0].is_vector and is_needed:
                    self.known.setdefault(key, VECTOR)
                if wanted.args[1].is_vector and key in self.known:
                    self.known.setdefault(called(arg).text, self.known[key])

    def _by_brackets(self, part: Node) -> None:
        if part.op == "transposed":
            self._force(part.args[0], MATRIX)
        for arg in part.args if part.op == "inner" else ():
            self._force(arg, VECTOR)

    def _by_norms(self, part: Node) -> None:
        if part.op == "norm":
            kinds = {own.op for own in self.parts}
            is_drawn = is_variate(part.args[0]) and "expectation" in kinds and "transposed" not in kinds
            is_matrix = self._is_capital(part.args[0]) and not (self.tall or is_drawn)
            self._force(part.args[0], MATRIX if is_matrix else VECTOR)
        elif part.op == "abs" and [own.text for own in carriers(part.args[0])] == ["\\Sigma"]:
            self._force(part.args[0], MATRIX)

    def _is_capital(self, value: Node) -> bool:
        """Whether all that carries it is a capital, or a matrix that was not read."""
        bases = [each.args[0] if each.op in ("pow", "transposed") else each for each in carriers(value)]
        return all(
            base.op == "matrix"
            or (base.op == "name" and is_capital(base.text) and self._may_be_matrix(base.text))
            or (base.op in ("add", "sub", "mul", "pow", "transposed") and self._is_capital(base))
            for base in bases
        )

    def _may_be_matrix(self, text: str) -> bool:
        return text not in self.numbers and not (is_gradient(text) and text.endswith(")"))

    def _by_products(self, part: Node) -> None:
        """Numbers are written first, so what follows a matrix or a row is no number."""
        if part.op != "mul" or self.of(part.args[0]) not in (MATRIX, ROW):
            return
        chain = next(own for each in self.parts if each.op == "mul" and _opens(own := factors(each), part))
        last, is_final = part.args[1], len(chain) == len(factors(part))
        if self._is_capital(last):
            is_firm = any(each.op != "name" or each.text in self.firm for each in carriers(last))
            closes = self.tall and is_final and (self.of(part.args[0]) == ROW or not is_firm)
            self._force(last, VECTOR if closes else MATRIX)
        elif is_final and not any(each.text in self.numbers for each in carriers(last)):
            self._force(last, VECTOR)

    def _by_gradients(self, part: Node) -> None:
        if part.op == "name" and is_gradient(part.text):
            point = list(carriers(part.args[-1])) if is_call(part) else []
            if not any(each.text in self.numbers or self._is_declared_number(each.text) for each in point):
                self.known.setdefault(part.text, VECTOR)

    def _by_capitals(self, part: Node) -> None:
        if part.op != "mul" or self.of(part.args[1]) == NUMBER or is_identity(part.args[1].text):
            return
        has_matrix = any(kind == MATRIX and not is_identity(text) for text, kind in self.known.items())
        for factor in factors(part.args[0]):
            letters = [
                letter(each.text) for each in walk(factor) if each.op == "name" and is_capital(each.text)
            ]
            is_usual = has_matrix or all(map(_USUALLY_MATRICES.fullmatch, letters))
            if is_usual and factor.op != "div" and self._is_capital(factor):
                self._force(factor, MATRIX)

    def _by_default(self, part: Node) -> None:
        if part.op == "name" and part.text in self.loose:
            self.known.setdefault(part.text, MATRIX)


def _as_matrices(part: Node, tall: int) -> Sequence[Node]:
    if part.op == "mul":
        return factors(part)[:-1]
    is_firm = part.op in ("pow", "property", *OF_MATRICES) or (part.op == "transposed" and tall < 2)
    return part.args[:1] if is_firm else ()


def _divisors(value: Node) -> Iterator[str]:
    """Names that are numbers whatever the text seemed to say, since nobody divides by a matrix."""
    if value.op == "name" and ("_" in value.text or not _USUALLY_MATRICES.fullmatch(letter(value.text))):
        yield value.text
    is_plain = all(part.op != "transposed" for part in walk(value))
    for arg in value.args if value.op in ("add", "sub", "mul", *LINEAR) and is_plain else ():
        yield from _divisors(arg)


def _opens(chain: list[Node], part: Node) -> bool:
    own = factors(part)
    return chain[: len(own)] == own
