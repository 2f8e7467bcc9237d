"""A step and some of its hypotheses as terms, with the side conditions that might be missing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...decide.existence import existence, functions_taken_to_be_borel
from ...kernel import defined
from ...terms import (
    ANY_MEASURE,
    CALCULUS,
    FUNCTIONS,
    INT,
    OUTCOME,
    Num,
    Term,
    Var,
    apply,
    conjuncts,
    forall,
    op,
    open_binder,
    spine,
)
from ..context.scope import EARLIER, LAW, Fact
from ..formula.nodes import (
    OPAQUE,
    RANDOM,
    SERIES,
    Node,
    names,
    node,
    number,
    replaced,
    stem,
    walk,
)
from .masses import by_masses
from .meaning import Translator, fits, needs_laws
from .partials import along_entries, has_partial
from .question import Question, under
from .sealing import sealed
from .sorts import Sorts
from .steadiness import outside_means
from .substitution import substituted, without_conditions

LARGE_CONSTANT = 2**20
_EXTREMES = ("maximum", "minimum", "argmax", "argmin")
_PARTIAL = ("binomial", "inv", "matrix_power", "matrix_sqrt", "lambda_max", "lambda_min", "normp")


@dataclass(frozen=True)
class Problem:
    """`is_faithful` says that a counterexample to it is one to the step as the author meant it."""

    claim: Term
    assumptions: list[Term]
    is_faithful: bool

    @property
    def premises(self) -> list[Term]:
        """What the step itself supposes, with an arrow."""
        arrow = self.claim.args[0] if self.claim.head == "and" else self.claim
        return [arrow.args[0]] if arrow.head == "implies" else []


def pose(
    question: Question,
    relation: Node,
    facts: Sequence[Fact],
    steady: Sequence[str],
    *,
    exact: bool,
    unfolds: bool = True,
) -> Problem:
    """An equation that has been substituted is dropped, which suits the prover, unless this is `exact`.

    Unless it `unfolds`, none is substituted. Raises `SortError` only if the step does not fit its sorts.
    """
    sorts = question.sorts
    is_goal = question.premise is None or question.arrow == "\\implies"
    goal_node = _with_constant(relation) if is_goal else relation
    claim = under(goal_node, question.arrow, question.premise)
    is_supposed, steady = (
        bool(steady) or goal_node != relation,
        [*steady, *question.constant, *_parameters(question), *_means(facts)],
    )
    formulas = [
        claim,
        *(fact.formula if exact and question.is_marked else _within_range(fact, claim) for fact in facts),
    ]
    laws = {fact.formula for fact in facts if fact.origin == LAW}
    if spelled := {fact.formula.args[0]: fact.formula.args[1] for fact in facts if fact.spells_out}:
        formulas = [replaced(own, spelled) for own in formulas]
    written = [sealed(own if own in laws else without_conditions(own, claim), sorts) for own in formulas]
    valued = {name for fact in question.facts if fact.is_definition for name in fact.subjects}
    formulas = substituted([by_masses(written[0], valued, steady), *written[1:]], facts, question, exact)
    formulas = [along_entries(own, [*formulas, *written], sorts) for own in formulas]
    written = [new if _must_unfold(old, sorts) else old for old, new in zip(written, formulas, strict=True)]
    probe = Translator(sorts, steady, computes=True)
    probe.terms(formulas[:1] if unfolds else [formulas[0], written[0]])
    outside = outside_means(formulas[0]) - set(steady)
    if not unfolds:
        outside |= outside_means(written[0]) - set(steady)
        formulas = [written[0], *map(_for_all_parameters, written[1:], facts)]
    kept = []
    for formula, fact in zip(formulas[1:], facts, strict=True):
        about = names(formula)
        if needs_laws(formula):
            kept += [formula] * (bool(about & probe.random) and fits(formula, sorts))
            continue
        if outside_means(formula) & probe.random and fact.origin in ("comment", "let", "assume", EARLIER):
            kept += [node("surely", formula)] * fits(formula, sorts)
        if not outside_means(formula) & probe.random or about & outside:
            kept += [formula] * fits(formula, sorts)
    translator = Translator(sorts, steady, computes=True)
    goal, *assumptions = translator.terms([formulas[0], *kept])
    assumptions = [
        part for term in assumptions for part in (conjuncts(defined(term)) if _is_trivial(term) else [term])
    ]
    assumptions += _granted(goal, assumptions, translator)
    is_faithful = exact and not (is_supposed or sorts.is_guessed or translator.has_split_name)
    is_faithful = is_faithful and all(fits(formula, sorts) and not _has_atom(formula) for formula in formulas)
    return Problem(goal, list(dict.fromkeys(assumptions)), is_faithful)


def _must_unfold(formula: Node, sorts: Sorts) -> bool:
    """A model has the value of a name, but not how it varies under a derivative."""
    varying = {name for name, _ in sorts.dependent}
    bodies = (part.args[0] for part in walk(formula) if part.op == "derivative")
    return has_partial(formula) or any(names(body) & varying for body in bodies)


def _with_constant(relation: Node) -> Node:
    """To show that some constant works, it is enough that a large one does."""
    if relation.op == "and":
        return relation._replace(args=tuple(map(_with_constant, relation.args)))
    if relation.op != "lesssim":
        return relation
    return node("le", relation.args[0], node("mul", number(LARGE_CONSTANT), relation.args[1]))


def _for_all_parameters(formula: Node, fact: Fact) -> Node:
    for parameter in fact.parameters:
        formula = Node("forall", parameter, (formula,))
    return formula


@lru_cache(maxsize=4096)
def _has_atom(formula: Node) -> bool:
    """Or what a counterexample might take amiss, as it would a sequence's limit, read over the reals."""
    return any((part.op in OPAQUE and part.text) or part.op in ("lesssim", "limit") for part in walk(formula))


def _is_trivial(term: Term) -> bool:
    return term.head == "eq" and term.args[0] == term.args[1]


def _granted(goal: Term, assumptions: list[Term], translator: Translator) -> list[Term]:
    """What a paper takes for granted: sizes are not negative, and what it cannot compute exists."""

    def rule(term: Term) -> list[Term]:
        callee = spine(term)[0]
        if callee in translator.sizes:
            return [op("ge", term, int(callee in translator.inhabited))]
        is_abstract = term.head in CALCULUS and any(name.sort.is_function for name in term.args[0].free)
        return conjuncts(defined(term)) if is_abstract else []

    granted = list(_everywhere(goal, rule))
    if ANY_MEASURE in goal.free:
        granted += existence(assumptions, goal)
        granted += [op("borel", function) for function in functions_taken_to_be_borel([*assumptions, goal])]
    return granted


def _means(facts: Sequence[Fact]) -> list[str]:
    """A name that is equated with a plain expectation is not random."""
    equations = [fact.formula.args for fact in facts if fact.formula.op == "eq" and fact.origin != "if"]
    return [
        name.text
        for sides in equations
        for name, mean in (sides, sides[::-1])
        if name.op == "name" and not name.args and mean.op in RANDOM and mean.args[1:] == (Node("measure"),)
        if name.text not in names(mean)
    ]


def _parameters(question: Question) -> list[str]:
    """The names in the laws that the text gives, unless it calls them random too."""
    parts = [part for fact in question.facts if needs_laws(fact.formula) for part in walk(fact.formula)]
    found = {name for part in parts if part.op == "law" for name in names(part)}
    return [name for name in found if name not in question.random and stem(name) not in question.random]


def _within_range(fact: Fact, claim: Node) -> Node:
    """A fact about every index, cut down to the range summed over: there it can be evaluated."""
    ranges = {part.args[1:] for part in walk(claim) if part.op in SERIES and part.text == fact.index}
    if len(ranges) != 1 or len(limits := ranges.pop()) != 2:
        return fact.formula
    guard = node("between", Node("name", fact.index), *limits)
    return fact.formula._replace(args=(node("implies", guard, fact.formula.args[0]), *fact.formula.args[1:]))


def _everywhere(term: Term, rule: Callable[[Term], list[Term]]) -> Iterator[Term]:
    """What `rule` says of each part of `term`, over the range of the binders around that part."""
    yield from rule(term)
    if term.head == "derivative":
        yield from _everywhere(apply(*term.args), rule)
    elif term.head in CALCULUS:
        variable, _, body = open_binder(term)
        yield from (statement for statement in _everywhere(body, rule) if variable not in statement.free)
        for end in term.args[1:]:
            yield from _everywhere(end, rule)
    elif term.head in (*SERIES, *RANDOM, *_EXTREMES):
        variable, guard, body = open_binder(term)
        for statement in _everywhere(body, rule):
            yield (
                forall(variable, op("implies", guard, statement)) if variable in statement.free else statement
            )
        for limit in guard.args[1:] if guard.head == "between" else ():
            yield from _everywhere(limit, rule)
    elif term.head:
        for arg in term.args:
            yield from _everywhere(arg, rule)


def _is_atom(term: Term) -> bool:
    return isinstance(spine(term)[0], Var)


def for_each_atom(term: Term, bound: Callable[[Term], Term | None]) -> list[Term]:
    """`bound` on each number that `term` is built from and knows nothing about."""

    def rule(part: Term) -> list[Term]:
        statement = bound(part) if _is_atom(part) and part.sort.is_number else None
        return [statement] if statement else []

    return list(dict.fromkeys(_everywhere(term, rule)))


def _factors(term: Term) -> list[Term]:
    if term.head in ("mul", "div", "neg"):
        return [factor for arg in term.args for factor in _factors(arg)]
    if term.head in ("pow", "sqrt"):
        return _factors(term.args[0])
    return [] if isinstance(term, Num) or term.head in ("exp", "e", "pi") else [term]


def _domain(term: Term) -> list[Term]:
    if term.head == "div":
        return [op("ne", factor, 0) for factor in _factors(term.args[1])]
    if term.head in _EXTREMES and (guard := open_binder(term).guard).head == "between":
        return [op("le", *guard.args[1:])]
    if term.head == "indicator" and term.args[0].head == "between":  # the entry that a derivative is in
        index, low, high = term.args[0].args
        return [op("ge", index, low), op("le", index, high)]
    if term.head == "integral" and not any(name.sort.is_function for name in term.args[0].free):
        return [part for part in conjuncts(defined(term)) if part.head == "integrable"]
    if term.head not in (*FUNCTIONS, *_PARTIAL, "pow", "coordinate", "entry"):
        return []
    own = [
        part for part in conjuncts(defined(term)) if all(part not in conjuncts(defined(a)) for a in term.args)
    ]
    if term.head == "pow" and own:
        is_integer = term.args[1].sort == INT
        return [op("ge", term.args[1], 0) if is_integer and term.args[1].free else op("gt", term.args[0], 0)]
    return own


def _signs(term: Term) -> list[Term]:
    if term.head == "div":
        return [op("gt", factor, 0) for factor in _factors(term.args[1])]
    if term.head == "pow" and not isinstance(term.args[1], Num):
        return [op("gt", term.args[0], 0)]
    if term.head in SERIES and term.args[1].free:
        return [op("le", term.args[1], term.args[2])]
    is_random = any(variable.sort == OUTCOME for variable in term.free)
    return [op("gt", term, 0)] if _is_atom(term) and term.sort.is_number and not is_random else []


def side_conditions(claim: Term, given: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """What `claim` needs to be defined, and the signs that authors leave unsaid.

    What is `given` may relate its two sides, and may need signs to be rearranged.
    """

    def inside_names(rule: Callable[[Term], list[Term]]) -> Callable[[Term], list[Term]]:
        return lambda term: (
            rule(term) + [found for arg in spine(term)[1] for found in _everywhere(arg, inside_names(rule))]
        )

    domain = [part for part in dict.fromkeys(_everywhere(claim, inside_names(_domain))) if part.free]
    signs = [part for part in dict.fromkeys(_everywhere(claim, _signs)) if part.free and part not in domain]
    signs = [sign for sign in signs if not _excludes_first_index(sign)]
    if claim.head in ("lt", "le", "gt", "ge"):
        is_related = any(claim.free <= term.free and term.head in ("lt", "le", "gt", "ge") for term in given)
        signs = [sign for sign in signs if _is_modest(sign, claim, is_related=is_related)]
    return domain, signs


def _excludes_first_index(sign: Term) -> bool:
    """Whether it says that the index of a sum from 0 is positive."""
    if sign.head != "forall":
        return False
    index, guard, body = open_binder(sign)
    return (
        guard.args[1:2] == (Num(0),) and body.args == (index, Num(0)) and body.head == "gt"
    ) or _excludes_first_index(body)


def _is_modest(sign: Term, claim: Term, *, is_related: bool) -> bool:
    """Whether `sign` only lets a step through, and does not supply what the step was meant to show."""
    left, right = claim.args
    if set(sign.args) == {left, right}:
        return False
    callee = spine(sign.args[0])[0] if sign.head == "gt" else None
    if not (left.free and right.free) or not isinstance(callee, Var) or callee in left.free & right.free:
        return True
    return (
        bool(is_related or left.free & right.free)
        and not str(callee).endswith(")")
        and not str(callee).startswith("opaque:")
    )
