"""When a term, as written, is defined; and what it takes to have proved a claim."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ..terms import (
    INT,
    REAL,
    TRUE,
    Binder,
    Lam,
    Num,
    Op,
    Term,
    Var,
    apply,
    conjunction,
    conjuncts,
    forall,
    formula,
    fresh,
    lam,
    op,
    open_binder,
    open_function,
    substitute,
    subterms,
    unfold,
)
from .facts import Fact


@lru_cache(maxsize=20_000)
def defined(term: Term) -> Term:
    """The condition under which `term` is defined. Only `if`, `implies` and ranges are lazy."""
    return conjunction(
        dict.fromkeys(part for condition in _conditions(term) for part in conjuncts(condition))
    )


def _when(guard: Term, condition: Term) -> Term:
    return condition if TRUE in (guard, condition) else op("implies", guard, condition)


def _everywhere(variable: Var, guard: Term, body: Term) -> Term:
    condition = conjunction([defined(guard), _when(guard, defined(body))])
    return TRUE if condition == TRUE else forall(variable, condition)


def _over_range(variable: Var, guard: Term, body: Term) -> Term:
    """For a guard whose own parts are checked outside the binder."""
    return TRUE if defined(body) == TRUE else forall(variable, _when(guard, defined(body)))


def open_guarded(term: Term) -> Binder:
    """The parts of a binder. Under `exists` or `choose`, the left side of `and` is the range."""
    variable, guard, body = open_binder(term)
    if term.head in ("exists", "choose") and guard == TRUE and body.head == "and":
        guard, body = body.args
    return Binder(variable, guard, body)


def _conditions(term: Term) -> list[Term]:
    head, args = term.head, term.args
    if isinstance(term, Lam):
        variable, body = open_function(term)
        return [_everywhere(variable, TRUE, body)]
    if not isinstance(term, Op):
        return [defined(arg) for arg in args]
    if head == "implies":
        return [defined(args[0]), _when(args[0], defined(args[1]))]
    if head == "if":
        return [
            defined(args[0]),
            _when(args[0], defined(args[1])),
            _when(op("not", args[0]), defined(args[2])),
        ]
    # A function that is an argument need only be defined where it is used.
    values = [defined(arg) for arg in args if not isinstance(arg, Lam)]
    if (unfolded := unfold(term)) is not None:
        return [*values, defined(unfolded)]
    if head in ("sum", "prod", "expectation", "probability", "variance"):
        return [*values, _over_range(*open_binder(term))]
    if head in ("exists", "choose"):
        return [_everywhere(*open_guarded(term)), op("exists", args[0]) if head == "choose" else TRUE]
    if head in ("sup", "inf"):
        variable, guard, body = open_binder(term)
        limit = fresh("M", REAL, term, variable)
        bound = forall(variable, _when(guard, op("le" if head == "sup" else "ge", body, limit)))
        nonempty = op("exists", lam(variable, guard))
        return [_everywhere(variable, guard, body), nonempty, op("exists", lam(limit, bound))]
    if head == "bind":
        draw, law = open_function(args[1], term)
        return [*values, _over_range(draw, op("support", args[0], draw), law)]
    if head == "finite":
        index = fresh("i", INT, term)
        entries = [
            _over_range(index, op("between", index, 1, args[0]), apply(arg, index)) for arg in args[1:]
        ]
        weights = formula("forall[i in 1..k](p[i] >= 0) and sum(p[i], i, 1, k) = 1", k=args[0], p=args[1])
        return [*values, *entries, weights]
    if head == "recurse":
        return [*values, defined(args[1]), op("ge", args[3], args[0]), _steps(term)]
    return [*map(defined, args), _domain(head, args)]


def _steps(recursion: Op) -> Term:
    """Each step is defined at the state that the steps before it reached."""
    base, start, step, last = recursion.args
    time, state = fresh("t", INT, recursion), fresh("state", recursion.sort, recursion)
    condition = defined(apply(step, time, state))
    if condition == TRUE:
        return TRUE
    reached = substitute(
        condition, {state: Op(recursion.operator, [base, start, step, time], recursion.sorts)}
    )
    return forall(time, op("implies", op("between", time, base, op("sub", last, 1)), reached))


def _is_integer(term: Term) -> Term:
    return TRUE if term.sort == INT else op("eq", op("floor", term), term)


def _domain(head: str, args: Sequence[Term]) -> Term:
    if head == "div":
        return TRUE if isinstance(args[1], Num) and args[1].value != 0 else op("ne", args[1], 0)
    if head in ("log", "log2"):
        return op("gt", args[0], 0)
    if head == "sqrt":
        return op("ge", args[0], 0)
    if head in ("factorial", "binomial"):
        return conjunction([*map(_is_integer, args), op("ge", args[0], 0)])
    if head == "iid":
        return op("ge", args[1], 0)
    if head != "pow" or (isinstance(args[1], Num) and args[1].sort == INT and args[1].value >= 0):
        return TRUE
    if args[1].sort == INT:
        return formula("x != 0 or y >= 0", x=args[0], y=args[1])
    return formula("x > 0 or (x = 0 and y >= 0) or (x < 0 and floor(y) = y)", x=args[0], y=args[1])


@lru_cache(maxsize=2_000)
def may_hold_partial_function(term: Term) -> bool:
    """Whether `term` uses as a value, which must be defined everywhere, a function that may not be."""
    return any(map(_takes_partial_function, subterms(term)))


def _takes_partial_function(term: Term) -> bool:
    if (unfolded := unfold(term)) is not None:
        return may_hold_partial_function(unfolded)
    if isinstance(term, Lam) or isinstance(term, Op) and _only_applies_functions(term):
        return False
    return any(isinstance(arg, Lam) and defined(arg) != TRUE for arg in term.args)


def _only_applies_functions(term: Op) -> bool:
    if term.head in ("finite", "recurse"):
        return not term.sorts[0].is_function
    return term.head == "bind" or term.operator.binds is not None


def obligation(claim: Term) -> Term:
    """What a proof of `claim` must conclude: that it is defined and true."""
    return op("and", defined(claim), claim)


def establishes(fact: Fact, assumptions: Sequence[Term], claim: Term, *, may_cite: bool = False) -> bool:
    """Whether `fact` shows `claim` defined and true wherever all `assumptions` are defined and true."""
    granted = {*assumptions, *map(defined, assumptions)}
    return (
        type(fact) is Fact
        and fact.conclusion == obligation(claim)
        and fact.hypotheses <= granted
        and (may_cite or not fact.cited)
    )
