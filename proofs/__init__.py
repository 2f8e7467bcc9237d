"""The library of theorems, a package per chapter. `get` finds one by id, and `theorems` lists them."""

from symbound import Theorem
from symbound.theory.loading import by_id, library

from . import basics  # first, because its automatic lemmas serve every other chapter

CHAPTERS = (
    "basics",
    "concentration",
    "pac",
    "validation",
    "vc",
    "rademacher",
    "linear",
    "convexity",
    "descent",
    "stability",
    "online",
)
__all__ = ["get", "theorems"]


def get(id: str) -> Theorem:
    """The theorem with this id."""
    return by_id(id)


def theorems() -> list[Theorem]:
    """Every theorem of the library, in the order of the book."""
    return library()
