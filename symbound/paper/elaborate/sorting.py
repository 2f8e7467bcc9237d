"""Settles the sorts of a step's names: the first of a few readings under which the step makes sense."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...terms import SortError
from ..formula.cursor import Habits
from ..formula.nodes import (
    ANALYTIC,
    CALCULUS,
    EXTREMES,
    SERIES,
    SLOT,
    Node,
    is_capital,
    names,
    number,
    script_slots,
    spelling,
    stem,
    walk,
    words,
)
from .kinds import OF_MATRICES, OF_VECTORS, Kinds
from .meaning import Translator
from .sealing import sealed, sealed_operators
from .shapes import infer_shapes
from .sorts import MATRIX, VECTOR, Misfit, Sorts, is_identity

_ENTRY = re.compile(rf"([^{SLOT}]+)_\{{{SLOT}([ ,]{SLOT})?\}}")


def fitting_sorts(claim: Node, around: Sequence[Node], habits: Habits) -> Sorts:
    """As much of the surroundings counts as does fit. Raises `SortError` if the step itself does not."""
    misfit, tried = "", set()
    for formulas, reading in _readings(claim, around, habits):
        if misfit and not reading.is_flat:
            continue
        try:
            sorts = _inferred(formulas, around, habits, reading)
            if sorts not in tried:
                tried.add(sorts)
                Translator(sorts).terms([claim])
                return sorts._replace(misfit=misfit)
        except Misfit as error:
            misfit = str(error) if len(formulas) == 1 and not reading.tall else ""
        except SortError:
            continue
    if "vector" in habits.sorts.values():  # the letter may have another use by now, or mean each coordinate
        kept = {name: sort for name, sort in habits.sorts.items() if sort != "vector"}
        return fitting_sorts(claim, [], Habits(kept))._replace(is_guessed=True)
    multiplied = {name for part in walk(claim) if part.op == "inner" for name in names(part)}
    if stale := {name for name in multiplied if habits.sorts.get(name) == "real"}:
        kept = {name: sort for name, sort in habits.sorts.items() if name not in stale}
        return fitting_sorts(claim, [], Habits(kept))._replace(is_guessed=True)
    raise SortError("it mixes numbers and vectors, or orders vectors")


class _Reading(NamedTuple):
    is_flat: bool
    is_closed: bool  # whether calculus and extremes are all left opaque
    tall: int
    indexed_too: bool


def _fitting_part(claim: Node, around: Sequence[Node], habits: Habits, reading: _Reading) -> list[Node]:
    """The step and the equations that fit with it, so that one misfit does not cost it all of them."""
    kept = [claim]
    for equation in (own for own in around if own.op == "eq"):
        with suppress(SortError):
            Translator(_inferred([*kept, equation], around, habits, reading)).terms([claim, equation])
            kept.append(equation)
    return kept


def _readings(claim: Node, around: Sequence[Node], habits: Habits) -> Iterator[tuple[list[Node], _Reading]]:
    """The fullest first."""
    ops = {part.op for part in walk(claim)}
    closings = (False, True) if ops & {*ANALYTIC, *EXTREMES} else (False,)
    for is_flat, is_closed, formulas in product((False, True), closings, ([claim, *around], [claim])):
        if formulas == [claim] and not (is_flat or is_closed):
            plainest = _Reading(is_flat, is_closed, 0, True)
            yield _fitting_part(claim, around, habits, plainest), plainest
        for tall in range(1 if is_flat else 3 if "transposed" in ops else 2):
            yield from ((formulas, _Reading(is_flat, is_closed, tall, too)) for too in (True, False))


def _inferred(formulas: Sequence[Node], around: Sequence[Node], habits: Habits, reading: _Reading) -> Sorts:
    closed = frozenset([*ANALYTIC, *EXTREMES]) if reading.is_closed else sealed_operators(formulas[0])
    sorts = Sorts(frozenset(), frozenset(), sealed=closed)
    formulas = [sealed(formula, sorts) for formula in formulas]
    integers, dependent = _integers(formulas, habits), _dependent(formulas[0], around)
    sorts = sorts._replace(integers=frozenset(integers), dependent=dependent)
    kinds = Kinds(formulas, habits, integers, tall=reading.tall, indexed_too=reading.indexed_too)
    if reading.is_flat:
        sorts = sorts._replace(matrices=kinds.named(MATRIX), is_flat=True)
        formulas = [sealed(formula, sorts) for formula in formulas]
        kinds = Kinds(formulas, Habits(_plain(habits)), integers, tall=0, indexed_too=reading.indexed_too)
        return sorts._replace(vectors=kinds.named(VECTOR), is_guessed=True)
    matrices, entries = kinds.named(MATRIX), _entries(kinds, habits)
    is_guessed = bool(dependent) or any(
        stem(text) not in habits.shapes and not is_identity(text) for text in matrices
    )
    sorts = sorts._replace(vectors=kinds.named(VECTOR), matrices=matrices, is_guessed=is_guessed)
    if not (matrices or entries or any(part.op in (*OF_VECTORS, "transposed") for part in kinds.parts)):
        return sorts
    shapes = infer_shapes(formulas, kinds, habits.shapes, entries)
    return sorts._replace(shapes=shapes, entries=frozenset(entries.items()))


def doubtful_matrices(claim: Node, sorts: Sorts, habits: Habits) -> set[str]:
    """Those on which no flag should rest. One that only a nearby word made a matrix may well commute."""
    found = {text for text in names(claim) & sorts.matrices if stem(text) not in habits.shapes}
    is_shown = any(part.op in ("transposed", "block", *OF_MATRICES) for part in walk(claim))
    doubtful = {text for text in found if not is_capital(text) or (SLOT in text and not is_shown)}
    # A bare norm is read as the operator norm, which may not be meant beside sums of entries.
    normed = {name for part in walk(claim) if part.op == "norm" for name in names(part)} & sorts.matrices
    has_sum = any(part.op in ("trace", "inner", "sum") for part in walk(claim))
    return doubtful | {text for text in normed if has_sum or habits.sort(text) != "matrix"}


def summed_arrays(claim: Node, habits: Habits) -> dict[str, tuple[str, ...]]:
    """The size of `x`, if the text gives none and the step has both its norm and a sum of `x_i` from 1.

    Or the step compares its norms by a factor in `n` or `d`.
    """
    sums = [part for part in walk(claim) if part.op == "sum"]
    measured = {
        part.args[0].text for part in walk(claim) if part.op in OF_VECTORS[:3] and not part.args[0].args
    }
    if not sums and len(measured) == 1 and (others := names(claim) - measured) in ({"n"}, {"d"}):
        return {name: (min(others),) for name in measured - habits.shapes.keys() if not is_capital(name)}
    ends = {part.args[1:] for part in sums}
    if len(ends) != 1 or (end := min(ends))[0] != number(1) or end[-1].op != "name" or end[-1].args:
        return {}
    holders = (part for part in walk(claim) if part.op in ("inner", "norm", "transposed", *OF_VECTORS))
    whole = {own.text for part in holders for arg in part.args for own in walk(arg) if own.op == "name"}
    entries = {own.text for part in sums for own in walk(part) if own.args == (Node("name", part.text),)}
    found = {stem(text) for text in entries - whole if text == f"{stem(text)}_{{{SLOT}}}"} & whole
    return {name: (end[-1].text,) for name in sorted(found - habits.shapes.keys()) if not is_capital(name)}


def _plain(habits: Habits) -> dict[str, str]:
    """The declarations, with matrices as the numbers whose sums and multiples they share."""
    return {name: "real" if sort == "matrix" else sort for name, sort in habits.sorts.items()}


def _entries(kinds: Kinds, habits: Habits) -> dict[str, str]:
    """Numbers such as `x_i` and `A_{ij}`, beside an array of that name whose sizes the text gives."""
    found = {}
    for part in kinds.parts:
        match = part.args and _ENTRY.fullmatch(part.text)
        if match and part.op == "name" and part.text not in kinds.known:
            is_sized = len(habits.shapes.get(match[1], ())) == len(part.args)
            if is_sized and kinds.known.get(match[1]) == (MATRIX if match[2] else VECTOR):
                found[part.text] = match[1]
    return found


def _integers(formulas: Sequence[Node], habits: Habits) -> set[str]:
    integers = {name for name, sort in habits.sorts.items() if sort == "int"}
    varied = set()
    for part in (part for formula in formulas for part in walk(formula)):
        if (part.op in (*SERIES, *EXTREMES) and len(part.args) == 3) or part.op in ("series", "between"):
            integers.update(name for limit in part.args[1:] for name in _counted(limit))
        elif part.op == "pow" and habits.sort(part.args[0].text) == "matrix":
            integers.update(name for name in _counted(part.args[1]) if re.fullmatch("[ijklmnstKNT]", name))
        elif part.op == "partial":
            integers.update(name for index in part.args[1].args for name in _counted(index))
        elif part.op == "derivative":
            varied.add(part.text)
    integers |= {name for name in _rounds(formulas) if name not in habits.sorts}
    return (integers | {name for name in _pure_indices(formulas) if name not in habits.sorts}) - varied


def _rounds(formulas: Sequence[Node]) -> set[str]:
    """The letters that index a sequence of which something holds at every integer."""
    indexed = [part for formula in formulas for part in walk(formula) if part.op == "name" and part.args]
    ruled = {
        part.text
        for rule in formulas
        if rule.op == "forall" and rule.args[1:]
        for part in walk(rule)
        if part.op == "name" and script_slots(part.text) == len(part.args) == 1 and rule.text in names(part)
    }
    letters = {name for part in indexed if part.text in ruled for name in _counted(part.args[0])}
    return {name for name in letters if re.fullmatch("[ijklmnstKNT]", name)}


def _pure_indices(formulas: Sequence[Node]) -> set[str]:
    """Letters that only count along sequences, as in `w_{t+1}`, where nothing is lost by taking integers."""
    uses = list(map(_letters_by_use, formulas))
    return set[str]().union(*(own for own, _ in uses)).difference(*(own for _, own in uses))


@lru_cache(maxsize=4096)
def _letters_by_use(formula: Node) -> tuple[set[str], set[str]]:
    """Those that stand in an index, and those that stand elsewhere."""
    counting: set[str] = set()
    other: set[str] = set()
    pending = [(formula, False)]
    while pending:
        part, is_index = pending.pop()
        if part.op == "name" and re.fullmatch("[ijklmnst]", part.text):
            (counting if is_index else other).add(part.text)
        slots = script_slots(part.text) if part.op == "name" else 0
        pending += [
            (arg, k < slots or (is_index and part.op in ("add", "sub"))) for k, arg in enumerate(part.args)
        ]
    return counting, other


def _counted(limit: Node) -> Iterable[str]:
    """The names in a limit of summation that must be integers: those of `n - 1`, but not of `\\delta n`."""
    if limit.op == "name":
        return [limit.text]
    inside = [name for arg in limit.args for name in _counted(arg)]
    is_count = limit.op == "mul" and all(re.fullmatch("[dijklmnKMNT]", name) for name in inside)
    return inside if limit.op in ("add", "sub", "neg") or is_count else []


def _dependent(claim: Node, around: Sequence[Node]) -> frozenset[tuple[str, ...]]:
    """Names that vary with a variable of calculus although they do not show it."""
    found: set[tuple[str, ...]] = set()
    own = {part.text for part in walk(claim) if part.op in CALCULUS}
    parts = (part for formula in (claim, *around) for part in walk(formula))
    binders = [part for part in parts if part.op in CALCULUS and part.text in own]
    for part in binders:
        variable = part.args[1] if part.op == "derivative" else Node("name", part.text)
        hiding = list(_hiding(part.args[0], variable, part.op))
        if part.op == "limit" and part not in walk(claim):  # of a statistic, and not of its parameters
            hiding = [name for name in hiding if re.match(r"\\(bar|hat)", name)] or hiding
        found.update((name, part.text) for name in hiding)
    equations = [formula.args for formula in around if formula.op == "eq" and formula != claim]
    for variable_text in own:
        for _ in equations:
            for name, value in (pair for sides in equations for pair in (sides, sides[::-1])):
                is_tied = _shows(value, variable_text) or any(
                    (n, variable_text) in found for n in names(value)
                )
                if name.op == "name" and is_tied and not _shows(name, variable_text):
                    found.add((name.text, variable_text))
    return frozenset(found)


def _shows(value: Node, variable: str) -> bool:
    if any(part.op in (*CALCULUS, *EXTREMES) and part.text == variable for part in walk(value)):
        return variable in names(value)
    return any(part.op == "name" and spelling(part) == variable for part in walk(value))


def _hiding(body: Node, variable: Node, operator: str) -> Iterator[str]:
    """All that is differentiated if it never shows the variable, and else the functions of other things."""
    is_shown = variable in walk(body) or any(words(spelling(variable)) <= words(text) for text in names(body))
    for part in walk(body):
        if part.op != "name" or part.text not in names(body) or variable in walk(part):
            continue
        is_function = part.text.endswith(f"{SLOT})") and operator == "derivative"
        holders = (other for other in walk(body) if other.op == "name" and part in other.args)
        is_inner = any(operator != "derivative" or not other.text.endswith(")") for other in holders)
        if is_function or not (is_shown or is_inner):
            yield part.text
