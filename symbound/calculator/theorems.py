"""From a theorem to the guarantee that the calculator solves."""

from __future__ import annotations

from ..terms import INT, REAL, InputError, Term, Var, conjuncts, open_binder, subterms, unfold_all
from ..theory import Theorem
from .guarantee import Guarantee


def symbols_of(theorem: Theorem) -> dict[str, str]:
    """LaTeX for the names of `theorem`. An integer `H` is the size of a class."""
    size = {"H": r"|\mathcal{H}|"} if Var("H", INT) in theorem.script.variables else {}
    return size | dict(theorem.symbols)


def guarantee_of(theorem: Theorem) -> Guarantee:
    bound, expression = theorem.script.bound, _spelled_out(theorem.bounding_side)
    if not expression.sort.is_number or not _is_numeric(expression):
        raise InputError(
            f"{theorem.id} has no bound to solve: {theorem.bounding_side} is not a formula in numbers"
        )
    variables = {variable.name: variable for variable in theorem.script.variables if variable.sort.is_number}
    name = bound.name if bound else "bound"
    target = variables.get(name) or Var(
        name, INT if bound and bound.exact and expression.sort == INT else REAL
    )
    quantities = expression.free | {target}
    hypotheses = []
    for hypothesis in map(_spelled_out, [*theorem.hypotheses, *_premises(theorem, expression)]):
        parts = [hypothesis] if hypothesis.free <= quantities else conjuncts(hypothesis)
        hypotheses += [part for part in parts if part.free <= quantities and _is_numeric(part)]
    sides = [_bounded_probability(claim.statement) for claim in theorem.script.claims]
    probability = (
        target if expression in sides else next((s for s in sides if s and s.free <= quantities), None)
    )
    defaults = bound.defaults if bound else {}
    return Guarantee(expression, target, tuple(hypotheses), defaults, probability, symbols_of(theorem))


def _spelled_out(term: Term) -> Term:
    return unfold_all(term, lambda use: use.operator.transparent or all(a.sort.is_number for a in use.args))


def _premises(theorem: Theorem, expression: Term) -> list[Term]:
    """What the claim that states the bound assumes, as `n >= d` in `n >= d implies ... <= bound`."""
    claims = (_spelled_out(claim.statement) for claim in theorem.script.claims)
    stating = next((claim for claim in claims if expression in subterms(claim)), None)
    claim, premises = stating or theorem.script.claims[0].statement, []
    while claim.head in ("forall", "implies"):
        premise, claim = open_binder(claim)[1:] if claim.head == "forall" else claim.args
        premises += [] if expression in subterms(premise) else [premise]
    return premises


def _is_numeric(term: Term) -> bool:
    """Whether numbers for its names give `term` a value."""
    unbounded = ("forall", "exists", "choose", "sup", "inf")
    return all(v.sort.is_number for v in term.free) and not any(p.head in unbounded for p in subterms(term))


def _bounded_probability(claim: Term) -> Term | None:
    """`b`, if `claim` ends in `P(...) <= b` or `P(...) >= 1 - b`."""
    while claim.head in ("forall", "implies"):
        claim = open_binder(claim).body if claim.head == "forall" else claim.args[1]
    if claim.head not in ("lt", "le", "gt", "ge"):
        return None
    low, high = (
        _spelled_out(side) for side in (claim.args if claim.head in ("lt", "le") else claim.args[::-1])
    )
    if low.head == "probability":
        return high
    return (
        low.args[1] if high.head == "probability" and low.head == "sub" and str(low.args[0]) == "1" else None
    )
