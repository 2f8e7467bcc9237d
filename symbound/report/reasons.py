"""Why each step holds: what its derivation used or, where that is not known, what its author wrote."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile

from ..cache import fingerprint
from ..catalogue.index import listings
from ..search.base.induction import Induction
from ..terms import (
    FALSE,
    App,
    InputError,
    Num,
    Term,
    Var,
    parse,
    sizes_in,
    subterms,
    unfold_all,
)
from ..terms.sorts import SPACE, has_coordinates
from ..terms.text import chain
from ..terms.views import named_sizes
from ..theory import TheoremRecord
from ..theory.checker import lemmas_of
from ..theory.definitions import library_definitions
from ..theory.journal import Basis, is_about_existence, step_key
from ..theory.loading import by_id
from ..theory.script import (
    Applied,
    Axiom,
    Block,
    Calc,
    Definition,
    Have,
    Known,
    Let,
    Obtain,
    Reason,
    Scope,
    Step,
    Use,
    Witness,
)
from ..theory.titles import in_words
from . import glossary
from .document import Citation, Equation, Math, Prose, listed
from .notation import Notation
from .random_variables import NotRandomVariables
from .writer import inline_width

_WIDEST_RESTATED = 9.0  # em; a wider statement is cited by its number
_MOST_BESIDE_A_LEMMA = 2  # statements; more are just that lemma's hypotheses, found one by one
_NOTABLE_RULES = ("bound", "property", "tail", "law", "method")  # the others do algebra and signs
_LAWS: dict[str, Prose] = {
    "cauchy-schwarz": ["Cauchy–Schwarz"],
    "telescoping": ["telescoping"],
    "jensen": ["Jensen's inequality"],
    "chord": ["convexity"],
    "supremum": ["the definition of the supremum"],
    "tower": ["the tower rule"],
    "induction": ["induction"],
}
_TANGENT = Math("1 + x <= exp(x)", r"1 + x \le e^x")


@dataclass
class Why:
    """The reasons of one step. `statements` are earlier ones, each with the values that the step gave it."""

    given: list[Reason] = field(default_factory=list)
    laws: list[Prose] = field(default_factory=list)
    statements: dict[Term, Mapping[str, str]] = field(default_factory=dict)
    follows_on: bool = False  # whether it uses the step just before it


def base_case(block: Block) -> Have:
    assert block.goal is not None
    return replace(block.goal, statement=Induction(block.statement).base, reasons=())


def stated_by(step: Step) -> Term | None:
    if isinstance(step, Use | Let):
        return None
    return step.condition if isinstance(step, Obtain) else step.statement


class Reasons:
    """`bases` come from the verifier, by `step_key`. Equations are numbered from `numbers`."""

    def __init__(
        self, theorem: TheoremRecord, notation: Notation, bases: Mapping[str, Basis], numbers: Iterator[int]
    ) -> None:
        self._theorem, self._notation, self._bases, self._numbers = theorem, notation, bases, numbers
        self._lemmas = {lemma.id: lemma for lemma in lemmas_of(theorem.script)}
        self._why: dict[str, Why] = {}
        self._whole: set[Term] = set()  # chains and blocks, which are never cited in part or restated
        self._cited: set[Term] = set()
        self.labels: dict[Term, Prose] = {}
        self.results: dict[str, TheoremRecord] = {}  # those that have been given as reasons
        script = theorem.script
        scope = self._plan(script.all_steps, {fingerprint(h): h for h in theorem.hypotheses})
        for claim in script.claims:
            self._plan_step(claim, scope, script.all_steps)

    def _plan(self, steps: Sequence[Step], scope: dict[str, Term]) -> dict[str, Term]:
        for position, step in enumerate(steps):
            if isinstance(step, Have | Obtain):
                self._plan_step(step if isinstance(step, Have) else step.existence, scope, steps[:position])
            elif isinstance(step, Calc):
                for link in step.links:
                    self._plan_step(link, scope, [])
            elif isinstance(step, Block):
                if step.kind == "induction":
                    self._plan_step(base_case(step), scope, [])
                    self.labels[step.introduced[2]] = ["the induction hypothesis"]
                inner = self._plan(step.steps, scope | {fingerprint(item): item for item in step.introduced})
                if step.goal is not None:
                    self._plan_step(step.goal, inner, step.steps)
            if (stated := stated_by(step)) is not None:
                scope = scope | {fingerprint(stated): stated}
                self._whole |= {stated} if isinstance(step, Calc | Block) else set()
        return scope

    def _plan_step(self, step: Have, scope: Mapping[str, Term], before: Sequence[Step]) -> None:
        why = self._why[step_key(step)] = self._found(step, scope)
        last = next((stated_by(each) for each in reversed(before) if not isinstance(each, Let)), None)
        for part in [] if last is None else [last, *glossary.clauses(last)]:
            if part in why.statements and not why.statements[part]:
                del why.statements[part]
                why.follows_on = True
        for use in takewhile(lambda each: isinstance(each, Use), reversed(before)):
            assert isinstance(use, Use)
            applied = [
                r
                for r in why.given
                if r not in step.reasons and getattr(r, "source", None) is use.reason.source
            ]
            why.given = [reason for reason in why.given if reason not in applied]
            why.follows_on |= bool(applied)
        self._cited.update(why.statements)

    def _found(self, step: Have, scope: Mapping[str, Term]) -> Why:
        basis, why = self._bases.get(step_key(step)), Why()
        for reason in step.reasons:
            if not isinstance(reason, Applied):
                why.given.append(reason)
            elif isinstance(reason.source, Known):
                parts = self._parts(reason.source.statement, basis)
                is_used = basis is None or any(
                    fingerprint(part) in basis.statements for part in _nodes(reason.source.statement)
                )
                why.statements |= dict.fromkeys(parts if is_used else (), reason.values)
            elif basis is None or _name(reason) in (*basis.results, *basis.laws):
                why.given.append(reason)
        if basis is None:
            return why
        named = {_name(reason) for reason in why.given if isinstance(reason, Applied)}
        for id in (id for id in basis.results if id not in named):
            if lemma := self._lemmas.get(id) or _notable_rule(id):
                why.given.append(Applied(lemma))
        why.laws = [law for name in basis.laws if name not in named and (law := _law(name, step.statement))]
        used = (statement for name, statement in scope.items() if name in basis.statements)
        others = [p for each in used for p in self._parts(each, basis) if not _is_aside(p, step.statement)]
        if not named or len(others) <= _MOST_BESIDE_A_LEMMA:
            why.statements = dict.fromkeys(others, dict[str, str]()) | why.statements
        return why

    def _parts(self, statement: Term, basis: Basis | None) -> list[Term]:
        """The clauses of `statement` that the derivation took out of it, or else all of them."""
        if statement in self._whole or statement in self.labels:
            return [statement]
        parts, names = glossary.clauses(statement), basis.statements if basis else ()
        return [p for p in parts if any(fingerprint(each) in names for each in _nodes(p))] or parts

    def of(self, step: Have) -> Why:
        return self._why[step_key(step)]

    def cite(self, statement: Term) -> None:
        """Have `statement` numbered, wherever it is stated."""
        self._cited.update(self._parts(statement, None))
        self._whole.update(self._parts(statement, None))

    def stand_for(self, block: Term, last: Term) -> None:
        """The statement of a `fix` block is not written, and is cited as its last step is."""
        by, _ = self.phrases(Why(statements=dict.fromkeys(self._parts(last, None), {})))
        self.labels[block] = listed(by) or ["the contradiction above"]

    def needs_a_number(self, statement: Term) -> bool:
        return statement in self._cited and not self._is_restated(statement)

    def is_cited(self, statement: Term) -> bool:
        return statement in self._cited

    def number(self, statement: Term) -> Equation | None:
        """For a statement that is being written, if a later step will refer to it by number."""
        is_named = statement in self.labels and not isinstance(self.labels[statement][0], Equation)
        if is_named or not self.needs_a_number(statement):
            return None
        equation = Equation(self._theorem.id, next(self._numbers))
        self.labels[statement] = [equation]
        return equation

    def _is_restated(self, statement: Term) -> bool:
        if statement in self._whole:
            return False
        if glossary.property_name(statement) or glossary.kind(statement):
            return True
        is_plain = self._notation.viewed(statement).head not in ("forall", "exists", "implies")
        return is_plain and inline_width(statement, self._notation) <= _WIDEST_RESTATED

    def phrases(self, why: Why, scope: Scope | None = None) -> tuple[list[Prose], list[Prose]]:
        """What the step holds by, and the short statements since which it holds.

        With a `scope` to read them in, the values given to a lemma are shown too.
        """
        by: list[Prose] = [
            *(self.phrase(r, scope) for r in why.given if not isinstance(r, Witness)),
            *why.laws,
        ]
        since: list[Prose] = []
        for statement, values in why.statements.items():
            if statement in self.labels:
                by.append([*self.labels[statement], *self._values(values, scope)])
            elif name := glossary.property_name(statement):
                by.append([f"{name} of ", self._notation.math(statement.args[0], inline=True)])
            elif statement != FALSE:
                since.append([self._notation.math(statement, inline=True)])
        # Values would seem to take in whatever came after them.
        by.sort(key=lambda phrase: " with " in phrase)
        by += [self.phrase(reason, scope) for reason in why.given if isinstance(reason, Witness)]
        return list(dict.fromkeys(map(tuple, by))), since

    def sentence(self, why: Why, scope: Scope | None = None) -> Prose:
        """As in "by (3) and Lemma 2, and since x > 0"."""
        by, since = self.phrases(why, scope)
        return listed(
            ([word, *listed(items)] for word, items in (("by ", by), ("since ", since)) if items), ", and "
        )

    def in_a_chain(self, link: Have) -> Prose:
        return self.sentence(self.of(link)) or (["by definition"] if _only_unfolds(link.statement) else [])

    def phrase(self, reason: Reason, scope: Scope | None) -> Prose:
        if isinstance(reason, Definition):
            operator = reason.operator
            if self._notation.is_typeset:
                use = self._notation.for_definition(operator).math(operator(*operator.variables), True)
                self._notation.printed[operator] = None
                return ["the definition of ", use]
            return [f"the definition of {in_words(self._notation.spelling(operator))}"]
        if not isinstance(reason, Applied):
            values = [self._value(text, scope) for text in reason.values] if scope else []
            shown = [[value] for value in values if value is not None]
            noun = "the witnesses " if shown[1:] else "the witness "
            return [noun, *listed(shown)] if shown else ["an explicit choice"]
        source = reason.source
        if isinstance(source, TheoremRecord):
            self.results[source.id] = source
            return [Citation(source.id), *self._values(reason.values, scope, source)]
        if isinstance(source, Axiom):
            return [f"the axiom {source.name}", *self._values(reason.values, scope)]
        assert isinstance(source, Known)
        by, since = self.phrases(Why(statements=dict.fromkeys(self._parts(source.statement, None), {})))
        return [*listed([*by, *since]), *self._values(reason.values, scope)]

    def _values(
        self, values: Mapping[str, str], scope: Scope | None, lemma: TheoremRecord | None = None
    ) -> Prose:
        sizes = sizes_in(named_sizes([lemma.script.statement])) if lemma else {}
        variables = {v.name: v for v in lemma.script.variables} if lemma else {}
        own, equations = _own_notation(lemma), []
        for key, text in values.items() if scope else ():
            with suppress(NotRandomVariables):  # the law behind random variables has no name on the page
                left = own.math(sizes.get(key) or variables.get(key, Var(key)))
                value = self._value(text, scope, variables.get(key))
                if value is not None and not self._notation.look_alike(left, value):
                    equations.append([Math(f"{left.text} := {value.text}", f"{left.latex} := {value.latex}")])
        return [" with ", *listed(equations)] if equations else []

    def _value(self, text: str, scope: Scope | None, variable: Var | None = None) -> Math | None:
        """`None` if the text cannot be read before the checker has matched the lemma's sorts."""
        known = variable is not None and variable.sort.variables() <= {SPACE}
        with suppress(InputError, NotRandomVariables):
            names = {**library_definitions(text), **(scope or {})}
            # A plain vector of the lemma may stand for one with coordinates.
            is_plain = not any(isinstance(m, Term) and has_coordinates(m.sort) for m in names.values())
            expected = variable.sort if variable and known and is_plain else None
            return self._notation.math(parse(text, names, expected), inline=True)
        return None


@lru_cache(maxsize=512)
def _own_notation(lemma: TheoremRecord | None) -> Notation:
    return Notation(lemma, in_prose=True)


def _name(reason: Applied) -> str:
    assert isinstance(reason.source, TheoremRecord | Axiom)
    return reason.source.id if isinstance(reason.source, TheoremRecord) else reason.source.name


def _nodes(statement: Term) -> list[Term]:
    """`statement`, and all that `and` joins in it."""
    return [statement, *(n for part in statement.args for n in _nodes(part) if statement.head == "and")]


def _notable_rule(id: str) -> TheoremRecord | None:
    listing = listings().get(id)
    if listing is None or not listing.rule or listing.rule[0] not in _NOTABLE_RULES:
        return None
    return None if is_about_existence(by_id(id).conclusion) else by_id(id)


def _law(name: str, statement: Term) -> Prose | None:
    """The search leans on two of them for signs and side conditions, of which a reader need not hear."""
    heads = [part.head for part in subterms(unfold_all(statement, lambda use: use.operator.transparent))]
    if name == "exp-tangent":
        return ["the bound ", _TANGENT] if "exp" in heads else None
    if name != "mean-nonnegative":
        return _LAWS.get(name)
    sides = statement.args if statement.head in ("le", "ge") else ()
    low, high = sides[:: 1 if statement.head == "le" else -1] or (statement, statement)
    if low.head == "probability" == high.head:
        return ["inclusion of events"]
    if low.head == "probability" and high.head == "add" and {a.head for a in high.args} == {"probability"}:
        return ["the union bound"]
    is_comparison = any(head in heads for head in ("le", "lt", "ge", "gt"))
    return ["monotonicity of the mean"] if "expectation" in heads and is_comparison else None


def _is_aside(clause: Term, goal: Term) -> bool:
    """A range, a sign or the existence of a mean, which a book uses without saying so."""
    if links := chain(clause):
        sides = [side for link in links for side in link.args]
        return all(isinstance(side, Var | Num) for side in sides) and clause.head != "eq"
    if clause.head in ("between", "support") or glossary.kind(clause):
        return True
    is_membership = isinstance(clause, App) and isinstance(clause.args[1], Var)
    return is_membership or (is_about_existence(clause) and not is_about_existence(goal))


def _only_unfolds(comparison: Term) -> bool:
    left, right = (unfold_all(side, lambda use: True) for side in comparison.args)
    return left == right and comparison.args[0] != comparison.args[1]
