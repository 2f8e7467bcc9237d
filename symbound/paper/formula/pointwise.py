"""Sums, multiples and compositions of functions, as in `(f + g)(x)` and `(g \\circ f)(x)`."""

from __future__ import annotations

import re
from itertools import pairwise

from .cursor import CALLED, Habits, Notes
from .layout import ROUND, Item, Items, everything, runs, split, visible
from .symbols import SIGNS

_COEFFICIENT = re.compile(r"[a-ckmnst]|\\(alpha|beta|gamma|eta|lambda|mu|theta|epsilon)")


def applied_pointwise(items: list[Item], habits: Habits, notes: Notes) -> list[Item]:
    """With `(f(x) + g(x))` for `(f + g)(x)`, where the text calls `f` and `g`."""
    result: list[Item] = []
    for item in items:
        is_pair = item.text == ROUND and bool(result) and result[-1].text == ROUND
        is_own = is_pair and not (result[1:] and _is_function(result[-2], habits, notes))
        inside = _applied(visible(result[-1].parts[0]), item, habits, notes) if is_own else None
        if inside:
            result[-1] = result[-1]._replace(parts=(tuple(inside),))
        else:
            result.append(item)
    return result


def _applied(items: Items, argument: Item, habits: Habits, notes: Notes) -> list[Item] | None:
    """Every term must end in one function, or in a composition."""
    terms, signs = split(items, SIGNS)
    inside = visible(argument.parts[0])
    after = [*(item.text for item in inside[1:]), ""]
    if any(
        _is_function(own, habits, notes) and text != ROUND for own, text in zip(inside, after, strict=False)
    ):
        return None  # a product of functions
    result: list[Item] = []
    for term, sign in zip(terms, [[], *([own] for own in signs)], strict=True):
        outer, *inner = split(term, ["\\circ"])[0]
        chain = [*outer[-1:], *(item for run in inner for item in run)]
        is_function = [_is_function(item, habits, notes) for item in (*chain, *everything(outer[:-1]))]
        if not outer or is_function != [True] * (1 + len(inner)) + [False] * (len(is_function) - len(chain)):
            return None
        if not all(_is_coefficient(item, habits) for item in everything(outer[:-1])):
            return None  # it may be an operator
        value = argument
        for function in chain[:0:-1]:
            value = argument._replace(parts=((function, value),))
        times = [argument._replace(text="\\cdot", parts=())] * any(
            own.is_name or own.is_group for own in outer[-2:-1]
        )
        result += [*sign, *outer[:-1], *times, chain[0], value]
    return result if signs or len(items) > 1 else None


def _is_coefficient(item: Item, habits: Habits) -> bool:
    is_number = habits.sorts.get(item.text) in ("int", "real") or bool(_COEFFICIENT.fullmatch(item.text))
    return is_number or not (item.is_name or item.word or item.text == "\\nabla")


def _is_function(item: Item, habits: Habits, notes: Notes) -> bool:
    if not item.is_name or habits.sorts.get(item.text, "function") != "function":
        return False
    if item.text in habits.sorts or item.text not in ("f", "g", "h"):
        return item.text in habits.sorts
    pairs = (pair for run in runs(notes.whole) for pair in pairwise(run))
    is_called = any((name.text, after.text) == (item.text, ROUND) for name, after in pairs)
    return is_called or habits.usage.get(item.text) == CALLED
