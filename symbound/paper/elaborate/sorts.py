"""What is settled about the names of a step before any formula becomes a term."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from ...terms import BUILTIN, Operator, Sort, SortError, Var
from ...theory.definitions import library_definitions
from ..formula.nodes import SLOT

NUMBER, VECTOR, ROW, MATRIX = "number", "vector", "row", "matrix"
UNNAMED = "?"  # starts the text of a size that the document does not give


class Sorts(NamedTuple):
    """Texts of names and atoms. `f(·)@0` stands for the first argument of `f`.

    shapes      a name, and then its sizes. A vector that has none lies in any inner-product space
    entries     a name such as `x_{·}`, and the array that it is taken from
    dependent   a name, and a variable of calculus that it is a function of
    sealed      the operators that are left as opaque atoms
    is_flat     matrices did not fit, so only their sums and multiples are read
    misfit      why, if the sizes that the text gives are to blame
    is_guessed  a convention, and no declaration, made some name a matrix or a function
    """

    vectors: frozenset[str]
    integers: frozenset[str]
    matrices: frozenset[str] = frozenset()
    shapes: frozenset[tuple[str, ...]] = frozenset()
    entries: frozenset[tuple[str, ...]] = frozenset()
    dependent: frozenset[tuple[str, ...]] = frozenset()
    sealed: frozenset[str] = frozenset()
    is_flat: bool = False
    misfit: str = ""
    is_guessed: bool = False

    def to_json(self) -> list[Any]:
        return [sorted(part) if isinstance(part, frozenset) else part for part in self]

    @staticmethod
    def from_json(data: list[Any]) -> Sorts:
        parts: list[Any] = [
            frozenset(each if isinstance(each, str) else tuple(each) for each in part)
            if isinstance(part, list)
            else part
            for part in data
        ]
        return Sorts(*parts)


def is_identity(text: str) -> bool:
    """Whether a matrix of this name is the identity."""
    pattern = rf"(I|\\math\w+\{{Id?\}})(_\{{({SLOT}|\S+ \\times \S+)\}})?"
    return bool(re.fullmatch(pattern, text))


@lru_cache(maxsize=256)
def predicate(name: str) -> Operator | None:
    """The built-in operator or the library's definition of that name."""
    found = BUILTIN.get(name) or library_definitions(f"{name}(").get(name)
    return found if isinstance(found, Operator) else None


class Misfit(SortError):
    """Two sizes that the text gives would have to be equal."""


def named(text: str, sort: Sort) -> Var:
    """One text at two sorts is two variables."""
    return Var(f"{text}#{crc32(str(sort).encode())}", sort)
