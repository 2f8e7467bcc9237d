"""What a formula in the text says about its names: `x \\in \\mathbb{R}^d`, `0 < a < 1`, `\\eta := 1/T`."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from ..formula.cursor import FOREIGN, NOT_NUMBERS, REDEFINED, Declined, Habits, Notes
from ..formula.grammar import Parser, expression, statement
from ..formula.layout import CURLY, ROUND, SQUARE, Item, Items, everything, split, visible, written
from ..formula.links import lists_values
from ..formula.nodes import (
    SLOT,
    Node,
    factors,
    is_capital,
    is_unrestricted,
    names,
    node,
    number,
    replaced,
    script_slots,
    size,
    spelling,
    stem,
    walk,
    words,
)
from ..formula.ranges import first_of_endless, integer_range
from ..formula.reach import mentions
from ..formula.symbols import ARROWS, DEFINED_AS, DEFINES, DOTS, RELATIONS
from .coordinates import as_parameters
from .glossary import Unfit, filled, law
from .instances import offset
from .optima import optimal

_NUMBERS = re.compile(r"\\math(?:bb|bf)\{([NZRQ])\}((?:[_^]\{.*\})?)")
ASSIGNS = ("\\leftarrow", "\\gets")
_CONES = re.compile(r"\\mathbb\{S\}(?:_\{(\+(?: \+)?)\})?\^\{\w\}(?:_\{(\+(?: \+)?)\})?")
_SIGNED = {"_{+}": "ge", "^{+}": "ge", "_{\\ge 0}": "ge", "_{> 0}": "gt", "_{+ +}": "gt", "_{+}^{*}": "gt"}


@dataclass(frozen=True)
class Statement:
    """`defines` is the name that it introduces. `subjects` are the names that it is about."""

    formula: Node
    subjects: frozenset[str]
    defines: Node | None = None
    is_explicit: bool = False  # written with := and not with =

    @property
    def is_simple(self) -> bool:
        """Whether it only bounds or pins down a name."""
        return bool(self.subjects) and size(self.formula) <= (26 if self.formula.op == "forall" else 14)


class Family(NamedTuple):
    """`x_1, \\dots, x_n` as its `member` x_i, for each `counter` i from `low` to any `high`."""

    member: Node
    counter: str
    low: Node
    high: Node | None

    @staticmethod
    def between(first: Node, last: Node | None) -> Family | None:
        ends = last.args if last is not None else first.args
        if first.op != "name" or len(first.args) != 1 or len(ends) != 1 or (last or first).text != first.text:
            return None
        index = next(
            name for name in "ijklmpqr" if name not in names(node("pair", first, *ends)) or name == "r"
        )
        return Family(first._replace(args=(Node("name", index),)), index, first.args[0], last and ends[0])

    def renamed(self) -> Family:
        index = f"{self.counter}'"
        return self._replace(member=self.member._replace(args=(Node("name", index),)), counter=index)


def for_family(family: Family, formula: Node) -> Node:
    index = Node("name", family.counter)
    if family.counter in names(node("pair", family.low, family.high or family.low)):
        raise Unfit
    if family.high is not None:
        formula = node("implies", node("le", index, family.high), formula)
    return Node(
        "forall", family.counter, (node("implies", node("ge", index, family.low), formula), number(1))
    )


@dataclass
class Findings:
    statements: list[Statement] = field(default_factory=list)
    sorts: dict[str, str] = field(default_factory=dict)
    subjects: list[str] = field(default_factory=list)  # also of the parts that say nothing more
    is_complete: bool = True
    is_faithful: bool = True  # false if it restricts a name in a way that the statements do not
    values: list[Node] = field(default_factory=list)  # what words about it would describe
    family: Family | None = None  # if those are the ends of a list with dots
    is_term: bool = False  # whether it has no relation
    shapes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    mentioned: frozenset[str] = frozenset()  # every name in it, read or not
    fresh: frozenset[str] = frozenset()  # the names that no formula before it had

    @property
    def is_membership(self) -> bool:
        """Whether it only puts names in named sets. That can guard a result, whatever the sets are."""
        placed = [said.subjects for said in self.statements if said.formula.text == "member"]
        return (
            self.is_complete
            and len(placed) == len(self.statements) > 0
            and set(self.subjects) <= set().union(*placed)
        )


def interpret(items: Items, habits: Habits, notes: Notes) -> Findings:
    reader = _Reader(habits, notes)
    if any(item.text == "\\mapsto" for item in items):
        with suppress(Declined):
            reader.mapping(visible(items))
        return replace(reader.found, is_complete=bool(reader.found.statements))
    if any(
        item.text in (*ARROWS, "\\lor", "\\neg", "\\exists") or item.word in (" or ", "?", "!")
        for item in items
    ):
        return Findings(is_complete=False)  # no part of it is asserted
    for clause in _clauses(visible(items)):
        try:
            reader.clause(clause)
        except Declined:
            reader.found.is_complete = False
            if len(clause) > 1 and clause[0].is_name and clause[1].text in RELATIONS:
                reader.found.subjects.append(clause[0].text)
    return reader.found


def _clauses(items: list[Item]) -> list[list[Item]]:
    """A comma ends a clause only after a relation, and not in a list such as `1, \\dots, n` or `1, 2, 3`."""
    while items and items[-1].text in (".", ",", ";"):
        items = items[:-1]
    clauses: list[list[Item]] = [[]]
    for position, item in enumerate(items):
        is_listed = any(near.text == DOTS for near in items[max(position - 1, 0) : position + 4])
        is_listed |= item.text == "," and lists_values(clauses[-1], items[position + 1 :])
        has_relation = any(part.text in RELATIONS for part in clauses[-1])
        if item.text in (",", ";", "\\land") and has_relation and not is_listed:
            clauses.append([])
        else:
            clauses[-1].append(item)
    return clauses


def _is_naming(left: Items, right: Items) -> bool:
    """Whether `\\equiv` between them gives a name to a formula, and is no congruence."""
    is_name = bool(left) and left[0].is_name and all(item.text in ("_", "^", "'", ROUND) for item in left[1:])
    return is_name and "mod" not in written(right) and sum(item.is_name for item in everything(right)) > 1


def is_pattern(name: Node) -> bool:
    """Whether a formula could be defining it: a name, with distinct plain names for arguments."""
    plain = {arg.text for arg in name.args if arg.op == "name" and not arg.args}
    # `N_{Km}` may be one value of N, and `X_{(i)}` is taken from the values of X.
    is_derived = any(shape in name.text for shape in (f" {SLOT}", f"{SLOT} ", "_{("))
    return name.op == "name" and len(plain) == len(name.args) and not is_derived


def round_of(name: Node, value: Node) -> str:
    """The index, if `name = value` gives a later round from earlier ones, as `y_{t+1} = x_t - g_t` does."""
    rounds = [offset(arg) for arg in name.args[: script_slots(name.text)]] if name.op == "name" else []
    for base, shift in rounds:
        if base is None or base.op != "name" or not re.fullmatch("[ijklnst]", base.text):
            continue
        used = [(part, offset(arg)) for part in walk(value) if part.op == "name" for arg in part.args]
        shifts = [(part.text, own) for part, (other, own) in used if other == base]
        is_causal = all(own < shift or (own == shift and text != name.text) for text, own in shifts)
        if is_causal and any(own < shift or shift > 0 for _, own in shifts):
            return base.text
    return ""


def equation(left: Node, right: Node, sign: str) -> Statement:
    if sign == DEFINED_AS or (sign == DEFINES and left.op != "name" and right.op == "name"):
        left, right = right, left
    left, right = as_parameters(left, right)
    is_named = left.op == "name" and left not in walk(right)
    subjects = frozenset([left.text] if is_named else [])
    return Statement(node("eq", left, right), subjects, left if is_named else None, sign != "=")


def inherited_taint(formula: Node, value: Items, habits: Habits) -> dict[str, str]:
    """A name that is equated with a matrix or a complex number may be one. `value` is the right side."""
    name = formula.args[0]
    *earlier, last = factors(formula.args[-1])
    is_step = last.text.startswith("\\nabla ") and any(
        map(Parser((), habits, Notes()).may_be_matrix, earlier)
    )
    if is_step and formula.op == "eq" and name.op == "name" and not (is_capital(name.text) or name.args):
        return {name.text: "vector"}  # a matrix times a gradient
    if formula.op != "eq" or name.op != "name" or not Parser((), habits, Notes()).is_matrix(formula.args[1]):
        return {}
    if FOREIGN in habits.sorts_within(value):
        return {stem(name.text): FOREIGN}
    is_product = any(
        part.op not in ("name", "add", "sub", "neg") or ")" in part.text for part in walk(formula.args[1])
    )  # which under a small letter is a vector or a number
    is_matrix = is_capital(name.text) if is_product else "matrix" in habits.sorts_within(value)
    return {stem(name.text): "matrix"} if is_matrix and not habits.is_vector(name.text) else {}


class _Reader:
    def __init__(self, habits: Habits, notes: Notes) -> None:
        self.habits, self.notes, self.found = habits, notes, Findings()

    def value(self, items: Items) -> Node:
        return expression(items, self.habits, self.notes)

    def subject(self, items: Items) -> Node:
        items = visible(items)
        is_constant = len(items) == 1 and items[0].text in ("e", "\\pi")
        return Node("name", items[0].text) if is_constant else self.value(items)

    def listed(self, items: Items) -> list[Items]:
        """`a, b` or `x_1, \\dots, x_n`, one by one."""
        return [part for part in split(items, [","])[0] if written(part) != DOTS]

    def subjects_among(self, items: Items) -> list[Items]:
        """In `y_i, i \\le n`, what is said is of the index alone."""
        parts = self.listed(items)
        scripts = (script for part in parts[:-1] for script in part[1:])
        is_indexed = bool(parts) and any(
            mentions([script], frozenset([written(parts[-1])])) for script in scripts
        )
        return parts[-1:] if is_indexed else parts

    def mapping(self, items: list[Item]) -> None:
        """`f: X \\to Y, x \\mapsto x^2` or `f: X \\ni x \\mapsto x^2 \\in Y`."""
        (before, after, *more), _ = split(items, ["\\mapsto"])
        head, *rest = split(before, [":"])[0]
        if more or len(rest) != 1 or len(self.listed(head)) != 1:
            return
        name, point = self.subject(head), split(rest[0], [",", ";", "\\ni"])[0][-1]
        is_listed = [item.text for item in point] == [ROUND]
        arguments = list(map(self.value, split(point[0].parts[0], [","])[0] if is_listed else [point]))
        self.found.sorts[stem(name.text)] = "function"
        body, *remarks = split(after, ["\\in", ",", "."])[0]
        callee = Node("name", f"{name.text}({','.join(SLOT * len(arguments))})", (*name.args, *arguments))
        if name.op == "name" and not any(remarks[1:]):
            said = equation(callee, value := self.value(body), DEFINES)
            is_formula = all(words(own.text) <= words(spelling(value)) for own in arguments)
            if is_formula and is_pattern(said.formula.args[0]):  # `f: X \mapsto Y` only gives the domains
                self.say(said)

    def clause(self, items: list[Item]) -> None:
        sides, signs = split(items, RELATIONS)
        head, colon = split(sides[0], [":"])
        if colon and signs and any(sign.text == "\\to" for sign in signs):
            for part in self.listed(head[0]):
                self.found.sorts[stem(self.subject(part).text)] = "function"
        elif not signs:
            values = [self.subject(part) for part in self.listed(items)]
            self.found.subjects += [value.text for value in values if value.op == "name"]
            self.found.is_term = True
        self.note_values(head[0])
        if len(signs) > 1 and signs[-1].text == "\\sim":  # z_t := z \\sim D is a fresh draw, not an equation
            signs = signs[-1:]
        said = len(self.found.statements)
        for position, sign in enumerate(signs if not colon else ()):
            left, right = sides[position : position + 2]
            if sign.text in ASSIGNS or (sign.text == "\\equiv" and _is_naming(left, right)):
                sign = sign._replace(text=DEFINES if sign.text in ASSIGNS else "=")
            if sign.text == "=" and any(item.text == "," for item in right) and position == len(signs) - 1:
                sign, right = sign._replace(text="\\in"), [Item(CURLY, sign.place, (tuple(right),))]
            rights = self.listed(right) if sign.text != "\\in" else [right]
            if len(rights) > 1 and position == len(signs) - 1:
                raise Declined(sign)
            for each_left in self.subjects_among(left):
                for each_right in rights:
                    self.relation(each_left, sign, each_right)
            if sign.text == "\\in" and position:  # `a < b \\in \\mathbb{R}`, or `w := 0 \\in \\mathbb{R}^d`
                self.declare(sides[0], written(right))
        if len(signs) == 1 and not said and signs[0].text != "=":
            self.say_of_family()

    def say_of_family(self) -> None:
        """`a_1, \\dots, a_n \\ge 0` is also about those in between."""
        family, first = self.found.family, self.found.values[:1]
        for said in self.found.statements[:1] if family and first else ():
            assert family is not None
            if family.counter not in names(said.formula):
                with suppress(Unfit):
                    formula = for_family(family, replaced(said.formula, {first[0]: family.member}))
                    self.found.statements.append(Statement(formula, said.subjects))

    def note_values(self, items: Items) -> None:
        parts = split(items, [","])[0]
        dots = [k for k, part in enumerate(parts) if written(part) == DOTS]
        with suppress(Declined):
            values = [self.subject(part) for part in self.listed(items)]
            if len(dots) == 1 and not self.found.values:
                before, after = values[: dots[0]], values[dots[0] :]
                steps = [offset(value.args[0]) for value in before if len(value.args) == 1]
                is_run = all(b == (a[0], a[1] + 1) for a, b in zip(steps, steps[1:], strict=False))
                if before and is_run and all(value.text == before[0].text for value in values):
                    self.found.family = Family.between(before[0], after[-1] if after else None)
            self.found.values += values

    def relation(self, left: Items, sign: Item, right: Items) -> None:
        if sign.text == "\\in":
            self.member(left, sign, right)
        elif sign.text in ("\\sim", "\\subset", "\\subseteq"):
            name = self.subject(left).text
            is_read = sign.text == "\\sim" and self.follows(self.subject(left), visible(right))
            self.found.is_faithful &= is_read
            is_vector = sign.text == "\\sim" and self.habits.sorts.get(name) == "vector"
            self.found.sorts[name] = "vector" if is_vector else "random" if sign.text == "\\sim" else "set"
        elif sign.text in ("=", DEFINES, DEFINED_AS):
            if len(right) == 1 and right[0].text == CURLY:
                name = self.subject(left).text
                if not is_capital(name) and written(right[0].parts[0]).startswith(f"{name}_"):
                    raise Declined(sign)  # data such as `y = {y_1, ..., y_n}`, which may be used as a vector
                self.found.sorts[name] = "set"
            with self.notes.reading([*left, sign, *right]):
                said = equation(self.subject(left), self.value(right), sign.text)
            if not said.formula.args[0].args and said.formula.args[0].text in names(said.formula.args[1]):
                raise Declined(sign)  # `n = 2n` assigns, and states nothing
            self.found.sorts |= inherited_taint(said.formula, right, self.habits)
            self.say(said)
        else:
            formula = statement([*left, sign, *right], self.habits, self.notes)
            if formula.op == "not" and formula.args[0].op == "property":
                raise Declined(sign)  # `k \notin K` gives a range that is not understood
            about = [side.text for side in formula.args if side.op == "name"]
            self.say(Statement(formula, frozenset(about[:1])))
            self.variable(left)
            if sign.text != "\\ne" and not names(formula.args[-1]):
                self.ordered(formula.args[0])

    def follows(self, value: Node, right: Items) -> bool:
        """`X \\sim N(0, 1)`, if the glossary has that law."""
        if not right or right[-1].text not in (ROUND, SQUARE) or value.op != "name":
            return False
        name = re.sub(r"\\(math\w+|text)|[{} ]", "", written(right[:-1]))
        try:
            formula = law(name, value, [self.value(part) for part in split(right[-1].parts[0], [","])[0]])
        except (Declined, Unfit):
            return False
        self.say(Statement(formula, frozenset([value.text])))
        return True

    def ordered(self, value: Node) -> None:
        """A small letter that is compared with a number is a real one, whatever it was before."""
        if value.op == "name" and not is_capital(value.text) and self.habits.sort(value.text) in NOT_NUMBERS:
            self.found.sorts.setdefault(value.text, "real")

    def variable(self, items: Items) -> None:
        if written(items) in ("e", "\\pi"):
            self.found.sorts.setdefault(written(items), self.habits.sorts.get(written(items), REDEFINED))

    def say(self, said: Statement) -> None:
        self.found.statements.append(said)
        self.found.subjects += said.subjects

    def declare(self, items: Items, domain: str) -> None:
        numbers = _NUMBERS.fullmatch(domain)
        for name in map(self.subject, self.listed(items)) if numbers else ():
            assert numbers is not None
            script = numbers[2]
            is_number = not script or script in _SIGNED or script in ("^{*}", "_{0}", "_{\\ge 1}")
            sort = "int" if numbers[1] in "NZ" else "real"
            sort = sort if is_number else "matrix" if "\\times" in script else "vector"
            sort = FOREIGN if numbers[1] == "Z" and re.match(r"_\{[a-z2-9]", script) else sort
            if name.op == "name" and (sort != "int" or not name.args):
                is_called = name.text.endswith(")")
                is_family = sort == "matrix" or (sort == "vector" and not is_called)
                if sort == "vector" and is_capital(name.text) and name.text.endswith(f"_{{{SLOT}}}"):
                    is_family = False  # the rows of a matrix of that name
                self.found.sorts[stem(name.text) if is_family else name.text] = sort
                if is_family and (sizes := re.search(r"\^\{([^{}]*)\}", script)):
                    shape = tuple(map(str.strip, sizes[1].split("\\times")))
                    self.found.shapes |= dict.fromkeys([stem(name.text), *[name.text] * is_called], shape)

    def member(self, left: Items, sign: Item, right: Items) -> None:
        if len(left) == 1 and left[0].text == ROUND and len(right) == 2 and right[1].text == "^":
            for part in self.listed(left[0].parts[0]):  # (\epsilon, \delta) \in (0, 1)^2
                self.member(part, sign, right[:1])
            return
        value, domain = self.subject(left), written(right)
        subjects = frozenset([value.text] if value.op == "name" else [])
        self.found.subjects += subjects
        self.declare(left, domain)
        bounds: list[Node] = []
        if numbers := _NUMBERS.fullmatch(domain):
            is_positive = numbers[1] == "N" and numbers[2] in ("^{*}", "_{+}", "^{+}", "_{\\ge 1}")
            self.found.is_faithful &= numbers[1] != "Q"
            relation = "gt" if is_positive else _SIGNED.get(numbers[2])
            if relation or (numbers[1] == "N" and numbers[2] in ("", "_{0}")):
                bounds = [node(relation or "ge", value, number(0))]
        elif ends := integer_range(right):
            low = self.value(ends[0]) if ends[0] else number(1)
            bounds = [node("ge", value, low), node("le", value, self.value(ends[1]))]
            if subjects and not value.args and not names(low):
                self.found.sorts[value.text] = "int"
        elif start := first_of_endless(right):
            bounds = [node("ge", value, self.value(start))]
            if subjects and not value.args:
                self.found.sorts[value.text] = "int"
        elif len(right) == 1 and right[0].text == CURLY:
            options = [self.value(part) for part in split(right[0].parts[0], [","])[0]]
            bounds = [
                reduce(lambda a, b: node("or", a, b), [node("eq", value, option) for option in options])
            ]
        elif len(right) == 1 and right[0].is_group:
            bounds = [statement([*left, sign, *right], self.habits, self.notes)]
            self.ordered(value)
        elif right and right[0].text in ("\\argmin", "\\argmax"):
            optimum = self.value(right)
            best = [] if is_unrestricted(optimum) else optimal(value, optimum)
            self.found.statements += [Statement(formula, subjects) for formula in best]
            self.found.is_faithful &= bool(best)
        elif cone := _CONES.fullmatch(domain):
            signs = (cone[1] or cone[2] or "").count("+")
            bounds = [filled(("symmetric(it)", "psd(it)", "pd(it)")[signs], {"it": value})]
        elif len(right) == 3 and right[0].text == "\\partial" and right[1].is_name and right[2].text == ROUND:
            given = {"it": value, "a": Node("name", right[1].text), "b": self.value(right[2].parts[0])}
            bounds = [filled("subgradient(fn(a), b, it)", given)]
        else:
            if len(right) == 1 and right[0].is_name and not re.fullmatch("[ijklmnst]", value.text):
                bounds = [filled("member(it, a)", {"it": value, "a": Node("name", right[0].text)})]
            self.found.is_faithful = False
        self.variable(left)
        if bounds:
            self.say(Statement(reduce(lambda a, b: node("and", a, b), bounds), subjects))
