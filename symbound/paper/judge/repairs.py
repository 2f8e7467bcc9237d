"""The small edits that undo a slip, on either side of a relation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ...terms import (
    FUNCTIONS,
    INT,
    REAL,
    App,
    Bound,
    Lam,
    Num,
    SortError,
    Term,
    Var,
    op,
    rebuild,
    spine,
    subterms,
)

SIGN, CONSTANT, EXPONENT, FACTOR = "a sign", "a constant", "an exponent", "a factor"
INDEX, RANGE, NAME, FUNCTION, OPERATION = "an index", "a range", "a name", "a function", "an operation"
TERM, TRANSPOSE, INVERSE, ORDER = "a term", "a transpose", "an inverse", "the order of factors"
DIRECTION, PART = "the direction", "a part"
# The likelier slips come first. Almost any inequality can be made true by a sign, so there it comes last.
OF_EQUATIONS = (SIGN, CONSTANT, EXPONENT, INDEX, FACTOR, RANGE, TRANSPOSE, ORDER, INVERSE, OPERATION,
                FUNCTION, NAME, TERM)  # fmt: skip
OF_INEQUALITIES = (CONSTANT, EXPONENT, FACTOR, SIGN, NAME)
REVERSED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_HOLDERS = ("add", "sub", "eq", "exp", "log", "sqrt", "div", "lam", *REVERSED)  # their parts count as terms
_ROLES = ("exponent", "index", "end", "callee")
_EVEN = ("abs", "norm", "norm1", "norminf", "opnorm", "frobenius")
_SWAPS = {"add": ["mul"], "mul": ["add", "div"], "div": ["mul"], "min": ["max"], "max": ["min"],
          "sum": ["prod"], "prod": ["sum"]}  # fmt: skip

Place = tuple[tuple[int, ...], Term, str]  # the path to a part, the part, and its role


class Edit(NamedTuple):
    """`relation` has `new` in the place of `old`."""

    kind: str
    relation: Term
    old: Term
    new: Term


class _Stock(NamedTuple):
    """What the step has, from which an edit may draw."""

    numbers: list[Fraction]
    atoms: list[Term]
    counts: list[Term]  # how many factors its products have


def edits(relation: Term, known: Sequence[Term] = ()) -> Iterator[Edit]:
    """The right side comes first, since it is the newer one. A name may also become one of `known`."""
    parts = list(subterms(relation))
    atoms = [part for part in parts if isinstance(part, Var) or (is_atom(part) and not part.loose)]
    stock = _Stock(
        sorted({part.value for part in parts if isinstance(part, Num)}),
        list(dict.fromkeys([*atoms, *known])),
        list(dict.fromkeys(part.args[2] for part in parts if part.head == "prod" and not part.loose)),
    )
    places, seen = list(_places(relation, (), "")), {relation}
    for kind in OF_EQUATIONS if relation.head == "eq" else OF_INEQUALITIES:
        for path, part, role in places:
            for new in _well_sorted(_variants(kind, part, role, stock)):
                with suppress(SortError):
                    if (changed := _put(relation, path, new)) not in seen and not changed.loose:
                        seen.add(changed)
                        yield Edit(kind, changed, part, new)
    if relation.head == "eq":
        yield from _borrowed_terms(relation)
        yield from _repeated(relation, places, stock)
        yield from _squared_norms(relation, places)


def _repeated(equation: Term, places: Sequence[Place], stock: _Stock) -> Iterator[Edit]:
    """One slip, made wherever a side has the same part, or a bracket in it the same exponent."""
    alike: dict[tuple[tuple[int, ...], Term, str], list[tuple[int, ...]]] = {}
    brackets = [path for path, part, role in places if role == "pow" and part.head in ("add", "sub")]
    for path, part, role in places:
        around = [own for own in brackets if role == "exponent" and path[: len(own)] == own]
        for region in (path[:1], *around):
            alike.setdefault((region, part, role if role in _ROLES else ""), []).append(path)
    for (_, part, role), paths in alike.items():
        for kind in (SIGN, CONSTANT, EXPONENT, INDEX, NAME) if len(paths) > 1 and not part.loose else ():
            for new in _well_sorted(_variants(kind, part, role, stock)):
                with suppress(SortError):
                    changed = equation
                    for path in paths:
                        changed = _put(changed, path, new, tidies=False)
                    yield Edit(kind, _without_first_powers(changed), part, new)


def _without_first_powers(term: Term) -> Term:
    if term.head in ("pow", "matrix_power") and term.args[1] == Num(1):
        return _without_first_powers(term.args[0])
    return rebuild(term, [_without_first_powers(arg) for arg in term.args]) if term.args else term


def _squared_norms(equation: Term, places: Sequence[Place]) -> Iterator[Edit]:
    """A side that has lost the squares of several norms."""
    for side in (1, 0):
        bare = [own for own in places if own[0][0] == side and own[1].head == "norm" and own[2] != "pow"]
        changed = equation
        for path, part, _ in bare[::-1]:
            changed = _put(changed, path, op("pow", part, 2), tidies=False)
        if len({part for _, part, _ in bare}) > 1:
            yield Edit(EXPONENT, changed, equation.args[side], changed.args[side])


def borrowed_parts(equation: Term) -> Iterator[Edit]:
    """A name or a sum in the place of another that the step has."""
    places = [own for own in _places(equation, (), "") if own[1].sort.is_number and not own[1].loose]
    places = [own for own in places if own[0][1:] and (is_atom(own[1]) or own[1].head in ("add", "sub"))]
    for path, old, _ in places:
        for new in dict.fromkeys(part for _, part, _ in places if part != old):
            with suppress(SortError):
                yield Edit(PART, _put(equation, path, new), old, new)


def with_parts(term: Term, values: Mapping[Term, Term]) -> Term:
    if term in values or not term.args:
        return values.get(term, term)
    return rebuild(term, [with_parts(arg, values) for arg in term.args])


def is_atom(term: Term) -> bool:
    return isinstance(spine(term)[0], Var) and not term.sort.is_function


def _places(term: Term, path: tuple[int, ...], role: str) -> Iterator[Place]:
    """Each part, with the operator above it or else its role: `exponent`, `index`, `end` or `callee`."""
    if path and not isinstance(term, Lam):
        yield path, term, role
    for position, arg in reversed(list(enumerate(term.args))):
        inner = "lam" if isinstance(term, Lam) else term.head
        if role in ("index", "end"):
            inner = role if term.head else "callee"
        if isinstance(term, App):
            inner = "callee" if position == 0 else "index" if arg.sort == INT else "argument"
        elif position and term.head in ("pow", "matrix_power"):
            inner = "exponent"
        elif position and term.head in ("sum", "prod", "series", "coordinate", "entry"):
            inner = "index" if term.head in ("coordinate", "entry") else "end"
        if not arg.sort.is_law:
            yield from _places(arg, (*path, position), inner)


def _put(term: Term, path: tuple[int, ...], new: Term, *, tidies: bool = True) -> Term:
    if not path:
        return new
    args = list(term.args)
    args[path[0]] = _put(args[path[0]], path[1:], new, tidies=tidies)
    if not tidies:
        return rebuild(term, args)
    if term.head in ("mul", "div", "pow", "matrix_power") and args[1] == Num(1):
        return args[0]
    if (term.head == "mul" and args[0] == Num(1)) or (term.head in ("add", "sub") and args[1] == Num(0)):
        return args[term.head == "mul"]
    return rebuild(term, args)


def _well_sorted(variants: Iterator[Term]) -> Iterator[Term]:
    with suppress(SortError):
        yield from variants


def _variants(kind: str, part: Term, role: str, stock: _Stock) -> Iterator[Term]:
    if kind == NAME:
        yield from _other_names(part, stock)
    elif role in ("index", "end"):
        if kind == (INDEX if role == "index" else RANGE) and not part.head:
            yield from _neighbours(part)
    elif kind == OPERATION and part.head in ("and", "or"):
        yield op("or" if part.head == "and" else "and", *part.args)
    elif part.sort.is_number or part.sort.is_array:
        is_term = role in _HOLDERS and part.head not in ("add", "sub", "neg") and not isinstance(part, Num)
        yield from _of_numbers(kind, part, role, is_term, stock)
        yield from _of_structure(kind, part, role, is_term)
        yield from _of_matrices(kind, part)


def _other_names(part: Term, stock: _Stock) -> Iterator[Term]:
    if isinstance(part, Var) or is_atom(part):
        yield from (
            atom for atom in stock.atoms if atom.sort == part.sort or {atom.sort, part.sort} == {INT, REAL}
        )
    elif part == Num(1):
        yield from (atom for atom in stock.atoms if atom.sort == INT)
    elif isinstance(part, Bound) and part.sort == INT:
        yield from (Bound(index, INT) for index in (part.index - 1, part.index + 1) if 0 <= index < 2)


def _neighbours(index: Term) -> Iterator[Term]:
    if isinstance(index, Num):
        yield from (Num(index.value + step) for step in (1, -1) if index.value + step >= 0)
    else:
        yield from (op("add", index, 1), op("sub", index, 1))


def _of_numbers(kind: str, part: Term, role: str, is_term: bool, stock: _Stock) -> Iterator[Term]:
    head = part.head
    if kind == SIGN and head in ("add", "sub"):
        yield op("sub" if head == "add" else "add", *part.args)
    elif kind == SIGN and (head == "neg" or is_term or role in ("exponent", "eq")):
        yield part.args[0] if head == "neg" else op("neg", part)
    elif isinstance(part, Num) and kind == (EXPONENT if role == "exponent" else CONSTANT):
        n = part.value
        near = [n + 1, n - 1, 2 * n, n / 2, 4 * n, n / 4, n + 2, n - 2, n * n, *stock.numbers, *range(1, 10)]
        yield from (Num(m) for m in near[: 4 if role == "exponent" else None] if m.denominator == 1 and m > 0)
    elif kind == EXPONENT and role == "exponent":
        yield from (op("add", part, 1), op("sub", part, 1), op("div", part, 2))
    elif kind == EXPONENT and head == "mul" and any(own.head == "pi" for own in subterms(part)):
        yield op("sqrt", part)
    elif kind == EXPONENT and head == "sqrt":
        yield part.args[0]
    elif kind == EXPONENT and role != "pow" and head not in ("mul", "div", "neg", "pow", "exp") and part.free:
        yield op("matrix_power" if part.sort.is_matrix else "pow", part, 2)
        yield op("sqrt", part)
        yield from (op("pow", part, size) for size in stock.counts if isinstance(part, Var))
    elif kind == FACTOR:
        if is_term or role == "neg" or (role in ("add", "sub", "eq") and head in ("add", "sub")):
            yield from (op("mul", 2, part), op("div", part, 2))
            names = [atom for atom in stock.atoms if isinstance(atom, Var) and atom.sort.is_number]
            yield from (new for name in names[:5] for new in (op("mul", name, part), op("div", part, name)))
        yield from part.args if head == "mul" else part.args[:1] if head == "div" else ()


def _of_structure(kind: str, part: Term, role: str, is_term: bool) -> Iterator[Term]:
    head = part.head
    if kind == FUNCTION and head in FUNCTIONS:
        yield part.args[0]
    if kind == FUNCTION and part.sort.is_number and (is_term or head in ("add", "sub", "sqrt")):
        yield from (op(name, part) for name in ("log", "exp", "sqrt", "abs"))
    elif kind == OPERATION:
        yield from (op(other, *part.args) for other in _SWAPS.get(head, []))
        yield from [op("div", *part.args[::-1])] if head == "div" else []
    elif kind == TERM and head in ("add", "sub"):
        first, second = part.args
        yield from (first, second if head == "add" else op("neg", second))
        yield from first.args[:1] if first.head in ("add", "sub") else ()


def _of_matrices(kind: str, part: Term) -> Iterator[Term]:
    for own, name in ((TRANSPOSE, "transpose"), (INVERSE, "inv")):
        if kind == own and part.sort.is_matrix and (part.head == name or is_atom(part)):
            yield part.args[0] if part.head == name else op(name, part)
    if kind == ORDER and part.head == "matmul":
        first, second = part.args
        if second.head == "matmul":
            yield op("matmul", second.args[0], op("matmul", first, second.args[1]))
        if second.sort.is_matrix:
            if first.head == "matmul":
                yield op("matmul", op("matmul", first.args[0], second), first.args[1])
            yield (swapped := op("matmul", second, first))
            yield op("div", op("add", part, swapped), 2)  # as if the two commuted


def summands(term: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    if term.head in ("add", "sub"):
        yield from summands(term.args[0], sign)
        yield from summands(term.args[1], sign if term.head == "add" else -sign)
    elif term.head == "neg":
        yield from summands(term.args[0], -sign)
    else:
        yield sign, term


def _borrowed_terms(equation: Term) -> Iterator[Edit]:
    """A term of one side that the other has lost."""
    for side in (1, 0):
        for sign, term in list(summands(equation.args[1 - side])) * (
            equation.args[1 - side].head in ("add", "sub")
        ):
            with suppress(SortError):
                longer = op("add" if sign > 0 else "sub", equation.args[side], term)
                yield Edit(TERM, _put(equation, (side,), longer), Num(0), term)


def fitted(equation: Term, values: Sequence[float]) -> Iterator[Edit]:
    """The simple fraction by which the sides differ, or which is their ratio, if they have the `values`."""
    if not values:
        return
    (left, right), (a, b) = equation.args, values
    gap = Fraction(a - b).limit_denominator(12)
    if 0 < abs(gap) <= 12:
        longer = op("add" if gap > 0 else "sub", right, abs(gap))
        yield Edit(TERM, op("eq", left, longer), Num(0), Num(gap))
    if b and 0 < abs(ratio := Fraction(a / b).limit_denominator(12)) <= 12:
        yield Edit(FACTOR, op("eq", left, scaled := op("mul", ratio, right)), right, scaled)


def refitted(equation: Term, value: Callable[[Term], float | None]) -> Iterator[Edit]:
    """A whole coefficient as the equation would have it in one model, where terms have that `value`."""
    for path, part, role in _places(equation, (), "") if equation.free else ():
        if isinstance(part, Num) and role == "mul":
            old, new = (
                value(op("sub", *_put(equation, path, Num(part.value + step)).args)) for step in (0, 1)
            )
            if old is not None and new is not None and old != new:
                wanted = float(part.value) - old / (new - old)
                if 0.5 < wanted < 1e6 and abs(wanted - round(wanted)) < 1e-4:
                    whole = Num(round(wanted))
                    yield Edit(CONSTANT, _put(equation, path, whole), part, whole)


def is_trivial(relation: Term) -> bool:
    """Whether its sides are the same text, but for the order and the grouping of terms and factors."""
    return _outline(relation.args[0]) == _outline(relation.args[1])


def _outline(term: Term, overall: int = 1) -> Hashable:
    terms: Counter[Hashable] = Counter()
    for sign, summand in summands(term, overall):
        factors: Counter[Hashable] = Counter()
        pending = [(summand, 1)]
        while pending:
            part, power = pending.pop()
            if part.head in ("mul", "div"):
                pending += [(part.args[0], power), (part.args[1], power if part.head == "mul" else -power)]
            elif part.head == "neg":
                sign, pending = -sign, [*pending, (part.args[0], power)]
            elif part.head in ("add", "sub"):
                factors[_outline(part), power] += 1
            elif part != Num(1):
                inside = [_outline(arg) for arg in part.args]
                if part.head in _EVEN or (part.head == "pow" and part.args[1] == Num(2)):
                    inside[0] = frozenset([inside[0], _outline(part.args[0], -1)])
                arranged = frozenset(inside) if part.head in ("inner", "min", "max") else tuple(inside)
                factors[(part.head, arranged) if part.args else part, power] += 1
        if summand != Num(0):
            terms[sign, frozenset(factors.items())] += 1
    return frozenset(terms.items())
