"""The order in which the methods are tried on one comparison."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ...kernel import Fact
from ..goals import Goal
from .binomials import by_binomial_sums, single_binomials
from .convexity import by_chord, by_jensen
from .domains import SERIES, series_in
from .quadratic import by_cauchy_schwarz, by_vector_means
from .series import sign_facts
from .stepping import by_cases, by_induction
from .survey import Survey, ground, surveys
from .tails import by_cells, by_hoeffding, by_markov, by_second_order
from .telescoping import by_closed_form, by_integral, by_potentials

# Each proposes groups of facts about the totals over one domain.
Proposer = Callable[[Survey], Iterable[list[Fact]]]

_QUICK: tuple[Proposer, ...] = (
    by_potentials,
    by_markov,
    by_cells,
    by_vector_means,
    by_cauchy_schwarz,
    by_binomial_sums,
    by_jensen,
    by_chord,
)
_SLOW: tuple[Proposer, ...] = (by_closed_form, by_integral, by_second_order, by_hoeffding)


def _groups(goal: Goal, proposers: Iterable[Proposer]) -> Iterator[list[Fact]]:
    views = surveys(goal)
    series = series_in([goal.statement, *ground(goal.context)], (*SERIES, "prod"))[:8]
    common = [*sign_facts(series, goal), *(fact for survey in views for fact in survey.totals)]
    proposed: list[Fact] = []
    groups = 0
    yield common
    for group in filter(
        None, (group for propose in proposers for survey in views for group in propose(survey))
    ):
        proposed, groups = proposed + group, groups + 1
        yield common + group
    if groups > 1:
        yield common + proposed
    yield from single_binomials(goal.statement)


def _by_totals(goal: Goal, proposers: Iterable[Proposer]) -> Fact | None:
    return next(filter(None, (goal.directly(*group) for group in _groups(goal, proposers) if group)), None)


def by_methods(goal: Goal, search: Callable[[Goal], Fact | None]) -> Fact | None:
    if goal.level == 1:
        return search(goal) or _by_totals(goal, _QUICK) or by_induction(goal) or by_cases(goal)
    return _by_totals(goal, _QUICK + _SLOW) or search(goal) or by_cases(goal) or by_induction(goal)
