"""Facts, and the rules of logic that make them. Only this package can make one."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import InitVar, dataclass
from typing import NoReturn

from ..terms import (
    BOOL,
    Operator,
    Sort,
    Term,
    Var,
    apply,
    forall,
    op,
    substitute,
    substitute_sorts,
    unfold_all,
)
from .normal import normal

_KERNEL = object()


class KernelError(Exception):
    """A rule was asked for something that it does not give."""


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    """`conclusion` holds wherever `hypotheses` do, provided that the `cited` results are true."""

    hypotheses: frozenset[Term]
    conclusion: Term
    cited: frozenset[str]
    maker: InitVar[object]

    def __post_init__(self, maker: object) -> None:
        if maker is not _KERNEL:
            raise KernelError("only the kernel's rules make facts")
        if self.conclusion.sort != BOOL or self.conclusion.loose:
            raise KernelError(f"{self.conclusion} is not a statement")

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise KernelError("a fact lives in the process that proved it")


def _derived(conclusion: Term, premises: Iterable[Fact] = ()) -> Fact:
    """For the kernel's modules only."""
    hypotheses: frozenset[Term] = frozenset()
    cited: frozenset[str] = frozenset()
    for premise in premises:
        if type(premise) is not Fact:
            raise KernelError("a premise is not a fact")
        hypotheses, cited = hypotheses | premise.hypotheses, cited | premise.cited
    return Fact(hypotheses, conclusion, cited, _KERNEL)


def _require_same(have: Term, want: Term) -> None:
    if have != want and normal(have) != normal(want):
        raise KernelError(f"{have} is not {want}")


def _parts(fact: Fact, head: str) -> tuple[Term, ...]:
    if fact.conclusion.head != head:
        raise KernelError(f"{fact.conclusion} is not of the form '{head}'")
    return fact.conclusion.args


def assume(statement: Term) -> Fact:
    """A statement holds under itself."""
    return Fact(frozenset([statement]), statement, frozenset(), _KERNEL)


def cite(name: str, statement: Term) -> Fact:
    """A statement taken from the literature. Everything derived from it carries its name."""
    return Fact(frozenset(), statement, frozenset([name]), _KERNEL)


def discharge(hypothesis: Term, fact: Fact) -> Fact:
    """From B under A, get `A implies B`."""
    implication = _derived(op("implies", hypothesis, fact.conclusion), [fact])
    return Fact(implication.hypotheses - {hypothesis}, implication.conclusion, implication.cited, _KERNEL)


def modus_ponens(implication: Fact, premise: Fact) -> Fact:
    """From `A implies B` and A, get B."""
    antecedent, consequent = _parts(implication, "implies")
    _require_same(premise.conclusion, antecedent)
    return _derived(consequent, [implication, premise])


def conjoin(first: Fact, second: Fact) -> Fact:
    """From A and B, get `A and B`."""
    return _derived(op("and", first.conclusion, second.conclusion), [first, second])


def split(fact: Fact) -> list[Fact]:
    """From `A and B`, get A and B."""
    return [_derived(part, [fact]) for part in _parts(fact, "and")]


def generalise(variable: Var, fact: Fact) -> Fact:
    """What holds of a variable that no hypothesis mentions holds of everything."""
    if any(variable in hypothesis.free for hypothesis in fact.hypotheses):
        raise KernelError(f"{variable} is free in a hypothesis")
    return _derived(forall(variable, fact.conclusion), [fact])


def specialise(fact: Fact, value: Term) -> Fact:
    """What holds of everything holds of a given term."""
    return _derived(apply(_parts(fact, "forall")[0], value), [fact])


def instantiate(fact: Fact, values: Mapping[Var, Term], sorts: Mapping[Sort, Sort] | None = None) -> Fact:
    """Replace sort variables, then variables, in the hypotheses and the conclusion alike."""
    if any(value.loose for value in values.values()):
        raise KernelError("a value has a bound variable outside its binder")

    def changed(term: Term) -> Term:
        return substitute(substitute_sorts(term, sorts or {}), values)

    result = _derived(changed(fact.conclusion), [fact])
    return Fact(frozenset(map(changed, result.hypotheses)), result.conclusion, result.cited, _KERNEL)


def restate(fact: Fact, statement: Term) -> Fact:
    """Replace a conclusion by one with the same normal form (see `normal`)."""
    _require_same(fact.conclusion, statement)
    return _derived(statement, [fact])


def by_definition(term: Term, definitions: Collection[Operator]) -> Fact:
    """A term equals itself with definitions unfolded. A definition is closed and not recursive."""
    return _derived(op("eq", term, unfold_all(term, lambda use: use.operator in definitions)))
