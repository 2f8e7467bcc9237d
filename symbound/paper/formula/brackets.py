"""Pairs the brackets and bars of a formula. One without a partner stays as a bare symbol."""

from __future__ import annotations

import re
from functools import partial

from . import symbols
from .layout import (
    BARS,
    DOUBLE_BARS,
    EVALUATED,
    MAX_NESTING,
    Item,
    split,
    visible,
)
from .symbols import BRACKETS, QUAD, ROW

_BREAKS = (*symbols.RELATIONS, *symbols.ARROWS, ",", "\\mid")
_OPERATORS = (*_BREAKS, *symbols.SIGNS, *symbols.PRODUCTS, ":", ";", "&", ROW, QUAD)


def bracketed(items: list[Item]) -> tuple[Item, ...]:
    stack: list[list[Item]] = [[]]  # each run but the first starts with its opening bracket

    def abandon() -> None:
        run = stack.pop()
        stack[-1] += run

    # If one bracket is missing, `E[f(x, y]` holds no interval.
    is_even = sum((item.text in ("(", "[")) - (item.text in (")", "]")) for item in items) == 0
    closes = partial(_closes, may_be_interval=is_even)
    for item in _with_evaluations(_with_bars_turned(items)):
        if item.text in BRACKETS and len(stack) <= MAX_NESTING:
            stack.append([item])
        elif item.text in BRACKETS.values() and any(closes(run, item) for run in stack[1:]):
            while not closes(stack[-1], item):
                abandon()
            opener, *inside = stack.pop()
            text = re.sub(r"\\left(?=\\?\|)|\\right(?=\\?\|)", "", f"{opener.text} {item.text}")
            if text == BARS and [own.text for own in inside] == [BARS]:  # a norm, typed as two pairs
                text, inside = DOUBLE_BARS, list(inside[0].parts[0])
            stack[-1].append(Item(text, opener.place, (_with_bars(inside),)))
        else:
            stack[-1].append(item)
    while len(stack) > 1:
        abandon()
    return _with_bars(stack[0])


def _with_bars_turned(items: list[Item]) -> list[Item]:
    """`\\lVert v \\lVert` prints as a norm. A spare opening bar closes where nothing could follow it."""
    result = list(items)
    for bar in ("\\left|", "\\left\\|"):
        spare = sum((item.text == bar) - (item.text == BRACKETS[bar]) for item in items)
        depth = 0
        for position, item in enumerate(items if spare > 1 else ()):
            following = [later.text for later in items[position + 1 : position + 2]] or [","]
            is_end = following[0] in (*_OPERATORS, "^", "_", ".", ")", "]")
            if (
                item.text == bar
                and depth
                and spare > 1
                and is_end
                and items[position - 1].text not in _OPERATORS
            ):
                result[position], spare = item._replace(text=BRACKETS[bar]), spare - 2
            depth += (result[position].text == bar) - (result[position].text == BRACKETS[bar])
    return result


def _with_evaluations(items: list[Item]) -> list[Item]:
    """The bar of `f(x) |_{x = a}` or `F(x) |_a^b`, which has no partner."""
    result = list(items)
    for position, item in enumerate(items):
        scripts = [later.text for later in items[position + 1 : position + 3]]
        if item.text not in ("|", "\\right|") or scripts[:1] != ["_"]:
            continue
        side = split(items[:position], _BREAKS)[0][-1]
        is_alone = all(earlier.text not in ("|", "\\left|") for earlier in side)
        has_value = any(part.text == "=" for part in items[position + 1].parts[0])
        if has_value or (is_alone and scripts == ["_", "^"]):
            result[position] = item._replace(text=EVALUATED)
    return result


def _closes(run: list[Item], closer: Item, *, may_be_interval: bool) -> bool:
    half_open = (
        run[0].text + closer.text in ("(]", "[)") and sum(item.text in (",", ";") for item in run) == 1
    )
    return (half_open and may_be_interval) or BRACKETS[run[0].text] == closer.text


def _with_bars(items: list[Item]) -> tuple[Item, ...]:
    """Pair bare bars. No pair reaches across a relation or a comma."""
    runs, breaks = split(items, _BREAKS)
    result: list[Item] = []
    for position, run in enumerate(runs):
        has_bars = any(item.text in ("|", "\\|") for item in run)
        result += (has_bars and (_Bars(run).pair(0, [[]], []) or _with_divider(run))) or run
        result += breaks[position : position + 1]
    return tuple(result)


def _with_divider(run: list[Item]) -> list[Item]:
    """Two bars with no partners are one symbol, as in `KL(p || q)`."""
    bars = [k for k, item in enumerate(run) if item.text == "|"]
    if len(bars) != 2 or visible(run[bars[0] + 1 : bars[1]]):
        return run
    return [*run[: bars[0]], run[bars[0]]._replace(text="\\|"), *run[bars[1] + 1 :]]


class _Bars:
    """A short search, because `|a||b|`, `||a| - |b||` and `||w||` pair differently."""

    def __init__(self, items: list[Item]) -> None:
        self.items, self.budget = items, 300

    def pair(self, position: int, runs: list[list[Item]], opened: list[str]) -> list[Item] | None:
        items = self.items
        self.budget -= 1
        start = position
        while position < len(items) and items[position].text not in ("|", "\\|"):
            position += 1
        current = runs[-1] + items[start:position]
        if position == len(items) or self.budget < 0 or len(opened) > 5:
            return current if position == len(items) and not opened else None
        shown = visible(current)
        after_operand = bool(shown) and shown[-1].text not in _OPERATORS
        bar = items[position]
        doubled = [item.text for item in items[position : position + 2]] == ["|", "|"]
        kinds = [("||", 2)] * doubled + [(bar.text, 1)]
        for kind, width in kinds:
            if opened[-1:] == [kind] and after_operand:
                group = Item(BARS if kind == "|" else DOUBLE_BARS, bar.place, (tuple(current),))
                if found := self.pair(position + width, [*runs[:-2], [*runs[-2], group]], opened[:-1]):
                    return found
        for kind, width in kinds:
            following = [item.text for item in items[position + width : position + width + 1]]
            signed = following in (["+"], ["-"]) and after_operand and start > 0
            opens = not signed and following not in (["^"], ["_"])
            if opens and (found := self.pair(position + width, [*runs[:-1], current, []], [*opened, kind])):
                return found
        return None
