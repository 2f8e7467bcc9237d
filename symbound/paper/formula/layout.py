"""A formula as it is printed: symbols, and commands and brackets with their contents."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..tex.tokens import Token
from . import symbols
from .symbols import QUAD, ROW, SPACE

MAX_NESTING = 40
LABEL, TEXT, UNBALANCED = "\\label", "\\text", "\\{?"
ROUND, SQUARE, CURLY, ANGLE = "( )", "[ ]", "\\{ \\}", "\\langle \\rangle"
BARS, DOUBLE_BARS = "| |", "\\| \\|"
EVALUATED = "\\big|"
_IDLE_BLANK = re.compile(r"(?<=[(\[]) | (?=[)\]_^,'])")


class Item(NamedTuple):
    """A group's `text` is its two brackets with a space between. `word` is what a text or note says."""

    text: str
    place: Token
    parts: tuple[tuple[Item, ...], ...] = ()
    word: str = ""

    @property
    def is_group(self) -> bool:
        return " " in self.text and bool(self.parts)

    @property
    def is_name(self) -> bool:
        return not self.parts and (
            (self.text.isalpha() and len(self.text) == 1)
            or self.text in symbols.GREEK
            or (
                self.text.endswith("}")
                and self.text != "\\}"
                and not self.text.startswith(("\\begin", "\\end"))
            )
        )


Items = Sequence[Item]


def written(items: Iterable[Item]) -> str:
    """One spelling for each formula: what opaque atoms are compared by."""
    text = _spaced(items)
    return _without_idle_blanks(text) if " " in text else text


def _spaced(items: Iterable[Item]) -> str:
    pieces = []
    for text, _, parts, word in items:
        if parts and " " in text:
            pieces.append(text.replace(" ", f" {_spaced(parts[0])} "))
        elif parts:
            pieces.append(text + "".join([f"{{{_spaced(part)}}}" for part in parts]))
        elif text not in (SPACE, QUAD, LABEL):
            pieces.append(f"\\text{{{word.strip()}}}" if text == TEXT else text)
    return " ".join(pieces)


@lru_cache(maxsize=4096)
def _without_idle_blanks(text: str) -> str:
    return _IDLE_BLANK.sub("", text)


def everything(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        for part in item.parts:
            yield from everything(part)


def runs(items: Items) -> Iterator[Items]:
    """The formula, and all that its brackets, scripts and commands hold."""
    yield items
    yield from (part for item in everything(items) for part in item.parts)


def visible(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.text not in (SPACE, QUAD, LABEL, ROW, "&")]


def split(items: Items, separators: Iterable[str]) -> tuple[list[list[Item]], list[Item]]:
    """The runs between separators, and the separators."""
    runs: list[list[Item]] = [[]]
    found = []
    for item in items:
        if item.text in separators:
            runs.append([])
            found.append(item)
        else:
            runs[-1].append(item)
    return runs, found
