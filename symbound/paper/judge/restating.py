"""A step that solves the relation before it, or puts a value into it, and misses by one edit.

Where that relation is an equality the step must be one too, if it gives nothing away. So both are
taken as equations, in positive numbers that stand for their quantities.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice

from ...terms import REAL, Num, SortError, Term, Var, op, subterms
from ..context.sources import BOTH, FOLLOWS
from ..elaborate.meaning import Translator, fits
from ..elaborate.question import Question
from ..elaborate.showing import shown
from ..formula.nodes import ORDERS, names
from ..run.trial import Trial, rounded
from .evidence import MAX_EDITS, STRONG
from .excuses import divides_by_logarithm
from .grounds import FEWEST_MODELS, MODELS
from .repairs import (
    CONSTANT,
    DIRECTION,
    EXPONENT,
    FACTOR,
    OPERATION,
    REVERSED,
    SIGN,
    Edit,
    edits,
    fitted,
    is_trivial,
    with_parts,
)

_ARITHMETIC = (*ORDERS, "add", "sub", "neg", "mul", "div", "pow", "sqrt", "exp", "log", "log2", "e", "pi")
_LEAST = Fraction(1, 10**6)  # of a quantity: a smaller one may have lost its digits
_SMALL = ("\\epsilon", "\\varepsilon", "\\delta", "\\Delta", "\\eta", "\\gamma", "\\alpha", "p")


def misstated(question: Question) -> dict[str, object] | None:
    with suppress(SortError):
        restatement = _Restatement(question) if question.source else None
        if restatement and (edit := restatement.repair()):
            originals = {stand_in: part for part, stand_in in restatement.stand_ins.items()}
            return {
                "status": "suspicious",
                "reason": f"it is not what {shown(with_parts(restatement.source, originals))} comes to",
                "witness": restatement.witness(),
                "change": f"{edit.kind}: {shown(with_parts(edit.relation, originals))}",
                "uses": restatement.uses,
                "score": STRONG,
            }
    return None


class _Restatement:
    def __init__(self, question: Question) -> None:
        assert question.source is not None
        self.way = question.way
        # Authors turn `error <= 1/n` into `n >= 1/error`, and mean that so many suffice.
        self.keeps_direction = question.premise is not None or self.way != FOLLOWS
        self.stand_ins: dict[Term, Term] = {}
        about = names(question.source)
        facts = [
            fact
            for fact in question.facts
            if fact.formula.op in ORDERS
            and fact.formula != question.source
            and fits(fact.formula, question.sorts)
            if (fact.is_definition and fact.subjects <= about and not fact.parameters)
            or (fact.formula.args[0].op == "name" and not names(fact.formula.args[1]))
        ]
        self.uses = [f"{fact.source} (line {fact.line})" for fact in facts]
        formulas = [question.claim, question.source, *(fact.formula for fact in facts)]
        self.claim, self.source, *given = map(self._plain, Translator(question.sorts).terms(formulas))
        self.given = [*given, *(op("gt", name, _LEAST) for name in self.stand_ins.values())]
        self.edge = Trial([*self.given, _equation(self.source)], _equation(self.claim)).run(MODELS // 2)

    def _plain(self, term: Term) -> Term:
        if isinstance(term, Num):
            return term
        if term.head in _ARITHMETIC and all(arg.sort.is_number for arg in term.args):
            return op(term.head, *map(self._plain, term.args))
        if not term.sort.is_number:
            raise SortError("no number")
        return self.stand_ins.setdefault(term, Var(f"{shown(term)}#", REAL))

    def repair(self) -> Edit | None:
        if len(self.edge.models) < FEWEST_MODELS or (self.edge.held and self.edge.failed):
            return None
        if self.edge.held:
            turned = op(REVERSED.get(self.claim.head, "eq"), *self.claim.args)
            is_turned = self.claim.head != "eq" and self._follows(turned) and not self._follows(self.claim)
            is_turned &= self.keeps_direction and not divides_by_logarithm(self.claim)
            return (
                Edit(DIRECTION, turned, self.claim, turned) if is_turned and self._is_news(turned) else None
            )
        for edit in islice(self._edits(), MAX_EDITS):
            self.edge.refuel()
            if self.edge.support(edit.relation) >= FEWEST_MODELS:
                changed = op(self.claim.head, *edit.relation.args)
                if not (self._is_news(changed) and self._errs_unsafely(edit) and self._follows(changed)):
                    return None
                return edit._replace(relation=changed)
        return None

    def _edits(self) -> Iterator[Edit]:
        """Those that change how the names are combined, and not which they are."""
        equation = self.edge.claim
        for edit in chain(edits(equation), fitted(equation, self.edge.failing_sides())):
            is_upturned = edit.kind == OPERATION and edit.old.head == edit.new.head
            is_plain = edit.kind in (SIGN, CONSTANT, EXPONENT, FACTOR) or is_upturned
            keeps_left = edit.relation.args[0] == equation.args[0]
            if is_plain and keeps_left and edit.relation.free == equation.free:
                yield edit

    def _is_news(self, relation: Term) -> bool:
        """If the source is but repeated, the change is the point of the step."""
        pairs = zip(relation.args, self.source.args, strict=True)
        return not all(is_trivial(op("eq", *pair)) for pair in pairs)

    def _follows(self, relation: Term) -> bool:
        trial = Trial([*self.given, self.source], relation).run(MODELS, until_failure=True)
        return trial.tested >= FEWEST_MODELS

    def _errs_unsafely(self, edit: Edit) -> bool:
        """A bound may be given away on purpose, also by using that a rate is small or a count large."""
        if self.way == BOTH or self.claim.head == "eq":
            return True
        trial = self.edge
        if _occurrences(edit.relation) != _occurrences(self.claim) or edit.kind in (EXPONENT, OPERATION):
            usual = [_as_usual(name) for part, name in self.stand_ins.items() if isinstance(part, Var)]
            usual = [bound for bound in usual if bound.args[0] not in self.claim.args]
            trial = Trial([*trial.hypotheses, *usual], trial.claim).run(FEWEST_MODELS)
        outcomes = {trial.outcome(model, self.claim) for model in trial.models} - {None}
        return outcomes == {self.way != FOLLOWS} if trial.failed else bool(trial.models) and not outcomes

    def witness(self) -> dict[str, str]:
        model = (self.edge.failed or self.edge.models)[0]
        parts = {shown(name): name for name in self.stand_ins.values() if name in self.claim.free}
        parts |= dict(zip(("left side", "right side"), self.claim.args, strict=True))
        return {text: rounded(self.edge.value(model, part)) for text, part in parts.items()}


def _equation(relation: Term) -> Term:
    return op("eq", *relation.args)


def _occurrences(term: Term) -> int:
    return sum(isinstance(part, Var) for part in subterms(term))


def _as_usual(name: Term) -> Term:
    return op("lt", name, Fraction(1, 2)) if shown(name) in _SMALL else op("gt", name, 2)
