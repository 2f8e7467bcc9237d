"""The search for a counterexample with named laws. Estimates suggest it, and the kernel wants proofs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ...kernel import Fact, defined
from ...kernel.evaluation import Undefined, evaluate, truth
from ...kernel.laws import NAMED
from ...kernel.named_witness import INDEX, Draw, NamedWitness
from ...kernel.ties import settled
from ...terms import (
    INT,
    MEASURES,
    OMEGA,
    OUTCOME,
    REAL,
    Num,
    Term,
    Var,
    apply,
    conjuncts,
    op,
    open_binder,
    substitute,
    substitute_sorts,
    subterms,
    to_text,
)
from ...terms.witnesses import value_text
from ..counterexample import Counterexample, constant_text
from ..finite_models import entry_text
from ..grounding import BadShape, ranks_by_total, unfolded
from ..instances import UNIT, simple_values
from ..matrix_search import definitions
from ..sizes import Sizes
from .choices import COMMON_LAWS, Choice, Choices
from .slots import Slots, frames, is_random_name, is_random_sequence

_NUMBERS = [
    Fraction(text)
    for text in [
        "1",
        "0",
        "2",
        "1/2",
        "3",
        "-1",
        "4",
        "1/4",
        "10",
        "1/10",
        "5",
        "-2",
        "3/4",
        "1/100",
        "3/2",
        "9/10",
        "-1/2",
        "20",
    ]
]
# At each effort: the points to estimate at, and the work that they may take.
_POINTS, _WORK = (40, 120, 300, 500), (3e6, 2e7, 6e7, 1e8)
_MOST_FRAMES, _MOST_SUSPECTS, _MOST_OPTIONS = 4, 5, 24


class LawProofs(NamedTuple):
    """`prove(hypotheses, statement, effort)`, and what the claim takes for granted."""

    prove: Callable[[Sequence[Term], Term, int], tuple[Fact, Sequence[Fact]] | None]
    taken: Sequence[Term] = ()


def has_infinite_law(term: Term) -> bool:
    return any(p.head == "is_gaussian" or p.head in NAMED and p.sort.name == "law" for p in subterms(term))


def excludes_tables(assumption: Term) -> bool:
    """Whether it gives a variable a law with infinitely many outcomes."""
    if assumption.head in ("and", "forall"):
        parts = [open_binder(assumption).body] if assumption.head == "forall" else assumption.args
        return any(map(excludes_tables, parts))
    return assumption.head in ("follows", "is_gaussian") and has_infinite_law(assumption)


@dataclass
class _Suspect:
    sizes: Sizes
    choice: Choice  # with the values of all names
    gap: Term | None
    consequence: Term | None
    effort: int = -1


def _options(name: Var, conditions: Sequence[Term]) -> list[Term]:
    """Simple values, and those near the numbers that the name is compared with."""
    own = [condition for condition in conditions if condition.free == {name}]
    if name.sort.is_number:
        near = [p.value for each in own for p in subterms(each) if isinstance(p, Num)]
        numbers = dict.fromkeys([*_NUMBERS, *(x for y in near for x in (y, y + 1, y / 2, 2 * y))])
        values: Sequence[Term] = [Num(x) for x in numbers if name.sort == REAL or x.denominator == 1]
    elif name.sort.name == "law":
        values = COMMON_LAWS if name.sort.args[0] == REAL else []
    elif name.sort == OUTCOME or (name.sort.is_function and name.sort.args[0] != INT):
        values = []
    elif any(sort.is_abstract_set for sort in name.sort.variables()):
        values = []  # a proof file's own set has no named members
    else:
        values = [value for value in simple_values(name.sort) if UNIT not in value.free]
    return [x for x in values if all(_may_hold(substitute(each, {name: x})) for each in own)]


def _may_hold(condition: Term) -> bool:
    try:
        return truth(condition, {}, steps=500) is not False
    except Undefined:
        return False


def _is_moderate(value: Term) -> bool:
    """At other points a mean that exists may look as if it did not."""
    if not isinstance(value, Num):
        return True
    return max(abs(value.value.numerator), value.value.denominator) <= 2


class NamedSearch:
    def __init__(
        self, assumptions: Sequence[Term], claim: Term, variables: Sequence[Var], proofs: LawProofs | None
    ) -> None:
        self._statements, self._proofs = [*assumptions, *(proofs.taken if proofs else ()), claim], proofs
        self._variables = [name for name in variables if name not in MEASURES]
        self.found: Counterexample | None = None
        self.allowed, self._tried, self._work = 0, 0, 0
        self._suspects: list[_Suspect] = []
        self._rng = Random(0)
        self._coming = self._all_candidates()

    @property
    def is_suspect(self) -> bool:
        return bool(self._suspects)

    def look(self, effort: int) -> None:
        """Estimates alone."""
        while self._tried < _POINTS[effort] and self._work < _WORK[effort]:
            self._tried += 1
            if self._is_enough(effort) or (candidate := next(self._coming, None)) is None:
                return
            with suppress(BadShape):
                self._estimate(*candidate)

    def _is_enough(self, effort: int) -> bool:
        return sum(suspect.gap is None for suspect in self._suspects) > 2 * effort

    def run(self, effort: int) -> Counterexample | None:
        self.look(effort)
        waiting = sorted(self._suspects, key=lambda suspect: suspect.gap is not None)
        refuting = sum(suspect.gap is None for suspect in waiting)
        for suspect in [*waiting[: min(refuting, effort + 1)], *waiting[refuting:][: effort + 1]]:
            if self.found is not None and (self.found.verdict == "refuted" or suspect.gap is not None):
                break
            if suspect.effort < effort:
                suspect.effort = effort
                with suppress(ArithmeticError):
                    self.found = self._confirmed(suspect, min(effort + 1, 3)) or self.found
        return self.found

    def _all_candidates(self) -> Iterator[tuple[Sizes, list[Term], Choice]]:
        """The first frame has every other turn."""
        plain = list(map(unfolded, self._statements))
        chosen = islice(frames(plain[:-1], plain[-1], self._variables), _MOST_FRAMES)
        pending = [self._candidates(plain, *frame) for frame in chosen]
        while pending:
            for candidates in [each for other in pending for each in (pending[0], other)][1:]:
                if (candidate := next(candidates, None)) is not None:
                    yield candidate
                elif candidates in pending:
                    pending.remove(candidates)

    def _ranks(self, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """In order at first, then also at random, which reaches extreme values sooner."""
        seen = set()
        for number, ordered in enumerate(ranks_by_total(sizes)):
            drawn = tuple(int(self._rng.expovariate(0.25)) % size for size in sizes)
            for ranks in (ordered, drawn) if number > 8 else (ordered,):
                if ranks not in seen:
                    seen.add(ranks)
                    yield ranks

    def _candidates(
        self, plain: Sequence[Term], sizes: Sizes, lengths: dict[Var, Term]
    ) -> Iterator[tuple[Sizes, list[Term], Choice]]:
        statements = [substitute(substitute_sorts(each, sizes), lengths) for each in plain]
        names = [Var(name.name, name.sort.substitute(sizes)) for name in self._variables]
        parts = (part for each in statements[:-1] for part in (*conjuncts(defined(each)), *conjuncts(each)))
        conditions = [part for part in parts if part.free.isdisjoint(MEASURES)]
        given, random = definitions(conditions), list(filter(is_random_name, names))
        free = [name for name in names if name not in (*lengths, *given, *random)]
        axes = [_options(name, conditions) for name in free]
        length = int(max([2, *(evaluate(n, {}) for n in lengths.values())]))
        for ranks in self._ranks([*map(len, axes), *[_MOST_OPTIONS] * len(random)]):
            values = {name: axis[rank] for name, axis, rank in zip(free, axes, ranks, strict=False)}
            values |= {name: settled(substitute(value, values)) for name, value in given.items()}
            if not all(_may_hold(substitute(each, values)) for each in conditions if len(each.free) > 1):
                continue
            filled = [substitute(each, values) for each in statements]
            with suppress(BadShape):
                choices = Choices(filled[:-1], filled[-1], random, length)
                if choice := choices.choose(ranks[len(free) :], [name.name for name in names]):
                    filled = [substitute(each, choice.values) for each in filled]
                    yield sizes, filled, Choice(choice.draws, lengths | values | choice.values)

    def _estimate(self, sizes: Sizes, statements: list[Term], choice: Choice) -> None:
        from .guesses import Guesses, consequences

        slots, known = Slots(), [each for draw in choice.draws for each in draw.statements()]
        parts = [part for each in statements[:-1] for part in conjuncts(each) if part not in known]
        *assumptions, claim = map(slots.unrolled, [*parts, statements[-1]])
        drawn = {draw.name: draw for draw in choice.draws}
        laws = {name: draw.law for name, draw in drawn.items()}
        for slot, (name, index) in slots.items():
            if (span := drawn[name].span) is None or not span[0] <= index <= span[1]:
                return
            laws[slot] = tuple(substitute(part, {INDEX: Num(index)}) for part in drawn[name].law)
        guesses = Guesses(laws)
        try:
            if any(guesses.gap(each) is not None or guesses.holds(each) is False for each in assumptions):
                return
            gap = guesses.gap(claim)
            verdict = guesses.holds(claim) if gap is None else None
            self.allowed += 1
            if verdict is False:
                fixed = {name: value for name, value in choice.values.items() if not is_random_name(name)}
                general = substitute(substitute_sorts(self._statements[-1], sizes), fixed)
                tests = (test for part in conjuncts(general) for test in consequences(part))
                false = (
                    t for t in tests if guesses.holds(slots.unrolled(substitute(t, choice.values))) is False
                )
                self._suspects.append(_Suspect(sizes, choice, None, next(false, None)))
            elif gap is not None and len(self._suspects) < _MOST_SUSPECTS:
                numbers = [value for name, value in choice.values.items() if name.sort != INT]
                if self._tried > _POINTS[1] or all(map(_is_moderate, numbers)):
                    gaps = conjuncts(defined(statements[-1]))
                    gap = next((g for g in gaps if guesses.holds(slots.unrolled(g)) is False), gap)
                    self._suspects.append(_Suspect(sizes, choice, gap, None))
        finally:
            self._work += guesses.work

    def _confirmed(self, suspect: _Suspect, effort: int) -> Counterexample | None:
        if self._proofs is None:
            return None
        prove, (draws, values) = self._proofs.prove, suspect.choice
        *assumptions, claim = (substitute_sorts(each, suspect.sizes) for each in self._statements)
        witness = NamedWitness(draws, values)

        def prover(hypotheses: Sequence[Term], statement: Term) -> tuple[Fact, Sequence[Fact]] | None:
            return prove(hypotheses, statement, effort)

        if suspect.gap is None and witness.refutes(assumptions, claim, suspect.consequence, prover):
            verdict = "refuted"
            reason = (
                ""
                if suspect.consequence is None
                else f"it would follow that {suspect.consequence}, which is false"
            )
        elif suspect.gap is not None and witness.leaves_undefined(assumptions, claim, suspect.gap, prover):
            verdict, reason = "undefined", _why_undefined(suspect.gap)
        else:
            return None
        if len(draws) > 1 or any(draw.span for draw in draws):
            reason = f"{reason}\nthe variables that are given a law are independent".lstrip()
        model = {name: evaluate(x, {}, 256) for name, x in values.items() if not is_random_name(name)}
        return Counterexample(verdict, self._written(suspect), {}, reason, model, suspect.sizes)

    def _written(self, suspect: _Suspect) -> dict[str, Any]:
        draws, values = suspect.choice
        texts = {name.name: _value_text(name, value) for name, value in values.items()}
        texts |= {draw.name.name: _draw_text(draw) for draw in draws}
        witness = {size.size_name or "": numeral.name for size, numeral in suspect.sizes.items()}
        return witness | {name.name: texts[name.name] for name in self._variables} | texts


def _why_undefined(gap: Term) -> str:
    if gap.head != "has_mean":
        return f"it needs {gap}, which is false"
    return f"{op('expectation', *gap.args)} is undefined: that mean does not exist"


def _value_text(name: Var, value: Term) -> Any:
    if is_random_name(name):
        return to_text(apply(value, *[INDEX] * is_random_sequence(name.sort), OMEGA))
    if name.sort.is_array:
        return entry_text(evaluate(value, {}))
    return constant_text(value) if name.sort.is_number else to_text(value)


def _draw_text(draw: Draw) -> Any:
    def text(law: Sequence[Term]) -> str:
        if len(law) == 2:
            mean, covariance = (value_text(entry_text(evaluate(part, {}))) for part in law)
            return f"Normal([{mean[1:-1]}], {covariance})"
        return f"{law[0].head}({', '.join(constant_text(settled(arg)) for arg in law[0].args)})"

    if draw.span is None:
        return text(draw.law)
    indices = range(draw.span[0], draw.span[1] + 1)
    return {str(i): text([substitute(part, {INDEX: Num(i)}) for part in draw.law]) for i in indices}
