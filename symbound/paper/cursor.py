"""The state that the parts of the grammar share: a place in a formula, and what is known of its names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from .layout import ROUND, UNBALANCED, Item, Items, everything, written
from .macros import BROKEN
from .nodes import Node, stem
from .symbols import BRACKETS, is_known

BARE, CALLED, BOTH = "bare", "called", "both"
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
    """`sorts` are declared: real, int, vector, matrix, set, function or random. `usage` is seen."""

    sorts: Mapping[str, str] = field(default_factory=dict)
    usage: Mapping[str, str] = field(default_factory=dict)

    def is_vector(self, name: str) -> bool:
        return self.sorts.get(stem(name), "vector" if "\\mathbf" in stem(name) else "") == "vector"


@dataclass
class Notes:
    """What reading a formula turned up. A proof depends on the `suppositions`, which are guesses too."""

    guesses: list[str] = field(default_factory=list)
    suppositions: list[str] = field(default_factory=list)
    usage: dict[str, str] = field(default_factory=dict)
    work: int = 0

    def guess(self, text: str) -> None:
        if text not in self.guesses:
            self.guesses.append(text)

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
        for item in everything(items):
            is_stray = item.text in BRACKETS or item.text in BRACKETS.values()
            if is_stray or not is_known(item.text) or item.text in (BROKEN, UNBALANCED, "\\pm", "\\mp"):
                raise Declined(item)
        for run in (items, *(part for item in everything(items) for part in item.parts)):
            for item, following in zip(run, run[1:], strict=False):
                if self.is_asymptotic(item.text, following.text):
                    raise Declined(item, "asymptotic notation")
        return Node(kind, written(items))

    def is_asymptotic(self, text: str, following: str) -> bool:
        return (
            text in ASYMPTOTIC
            and following in (ROUND, "_")
            and text not in self.habits.sorts
            and (following == ROUND or text in ("O", "o"))
        )
