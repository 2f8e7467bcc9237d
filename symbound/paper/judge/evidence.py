"""Finds the edits that make a failing step hold, and weighs each as evidence of a slip.

A right step that rests on something unsaid fails too. An edit is evidence as far as no ordinary unsaid
hypothesis would do what it does: nothing usual turns a 3 into a 2, but symmetry removes a transpose.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, islice, permutations
from typing import NamedTuple

from ...terms import INT, Num, SortError, Term, Var, op, subterms
from ..context.scope import CONCLUDED, RESULTS
from ..elaborate.partials import has_partial
from ..elaborate.problem import for_each_atom
from ..elaborate.showing import shown
from ..formula.chance import COVARIANCE, WHOLE_MEAN
from ..formula.nodes import OPAQUE, Node, names, node, underived, walk
from ..run.evaluation import margin
from ..run.model import Model
from ..run.recipe import OF_FUNCTIONS, text_of, word
from ..run.trial import Trial
from . import repairs
from .asking import proof
from .dimensions import constraints
from .excuses import (
    cancels,
    divides_by_logarithm,
    guards,
    is_algebraic,
    numbered,
    point_events,
    restores_a_name,
)
from .grounds import FEWEST_MODELS, MODELS, Grounds
from .repairs import REVERSED, Edit, edits, fitted, is_atom, is_trivial, refitted, summands

# The weights of evidence. From ENOUGH on, a step is flagged.
HINT, WEAK, ENOUGH, STRONG, BEST = 0.1, 0.3, 0.5, 0.7, 0.9
MAX_EDITS = 1500  # screened for one step
MAX_WEIGHED = 6  # of those that hold
LONG = 14  # operations, from which a step is no mere statement of a value
TIGHT = 0.03  # the share of an edit's effect that may be left over
# These edits do what some property would, so they count only if all that the text says was read.
_IF_SETTLED = (repairs.TRANSPOSE, repairs.ORDER, repairs.INVERSE, repairs.NAME, repairs.INDEX, repairs.FACTOR)
# The slack below which a function attains an edited bound. It meets its tangent only in the limit.
_ATTAINED = {repairs.CONSTANT: 1e-6, repairs.EXPONENT: 1e-6, repairs.SIGN: 1e-3}
_OF_AUTHORS = (repairs.CONSTANT, repairs.FACTOR, repairs.SIGN)
_SMALL_LETTERS = ("\\epsilon", "\\varepsilon", "\\delta", "\\Delta", "\\eta", "\\gamma")


class Repair(NamedTuple):
    edit: Edit
    weight: float
    is_tight: bool = False  # whether it leaves an inequality no room


class Case:
    """A step that fails, or has no value, in the models of `trial`."""

    def __init__(self, grounds: Grounds, trial: Trial) -> None:
        self.grounds, self.question, self.trial, self.claim = grounds, grounds.question, trial, trial.claim
        self.unread = set(self.question.unread)

    def best_repair(self) -> Repair | None:
        weigh = self._of_equation if self.claim.head == "eq" else self._of_inequality
        if self._is_of_function and len(self.trial.failed) < FEWEST_MODELS:
            self.trial.run(4 * MODELS)  # else many edits hold by chance
        found = [self._turned()] if self.claim.head != "eq" else []
        if (self._is_of_function or not any(found)) and (self.claim.head == "eq" or self._may_show_a_slip()):
            found += list(map(weigh, list(islice(self._holding(), MAX_WEIGHED))))
        found += self._as_concluded()
        repair = max(
            (each for each in found if each and each.weight), key=lambda each: each.weight, default=None
        )
        is_condition = repair and self._may_select and self._is_identity(repair.edit)
        return None if is_condition else repair

    def _as_concluded(self) -> list[Repair]:
        """The edit, if one turns a theorem into the last display of its proof."""
        endings = [fact.formula for fact in self.grounds.facts if fact.origin == CONCLUDED]
        if not (self.question.is_concluded and self.trial.failed and len(endings) == 1):
            return []
        with suppress(SortError):
            ending = self.grounds.problem(endings[0], unfolds=False).claim
            if ending.head == self.claim.head and ending.free == self.claim.free:
                alike = (
                    edit for edit in islice(edits(self.claim, []), MAX_EDITS) if _same(edit.relation, ending)
                )
                return [Repair(edit, STRONG) for edit in islice(alike, 1)]
        return []

    def plain_edits(self) -> list[Edit]:
        """For a step that is known to be false, so that nothing needs weighing."""
        relation = op(REVERSED.get(self.claim.head, "eq"), *self.claim.args)
        first = [Edit(repairs.DIRECTION, relation, self.claim, relation)] * bool(self.trial.support(relation))
        return first or list(islice(self._holding(is_free=True), MAX_WEIGHED))

    def is_proved(self, edit: Edit) -> bool:
        if edit.kind == repairs.DIRECTION:
            return bool(self.grounds.about(turned(self.question.claim)).proof(1))
        return any(proof(self.trial.hypotheses, edit.relation, effort) for effort in (0, 1))

    def _holding(self, *, is_free: bool = False) -> Iterator[Edit]:
        trial, meant = self.trial, {name for near in self.question.strangers.values() for name in near}
        around = [part for term in (*trial.hypotheses, *self.neighbours) for part in term.free]
        candidates = edits(self.claim, sorted({name for name in around if text_of(name) in meant}, key=str))
        if self.claim.head == "eq" and self.claim.args[0].sort.is_number:
            solved = (
                own for model in trial.failed[:1] for own in refitted(self.claim, partial(trial.value, model))
            )
            candidates = chain(candidates, fitted(self.claim, trial.failing_sides()), solved)
        most = FEWEST_MODELS if self.claim.head == "eq" else MODELS  # an identity is seldom met by chance
        trial.refuel()
        for edit in islice(candidates, MAX_EDITS):
            if trial.is_spent:
                return
            holds = self._keeps_the_point(edit) and trial.support(edit.relation, most) >= FEWEST_MODELS
            is_idle = holds and not self._keeps_the_work(edit) and is_trivial(edit.relation)
            holds = holds and shown(edit.relation) != shown(
                self.claim
            )  # a name under a mean, for the same outside
            if holds and (is_free or not (is_idle or cancels(edit, self.claim))):
                yield edit

    def _keeps_the_point(self, edit: Edit) -> bool:
        """The step is about a name that an edit removes altogether, and about a function whose slope is 0."""
        if edit.kind == repairs.EXPONENT and any(own.startswith(WHOLE_MEAN) for own in self.question.doubts):
            return False  # it is not clear where this author's powers belong
        for side, old, new in zip(
            self.question.claim.args, self.claim.args, edit.relation.args, strict=False
        ):
            is_foreign = edit.kind not in _OF_AUTHORS or edit.old.loose or guards(old) != guards(new)
            if has_partial(side) and old != new and is_foreign:
                return False  # it may be an edit of what was put in to work out the derivative
        if self.question.is_worked_out and not self.claim.free:
            worked = max(self.claim.args, key=lambda side: sum(1 for _ in subterms(side)))
            return worked in edit.relation.args  # the author did not write that arithmetic
        if edit.kind != repairs.NAME and point_events(self.claim) != point_events(edit.relation):
            return False  # a value that no model takes has probability 0, whatever is meant
        slope, value = self.claim.args
        if slope.head == "derivative" and value == Num(0) and slope.args[0] not in edit.relation.args[0].args:
            return False
        if edit.kind == repairs.INDEX and numbered(edit.relation) < numbered(self.claim):
            return False  # the two may be equal, as variances often are
        lost = texts([self.claim]) - texts([edit.relation])
        return lost <= {*self.question.escaped} or self._is_misspelling(edit)

    def _is_misspelling(self, edit: Edit) -> bool:
        old, new = texts([edit.old]), texts([edit.new])
        near = [self.question.strangers.get(name, ()) for name in old - new]
        return edit.kind == repairs.NAME and len(near) == 1 and not new.isdisjoint(near[0])

    # What the step looks like.

    @cached_property
    def sides(self) -> list[set[str]]:
        """The names on each side of the sign, or of the arrow, after definitions have been unfolded."""
        question, claim = self.question, self.question.claim
        plain = replace(self.grounds, question=replace(question, premise=None))
        parts = (
            (question.premise, claim) if question.premise else [node("eq", side, side) for side in claim.args]
        )
        return [texts([plain.problem(part).claim]) for part in parts]

    @property
    def is_rewriting(self) -> bool:
        return bool(self.sides[0]) and self.sides[0] == self.sides[1]

    @property
    def _may_select(self) -> bool:
        """A condition is meant to be no identity. Nor is `x = formula in x`, an update or a fixed point."""
        left, right = self.claim.args
        parts = [part for _, part in summands(right)]
        adds_and_subtracts = len(set(parts)) < len(parts)
        is_update = (
            self.claim.head == "eq" and is_atom(left) and left in subterms(right) and not self._derived
        )
        is_alone = self.question.premise is None and not self.question.neighbours
        return self.question.may_select or (is_update and is_alone and not adds_and_subtracts)

    @cached_property
    def _derived(self) -> list[Term]:
        """The side whose derivative or covariance the reader worked out, if the other has none."""
        marks = [
            any(part.op == "derivative" or part.text == COVARIANCE for part in walk(side))
            for side in self.question.claim.args
        ]
        sides = [side for side, is_marked in zip(self.claim.args, marks, strict=False) if is_marked]
        is_done = len(sides) == 1 and not re.search(r"\b(grad|diff)\(", shown(sides[0]))
        return sides if is_done and self.question.premise is None else []

    def _keeps_the_work(self, edit: Edit) -> bool:
        """Where the reader did the step's work, its right form has the same text on both sides."""
        return self.question.is_worked_out or any(side in edit.relation.args for side in self._derived)

    @property
    def has_constant_side(self) -> bool:
        return not all(self.sides)

    @cached_property
    def is_settled(self) -> bool:
        """Whether nothing that was not read could bear on it."""
        has_atom = any(part.op in OPAQUE and part.text for part in walk(self.question.claim))
        return not (self.unread or has_atom or self.question.is_guessed or self.trial.is_spotted)

    @property
    def _is_declared(self) -> bool:
        return self.is_settled and (not self.question.sorts.is_guessed or self._is_bounded_by_text())

    @cached_property
    def neighbours(self) -> list[Term]:
        """The steps before and after it in its chain."""
        found = []
        for relation in self.question.neighbours if self.question.premise is None else ():
            with suppress(SortError):
                found.append(self.grounds.problem(relation, unfolds=False).claim)
        return found

    @cached_property
    def sound_neighbours(self) -> list[Term]:
        self.trial.refuel()
        return [other for other in self.neighbours if self.trial.support(other)]

    @property
    def is_bypassed(self) -> bool:
        """In `a = b = c`, whether `a = c` is an identity and `b` has no name of its own."""
        first, middle = self.claim.args
        for following in self.neighbours if self.claim.head == "eq" and not self.trial.held else ():
            if following.head == "eq" and following.args[0] == middle and middle.free <= first.free:
                ends = op("eq", first, following.args[1])
                has_value = any(isinstance(term, Num) for _, term in summands(middle))  # as `s^2 = 1` gives
                if middle.free and not (has_value or self.question.doubts or is_trivial(ends)):
                    self._bare.refuel()
                    return self._bare.support(ends) >= FEWEST_MODELS
        return False

    def _effect_on_chain(self, edit: Edit) -> int:
        """1 if it also mends the step that shares the edited side, and -1 if it breaks that step."""
        changed = dict(zip(self.claim.args, edit.relation.args, strict=True))
        for other in self.neighbours:
            with suppress(SortError):
                if (new := op(other.head, *(changed.get(side, side) for side in other.args))) != other:
                    was_sound = other in self.sound_neighbours
                    self.trial.refuel()
                    return bool(self.trial.support(new) and not is_trivial(new)) - was_sound
        return 0

    @cached_property
    def _bare(self) -> Trial:
        """The models of no hypothesis but the side conditions."""
        return Grounds(self.question, ()).with_conditions().trials[0].run(MODELS // 2)

    def _is_identity(self, edit: Edit) -> bool:
        self._bare.refuel()
        return self._bare.support(edit.relation) > 0

    # Equations.

    def _of_equation(self, edit: Edit) -> Repair:
        return Repair(edit, self._weight(edit))

    def _weight(self, edit: Edit) -> float:
        trial, question = self.trial, self.question
        trial.refuel()
        if not trial.support(edit.relation):
            return 0
        if len(trial.held) > 2 * len(trial.failed):
            return HINT
        if (question.premise and not self.sides[1] <= self.sides[0]) or self._states_a_value:
            return 0
        if self._is_misspelling(edit) or texts([self.claim]) != texts([edit.relation]):
            return STRONG if edit.kind == repairs.NAME else 0
        effect = self._effect_on_chain(edit)
        is_long = sum(1 for _ in subterms(self.claim)) >= LONG or bool(underived(question.claim))
        if self._is_identity(edit):
            is_sure = is_algebraic(edit, self.claim) or (self._is_declared and edit.kind in _IF_SETTLED)
            is_sure |= edit.kind == repairs.NAME and restores_a_name(edit, self.claim)
        else:  # the facts may be about another case
            is_sure = is_algebraic(edit, self.claim) and (is_long or self.is_settled)
            is_sure &= not self._redefines(edit)
        if effect > 0:  # no author uses a hypothesis in one link, only to undo that in the next
            return BEST if is_algebraic(edit, self.claim) else STRONG if self.is_rewriting else WEAK + 0.05
        return (STRONG if is_sure else WEAK) + effect / 20

    @property
    def _states_a_value(self) -> bool:
        """`name = number` may be a new definition, or a case."""
        pairs = (self.claim.args, self.claim.args[::-1])
        return not self.question.premise and any(is_atom(side) and not other.free for side, other in pairs)

    def _redefines(self, edit: Edit) -> bool:
        """So may `name = formula`, where a fact says the same but for the edit."""
        name = next(filter(is_atom, self.claim.args), None)
        if name is None:
            return False
        alike = (term for term in self.trial.hypotheses if term.head == "eq" and name in term.args)
        is_edited = name not in edit.relation.args
        return is_edited or self._is_a_fact(edit.relation) or any(t.free == self.claim.free for t in alike)

    def _is_a_fact(self, relation: Term) -> bool:
        return any(_same(term, relation) for term in self.trial.hypotheses)

    # Inequalities.

    def _turned(self) -> Repair | None:
        question, claim = self.question, self.claim
        relation = op(REVERSED[claim.head], *claim.args)
        self.trial.refuel()
        if not self.trial.support(relation) or not self._is_comparable():
            return None
        edit = Edit(repairs.DIRECTION, relation, claim, relation)
        if question.premise and divides_by_logarithm(claim):
            return None
        if self.has_constant_side and any(part.op == "probability" for part in walk(question.claim)):
            return Repair(edit, HINT)
        # Where names come or go, the step may rest on their size, and only a parameter's sign is supposed.
        signs = tuple(sign for sign in self.grounds.signs if _is_parameter(sign.args[0]))
        firm = replace(
            self.grounds, signs=signs, facts=tuple(fact for fact in self.grounds.facts if fact.firm)
        )
        other = (self.grounds if self.is_rewriting else firm).about(turned(question.claim))
        is_sure = other.proof(1) or (self.is_rewriting and self._survives(relation))
        return Repair(edit, STRONG if is_sure else WEAK * self.is_rewriting)

    def _may_show_a_slip(self) -> bool:
        """Most inequalities that fail rest on something else, and no edit of them would be evidence."""
        has_small = not texts([self.claim]).isdisjoint(_SMALL_LETTERS)
        is_known = self.is_rewriting or self.is_settled or self._is_of_function or has_small
        return any(self.question.strangers.values()) or (is_known and self._is_comparable())

    @property
    def _is_of_function(self) -> bool:
        return any(word(term) in OF_FUNCTIONS for term in self.trial.hypotheses)

    def _is_comparable(self) -> bool:
        left, right = self.sides
        atoms = [{part.text for part in walk(side) if part.op in OPAQUE} for side in self.question.claim.args]
        if (atoms[0] - atoms[1] and atoms[1] - atoms[0]) or (self.question.premise and not right <= left):
            return False  # the step is then about how the two are related
        return bool(left & right) or self.has_constant_side

    def _of_inequality(self, edit: Edit) -> Repair | None:
        if self._is_misspelling(edit):
            return Repair(edit, STRONG) if self._survives(edit.relation) else None
        may_be_of_either_sign = not (self.is_rewriting or self._is_of_function)
        is_negated = edit.new.head == "neg" or (edit.kind == repairs.SIGN and may_be_of_either_sign)
        if edit.kind == repairs.NAME or is_negated or self.trial.is_spotted or not self._is_comparable():
            return None
        if edit.kind == repairs.FACTOR and not is_algebraic(edit, self.claim):
            return None
        is_plain = (
            self.is_settled and self._is_bounded_by_text() and edit.kind in (repairs.CONSTANT, repairs.FACTOR)
        )
        restores_units = self._restores_units(edit)
        if not (
            self.is_rewriting or is_plain or self._is_of_function or restores_units
        ) or not self._survives(edit.relation):
            return None
        is_dimensional = restores_units and self._fails_among([op("lt", edit.old, 1)])
        slack = 1.0 if is_dimensional and not self._is_of_function else self._slack(edit)  # it is dear
        bonus = (slack < TIGHT) / 10 + self._effect_on_chain(edit) / 20
        if self._is_of_function and slack < _ATTAINED.get(edit.kind, 0):
            return Repair(edit, STRONG + bonus, True)
        if is_dimensional:
            return Repair(edit, ENOUGH + 0.05 + bonus)
        is_sure = self.is_rewriting and self._fails_throughout
        is_sure = is_sure or (is_plain and slack < TIGHT and self._fails_for_small_and_many)
        if is_sure and (slack < TIGHT or self.is_proved(edit)):
            return Repair(edit, ENOUGH + 0.05 + bonus, slack < TIGHT)
        return Repair(edit, WEAK if slack < TIGHT else HINT)

    def _restores_units(self, edit: Edit) -> bool:
        """Whether it squares a quantity, not known to be large, whose units did not fit."""
        old, given = edit.old, self.trial.hypotheses
        if edit.kind != repairs.EXPONENT or edit.new.head != "pow" or old.loose or old.sort == INT:
            return False
        is_small = isinstance(old, Var) and text_of(old) in _SMALL_LETTERS
        if self.is_rewriting or not (is_small or (self.is_settled and old.head == "norm")):
            return False
        return constraints([*given, edit.relation]) < constraints([*given, self.claim])

    def _is_bounded_by_text(self) -> bool:
        facts = [fact for fact in self.grounds.facts if fact.origin not in RESULTS]
        return self.sides[0] | self.sides[1] <= {name for fact in facts for name in names(fact.formula)}

    def _survives(self, relation: Term) -> bool:
        trial = Trial(self.trial.hypotheses, relation).run(3 * MODELS, until_failure=True)
        trial.strain()
        return trial.tested >= MODELS // 2

    def _slack(self, edit: Edit) -> float:
        """The least share of the edit's effect that is not needed, in a model where the step fails."""

        def slack(model: Model) -> float:
            (old, error), (new, _) = (margin(relation, model, ()) for relation in (self.claim, edit.relation))
            return float(abs(new) / (abs(new) - old)) if old < -1000 * error else 1.0

        found = self.trial.descents(self.trial.run(3 * MODELS).failed, slack, 120)
        return min(map(slack, found), default=1.0)

    def _fails_among(self, regime: list[Term]) -> bool:
        """Whether it still fails with as much of `regime` as the hypotheses allow."""
        given = self.trial.hypotheses
        trial = Trial([*given, *regime], self.claim).run(MODELS, until_failure=True)
        if not trial.models:
            allowed = [bound for bound in regime if Trial([*given, bound], self.claim).run(1).models]
            trial = Trial([*given, *allowed], self.claim).run(MODELS, until_failure=True)
        trial.strain()
        return bool(trial.failed)

    def _regimes(self) -> tuple[list[Term], list[Term]]:
        claim = self.grounds.problem().claim
        small = for_each_atom(claim, lambda x: op("lt", x, Fraction(1, 8)) if x.sort != INT else None)
        return small, for_each_atom(claim, lambda x: op("gt", x, 20 if isinstance(x, Var) else 2))

    @cached_property
    def _fails_for_small_and_many(self) -> bool:
        small, large = self._regimes()
        return self._fails_among(small + [bound for bound in large if bound.args[0].sort == INT])

    @cached_property
    def _fails_throughout(self) -> bool:
        """Whether no usual unsaid hypothesis rescues it: small values, large ones, or an order."""
        small, large = self._regimes()
        free = [bound.args[0] for bound in large if bound.head == "gt"]
        orders: list[list[Term]] = [[op("lt", x, y)] for x, y in islice(permutations(free, 2), 12)]
        return all(map(self._fails_among, (small, large, *orders)))


def turned(relation: Node) -> Node:
    return relation._replace(op=REVERSED[relation.op])


def texts(terms: Iterable[Term]) -> set[str]:
    return {text_of(name) for term in terms for name in term.free}


def _same(first: Term, second: Term) -> bool:
    """Whether two relations have the same sides, however they are written."""
    if first.head != second.head or first.args[0].sort != second.args[0].sort:
        return False
    return all(is_trivial(op("eq", a, b)) for a, b in zip(first.args, second.args, strict=True))


def _is_parameter(term: Term) -> bool:
    return isinstance(term, Var) and (term.sort == INT or term.name.startswith("\\"))
