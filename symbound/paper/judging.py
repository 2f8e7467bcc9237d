"""The worker's side of `check`: the verdict on one step. All effort is counted in steps, not seconds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice, permutations
from typing import Any, TypeVar

from ..decide import report
from ..kernel import establishes
from ..kernel.evaluation import Undefined, evaluate
from ..kernel.intervals import Unsure
from ..search.claims import prove_claim
from ..search.counterexample import Counterexample, Search
from ..terms import FALSE, INT, SortError, Term, op
from .changes import reversed_direction, small_changes
from .context import Fact
from .meaning import Translator, plain_name, shown
from .nodes import RANDOM, Node, names, node, walk
from .problem import Problem, atoms, pose, side_conditions, steady_names
from .question import Question, under
from .witness import described

EFFORT = 2
RELATIONS = ("eq", "lt", "le", "gt", "ge")
MAX_CHANGES = 600  # looked at for one step
MAX_REPAIRS = 4  # of those, given to the prover

Verdict = dict[str, Any]  # fields of a `Step`
T = TypeVar("T")


def judge(data: dict[str, Any]) -> Verdict:
    return _Judge(Question.from_json(data)).verdict()


@lru_cache(maxsize=256)
def _proves(assumptions: tuple[Term, ...], claim: Term, effort: int) -> bool:
    fact = prove_claim(assumptions, claim, effort)
    return fact is not None and establishes(fact, assumptions, claim)


@lru_cache(maxsize=256)
def _counterexample(assumptions: tuple[Term, ...], claim: Term, effort: int = 0) -> Counterexample | None:
    search = Search(assumptions, claim)
    for level in range(effort + 1):
        search.run(level)
    return search.found


def _refutation(assumptions: Sequence[Term], claim: Term, effort: int = 0) -> Counterexample | None:
    found = _counterexample(tuple(assumptions), claim, effort)
    return found if found is not None and found.verdict == "refuted" else None


def _is_consistent(assumptions: Sequence[Term], effort: int = 1) -> bool:
    """As far as can be told: a point meets them all, or at least no contradiction is proved."""
    return (
        not assumptions
        or bool(_refutation(assumptions, FALSE))
        or not _proves(tuple(assumptions), FALSE, effort)
    )


def _consistent_part(items: Sequence[T], as_terms: Callable[[list[T]], Sequence[Term]]) -> list[T]:
    """As many of `items` as fit together, the earlier ones first."""
    if _is_consistent(as_terms(list(items))):
        return list(items)
    kept: list[T] = []
    for item in items:
        kept += [item] * _is_consistent(as_terms([*kept, item]))
    return kept


@dataclass(frozen=True)
class _Grounds:
    """All that a proof may use."""

    facts: tuple[Fact, ...]
    steady: tuple[str, ...]
    domain: tuple[Term, ...] = ()
    signs: tuple[Term, ...] = ()


class _Judge:
    def __init__(self, question: Question) -> None:
        self.question, self.claim = question, question.claim

    def problem(self, grounds: _Grounds, relation: Node | None = None) -> Problem:
        problem = pose(self.question, relation or self.claim, grounds.facts, grounds.steady)
        return replace(problem, assumptions=[*problem.assumptions, *grounds.domain, *grounds.signs])

    def grounds(self, facts: Sequence[Fact], *, are_consistent: bool = False) -> _Grounds:
        """`facts`, and every side condition that does not contradict them."""
        grounds = _Grounds(tuple(facts), tuple(steady_names(self.question)))
        problem = self.problem(grounds)
        domain, signs = side_conditions(problem.claim)
        kept = domain + signs
        if not are_consistent:
            kept = _consistent_part(kept, lambda conditions: problem.assumptions + conditions)
        return replace(
            grounds, domain=tuple(c for c in domain if c in kept), signs=tuple(c for c in signs if c in kept)
        )

    def holds(self, grounds: _Grounds, effort: int, relation: Node | None = None) -> bool:
        try:
            problem = self.problem(grounds, relation)
        except SortError:
            return False
        question = tuple(problem.assumptions), problem.claim
        return _proves(*question, 0) or (
            effort > 0 and not _counterexample(*question) and _proves(*question, effort)
        )

    def verdict(self) -> Verdict:
        # What the text merely states cannot vouch for itself.
        offered = [fact for fact in self.question.facts if fact.firm or fact.formula != self.claim]
        offered.sort(key=lambda fact: (fact.origin != "comment", not fact.firm))
        everything = self.grounds(offered, are_consistent=True)
        whole, facts = self.problem(everything), offered
        is_easy = _proves(tuple(whole.assumptions), whole.claim, 0)
        found = None if is_easy else _refutation(whole.assumptions, whole.claim)
        if found is None and not _is_consistent(whole.assumptions):
            facts = _consistent_part(
                offered, lambda some: self.problem(_Grounds(tuple(some), ())).assumptions
            )
            if any(fact.origin == "comment" and fact not in facts for fact in offered):
                return {
                    "status": "unknown",
                    "reason": "the assumptions in the comments contradict each other",
                }
            whole = self.problem(everything := self.grounds(facts))
            found = _refutation(whole.assumptions, whole.claim)
        if verdict := self.refuted(facts):
            return verdict
        if found is None:
            inequalities = [fact for fact in facts if fact.formula.op != "eq"]
            attempts = [self.grounds(inequalities), everything] if inequalities != facts else [everything]
            for effort in range(EFFORT + 1):
                for grounds in attempts:
                    if self.holds(grounds, effort):
                        return self.proved(grounds, effort)
                if effort == 1 and (found := _refutation(whole.assumptions, whole.claim, 1)):
                    break
        bare = self.problem(replace(everything, domain=(), signs=()))
        if found is None and not _refutation(bare.assumptions, bare.claim):
            return {"status": "unknown", "reason": "neither a proof nor a counterexample was found"}
        report(verdict := self.needs_context())
        return (found and self.suspicious(everything, found)) or verdict

    def refuted(self, facts: list[Fact]) -> Verdict | None:
        question = self.question
        is_closed = not names(under(self.claim, question.arrow, question.premise))
        if question.is_guessed or not question.is_claim or not (is_closed or question.is_marked):
            return None
        problem = self.problem(grounds := _Grounds(tuple(facts), ()))
        found = _refutation(problem.assumptions, problem.claim, 2) if problem.is_faithful else None
        if found is None:
            return None
        if excuse := self.excuse(grounds):
            return {"status": "needs-context", "reason": excuse}
        verdict = {"status": "refuted", "witness": described(found, problem.claim), "uses": _sources(facts)}
        report(verdict)
        return verdict | {"change": self.repair(grounds, found)}

    def excuse(self, grounds: _Grounds) -> str:
        """A convention under which the step is right after all."""
        if self.question.is_marked:
            return ""
        binary = _mapped(self.claim, lambda part: part._replace(op="log2") if part.text == "\\log" else part)
        problem = self.problem(grounds, binary)
        if binary != self.claim and not _counterexample(tuple(problem.assumptions), problem.claim, 1):
            return "it may hold if log is to base 2"
        decimals = [part.text for part in walk(self.claim) if part.op == "number" and "." in part.text]
        if self.claim.op == "eq" and decimals and not names(self.claim):
            unit = Node(
                "number", str(Fraction(1, 10 ** min(len(text.partition(".")[2]) for text in decimals)))
            )
            is_rounded = self.holds(grounds, 1, node("lt", node("abs", node("sub", *self.claim.args)), unit))
            return "it holds only after rounding" if is_rounded else ""
        return ""

    def proved(self, grounds: _Grounds, effort: int) -> Verdict:
        problem = self.problem(grounds)
        if not _is_consistent(problem.assumptions, max(effort, 1)):
            return {"status": "unknown", "reason": "the hypotheses found contradict each other"}
        report(self.proof(grounds))
        lesser = max(effort, 1)
        soft = [fact for fact in grounds.facts if not fact.firm]
        firm = [fact for fact in grounds.facts[::-1] if fact.firm]
        signs, domain = (
            sorted(terms, key=lambda term: -len(str(term))) for terms in (grounds.signs, grounds.domain)
        )
        order: list[tuple[str, Sequence[Any]]] = [
            ("facts", soft),
            ("signs", signs),
            ("domain", domain),
            ("steady", grounds.steady),
            ("facts", firm),
        ]
        for kind, items in order:
            groups = [items] * (len(items) > 1) + [[item] for item in items]
            for group in groups:
                rest = tuple(item for item in getattr(grounds, kind) if item not in group)
                if len(rest) < len(getattr(grounds, kind)) and self.holds(
                    fewer := replace(grounds, **{kind: rest}), lesser
                ):
                    report(self.proof(grounds := fewer))
        if any(self.restates(fact, grounds) for fact in grounds.facts if not fact.firm):
            return self.needs_context()
        turned = reversed_direction(self.claim)
        if grounds.signs and turned and self.holds(plain := replace(grounds, signs=()), lesser, turned):
            # Signs can make the two sides equal, and so hide that the inequality points the wrong way.
            problem = self.problem(plain)
            if found := _refutation(problem.assumptions, problem.claim, 1):
                return self.flag(plain, found, f"the direction: {self.reading(turned)}")
        for sign in grounds.signs:
            weak = tuple(op("ge", *s.args) if s == sign and s.head == "gt" else s for s in grounds.signs)
            if weak != grounds.signs and self.holds(weaker := replace(grounds, signs=weak), lesser):
                grounds = weaker
        return self.proof(grounds)

    def restates(self, fact: Fact, grounds: _Grounds) -> bool:
        """Whether `fact` is the step in other words."""
        step = replace(fact, formula=self.claim, parameters=(), index="")
        is_alike = (
            fact.formula.op in RELATIONS
            and names(fact.formula) == names(self.claim)
            and len(names(self.claim)) > 1
        )
        return is_alike and self.holds(replace(grounds, facts=(step,)), 1, fact.formula)

    def proof(self, grounds: _Grounds) -> Verdict:
        conditions = [
            *map(shown, (*grounds.signs, *grounds.domain)),
            *_sources([fact for fact in grounds.facts if not fact.firm]),
            *(f"{plain_name(name)} is not random" for name in grounds.steady),
            *self.question.suppositions,
        ]
        uses = _sources([fact for fact in grounds.facts if fact.firm])
        return {"status": "proved-if" if conditions else "proved", "conditions": conditions, "uses": uses}

    def needs_context(self) -> Verdict:
        left, right = (names(side) for side in self.claim.args)
        about = sorted({plain_name(name) for name in (left ^ right or left)})
        listed = ", ".join(name if len(name) < 40 else f"{name[:36]}..." for name in about)
        return {"status": "needs-context", "reason": f"it rests on something about {listed or 'its context'}"}

    def suspicious(self, grounds: _Grounds, found: Counterexample) -> Verdict | None:
        question, problem = self.question, self.problem(grounds)
        if not question.is_claim or self.claim.op not in RELATIONS:
            return None
        parts = (question.premise, self.claim) if question.premise else self.claim.args
        left, right = (self.free_names(grounds, part) for part in parts)
        is_rewriting = bool(left and right) and left == right
        if not is_rewriting and (
            question.premise or (self.claim.op != "eq" and not (left <= right or right <= left))
        ):
            return None
        is_equation = self.claim.op == "eq" and not question.premise
        if is_rewriting or is_equation:
            change = self.repair(grounds if left and right else replace(grounds, signs=()), found)
        else:  # a term comes or goes, and only its direction can be judged without knowing its size
            is_plain = not any(part.op in RANDOM for part in walk(self.claim))
            change = self.repair(replace(grounds, signs=()), found, 1) if is_plain else ""
        if not change or self.excuse(grounds) or not (is_equation or self.fails_throughout(problem, grounds)):
            return None
        return self.flag(grounds, found, change)

    def free_names(self, grounds: _Grounds, part: Node) -> set[str]:
        """After definitions have been unfolded."""
        relation = part if part.op in (*RELATIONS, "and") else node("eq", part, part)
        question = replace(self.question, premise=None)
        return {
            v.name.rpartition("#")[0]
            for v in pose(question, relation, grounds.facts, grounds.steady).claim.free
        }

    def flag(self, grounds: _Grounds, found: Counterexample, change: str) -> Verdict:
        if not self.question.is_claim:
            return self.needs_context()
        witness = described(found, self.problem(grounds).claim)
        return {"status": "suspicious", "witness": witness, "change": change, "uses": _sources(grounds.facts)}

    def fails_throughout(self, problem: Problem, grounds: _Grounds) -> bool:
        """Whether no usual unsaid hypothesis rescues an inequality: small values, large ones, or an order."""
        free = atoms(problem.claim)
        regimes = [[op("lt", x, 1) for x in free if x.sort != INT], [op("gt", x, 20) for x in free]]
        regimes += [[op("lt", x, y)] for x, y in islice(permutations(free, 2), 12)]
        for regime in regimes:
            kept = _consistent_part(regime, lambda bounds: problem.assumptions + bounds)
            if kept and not any(_refutation(problem.assumptions + kept, problem.claim, k) for k in (0, 1)):
                return False
        return True

    def repair(self, grounds: _Grounds, found: Counterexample, most: int = MAX_CHANGES) -> str:
        attempts = 0
        for kind, changed in islice(small_changes(self.claim), most):
            try:
                problem = self.problem(grounds, changed)
            except SortError:
                continue
            if _fails_at(found, problem.claim) or _counterexample(tuple(problem.assumptions), problem.claim):
                continue
            if self.holds(grounds, EFFORT, changed):
                return f"{kind}: {self.reading(changed)}"
            if (attempts := attempts + 1) == MAX_REPAIRS:
                break
        return ""

    def reading(self, relation: Node) -> str:
        return shown(Translator(self.question.sorts).terms([relation])[0])


def _fails_at(found: Counterexample, claim: Term) -> bool:
    with suppress(Unsure, KeyError):
        try:
            return evaluate(claim, found.model, steps=2_000) is False
        except Undefined:
            return True
    return False


def _sources(facts: Sequence[Fact]) -> list[str]:
    return list(
        dict.fromkeys(f"{fact.source} (line {fact.line})" for fact in sorted(facts, key=lambda f: f.line))
    )


def _mapped(value: Node, change: Callable[[Node], Node]) -> Node:
    return change(value._replace(args=tuple(_mapped(arg, change) for arg in value.args)))
