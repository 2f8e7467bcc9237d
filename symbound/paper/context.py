"""The hypotheses and declarations in force at a place in a document."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from .nodes import RANDOM, SLOT, Node, names, walk

MAX_FACTS = 60  # remembered in a scope
MAX_RELEVANT = 16  # offered to one step
INNER = 99  # the level of a theorem or proof, below every heading


@dataclass(frozen=True)
class Fact:
    """`origin` is comment, let, assume, if or said. One that is not `firm` makes a proof `proved-if`.

    A fact with `parameters` defines its left side for all their values. A fact with an `index` holds
    for all values of it, and is offered only to a step that sums over that index.
    """

    formula: Node
    source: str
    line: int
    origin: str
    subjects: frozenset[str] = frozenset()
    sentence: int = -1
    firm: bool = True
    is_definition: bool = False
    parameters: tuple[str, ...] = ()
    index: str = ""

    @property
    def defines(self) -> bool:
        """Also true of a recursion, which is no `is_definition` because it cannot be unfolded away."""
        core = self.formula
        while core.op in ("forall", "implies"):
            core = core.args[0 if core.op == "forall" else 1]
        return core.op == "eq"


@dataclass
class Scope:
    """`commented` are the names whose sorts come from comments. `gaps` counts comments not understood."""

    level: int = -1
    facts: list[Fact] = field(default_factory=list)
    sorts: dict[str, str] = field(default_factory=dict)
    commented: set[str] = field(default_factory=set)
    gaps: int = 0

    def inner(self, level: int) -> Scope:
        keeps_prose = self.level >= 0 or level >= INNER
        facts = [fact for fact in self.facts if keeps_prose or fact.origin == "comment"]
        sorts = {
            k: sort for k, sort in self.sorts.items() if keeps_prose or sort != "int" or k in self.commented
        }
        return Scope(level, facts, sorts, set(self.commented), self.gaps)

    def declare(self, sorts: dict[str, str]) -> None:
        self.sorts |= {name: sort for name, sort in sorts.items() if name not in self.commented}

    def forget(self, function: str, sentence: int) -> None:
        """A function is declared afresh."""
        self.facts = [
            fact
            for fact in self.facts
            if fact.origin == "comment"
            or fact.sentence == sentence
            or f"{function}({SLOT})" not in fact.subjects
        ]

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        if len(self.facts) > MAX_FACTS:
            oldest = next((old for old in self.facts if old.origin != "comment"), None)
            self.facts = [old for old in self.facts if old is not oldest]

    def renew(self, subjects: Iterable[str], sentence: int, origins: Iterable[str]) -> None:
        """A name is introduced again, or a new case begins: what earlier sentences said of it is over."""
        older = [fact for fact in self.facts if fact.sentence != sentence and fact.origin in origins]
        renewed = {name for fact in older for name in fact.subjects}.intersection(subjects)
        revalued = {name for fact in older if fact.formula.op == "eq" for name in fact.subjects} & renewed
        stale = [
            f
            for f in older
            if (revalued if (f.origin, f.defines) == ("let", True) else renewed) & names(f.formula)
        ]
        self.facts = [fact for fact in self.facts if not any(fact is old for old in stale)]

    def soften(self, origin: str) -> None:
        self.facts = [replace(fact, firm=False) if fact.origin == origin else fact for fact in self.facts]

    def relevant(
        self, about: set[str], indices: set[str], local: list[Fact], shadowed: set[str]
    ) -> list[Fact]:
        """The facts that bear on the names of a step, nearest first."""
        outer = [fact for fact in self.facts[::-1] if fact.origin == "comment" or not shadowed & _free(fact)]
        pool = [fact for fact in local + outer if not fact.index or fact.index in indices - about]
        chosen: list[Fact] = []
        for _ in range(3):
            more = [fact for fact in pool if about & _free(fact) and _may_bear(fact, about)]
            pool = [fact for fact in pool if not any(fact is other for other in more)]
            chosen += [
                fact for k, fact in enumerate(more) if fact.formula not in (f.formula for f in more[:k])
            ]
            about = about.union(*map(_free, more))
        comments = [fact for fact in chosen if fact.origin == "comment"]
        return [fact for k, fact in enumerate(chosen) if k < MAX_RELEVANT or fact in comments]


def _free(fact: Fact) -> set[str]:
    return names(fact.formula) - {*fact.parameters, fact.index}


def _may_bear(fact: Fact, about: set[str]) -> bool:
    """A definition bears on a step that uses its name; other prose, if it brings in only plain names."""
    if fact.is_definition:
        return bool(fact.subjects & about)
    is_random = any(part.op in RANDOM for part in walk(fact.formula))
    new = _free(fact) - about
    brings_in = any(
        part.text in new and (is_random or part.args or part.op != "name") for part in walk(fact.formula)
    )
    return (
        fact.origin == "comment" or not brings_in or (fact.formula.op == "eq" and bool(fact.subjects & about))
    )
