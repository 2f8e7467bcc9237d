"""The state that the parts of the grammar share: a place in a formula, and what is known of its names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ..tex.macros import BROKEN
from .layout import CURLY, ROUND, UNBALANCED, Item, Items, everything, visible, written
from .nodes import Node, is_capital, stem
from .symbols import BRACKETS, is_known

BARE, CALLED, BOTH = "bare", "called", "both"
FOREIGN = "foreign"  # the sort of a complex number, or of anything else that has its own arithmetic
REDEFINED = "redefined"  # the sort of e, pi, log, a prime or a pair of brackets that may not mean the usual
CAPITALS, ALL_NAMES = "every capital", "every name"  # stand for the names that have no sort of their own
NOT_NUMBERS = ("matrix", "set", FOREIGN)
ASYMPTOTIC = (
    "O",
    "o",
    "\\mathcal{O}",
    "\\mathrm{O}",
    "\\tilde{O}",
    "\\tilde{\\mathcal{O}}",
    "\\Theta",
    "\\Omega",
)


class Declined(Exception):
    """The grammar stopped at `item`, or where the formula ended too soon."""

    def __init__(self, item: Item | None, why: str = "") -> None:
        self.item = item
        if item is None:
            text = why or "something is missing"
        elif item.text == BROKEN:
            text = "text is missing here: see the warnings"
        elif item.text == UNBALANCED:
            text = "unbalanced brace, or a missing argument"
        elif not is_known(item.text):
            text = f"unknown macro {item.text}"
        elif item.text in BRACKETS or item.text in BRACKETS.values():
            text = f"unbalanced {item.text}"
        else:
            text = f"stopped at {written([item])[:40] or item.text}" + (f": {why}" if why else "")
        super().__init__(text)


@dataclass(frozen=True)
class Habits:
    """`sorts` are declared: real, int, vector, matrix, set, function, random or a taint. `usage` is seen.

    `coordinates` has each function that is defined by several numbers: as it was called there, and those.
    """

    sorts: Mapping[str, str] = field(default_factory=dict)
    usage: Mapping[str, str] = field(default_factory=dict)
    shapes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    coordinates: Mapping[str, tuple[Node, Sequence[Node]]] = field(default_factory=dict)

    def sort(self, name: str) -> str:
        """Of a name with any scripts. A bold capital is a matrix unless declared otherwise."""
        if own := ("vector" if self.sorts.get(name) == "vector" else self.sorts.get(stem(name))):
            return own
        if name in self.sorts or not stem(name):
            return ""
        if is_capital(name) and ("\\mathbf" in stem(name) or CAPITALS in self.sorts):
            return "matrix"
        return self.sorts.get(ALL_NAMES, "")

    def is_redefined(self, notation: str) -> bool:
        return self.sorts.get(notation) == REDEFINED

    def sorts_within(self, items: Items) -> set[str]:
        return {self.sort(item.text) for item in everything(items) if item.is_name}

    def is_vector(self, name: str) -> bool:
        if self.sorts.get(name) == "vector":
            return True
        is_marked = "\\mathbf" in stem(name) or "\\vec" in stem(name)
        return self.sorts.get(stem(name), "vector" if is_marked else "") == "vector"


@dataclass
class Notes:
    """What reading a formula turned up. No guess can refute a step.

    A guess in `doubts` cannot prove one either. Any other is the most general reading, so a proof holds
    whichever was meant: what is true of every function f is true if `f(a + b)` is a product.
    """

    guesses: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    likely: list[str] = field(default_factory=list)  # the doubts that a proof may list as its conditions
    usage: dict[str, str] = field(default_factory=dict)
    work: int = 0
    is_worked_out: bool = False  # whether a product or determinant of written matrices was multiplied out
    is_ambiguous: bool = False  # whether a failure may well be due to the reading that was chosen
    is_loose: bool = False  # whether a product was taken to cover a last factor that lacks its index
    whole: Items = ()  # the step being read
    head: Items = ()  # the first side of its chain
    bound: frozenset[str] = frozenset()  # the indices of the operators around this place
    extents: dict[str, Node] = field(default_factory=dict)  # what ranges such as `x > 0` ask, by their text
    ranges: list[tuple[Node, ...]] = field(default_factory=list)  # the limits of the sums met so far

    @property
    def is_likely(self) -> bool:
        """Whether later steps may have the formula, if only as a condition."""
        return not self.is_ambiguous and all(doubt in self.likely for doubt in self.doubts)

    def guess(self, text: str) -> None:
        if text not in self.guesses:
            self.guesses.append(text)

    def doubt(self, text: str) -> None:
        self.guess(text)
        if text not in self.doubts:
            self.doubts.append(text)

    @contextmanager
    def reading(self, relation: Items) -> Iterator[None]:
        """The outermost relation is the `whole`."""
        if self.whole:
            yield
            return
        self.whole = visible(relation)
        try:
            yield
        finally:
            self.whole, self.ranges = (), []

    def suppose(self, text: str) -> None:
        self.doubt(text)
        self.likely += [text] * (text not in self.likely)

    def joined(self, other: Notes) -> Notes:
        """With the guesses of `other`, a part of the same step."""
        guesses, doubts, likely = (
            list(dict.fromkeys([*getattr(self, kind), *getattr(other, kind)]))
            for kind in ("guesses", "doubts", "likely")
        )
        joined = replace(self, guesses=guesses, doubts=doubts, likely=likely)
        joined.is_ambiguous |= other.is_ambiguous
        joined.is_loose |= other.is_loose
        return joined

    def saw(self, name: str, use: str) -> None:
        self.usage[name] = use if self.usage.get(name, use) == use else BOTH


class Cursor:
    def __init__(self, items: Items, habits: Habits, notes: Notes) -> None:
        self.items, self.position = list(items), 0
        self.habits, self.notes = habits, notes

    def peek(self, ahead: int = 0) -> str:
        return self.items[self.position + ahead].text if self.position + ahead < len(self.items) else ""

    def take(self) -> Item:
        if self.position == len(self.items):
            raise Declined(self.items[-1] if self.items else None, "nothing follows" if self.items else "")
        self.position += 1
        return self.items[self.position - 1]

    def swap(self) -> None:
        """Exchange the next two items, so that a subscript comes before a superscript."""
        here = self.position
        self.items[here : here + 2] = self.items[here + 1], self.items[here]

    def scripts(self) -> dict[str, Items]:
        found: dict[str, Items] = {}
        while self.peek() in ("_", "^") and self.peek() not in found:
            item = self.take()
            found[item.text] = item.parts[0]
        return found

    def used_bare(self, *values: Node) -> None:
        for value in values:
            if value.op == "name":
                self.notes.saw(value.text, BARE)

    def opaque(self, start: int, kind: str = "opaque") -> Node:
        return self.atom(self.items[start : self.position], kind)

    def atom(self, items: Items, kind: str) -> Node:
        """An opaque atom, unless the same text may stand for different things or part of it is unseen."""
        signs = {
            id(own.parts[0][0])
            for own in everything(items)
            if own.text == CURLY and written([own]) == "\\{ \\pm 1 \\}"
        }
        for item in (own for own in everything(items) if id(own) not in signs):
            is_stray = item.text in BRACKETS or item.text in BRACKETS.values()
            if is_stray or not is_known(item.text) or item.text in (BROKEN, UNBALANCED, "\\pm", "\\mp"):
                raise Declined(item)
        for run in (items, *(part for item in everything(items) for part in item.parts)):
            for item, following in zip(run, run[1:], strict=False):
                if self.is_asymptotic(item.text, following.text):
                    raise Declined(item, "asymptotic notation")
        if kind == "opaque" and self.habits.sorts_within(items) & {"matrix", FOREIGN}:
            kind = "matrix"  # as the exponential of a matrix is
        return Node(kind, written(items))

    def is_asymptotic(self, text: str, following: str) -> bool:
        return (
            text in ASYMPTOTIC
            and following in (ROUND, "_")
            and self.habits.sorts.get(text, FOREIGN) in NOT_NUMBERS
            and (following == ROUND or text in ("O", "o"))
        )
