"""Syntax trees as terms.

Whatever is not understood is an uninterpreted function of everything it might depend on: the
indices that it mentions and, under an expectation, the outcome. So what is proved of the term
holds however those parts are meant. A variable is named after its text and its sort alone, so each
formula is translated once, whichever others stand beside it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...terms import (
    ANY_MEASURE,
    BOOL,
    INT,
    OUTCOME,
    REAL,
    VECTOR,
    Num,
    Sort,
    SortError,
    Term,
    Var,
    apply,
    eye,
    lam,
    op,
    size_of,
)
from ...terms.arrays import indexed, placed
from ...terms.sorts import dist, function, matrix, size, vector
from ..formula.nodes import (
    EXTREMES,
    GIVEN,
    OPAQUE,
    RANDOM,
    SERIES,
    Node,
    called,
    is_square,
    script_slots,
    spelling,
    square_root,
    walk,
    words,
)
from .arrays import Row, Scaled, Value, operation, settled
from .gradients import gradient
from .kinds import slot
from .sealing import sealed
from .showing import CONSTANT, GRADIENT, INTEGRAL, PARTIAL
from .sorts import UNNAMED, Sorts, is_identity, named, predicate

_RESULTS = {"count": INT, "event": BOOL, "measure": dist(OUTCOME), "size": REAL}
_OF_VARIABLES = ("independent", "follows", "subgaussian")
_POINT = Node("name", "\\point")  # no name of an author's has this word
_ATTAINED = {"sup": "maximum", "inf": "minimum"}


class Place(NamedTuple):
    """The indices in force, the outcome of the nearest expectation, and whether all around it are bare."""

    bound: Mapping[str, Term] = {}
    outcome: Var | None = None
    is_bare: bool = True
    known: Mapping[Node, Term] = {}  # what the conditional means around it are given, and so do not vary

    def binding(self, name: str, value: Term) -> Place:
        return self._replace(bound={**self.bound, name: value})


class Setting(NamedTuple):
    """All that the term of a formula depends on. With `any_law`, outcomes need not be finitely many."""

    sorts: Sorts
    steady: frozenset[str]
    real_indices: frozenset[tuple[str, int]]
    any_law: bool
    computes: bool = False


class Translator:
    """Use one for a step and its hypotheses. Names in `steady` are taken not to be random."""

    def __init__(self, sorts: Sorts, steady: Iterable[str] = (), *, computes: bool = False) -> None:
        """Terms have no gradient. With `computes` it is worked out; without, it can only be shown."""
        self.sorts, self.steady, self.computes = sorts, frozenset(steady), computes
        self.variables: dict[tuple[str, Sort], Var] = {}
        self.sizes: set[Var] = set()  # opaque atoms that cannot be negative
        self.inhabited: set[Var] = set()  # the counts of sets that cannot be empty
        self.random: set[str] = set()

    def terms(self, formulas: list[Node]) -> list[Term]:
        """A sequence is indexed by integers unless some use says otherwise, which may take a second look."""
        any_law = any(map(_needs_any_law, formulas))
        setting = Setting(self.sorts, self.steady, frozenset(), any_law, self.computes)
        while True:
            writers = [_written(formula, setting) for formula in formulas]
            real_indices = setting.real_indices.union(*(writer.real_indices for writer in writers))
            if real_indices == setting.real_indices:
                break
            setting = setting._replace(real_indices=real_indices)
        self.variables = {key: variable for writer in writers for key, variable in writer.variables.items()}
        for writer in writers:
            self.sizes |= writer.sizes
            self.inhabited |= writer.inhabited
            self.random |= writer.random
        return [writer.result for writer in writers]

    @property
    def has_split_name(self) -> bool:
        """Whether one name became two variables, whose values a counterexample could set apart."""
        return len({text for text, _ in self.variables}) < len(self.variables)


def fits(formula: Node, sorts: Sorts) -> bool:
    return not isinstance(_attempt(formula, Setting(sorts, frozenset(), frozenset(), False)), str)


@lru_cache(maxsize=4096)
def needs_laws(formula: Node) -> bool:
    """Whether it speaks of random variables as wholes."""
    return any(part.op == "property" and part.text in _OF_VARIABLES for part in walk(formula))


@lru_cache(maxsize=4096)
def _needs_any_law(formula: Node) -> bool:
    return any(
        part.op == "law" or (part.op, part.text) == ("property", "subgaussian") for part in walk(formula)
    )


def _written(formula: Node, setting: Setting) -> _Writer:
    writer = _attempt(formula, setting)
    if isinstance(writer, str):
        raise SortError(writer)
    return writer


@lru_cache(maxsize=4096)
def _attempt(formula: Node, setting: Setting) -> _Writer | str:
    try:
        return _Writer(sealed(formula, setting.sorts), setting)
    except SortError as error:
        return str(error)


class _Writer:
    """The term of one formula, and what was met on the way."""

    def __init__(self, formula: Node, setting: Setting) -> None:
        self.setting, self.sorts = setting, setting.sorts
        self.shapes = {text: shape for text, *shape in self.sorts.shapes}
        self.entries = {text: array for text, array in self.sorts.entries}  # noqa: C416
        self.dimensions = {text for shape in self.shapes.values() for text in shape}
        self.variables: dict[tuple[str, Sort], Var] = {}
        self.sizes: set[Var] = set()
        self.inhabited: set[Var] = set()
        self.random: set[str] = set()
        self.real_indices: set[tuple[str, int]] = set()
        self._binders = 0
        self.result = self.term(formula, Place())

    def term(self, value: Node, place: Place) -> Term:
        return settled(self.value(value, place))

    def value(self, value: Node, place: Place) -> Value:
        kind = value.op
        if kind == "number":
            return Num(Fraction(value.text))
        if kind == "name":
            return self._name(value, place)
        if kind in OPAQUE:
            return self._atom(value, place)
        if kind in (*SERIES, *EXTREMES):
            return self._over_range(value, place)
        if kind in RANDOM:
            return self._average(value, place)
        if kind in ("integral", "series", "limit"):
            return self._analytic(value, place)
        if kind == "derivative":
            return self._derivative(value, place)
        if kind == "partial":
            return self._partial(value, place)
        if kind in ("forall", "exists") and value.args[-1].op == "set":
            return self._over_range(value, place)
        if kind in ("forall", "exists"):
            is_index = value.text in self.sorts.integers or bool(value.args[1:])
            index = self._binder(value.text, INT if is_index else self._sort(value.text))
            return op(kind, lam(index, self.term(value.args[0], place.binding(value.text, index))))
        if kind == "surely":
            outcome = self._binder("ω", OUTCOME)
            return op("forall", lam(outcome, self.term(value.args[0], place._replace(outcome=outcome))))
        if kind == "property":
            is_random = value.text in _OF_VARIABLES
            return self._of_variables(value, place) if is_random else self._property(value, place)
        if kind == "lesssim":
            low, high = (self.term(arg, place) for arg in value.args)
            return op("le", low, op("mul", self._atom(Node("size", CONSTANT + spelling(value)), place), high))
        if kind in ("law", "function"):
            raise SortError(f"a {kind} stands alone")
        args = [self.value(arg, place) for arg in value.args]
        if self.setting.computes and is_square(value) and isinstance(args[0], Term) and args[0].head == "abs":
            args[0] = args[0].args[0]  # so that it is a moment
        return operation(value, args)

    def _sort(self, text: str) -> Sort:
        if text in self.shapes:
            sizes = [_size(each) for each in self.shapes[text]]
            return vector(*sizes) if len(sizes) == 1 else matrix(*sizes)
        return VECTOR if text in self.sorts.vectors else INT if text in self.sorts.integers else REAL

    def _binder(self, name: str, sort: Sort, word: str = "bound") -> Var:
        self._binders += 1
        return Var(f"{name}#{word}{self._binders}", sort)

    def _name(self, value: Node, place: Place) -> Value:
        text = value.text
        if value in place.known:
            return place.known[value]
        if place.bound and (key := spelling(value) if value.args else text) in place.bound:
            return place.bound[key]
        if text in self.dimensions and not value.args:
            return size_of(_size(text))
        if text in self.sorts.matrices and is_identity(text) and not self.sorts.is_flat:
            given = [spelling(arg) for arg in value.args]
            is_sized = bool(given) and (given[0] in self.dimensions or given[0].isdigit())
            return Scaled(sized=eye(_size(given[0])) if is_sized and given != ["0"] else None)
        if text in self.entries:
            positions = [self.term(arg, place) for arg in value.args]
            if all(position.sort == INT for position in positions):
                return indexed(self.term(Node("name", self.entries[text]), place), positions)
        return self._atom(value, place)

    def _atom(self, value: Node, place: Place, result: Sort | None = None, extra: Term | None = None) -> Term:
        args = [self._argument(value, k, place) for k in range(len(value.args))] + ([extra] if extra else [])
        domains = []
        indices = script_slots(value.text) + bool(extra)
        for position, arg in enumerate(args):
            if arg.sort == REAL and position < indices:
                self.real_indices.add((value.text, position))
            is_index = position < indices and (value.text, position) not in self.setting.real_indices
            domains.append(REAL if arg.sort == INT and not is_index else arg.sort)
        hidden = self._hidden(value, place)
        text = value.text if value.op == "name" else f"{value.op}:{value.text}"
        result = result or _RESULTS.get(value.op) or self._sort(value.text)
        sort = function(*domains, *(term.sort for term in hidden), result)
        variable = self.variables[text, sort] = named(text, sort)
        if value.op in ("size", "count"):
            self.sizes.add(variable)
        return apply(variable, *args, *hidden)

    def _argument(self, value: Node, position: int, place: Place) -> Term:
        return placed(self.term(value.args[position], place), self._sort(slot(value.text, position)))

    def _hidden(self, value: Node, place: Place) -> list[Term]:
        """What an atom may depend on without showing it."""
        mentioned = words(value.text)
        varied = sorted(name for text, name in self.sorts.dependent if text == value.text)
        hidden = [
            term
            for name, term in sorted(place.bound.items())
            if words(name) <= mentioned and name not in varied and not _is_sibling(name, value)
        ]
        hidden += [place.bound.get(name) or self._atom(Node("name", name), Place()) for name in varied]
        text = value.text.strip("| ") if value.op == "count" else value.text
        is_bare_law = value.op == "measure" and not value.text and place.is_bare
        is_steady = text in self.setting.steady or (value.args and spelling(value) in self.setting.steady)
        if place.outcome is not None and not (is_steady or is_bare_law):
            hidden.append(place.outcome)
            self.random.add(value.text)
        return hidden

    def _over_range(self, value: Node, place: Place) -> Value:
        body, *limits = value.args
        index = self._binder(value.text, INT, value.op)
        member: Term = index
        if len(limits) == 1:  # a set, listed in some order
            member = self._atom(limits[0], place, self._member_sort(value.text), index)
            low, high = Num(1), self._atom(Node("count", f"| {limits[0].text} |"), place)
            if value.op in EXTREMES:
                self.inhabited |= high.free & self.sizes
        else:
            low, high = (self.term(limit, place) for limit in limits)  # type: ignore[assignment]
        ends = [_whole(low, "ceil"), _whole(high, "floor")]
        inside = self.value(body, place.binding(value.text, member))
        if isinstance(inside, Row) and value.op == "sum":
            return Row(op("sum", lam(index, inside.column), *ends))
        if value.op in SERIES:
            return op(value.op, lam(index, settled(inside)), *ends)
        if value.op in ("forall", "exists"):
            joint = "and" if value.op == "exists" else "implies"
            return op(value.op, lam(index, op(joint, op("between", index, *ends), settled(inside))))
        members = lam(index, op("between", index, *ends))
        extreme = op(_ATTAINED.get(value.op, value.op), members, lam(index, settled(inside)))
        return apply(lam(index, member), extreme) if value.op.startswith("arg") else extreme

    def _member_sort(self, text: str) -> Sort:
        return REAL if self._sort(text) == INT else self._sort(text)

    def _analytic(self, value: Node, place: Place) -> Term:
        body, *ends = value.args
        if ends[0].op == "set":  # any measure: a total mass, times an average
            variable = self._binder(value.text, self._member_sort(value.text))
            outside = place._replace(bound={k: term for k, term in place.bound.items() if k != value.text})
            drawn = self._atom(Node("measure", INTEGRAL + ends[0].text), outside, dist(variable.sort))
            mean = op(
                "expectation", drawn, lam(variable, self.term(body, place.binding(value.text, variable)))
            )
            return op("mul", self._atom(Node("size", INTEGRAL + ends[0].text), outside), mean)
        variable = self._binder(value.text, INT if value.op == "series" else REAL)
        limits = [self.term(end, place) for end in ends]
        limits = [_whole(limits[0], "ceil")] if value.op == "series" else limits
        return op(value.op, lam(variable, self.term(body, place.binding(value.text, variable))), *limits)

    def _derivative(self, value: Node, place: Place) -> Term:
        point = self.term(value.args[-1], place)
        variable = self._binder(value.text, point.sort if point.sort.is_array else REAL)
        inside = self.term(value.args[0], place.binding(value.text, variable))
        if not point.sort.is_array:
            return op("derivative", lam(variable, inside), point)
        slope = apply(lam(variable, gradient(inside, variable)), point)
        if self.setting.computes:
            return slope
        body = lam(variable, inside)
        return apply(Var(GRADIENT, function(body.sort, point.sort, point.sort)), body, point)

    def _partial(self, value: Node, place: Place) -> Term:
        """Only to be shown. `along_entries` says what it means."""
        if self.setting.computes:
            raise SortError("a derivative in an entry was not worked out")
        body, entry = (self.term(arg, place) for arg in value.args)
        result = entry.sort if entry.sort.is_array else body.sort if body.sort.is_array else REAL
        return apply(Var(PARTIAL, function(body.sort, entry.sort, result)), body, entry)

    def _measure(self, measure: Node, place: Place) -> Term:
        is_shared = self.setting.any_law and not measure.text and place.is_bare
        return ANY_MEASURE if is_shared else self._atom(measure, place)

    def _average(self, value: Node, place: Place) -> Value:
        body, measure = value.args
        drawn = words(measure.text.partition("\\sim")[0]) if "\\sim" in measure.text else frozenset()
        bound = {name: term for name, term in place.bound.items() if not words(name) <= drawn}
        outcome = self._binder("ω", OUTCOME)
        given = measure.text.partition(GIVEN)[2].split(", ")
        given = given * (not re.search(r"[<>=]|\\(in|[lgn]e|sim)\b", " ".join(given)))
        known = {
            own: self.term(own, place) for own in walk(body) if own.op == "name" and spelling(own) in given
        }
        inside = self.value(body, Place(bound, outcome, place.is_bare and not measure.text, known))
        is_row = isinstance(inside, Row) and value.op == "expectation"
        column = inside.column if isinstance(inside, Row) and is_row else settled(inside)
        mean = op(value.op, self._measure(measure, place), lam(outcome, column))
        return Row(mean) if is_row else mean

    def _property(self, value: Node, place: Place) -> Term:
        """A statement of the library. One about functions of a number has a name of its own."""
        if value.text == "member":
            point = self.term(value.args[0], place)
            return apply(self._set(value.args[1], point.sort, place), point)
        sorts = [self._sort(slot(called(a).text, len(a.args))) for a in value.args if a.op == "function"]
        operator = predicate(f"{value.text}_real" if REAL in sorts else value.text)
        if operator is None or len(operator.parameters) != len(value.args):
            raise SortError(f"{value.text} does not apply to these")
        pairs = list(zip(value.args, operator.parameters, strict=True))
        terms = {arg: self.term(arg, place) for arg, wanted in pairs if not wanted.is_function}
        space = next((s for s in [*sorts, *(term.sort for term in terms.values())] if s.is_vector), VECTOR)
        for arg, wanted in pairs:
            if arg.op == "function":
                point = self._binder("x", self._sort(slot(called(arg).text, len(arg.args))))
                terms[arg] = lam(point, self.term(called(arg, _POINT), place.binding(_POINT.text, point)))
            elif wanted.is_function:
                terms[arg] = self._set(arg, space, place)
            elif wanted.is_vector:
                terms[arg] = placed(terms[arg], space)
        return operator(*(terms[arg] for arg in value.args))

    def _set(self, value: Node, element: Sort, place: Place) -> Term:
        element = REAL if element == INT else element
        return self._atom(Node("member", spelling(value)), place, function(element, BOOL))

    def _of_variables(self, value: Node, place: Place) -> Term:
        """A law, independence or a tail. The last three arguments of a family are its index and its ends."""
        outcome = self._binder("ω", OUTCOME)
        inside, (first, *others) = place._replace(outcome=outcome), value.args
        measure = self._measure(Node("measure"), place)

        def variable(*parts: Node, at: Place = inside) -> Term:
            *earlier, together = terms = [self.term(part, at) for part in parts]
            if any(outcome not in term.free for term in terms):
                raise SortError("it is not random")
            for term in earlier[::-1]:
                together = op("pair", term, together)
            return lam(outcome, together)

        if value.text == "subgaussian":
            return op("is_subgaussian", ANY_MEASURE, variable(first), *(self.term(a, place) for a in others))
        if value.text == "follows":
            return self._follows(variable(first), others[0], place)
        if len(others) == 3 and others[0] in walk(first):
            index = self._binder(others[0].text, INT)
            family = lam(index, variable(first, at=inside.binding(others[0].text, index)))
            return op("is_independent_family", measure, family, *(self.term(a, place) for a in others[1:]))
        if not others:
            raise SortError("independence needs two variables, or a range")
        result = op("are_independent", measure, variable(first), variable(*others))
        rest = value._replace(args=tuple(others))
        return op("and", result, self._of_variables(rest, place)) if others[1:] else result

    def _follows(self, variable: Term, law: Node, place: Place) -> Term:
        drawn = variable.sort.args[1]
        if law.op == "measure":
            return op(
                "follows",
                self._measure(Node("measure"), place),
                variable,
                self._atom(law, place, dist(drawn)),
            )
        if law.op != "law" or predicate(law.text) is None:
            raise SortError("the law is not known")
        if not (drawn.is_vector and law.text == "Normal"):
            given = (law.args[0], square_root(law.args[1])) if law.text == "Normal" else law.args
            return op("follows", ANY_MEASURE, variable, op(law.text, *(self.term(a, place) for a in given)))
        mean, spread = (self.value(arg, place) for arg in law.args)
        spread = spread.times(eye(drawn.shape[0])) if isinstance(spread, Scaled) and drawn.shape else spread
        return op("is_gaussian", ANY_MEASURE, variable, placed(settled(mean), drawn), settled(spread))


def _size(text: str) -> Sort:
    return size(int(text)) if text.isdigit() and int(text) else size(text.replace(UNNAMED, "size"))


def _whole(end: Term, rounding: str) -> Term:
    return end if end.sort == INT else op(rounding, end)


def _is_sibling(varied: str, value: Node) -> bool:
    """Whether it is `\\beta_1` where `\\beta_0` varies, or `x^*` where `x` does."""
    if value.text == f"{varied}^{{*}}":
        return True
    is_numbered = bool(value.args) and all(arg.op == "number" for arg in value.args)
    return is_numbered and "".join(filter(str.isdigit, varied)) != "" and words(varied) == words(value.text)
