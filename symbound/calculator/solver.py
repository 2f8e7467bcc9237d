"""From values for all but one quantity to that one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction
from typing import Any

from ..kernel.intervals import working_precision
from ..terms import INT, InputError, Num, Term, Var, conjunction, conjuncts, op, substitute
from .answer import Answer
from .conditions import limit_of
from .guarantee import Guarantee
from .logic import ordered
from .numbers import DIGITS, PRECISIONS, REACH, as_term, decided, decimal, enclosure, in_full, written
from .rounding import end_of, is_blurred, narrow_enclosure, rounded_up
from .threshold import SEARCHED, NoThreshold, Threshold, ThresholdSearch
from .trend import UP, Range
from .tuning import best_values

_Values = Mapping[Var, Term]
_STARTS = [Num(Fraction(10) ** k) for k in (0, 2, -2, 4, -4, 6, -6, 9, -9, 12, 18, -18, 30, 100, -100)]
_TURNS = 25


@working_precision(PRECISIONS[1])  # so that no answer depends on the caller's setting
def solve(guarantee: Guarantee, values: Iterable[tuple[str, Any]], unknown: str | None = None) -> Answer:
    """Solve for the quantity that `values`, which are (name, value) pairs, leave out.

    A tuning parameter may be left out as well, and is chosen.

    >>> from symbound.terms import parse
    >>> scope = {"n": Var("n", INT)}
    >>> sides = parse("1/sqrt(n) <= eps", scope, declare=True).args
    >>> answer = solve(Guarantee(*sides), [("eps", "3%")])
    >>> answer.solved, answer.value, answer.safe_side
    ('n', 1112, 'above')
    """
    values = list(values)
    asked = None if unknown is None else guarantee.quantity(unknown)
    parameters = guarantee.to_choose(guarantee.by_quantity(values), asked)
    variable, given = guarantee.read([*values, *((q.name, 1) for q in parameters)], unknown)
    given = {quantity: value for quantity, value in given.items() if quantity not in parameters}
    _check_hypotheses(guarantee, given)
    return (
        _tuned(guarantee, variable, given, parameters) if parameters else _solved(guarantee, variable, given)
    )


def _tuned(guarantee: Guarantee, unknown: Var, given: _Values, parameters: list[Var]) -> Answer:
    """Takes turns: the best parameters for a value of the unknown, then the tightest unknown for those."""

    def best_at(value: Term, start: _Values) -> dict[Var, Term] | None:
        point = {**given, **start, unknown: value} if unknown in guarantee.expression.free else given
        return best_values(parameters, guarantee.expression, guarantee.hypotheses, point)

    def answer_with(chosen: _Values) -> Answer:
        _check_hypotheses(guarantee, {**given, **chosen})
        found = _solved(guarantee, unknown, {**given, **chosen})
        return replace(
            found, _chosen=tuple(chosen), notes=(*found.notes, _fixed_first(guarantee, parameters))
        )

    chosen = None
    for size in _STARTS if unknown in guarantee.expression.free else _STARTS[:1]:
        if (size.sort == INT or unknown.sort != INT) and (found := best_at(size, {})):
            if decided(substitute(guarantee.relation, {**given, **found, unknown: size})):
                chosen = found
                break
            chosen = chosen or found
    if chosen is None:
        names = " and ".join(q.name for q in parameters)
        raise InputError(f"found no best value for {names} at these values: give one")
    answer = answer_with(chosen)
    for _ in range(_TURNS if unknown in guarantee.expression.free else 0):
        step = answer._side if isinstance(answer.value, int) else 0  # the next integer may need its own
        found = best_at(as_term(answer.value - step if step else answer.value), chosen)
        if found is None or found == chosen:
            break
        try:
            other = answer_with(found)
        except InputError:
            break
        if other._side != answer._side or not other._is_tighter_than(answer):
            break
        answer, chosen = other, found
    return answer


def _fixed_first(guarantee: Guarantee, parameters: list[Var]) -> str:
    names = " and ".join(q.name for q in parameters)
    if guarantee.event is None or not guarantee.event.is_random:
        return f"the guarantee is for the chosen {names} only: use it wherever the theorem does"
    return (
        f"the theorem needs {names} fixed before the data is seen, "
        "so the values that it was chosen from must not depend on that data"
    )


def _solved(guarantee: Guarantee, variable: Var, given: _Values) -> Answer:
    conditions = guarantee.conditions_on(variable)
    value, notes = _directly(guarantee, variable, given, conditions)
    side, turns_back = UP, False
    if value is None:
        found = _search(guarantee, variable, given, conditions)
        value, side = int(found.value) if variable.sort == INT else in_full(found.value), found.side
        notes = _doubts(variable, found)
        turns_back = found.as_far_as is not None and found.as_far_as * found.value >= 0
    if isinstance(value, Decimal):
        value = Decimal(written(value))  # 500, not 5E+2
    same_sign = Range(variable, *((Fraction(0), None) if value >= 0 else (None, Fraction(0))))
    guarantee.unchecked.require_no_demand(same_sign, side, given, guarantee.expression)

    point = {**given, variable: as_term(value)}
    broken = _broken(conditions, point)
    complaints = [f"the bound says nothing here: the answer breaks the hypothesis {h}" for h in broken]
    probability = guarantee.probability
    if probability is not None and decided(op("ge", substitute(probability, point), 1)):
        complaints = ["the bound says nothing here: it allows a probability of 1 or more"]
    if not broken and (gaps := list(_gaps(guarantee, variable, point, side))):
        notes.append(f"on the safe side, the guarantee holds only where {conjunction(gaps)}")
    return Answer(
        value,
        trivial=bool(complaints),
        notes=(*complaints[:1], *notes),
        _side=side,
        _unknown=variable,
        _given=given,
        _guarantee=guarantee,
        _meets_hypotheses=not broken,
        _is_one_sided=not turns_back,
    )


def _gaps(guarantee: Guarantee, unknown: Var, point: _Values, side: int) -> Iterator[Term]:
    """Premises that the answer meets, and that a value on its safe side may not. A sign goes unsaid."""
    answer = enclosure(point[unknown], precisions=PRECISIONS[1:])
    assert answer is not None
    safe = Range.towards(unknown, side, end_of(answer, -side), None)
    given = {quantity: value for quantity, value in point.items() if quantity != unknown}
    for premise in guarantee.premises:
        if unknown in premise.free and limit_of(premise, unknown, side) != Num(0):
            condition = substitute(premise, given)
            sides = ordered(condition)
            eases = sides is not None and safe.trend(op("sub", *sides)) in (0, -side)
            if not eases and not decided(condition, {unknown: safe.whole()}, PRECISIONS[:2]):
                yield premise


def _broken(statements: Iterable[Term], point: _Values) -> list[Term]:
    return [statement for statement in statements if not decided(substitute(statement, point))]


def _check_hypotheses(guarantee: Guarantee, given: _Values) -> None:
    for hypothesis in guarantee.hypotheses:
        known = [part for part in conjuncts(hypothesis) if part.free <= given.keys()]
        for part in _broken(known, given):
            culprits = ", ".join(f"{q.name} = {value}" for q, value in given.items() if q in part.free)
            verb = "breaks" if decided(substitute(part, given)) is False else "cannot be shown to meet"
            raise InputError(f"{culprits or 'every value'} {verb} the hypothesis {hypothesis}")


def _directly(
    guarantee: Guarantee, unknown: Var, given: _Values, conditions: list[Term]
) -> tuple[int | Decimal | None, list[str]]:
    """The value of the bound, if that is what is asked for and no hypothesis asks for a larger one."""
    if unknown != guarantee.target or unknown in guarantee.expression.free:
        return None, []
    bound = narrow_enclosure(substitute(guarantee.expression, given), {}, unknown.sort == INT)
    value = rounded_up(bound, unknown.sort == INT)
    broken = _broken(conditions, {**given, unknown: as_term(value)})
    if any(limit_of(condition, unknown, UP) is None for condition in broken):
        return None, []
    if broken:  # perhaps only by the rounding, as 0.9999999999999 becomes 1
        finer = rounded_up(bound, unknown.sort == INT, 4 * DIGITS)
        value = value if _broken(conditions, {**given, unknown: as_term(finer)}) else finer
    doubt = f"the answer is safe, but may be far too large: {REACH}"
    return value, [doubt] if is_blurred(bound, unknown.sort == INT) else []


def _search(guarantee: Guarantee, unknown: Var, given: _Values, conditions: list[Term]) -> Threshold:
    """An accuracy that must be below 1 may only be reached above it: that is an answer, if a useless one."""
    sides = substitute(guarantee.expression, given), substitute(guarantee.target, given)
    relaxed = [condition for condition in conditions if limit_of(condition, unknown, UP) is None]
    relation, never_holds = guarantee.relation, False
    for kept in [conditions] if relaxed == conditions or unknown.sort == INT else [conditions, relaxed]:
        try:
            return ThresholdSearch(
                unknown, *sides, [substitute(condition, given) for condition in kept]
            ).find()
        except NoThreshold as outcome:
            if outcome.always_holds:
                raise InputError(
                    f"found no limit on {unknown.name}: {relation} held at every value tried; {SEARCHED}"
                ) from None
            never_holds = never_holds or outcome.never_holds
    hypotheses = f" with {' and '.join(map(str, conditions))}" if conditions else ""
    extent = "there is none" if never_holds else SEARCHED
    raise InputError(f"found no {unknown.name}{hypotheses} for which {relation} at these values; {extent}")


def _doubts(unknown: Var, found: Threshold) -> list[str]:
    notes = []
    if found.as_far_as is not None:
        end = written(decimal(found.as_far_as, rounding=ROUND_FLOOR if found.side == UP else ROUND_CEILING))
        notes.append(f"the guarantee is confirmed from this value only as far as {unknown.name} = {end}")
    if not found.is_sharp:
        notes.append("the answer is safe, but the value next to it could not be decided and may be safe too")
    return notes
