"""The hypotheses and declarations in force at a place in a document."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..formula.cursor import FOREIGN, REDEFINED
from ..formula.nodes import GIVEN, RANDOM, SLOT, Node, indices, names, node, stem, walk

MAX_FACTS = 60  # remembered in a scope
MAX_RELEVANT = 16  # offered to one step
MAX_RESULTS = 24  # earlier displays remembered in a scope
INNER = 99  # the level of a theorem or proof, below every heading
OVER, DENIED = "over", "denied"
ENDED = (OVER, DENIED)
EARLIER, CONCLUDED = "earlier", "concluded"
LAW = "law"
RESULTS = (EARLIER, CONCLUDED, LAW)
SUPPOSED = ("let", "assume", "if", "said")
TAINTS = ("matrix", FOREIGN, REDEFINED)


@dataclass(frozen=True)
class Fact:
    """`origin` is comment, let, assume, if, said or one of RESULTS. Unless `firm`, a proof is `proved-if`.

    An EARLIER one is a display or theorem above, and `is_cited` if the step refers to it.
    A CONCLUDED one is the last display of the proof of the step, and a LAW follows from a custom.
    One that `is_surmised` may not be meant for this step at all, so it never leads to a flag.
    One that has ENDED proves nothing. It is kept because a counterexample may have to respect it.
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
    moment: int = -1  # how many words of the document came before it
    is_cited: bool = False
    is_surmised: bool = False

    @property
    def defines(self) -> bool:
        """Also true of a recursion, which is no `is_definition` because it cannot be unfolded away."""
        core = self.formula
        while core.op in ("forall", "implies"):
            core = core.args[0 if core.op == "forall" else 1]
        return core.op == "eq"

    @property
    def spells_out(self) -> bool:
        """Whether it rewrites something that is no name, as it may a norm by a sum of entries."""
        return self.origin == LAW and self.is_definition and self.formula.args[0].op != "name"


@dataclass(eq=False)
class Block:
    """A theorem, definition, example or the like. Its proof shares it."""

    kind: str
    claims: list[Result] = field(default_factory=list)
    is_proved: bool = False  # whether its proof is over
    proof_start: int = 0  # as a moment
    ending: list[Result] = field(default_factory=list)  # what the last display of its proof states
    last_formula: int = 0  # the moment of the last formula of its proof, inline or not

    @property
    def is_definition(self) -> bool:
        return self.kind.startswith("def")

    @property
    def is_general(self) -> bool:
        """Whether its claims hold wherever its hypotheses do."""
        return not re.match("def|ex|rem|mot|prob|conj|que", self.kind)


@dataclass(eq=False)
class Result:
    """What a display states, for all values of the `general` names, as long as its `supports` hold."""

    fact: Fact
    supports: tuple[Fact, ...]
    general: tuple[str, ...]
    sorts: dict[str, str]  # of its names, where that restricts them
    block: Block | None
    is_chain: bool = False  # whether it joins the two ends of one
    is_detail: bool = False  # whether it is only a part of one
    is_understood: bool = True  # whether the text says nothing unread of its names
    is_withdrawn: bool = False  # whether it belonged to a case that is over


@dataclass
class Scope:
    """`commented` are the names whose sorts come from comments. `gaps` counts comments not understood.

    A name is `understood` if it was introduced here, and all that was said of it since has been read.
    """

    level: int = -1
    facts: list[Fact] = field(default_factory=list)
    sorts: dict[str, str] = field(default_factory=dict)
    commented: set[str] = field(default_factory=set)
    gaps: int = 0
    integers: dict[str, int] = field(default_factory=dict)  # the moment when each was declared, in this scope
    inherited: int = -1  # the moment of the last fact from outside
    case: int | None = None  # when the open case began
    items: list[int | None] = field(default_factory=list)  # when the open item of each list began
    shapes: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the sizes of arrays, as text
    results: list[Result] = field(default_factory=list)  # on offer to later steps
    own_results: list[Result] = field(default_factory=list)  # of this scope, which end with a case
    block: Block | None = None
    understood: set[str] = field(default_factory=set)
    is_vague: bool = False  # whether something was assumed in words alone
    lapsed: set[str] = field(default_factory=set)  # the names that were matrices, and may be so no longer

    def inner(self, level: int) -> Scope:
        keeps_prose = self.level >= 0 or level >= INNER
        facts = [fact for fact in self.facts if keeps_prose or fact.origin == "comment"]
        sorts = {
            k: sort for k, sort in self.sorts.items() if keeps_prose or sort != "int" or k in self.commented
        }
        inherited = max((fact.moment for fact in facts), default=-1)
        scope = Scope(level, facts, sorts, set(self.commented), self.gaps, inherited=inherited)
        scope.shapes, scope.block = dict(self.shapes), self.block
        scope.lapsed = set(self.lapsed)
        if keeps_prose:
            scope.results, scope.understood, scope.is_vague = (
                [*self.results],
                {*self.understood},
                self.is_vague,
            )
        return scope

    def remember(self, result: Result, *, is_offered: bool = True) -> None:
        self.own_results = [*self.own_results[-4 * MAX_RESULTS :], result]
        if is_offered:
            self.results = [*self.results[1 - MAX_RESULTS :], result]

    def withdraw_results(self, since: int) -> None:
        for result in self.own_results:
            result.is_withdrawn |= result.fact.moment >= since
        self.results = [result for result in self.results if not result.is_withdrawn]

    def suspend_latest(self, sentence: int) -> None:
        """The text goes on to justify the display of that sentence, which must not vouch for itself."""
        latest = max((old.fact.moment for old in self.results if old.fact.sentence >= sentence), default=None)
        self.results = [old for old in self.results if old.fact.moment != latest]

    def misunderstand(self, unread: set[str]) -> None:
        """What is said of `x` may also be about `x_t`."""
        self.understood = {name for name in self.understood if unread.isdisjoint((name, stem(name)))}

    def declare(self, sorts: dict[str, str], moment: int = -1) -> None:
        """An empty sort lifts a taint. To be random or a function does not."""
        for name, sort in sorts.items():
            old = self.sorts.get(name)
            if name in self.commented or (old in TAINTS and sort in ("random", "function")):
                continue
            if sort not in ("random", "function"):
                self.lapsed.discard(name)
            if sort == "int" and old != "int":
                self.integers[name] = moment
            if sort:
                self.sorts[name] = sort
            elif old in TAINTS:
                del self.sorts[name]

    def lapse(self, doubtful: set[str]) -> None:
        doubtful = doubtful - self.commented
        self.declare(dict.fromkeys(doubtful, ""))
        self.shapes = {name: shape for name, shape in self.shapes.items() if name not in doubtful}
        self.lapsed |= doubtful

    def taints(self) -> dict[str, str]:
        return {
            name: sort for name, sort in self.sorts.items() if sort in TAINTS and name not in self.commented
        }

    def forget(self, function: str, sentence: int) -> None:
        """A function is declared afresh."""
        self.facts = [
            fact
            for fact in self.facts
            if fact.origin == "comment"
            or fact.sentence == sentence
            or f"{function}({SLOT})" not in fact.subjects
        ]

    def overwrite(self, assigned: str) -> None:
        """The name with this stem has been assigned to: nothing that was said of its old value holds."""

        def survives(fact: Fact) -> bool:
            return assigned not in map(stem, names(fact.formula))

        self.facts = [fact for fact in self.facts if fact.origin == "comment" or survives(fact)]
        for result in (*self.own_results, *self.results):
            result.is_withdrawn |= not survives(result.fact)
        self.results = [result for result in self.results if not result.is_withdrawn]

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        if len(self.facts) > MAX_FACTS:
            oldest = next((old for old in self.facts if old.origin != "comment"), None)
            self.facts = [old for old in self.facts if old is not oldest]

    def renew(self, subjects: Iterable[str], sentence: int, origins: Iterable[str]) -> None:
        """A name is introduced again, or a new case begins: what earlier sentences said of it is over."""
        earlier = [fact for fact in self.facts if fact.sentence != sentence and fact.origin != "comment"]
        older = [fact for fact in earlier if fact.origin in (*origins, *ENDED)]
        ranged = {fact.formula.text for fact in older if fact.formula.op == "name"}.intersection(subjects)
        renewed = {name for fact in older for name in fact.subjects}.intersection(subjects)
        revalued = {name for fact in older if fact.formula.op == "eq" for name in fact.subjects} & renewed
        stale = [
            f
            for f in older
            if (revalued if (f.origin, f.defines) == ("let", True) else renewed) & _renewable(f)
        ]
        outranged = [fact for fact in earlier if not fact.index and ranged & indices(fact.formula)]
        facts = []
        for fact in self.facts:
            if fact in outranged:
                facts.append(replace(fact, origin=DENIED, firm=False))
            elif fact not in stale:
                facts.append(fact)
            elif "let" not in origins:  # a new case, and not a new name
                facts.append(
                    replace(fact, origin=DENIED if fact.origin in ("assume", DENIED) else OVER, firm=False)
                )
        self.facts = facts

    def end(self, since: int, how: str = OVER, origins: Iterable[str] = SUPPOSED) -> None:
        """What was supposed from that moment on holds no longer, nor that a name is an integer."""
        self._end_facts(since, how, origins)
        self.withdraw_results(since)
        self._end_integers(name for name, moment in self.integers.items() if moment >= since)

    def end_item(self, since: int) -> None:
        """An item that supposes nothing may be a line of a derivation, or one of several choices."""
        own = [fact for fact in self.facts if fact.moment >= since and fact.origin != "comment"]
        if not all(fact.is_definition and names(fact.formula.args[1]) for fact in own):
            self.end(since)
            return
        self.facts = [
            replace(f, firm=False, is_surmised=not f.parameters) if f in own else f for f in self.facts
        ]
        for result in (old for old in self.own_results if old.fact.moment >= since):
            result.fact = replace(result.fact, is_surmised=True)
        self._end_integers(name for name, moment in self.integers.items() if moment >= since)

    def end_example(self, since: int) -> None:
        """A function that it defines may be what the next sentences work with."""
        own = [
            fact for fact in self.facts if fact.moment >= since and fact.origin == "let" and fact.parameters
        ]
        self.facts = [fact for fact in self.facts if fact not in own]
        self.end(since)
        self.facts += [replace(fact, firm=False, is_surmised=True) for fact in own]

    def end_list(self) -> None:
        """The functions that its items defined may have been examples."""
        self.facts = [
            replace(f, is_surmised=True) if f.is_definition and f.parameters and not f.firm else f
            for f in self.facts
        ]

    def note_range(self, name: str, sentence: int, moment: int = -1) -> None:
        """A sentence spoke of only some values of `name`."""
        fact = Fact(Node("name", name), "", 0, OVER, frozenset([name]), sentence, firm=False, moment=moment)
        if fact not in self.facts:
            self.add(fact)

    def withdraw(self, denied: set[str], since: int) -> None:
        """The text denies what it has just said of these names, which it may also have supposed earlier."""
        self.end(since, DENIED)
        self.facts = [
            replace(fact, origin=DENIED, firm=False)
            if fact.origin in SUPPOSED and fact.subjects & denied and not fact.is_definition
            else fact
            for fact in self.facts
        ]
        self._end_integers(denied & self.integers.keys())

    def subjects_since(self, moment: int) -> set[str]:
        return {name for fact in self.facts if fact.moment >= moment for name in fact.subjects}

    def end_quantifiers(self, since: int) -> None:
        """After "for n = 1, 2, ...", a usual letter for an integer remains one."""
        self._end_facts(since, OVER, ["if"])
        ended = [fact for fact in self.facts if fact.origin in ENDED and fact.moment >= since]
        ranged = {name for fact in ended for name in fact.subjects}
        recent = {name for name, moment in self.integers.items() if moment >= since}
        self._end_integers(name for name in ranged & recent if not re.fullmatch("[dijklmnstKMNT]", name))

    def _end_facts(self, since: int, how: str, origins: Iterable[str]) -> None:
        self.facts = [
            replace(fact, origin=how, firm=False) if fact.moment >= since and fact.origin in origins else fact
            for fact in self.facts
        ]

    def _end_integers(self, ended: Iterable[str]) -> None:
        for name in list(ended):
            whole = node("eq", node("floor", Node("name", name)), Node("name", name))
            fact = Fact(whole, f"{name} is an integer", 0, OVER, firm=False, moment=self.integers.pop(name))
            self.facts = [*self.facts, fact]
            if self.sorts.get(name) == "int" and name not in self.commented:
                del self.sorts[name]

    def open_case(self, moment: int) -> None:
        if self.case is not None:
            self.end(self.case, DENIED, (*SUPPOSED, OVER))
        self.case = moment

    def leave_case(self, moment: int) -> None:
        """The text turns to another case. One that was never announced may have begun with any "suppose"."""
        own = [fact for fact in self.facts if fact.moment > self.inherited and fact.origin in SUPPOSED]
        starts = [fact.moment for fact in own if fact.origin == "assume"][:1]
        if self.case is not None:
            starts.append(self.case)
        elif not starts:
            chosen = [fact for fact in own if not (fact.is_definition and names(fact.formula.args[1]))]
            last = [fact for fact in chosen if fact.origin == "let"][-1:] or chosen[-1:]
            starts = [fact.moment for fact in own if last and fact.sentence == last[0].sentence]
            starts = starts or sorted(self.integers.values())[-1:]
        if self.case is None:
            self.withdraw_results(0)
        self.case = min(starts, default=None)
        self.open_case(moment)

    def soften(self, moments: set[int]) -> None:
        """What was laid down at these moments is only a condition."""
        self.facts = [
            replace(fact, firm=False) if fact.moment in moments and fact.origin != "comment" else fact
            for fact in self.facts
        ]

    def soften_assumptions(self) -> None:
        """A further "suppose" may add to the earlier ones, or replace them."""
        self.withdraw_results(0)
        self.facts = [
            replace(fact, firm=False) if fact.origin == "assume" and fact.moment > self.inherited else fact
            for fact in self.facts
        ]

    def unsigned(self) -> set[str]:
        """Names that may well be negative: a hypothesis on them was denied, or has a narrow range."""
        ranged = {fact.sentence for fact in self.facts if fact.formula.op == "name"}
        bounds = [fact for fact in self.facts if fact.sentence in ranged and fact.formula.op in ("gt", "ge")]
        narrow = {name for fact in bounds for name in names(fact.formula) if SLOT in name}
        denied = [fact for fact in self.facts if fact.origin == DENIED]
        return narrow.union(*(fact.subjects or names(fact.formula) for fact in denied))

    def names_in(self, origins: Iterable[str]) -> set[str]:
        return {name for fact in self.facts if fact.origin in origins for name in names(fact.formula)}

    def relevant(
        self, about: set[str], summed: set[str], local: list[Fact], shadowed: set[str]
    ) -> list[Fact]:
        """The facts that bear on the names of a step, nearest first."""
        outer = [fact for fact in self.facts[::-1] if fact.origin == "comment" or not shadowed & _free(fact)]
        outer = [fact for fact in outer if fact.origin not in ENDED]
        pool = [fact for fact in local + outer if not fact.index or fact.index in summed]
        chosen: list[Fact] = []
        for _ in range(3):
            more = [fact for fact in pool if _touches(fact, about) and _may_bear(fact, about)]
            pool = [fact for fact in pool if not any(fact is other for other in more)]
            chosen += [
                fact for k, fact in enumerate(more) if fact.formula not in (f.formula for f in more[:k])
            ]
            about = about.union(*map(_free, more))
        comments = [fact for fact in chosen if fact.origin == "comment"]
        return [fact for k, fact in enumerate(chosen) if k < MAX_RELEVANT or fact in comments]


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """One spelling for `f`, `f(x)` and `\\nabla f(x)`."""
    return re.sub(rf"^\\nabla(\^\{{2\}})? |(?<=.)[(\[][{SLOT},;]+[)\]]$", "", name)


def keys(*formulas: Node) -> set[str]:
    """Their names, both as they stand and by their `key`."""
    own = {name for formula in formulas for name in names(formula)}
    return own.union(map(key, own))


def _renewable(fact: Fact) -> set[str]:
    """What words say of a function is said of `f` and of `f(x)`."""
    return names(fact.formula) | fact.subjects


def _free(fact: Fact) -> set[str]:
    return names(fact.formula) - {*fact.parameters, fact.index}


def _touches(fact: Fact, about: set[str]) -> bool:
    """What is said of a function also bears on its gradient."""
    return (
        fact.formula.op == "property"
        and bool(fact.subjects & set(map(key, about)))
        or bool(about & _free(fact))
    )


def _may_bear(fact: Fact, about: set[str]) -> bool:
    """A definition bears on a step that uses its name; other prose, if it brings in only plain names."""
    if fact.formula.op == "eq" and fact.formula.args[1].op in ("argmin", "argmax"):
        return bool(fact.subjects & about and (names(fact.formula.args[1]) & about) - fact.subjects)
    if fact.is_definition:
        return bool(fact.subjects & about)
    if fact.formula.text == "follows" and fact.formula.args[1].op == "measure":  # no model could meet it
        return fact.formula.args[1].text in about
    if fact.formula.op == "property":
        functions = {name for part in fact.formula.args if part.op == "function" for name in keys(part)}
        return not functions or not set(map(key, functions)).isdisjoint(map(key, about))
    if any(name.startswith("\\nabla") for name in _free(fact) - about) and not fact.defines:
        return False
    is_random = any(part.op in RANDOM for part in walk(fact.formula))
    new = {name for name in _free(fact) - about if not name.startswith(GIVEN)}
    brings_in = any(
        part.text in new and (is_random or part.args or part.op != "name") for part in walk(fact.formula)
    )
    return (
        fact.origin == "comment" or not brings_in or (fact.formula.op == "eq" and bool(fact.subjects & about))
    )
