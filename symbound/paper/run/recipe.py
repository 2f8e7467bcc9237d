"""What the hypotheses say about how each name is drawn or computed. It is a plan: they are checked later."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...terms import INT, Bound, Num, Op, Sort, Term, Var, by_key, spine, subterms
from ...terms.views import has_calculus
from .laws import CONTINUOUS, DRAWN

OF_FUNCTIONS = (
    "convex",
    "concave",
    "strongly_convex",
    "smooth",
    "lipschitz",
    "subgradient",
    "differentiable",
)
OF_MATRICES = ("symmetric", "orthogonal", "psd", "pd")
INDEPENDENCE = ("are_independent", "is_independent_family")


class Clause(NamedTuple):
    """`atom` holds for all values of `depth` bound variables that meet the guards, each at its own depth."""

    atom: Term
    depth: int = 0
    guards: tuple[tuple[Term, int], ...] = ()


class Rule(NamedTuple):
    """How to compute a name at the arguments that match `patterns`.

    `how` is `eq` for the value of `sources[0]`, `centre` for where that function is least, `subgradient` for
    its gradient at `sources[1]`, and `nearest` for the point of that set which is nearest to `sources[1]`.
    """

    patterns: tuple[Term, ...]
    how: str
    sources: tuple[Term, ...]
    clause: Clause
    is_recursive: bool


def word(term: Term) -> str:
    """The name of a built-in operator or a definition, the same for functions of numbers and of vectors."""
    return term.operator.name.removesuffix("_real") if isinstance(term, Op) else ""


def text_of(variable: Var) -> str:
    return variable.name.rpartition("#")[0] or variable.name


def signature(sort: Sort) -> tuple[list[Sort], Sort]:
    domains = []
    while sort.is_function:
        domains.append(sort.args[0])
        sort = sort.args[1]
    return domains, sort


def clauses(term: Term, depth: int = 0, guards: tuple[tuple[Term, int], ...] = ()) -> Iterator[Clause]:
    if term.head == "and":
        for part in term.args:
            yield from clauses(part, depth, guards)
    elif term.head == "forall":
        yield from clauses(term.args[0].args[0], depth + 1, guards)
    elif term.head == "implies":
        yield from clauses(term.args[1], depth, (*guards, (term.args[0], depth)))
    else:
        yield Clause(term, depth, guards)


def shifted(pattern: Term) -> tuple[int, int] | None:
    """The bound variable and the offset of a pattern such as `t` or `t + 1`."""
    if isinstance(pattern, Bound):
        return pattern.index, 0
    if pattern.head in ("add", "sub") and pattern.sort == INT:
        variable, offset = pattern.args
        if isinstance(variable, Bound) and isinstance(offset, Num):
            return variable.index, int(offset.value) * (1 if pattern.head == "add" else -1)
    return None


class Recipe:
    """`traits` are the words said of a name, and `primitives` the function whose gradient it is."""

    def __init__(self, hypotheses: Sequence[Term], claim: Term) -> None:
        self.traits: dict[Term, set[str]] = defaultdict(set)
        self.rules: dict[Term, list[Rule]] = {}
        self.primitives: dict[Term, Var] = {}
        self.independent: set[Var] = set()
        self.laws: dict[Term, Term] = {}  # of the random variables that have a named one
        statements = [claim, *hypotheses]
        self.is_smooth = any(map(has_calculus, statements))  # so no function may be changed at one point
        self.names = sorted(frozenset().union(*(term.free for term in statements)), key=by_key)
        self._link_gradients()
        found = [clause for hypothesis in hypotheses for clause in clauses(hypothesis)]
        for clause in found:
            self._note(clause.atom)
        for name in compared_in_events(claim):
            self.traits[name].add("discrete")
        for part in chain.from_iterable(map(subterms, statements)):
            if part.head == "factorial":
                self.traits[spine(part.args[0])[0]] |= {"discrete", "positive"}
        self._choose_laws(found, statements)
        for clause in found:
            any(self._add_rule(clause, *way) for way in self._ways(clause))
        for name, function in self.primitives.items():
            if function not in self.rules and name not in self.rules:
                self.traits[function].add("differentiable")
        for rules in self.rules.values():
            rules.sort(key=lambda rule: rule.clause.depth)
        starts = [
            rule.patterns
            for rules in self.rules.values()
            if any(rule.is_recursive for rule in rules)
            for rule in rules
        ]
        self.first = int((Num(1),) in starts and (Num(0),) not in starts)  # the index where sequences start
        self.by_construction = {rules[0].clause for rules in self.rules.values() if len(rules) == 1}

    def is_bowl(self, name: Term) -> bool:
        return not self.traits[name].isdisjoint(OF_FUNCTIONS)

    def _link_gradients(self) -> None:
        functions = {(text_of(name), *signature(name.sort)[0]): name for name in self.names}
        for name in self.names:
            text, (domains, result) = text_of(name), signature(name.sort)
            plain = text.removeprefix("\\nabla").strip() if "\\nabla" in text else text.replace("'(", "(")
            function = functions.get((plain, *domains))
            if function and function != name and domains[-1:] == [result] and _is_scalar(function):
                self.primitives[name] = function

    def _choose_laws(self, found: Sequence[Clause], statements: Sequence[Term]) -> None:
        """An outcome is then the values of those variables. Quadrature cannot measure an event."""
        named = [
            atom.args[1:] for atom, depth, guards in found if atom.head == "follows" and not (depth or guards)
        ]
        laws = {name: law for name, law in named if isinstance(name, Var) and law.head in DRAWN}
        heads = {part.head for term in statements for part in subterms(term)}
        if len(laws) <= 2 and not (heads & {"probability", "indicator"} and heads & {*CONTINUOUS}):
            self.laws.update(laws.items())
            for law in laws.values():
                for arg in law.args[law.head == "Normal" :] * (law.head != "Uniform"):
                    self.traits[arg] |= {"positive", "small"} if law.head[0] == "B" else {"positive"}

    def _note(self, atom: Term) -> None:
        name, callees = word(atom), [spine(arg)[0] for arg in atom.args]
        if name in (*OF_FUNCTIONS, *OF_MATRICES):
            self.traits[callees[0]].add(name)
            if name in ("smooth", "differentiable") and isinstance(callees[0], Var):
                self.primitives[callees[1]] = callees[0]
        elif name in INDEPENDENCE:
            self.independent.update(*(arg.free for arg in atom.args[1:3]))
        elif name in ("gt", "ge", "lt", "le"):
            low, high = callees if name[0] == "l" else callees[::-1]
            if isinstance(low, Num) and low.value >= 0:
                self.traits[high].add("positive")
            if isinstance(high, Num) and 0 < high.value <= 1:
                self.traits[low].add("small")

    def _ways(self, clause: Clause) -> Iterator[tuple[Term, str, tuple[Term, ...]]]:
        """Each part that the clause might serve to compute."""
        atom, name = clause.atom, word(clause.atom)
        if name in ("nearest", "subgradient"):
            yield atom.args[2], name, atom.args[:2]
        elif name == "eq":
            left, right = atom.args
            if (function := self.primitives.get(spine(left)[0])) and not right.free and len(left.args) == 2:
                yield left.args[1], "centre", (function,)
            yield left, name, (right,)
            yield right, name, (left,)
        elif name in ("le", "ge") and all(len(spine(side)[1]) == 1 for side in atom.args):
            least, other = atom.args if name == "le" else atom.args[::-1]
            if least.args[0] == other.args[0] and isinstance(other.args[1], Bound) and not least.loose:
                yield least.args[1], "centre", (least.args[0],)

    def _add_rule(self, clause: Clause, target: Term, how: str, sources: tuple[Term, ...]) -> bool:
        name, patterns = spine(target)
        if (
            not isinstance(name, Var)
            or name in self.primitives
            or self.is_bowl(name)
            or target.sort.is_function
        ):
            return False
        if how == "centre":
            if target.loose or sources[0] in self.rules or len(signature(sources[0].sort)[0]) != 1:
                return False
            self.traits[sources[0]].add("differentiable")
            clause = Clause(target)  # so that the hypothesis is still checked
        elif how == "eq" and (
            target.sort == INT != sources[0].sort or name in (*self.independent, *self.laws)
        ):
            return False
        bound = {found[0] for found in map(shifted, patterns) if found}
        if len(bound) < clause.depth or any(part.loose and not shifted(part) for part in patterns):
            return False
        if any(rule.patterns == tuple(patterns) for rule in self.rules.get(name, [])):
            return False
        parts = [part for source in sources for part in subterms(source)]
        is_recursive = name in self._needs([*sources, *patterns])
        if is_recursive and (target in parts or not patterns or not _looks_back(target, parts)):
            return False
        self.rules.setdefault(name, []).append(Rule(tuple(patterns), how, sources, clause, is_recursive))
        return True

    def _needs(self, terms: Sequence[Term]) -> set[Var]:
        needed: set[Var] = set()
        pending = [name for term in terms for name in term.free]
        while pending:
            if (name := pending.pop()) not in needed:
                needed.add(name)
                pending += [v for rule in self.rules.get(name, []) for s in rule.sources for v in s.free]
        return needed


def _is_scalar(function: Term) -> bool:
    return signature(function.sort)[1].is_number


def compared_in_events(claim: Term) -> Iterator[Term]:
    """The names in an event such as `h(x) = y`, which values drawn from all reals would never meet."""
    for event in (part for part in subterms(claim) if part.head in ("probability", "indicator")):
        for part in subterms(event):
            yield from (spine(side)[0] for side in part.args if part.head in ("eq", "ne"))


def _looks_back(target: Term, parts: Sequence[Term]) -> bool:
    """Whether `target` has an index, and no later one of its sequence is among `parts`."""

    def lead(term: Term) -> int:
        steps = [arg for arg in spine(term)[1] if arg.head in ("add", "sub") and arg.sort == INT]
        return sum(1 if step.head == "add" else -1 for step in steps)

    name, indices = spine(target)
    own = [part for part in parts if part.sort == target.sort and spine(part)[0] == name]
    return any(index.sort == INT for index in indices) and all(lead(part) <= lead(target) for part in own)
