"""What a proof of a step may use, the models of it, and the least of it that suffices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ... import kernel
from ...refute import Counterexample
from ...search.base.allowance import is_spent
from ...terms import Num, SortError, Term, Var, conjuncts, op, spine, subterms
from ..context.scope import EARLIER, LAW, RESULTS, SUPPOSED, Fact
from ..elaborate.problem import Problem, pose, side_conditions
from ..elaborate.question import Question
from ..elaborate.steadiness import steady_names
from ..formula.nodes import Node, letter
from ..run.recipe import compared_in_events, text_of
from ..run.trial import Trial
from .asking import consistent_part, fails, has_model, is_absurd, is_consistent, proof, refutation

MODELS = 24  # in which a step is tested
FEWEST_MODELS = 6  # in which a repair must hold
_GLANCE = 8  # models, to see whether the prover is worth asking


@dataclass(frozen=True)
class Grounds:
    """`steady` are names taken not to be random; `domain` and `signs` are side conditions."""

    question: Question
    facts: tuple[Fact, ...]
    steady: tuple[str, ...] = ()
    domain: tuple[Term, ...] = ()
    signs: tuple[Term, ...] = ()

    def problem(self, relation: Node | None = None, *, exact: bool = False, unfolds: bool = True) -> Problem:
        """About the step, or about another `relation` in its place."""
        claim = relation or self.question.claim
        problem = pose(self.question, claim, self.facts, self.steady, exact=exact, unfolds=unfolds)
        return replace(problem, assumptions=[*problem.assumptions, *self.domain, *self.signs])

    @cached_property
    def trials(self) -> list[Trial]:
        """The step as it was written, not yet run."""
        return _trials(self.problem(unfolds=False))

    @cached_property
    def _unfolded_trials(self) -> list[Trial]:
        """Elaboration works out some things that a model does not know, such as a second derivative."""
        trials = _trials(self.problem())
        return self.trials if trials[0].claim == self.trials[0].claim else trials

    def run(self, count: int = MODELS) -> Trial:
        """A trial in which the step failed, if there is one."""
        written = _worst(self.trials, count)
        if written.tested or _worst(self._unfolded_trials, count).tested < _GLANCE:
            return written
        unfolded = _worst(self._unfolded_trials, MODELS)
        return unfolded if unfolded.tested else written

    @property
    def is_hopeless(self) -> bool:
        return bool((trial := self.run(_GLANCE)).failed) and not trial.is_spotted

    @property
    def has_models(self) -> bool:
        return len(self.trials[0].run(FEWEST_MODELS).models) >= FEWEST_MODELS

    def proof(self, effort: int) -> kernel.Fact | None:
        try:
            problem = self.problem()
            if is_spent() or self.is_hopeless:
                return None
        except SortError:
            return None
        asked = problem.assumptions, problem.claim
        return proof(*asked, 0) or (proof(*asked, effort) if effort and not fails(*asked) else None)

    def about(self, relation: Node) -> Grounds:
        return replace(self, question=replace(self.question, claim=relation))

    def refutation(self, effort: int = 0) -> Counterexample | None:
        """A point where all of this holds and the step does not."""
        loose, exact = self.problem(), self.problem(exact=True)
        found = refutation(loose.assumptions, loose.claim, effort)
        if found is None or loose.assumptions == exact.assumptions:
            return found
        return refutation(exact.assumptions, exact.claim, 1)

    def sources(self, *, firm: bool | None = None) -> list[str]:
        facts = sorted((fact for fact in self.facts if firm in (None, fact.firm)), key=lambda fact: fact.line)
        return list(dict.fromkeys(f"{fact.source} (line {fact.line})" for fact in facts))

    def with_conditions(self) -> Grounds:
        """With every side condition that might be missing, whether or not they fit together."""
        grounds = replace(self, steady=tuple(steady_names(self.question)), domain=(), signs=())
        problem = grounds.problem()
        claim = problem.claim
        domain, signs = (
            [own for own in found if not _is_inhabited(own, problem)]
            for found in side_conditions(claim, problem.assumptions)
        )
        labels = set(compared_in_events(claim))  # a sign would decide the event
        squares = (own.args[0] for own in problem.assumptions if own.head == "eq" and own.args[1] == Num(1))
        labels.update(spine(own.args[0])[0] for own in squares if own.head == "pow")  # or the label
        signs = [sign for sign in signs if labels.isdisjoint(sign.free)]
        unsigned = set(self.question.unsigned)
        signs = [sign for sign in signs if unsigned.isdisjoint(v.name.rpartition("#")[0] for v in sign.free)]
        return replace(grounds, domain=tuple(domain), signs=(*signs, *_covariances(claim)))

    def reconciled(self) -> Grounds:
        """Without what contradicts the comments, nearer facts, or the left side of the step's own arrow."""
        if any(not model.is_spotted for model in self.trials[0].run(1).models):
            return self
        whole = self.problem()
        if _is_possible(whole.assumptions + whole.premises):
            return self._with_modelled_signs()
        facts = consistent_part(
            self.facts, lambda some: _is_possible(Grounds(self.question, tuple(some)).problem().assumptions)
        )
        cases = [fact for fact in self.facts if fact not in facts]
        facts = [fact for fact in facts if not any(_are_alternatives(fact, other) for other in cases)]
        grounds = Grounds(self.question, tuple(facts)).with_conditions()
        bare = replace(grounds, domain=(), signs=()).problem()
        given = bare.assumptions + bare.premises * _is_possible(bare.assumptions + bare.premises)
        kept = consistent_part(grounds.domain + grounds.signs, lambda some: _is_possible(given + some))
        domain, signs = (
            tuple(part for part in own if part in kept) for own in (grounds.domain, grounds.signs)
        )
        return replace(grounds, domain=domain, signs=signs)._with_modelled_signs()

    def reconciled_without_signs(self) -> Grounds:
        """The facts and the domain that `reconciled` leaves. Only signs make it need a model."""
        plain = replace(self, signs=())
        whole = plain.problem()
        return plain.reconciled() if is_absurd(whole.assumptions + whole.premises) else plain

    def _with_modelled_signs(self) -> Grounds:
        """A sign that leaves no model is not supposed: the prover may use a contradiction that it misses."""
        if not self.signs:
            return self
        given = replace(self, signs=()).problem().assumptions
        if not has_model(given):
            return self
        return replace(self, signs=tuple(consistent_part(self.signs, lambda some: has_model(given + some))))

    def narrower(self) -> Iterator[Grounds]:
        """Ever more of the facts, and at last all. Definitions and earlier results can bury an easy step."""
        stated = [fact for fact in self.facts if fact.origin not in RESULTS]
        cited = [fact for fact in self.facts if fact.origin != EARLIER or fact.is_cited]
        plain = [fact for fact in stated if not fact.defines]
        # A line that goes on from the last one about the same thing needs no other value for it.
        same = [
            f
            for f in self.facts
            if f.origin == EARLIER and f.formula.args[:1] == self.question.claim.args[:1]
        ]
        customary = [fact for fact in self.facts if fact.origin in ("said", LAW) and fact.defines]
        resumed = [[*customary, max(same, key=lambda fact: fact.moment)]] if same else []
        for facts in dict.fromkeys(map(tuple, (*resumed, plain, stated, cited))):
            if facts != self.facts:
                yield Grounds(self.question, facts).with_conditions().reconciled()
        yield self

    def lean(self) -> Grounds:
        """Without the signs of a function's values, if the step holds anyway. They slow the prover."""
        plain = tuple(sign for sign in self.signs if not any(name.sort.is_function for name in sign.free))
        fewer = replace(self, signs=plain)
        return fewer if plain != self.signs and fewer.run().tested else self

    def modelled(self) -> Grounds:
        """Without the side conditions, or else those of the later facts, that make models scarce."""
        if (free := replace(self, domain=())).has_models:
            return free
        grounds = replace(self, facts=())
        if not grounds.has_models:
            return replace(grounds, domain=())
        for fact in self.facts:
            if (more := replace(grounds, facts=(*grounds.facts, fact))).has_models:
                grounds = more
        return grounds

    def used_by(self, fact: kernel.Fact) -> Grounds:
        """Without what the derivation of `fact` does not rest on."""
        grounds = self
        for kind in ("signs", "domain", "facts"):
            for item in getattr(self, kind)[::-1]:
                fewer = grounds._without(kind, [item])
                problem = fewer.problem()
                if kernel.establishes(fact, problem.assumptions, problem.claim):
                    grounds = fewer
        return grounds

    def _without(self, kind: str, items: Sequence[Any]) -> Grounds:
        rest: Any = tuple(item for item in getattr(self, kind) if item not in items)
        return replace(self, **{kind: rest})

    def trimmed(self, effort: int) -> Iterator[Grounds]:
        """Ever smaller grounds that still suffice. What a reader would least like to grant goes first."""
        facts = sorted(self.facts[::-1], key=lambda fact: not fact.index)
        order: list[tuple[str, Sequence[Any]]] = [
            ("facts", [fact for fact in facts if not fact.firm]),
            ("signs", sorted(self.signs, key=lambda term: -len(str(term)))),
            ("domain", sorted(self.domain, key=lambda term: -len(str(term)))),
            ("steady", self.steady),
            ("facts", [fact for fact in facts if fact.firm]),
        ]
        grounds = self
        for kind, items in order:
            if len(items) > 2 and (fewer := grounds._without(kind, items)).proof(effort):
                yield (grounds := fewer)  # one search, where time might not allow one for each
                continue
            for item in items:
                if (fewer := grounds._without(kind, [item])).proof(effort):
                    yield (grounds := fewer)
        for sign in grounds.signs:
            weak = tuple(op("ge", *s.args) if s == sign and s.head == "gt" else s for s in grounds.signs)
            if weak != grounds.signs and (weaker := replace(grounds, signs=weak)).proof(effort):
                yield (grounds := weaker)


def _are_alternatives(kept: Fact, dropped: Fact) -> bool:
    """As in "for x > 1 and for x < 0": one sentence gives both, and the step is about either."""
    is_same = (kept.sentence, kept.origin) == (dropped.sentence, dropped.origin) and kept.origin in SUPPOSED
    return is_same and not kept.subjects.isdisjoint(dropped.subjects)


def _is_inhabited(condition: Term, problem: Problem) -> bool:
    """Whether it only says that the range of an extreme is not empty, which is granted."""
    counts = [own for own in condition.args if isinstance(own, Var) and own.name.startswith("count:")]
    return len(condition.free) == len(counts) == 1 and op("ge", counts[0], 1) in problem.assumptions


def _covariances(claim: Term) -> list[Term]:
    """That a `\\Sigma` with an inverse is positive definite goes as unsaid as that a divisor is positive."""
    inverted = (part.args[0] for part in subterms(claim) if part.head == "inv")
    named = (own for own in inverted if isinstance(own, Var) and letter(text_of(own)) == "\\Sigma")
    return [op("pd", name) for name in dict.fromkeys(named)]


def _trials(problem: Problem) -> list[Trial]:
    """A step with an arrow has one for each way that it points, and one of blocks one for each block."""
    ways = conjuncts(problem.claim) or [problem.claim]
    return [
        Trial([*conjuncts(way.args[0]), *problem.assumptions], way.args[1])
        if way.head == "implies"
        else Trial(problem.assumptions, way)
        for way in ways
    ]


def _worst(trials: Sequence[Trial], count: int) -> Trial:
    for trial in trials:
        if trial.run(count, until_failure=True).failed:
            return trial
    return min(trials, key=lambda trial: trial.tested)


def _is_possible(assumptions: Sequence[Term]) -> bool:
    return not is_absurd(assumptions) or has_model(assumptions) or is_consistent(assumptions)
