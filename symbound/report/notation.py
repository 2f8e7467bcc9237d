"""How one theorem's terms are written: its own symbols, then a user's names and values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..calculator.guarantee import named
from ..calculator.numbers import decided, read_value
from ..calculator.theorems import symbols_of
from ..terms import (
    BOOL,
    INT,
    REAL,
    RESERVED,
    TRUE,
    App,
    InputError,
    Lam,
    Meaning,
    Num,
    Op,
    Operator,
    Sort,
    Term,
    Var,
    apply,
    conjuncts,
    op,
    parse,
    rebuild,
    size_of,
    sizes_in,
    substitute,
    substitute_sorts,
    subterms,
    to_text,
    unfold,
    unfold_all,
)
from ..terms.arrays import as_size, is_bare_zero
from ..terms.latex import learn, statement_latex, to_latex
from ..terms.latex_arrays import space
from ..terms.latex_looks import Look, Looks, left_out, parameter_looks, shapes
from ..terms.latex_names import symbol
from ..terms.latex_shapes import Shape, atoms
from ..terms.sorts import SPACE, function, size
from ..terms.syntax import is_name
from ..terms.text import written
from ..terms.views import definitions_in, definitions_used, named_sizes, sizes_as_numbers, unused
from ..theory import TheoremRecord
from .document import Math
from .glossary import clauses, spelled_out
from .random_variables import RandomVariables, random_variables
from .values import substituted


class Notation:
    """`rename` maps a name to another, or to LaTeX. `values` maps a name to a number or a formula.

    `in_prose` says that sentences will introduce the variables, so they may be printed as random variables.
    """

    def __init__(
        self,
        theorem: TheoremRecord | None = None,
        rename: Mapping[str, str] | None = None,
        values: Mapping[str, Any] | None = None,
        typeset: bool = True,
        in_prose: bool = False,
    ) -> None:
        self.printed: dict[Operator, None] = {}  # the definitions and abbreviations that formulas have shown
        self.has_named_vectors = False  # whether the space of plain vectors has been written
        self.random_variables: RandomVariables | None = None
        self.is_typeset = typeset
        self.names = symbols_of(theorem) if theorem else {}
        self.variables = list(theorem.script.variables) if theorem else []
        self._replacements: dict[Var, Term] = {}
        self._resized: dict[Sort, Sort] = {}
        self._sizes = named_sizes([*self.variables, theorem.script.statement]) if theorem else []
        self._introduced: set[Sort] = set()
        values, rename = self._resize(values or {}, rename or {})
        self._abbreviations: dict[str, str] = {}
        self._spellings: dict[Operator, str] = {}
        self._variable_names: set[str] = set()
        if theorem and (values or self._resized):
            self._substitute(theorem, values)
        self._original = {variable.name: variable for variable in theorem.script.variables} if theorem else {}
        if theorem and (rename := self._plain_symbols(values, rename) | rename):
            self._rename([Var(operator.name) for operator in theorem.script.abbreviations], rename)
        self.looks = Looks(self.names, self._spellings)
        if theorem:
            sorts = {
                sort
                for variable in self.variables
                for sort in variable.sort.variables()
                if sort.is_abstract_set
            }
            self.looks.reserved += [
                Shape(atoms(space(sort, self.looks)), function(sort, BOOL)) for sort in sorts
            ]
            if in_prose:
                self._choose_view(theorem)
            self._learn([*self.variables, self.rewritten(theorem.script.statement)])

    def _choose_view(self, theorem: TheoremRecord) -> None:
        script = theorem.script
        stated = [*(c for h in theorem.hypotheses for c in clauses(h)), *(c.statement for c in script.claims)]
        needed = [each for each in script.abbreviations if each in definitions_in([script.statement])]
        view = random_variables(
            self.variables, [self.viewed(unfold_all(term, _is_abbreviation)) for term in stated]
        )
        self.random_variables = view if view and self.fits(view, stated, needed) else None

    def fits(self, view: RandomVariables, terms: Sequence[Term], abbreviations: Sequence[Operator]) -> bool:
        defined = [e for each in abbreviations if not view.spells_out(each) for e in equations(each)]
        return view.fit(spelled_out(self.rewritten(term)) for term in (*terms, *defined))

    def _plain_symbols(self, values: Mapping[str, Any], rename: Mapping[str, str]) -> dict[str, str]:
        """A sequence or function whose symbol is a free letter goes by that in text too."""
        taken = {*RESERVED, *map(str, [*self.variables, *self._sizes]), *rename.values()}
        letters = {
            variable.name: letter
            for variable in self.variables
            if variable.sort.is_function and variable.name not in (*values, *rename)
            if re.fullmatch("[A-Za-z]", letter := self.names.get(variable.name, "")) and letter not in taken
        }
        return letters if len(set(letters.values())) == len(letters) else {}

    def _resize(
        self, values: Mapping[str, Any], rename: Mapping[str, str]
    ) -> tuple[dict[str, Any], dict[str, str]]:
        """Carry out the changes to sizes, and return the others."""
        sizes = {str(each): each for each in self._sizes}
        for name in sizes.keys() & values.keys():
            self._resized[sizes[name]] = as_size(read_value(Var(name, INT), values[name]))
        for name in sizes.keys() & rename.keys() - values.keys():
            new = rename[name]
            if not is_name(new):
                self.names[name] = new
            elif new in (*RESERVED, *sizes, *map(str, [*self._resized.values(), *self.variables])):
                raise InputError(f"{new} is already in use, so the size {name} cannot be renamed to it")
            else:
                self._resized[sizes[name]] = size(new)
        self.variables = [Var(v.name, v.sort.substitute(self._resized)) for v in self.variables]
        self._sizes = named_sizes(size_of(old.substitute(self._resized)) for old in self._sizes)
        return (
            {name: value for name, value in values.items() if name not in sizes},
            {name: new for name, new in rename.items() if name not in sizes},
        )

    def new_sizes(self, variables: Sequence[Var]) -> list[Math]:
        """The sizes of the theorem and of `variables` that no sentence has introduced. Now one must."""
        found = [
            s for s in dict.fromkeys([*self._sizes, *named_sizes(variables)]) if s not in self._introduced
        ]
        self._introduced.update(found)
        return [self.as_written(size_of(each)) for each in found]

    def space(self, sort: Sort) -> Math:
        """The set of all values of `sort`."""
        self.has_named_vectors |= SPACE in sort.variables()
        return Math(str(sort), space(sort, self.looks))

    def for_definition(self, operator: Operator) -> Notation:
        """A theorem's names for definitions hold in `operator`'s own, and those for variables do not."""
        plain = Notation(typeset=self.is_typeset)
        basis = definitions_in([operator(*operator.variables)])
        plain.looks = Looks(
            parameter_looks(operator), plain._spellings, {each: self.look(each) for each in basis}
        )
        plain._spellings |= {each: self._spellings[each] for each in basis}
        return plain

    def look(self, operator: Operator) -> Look:
        if operator not in self.looks.given:
            self._learn([self.rewritten(operator(*operator.variables))])
        return self.looks.given[operator]

    def spelling(self, operator: Operator) -> str:
        return self._spellings.get(operator, operator.name)

    def unwritten(self, operator: Operator) -> list[Math]:
        """The parameters that the look of `operator` leaves out."""
        positions = left_out(operator) if self.is_typeset and self.looks.given[operator].is_template else []
        names = [written(operator.variables[position]) for position in positions]
        return [Math(name, parameter_looks(operator)[name]) for name in names]

    def _learn(self, terms: Sequence[Term]) -> None:
        """A name is settled where it first occurs, and a later one gives way to it."""
        self._variable_names |= {variable.name for term in terms for variable in term.free}
        for operator in definitions_in(terms):
            if operator not in self._spellings:
                name = self._abbreviations.get(operator.name, operator.name)
                self._spellings[operator] = unused(name, {*self._variable_names, *self._spellings.values()})
        learn(terms, self.looks)

    def understand(self, terms: Sequence[Term]) -> list[Math]:
        """Equations that say, once for all, which constants the templates in `terms` leave out."""
        found = []
        for parameter, look, value in _constants_left_out(terms) if self.is_typeset else ():
            if value not in self.looks.understood and self.looks.is_free(parameter, look):
                self.looks.understood[value] = look.latex
                self.looks.reserved += shapes(parameter, look)
                shown = self.as_written(value, inline=True)
                found.append(Math(f"{written(parameter)} = {shown.text}", f"{look.latex} = {shown.latex}"))
        return found

    def _substitute(self, theorem: TheoremRecord, values: Mapping[str, Any]) -> None:
        scope: dict[str, Meaning] = {**sizes_in(self._sizes), **{v.name: v for v in self.variables}}
        for name, value in values.items():
            variable = named(name, self.variables)
            self._replacements[variable] = _value(variable, value, scope)
        mentioned = frozenset().union(*(term.free for term in self._replacements.values()))
        kept = [v for v in scope.values() if isinstance(v, Var)]
        self.variables = [v for v in kept if v not in self._replacements or v in mentioned]
        for hypothesis in theorem.hypotheses:
            for part in map(self.rewritten, conjuncts(hypothesis)):
                if _truth(part) is False:
                    raise InputError(f"these values break the hypothesis {hypothesis}")

    def _rename(self, abbreviations: list[Var], rename: Mapping[str, str]) -> None:
        renamed: dict[Var, Var] = {}
        chosen: dict[str, str] = {}
        for name, new in rename.items():
            old = named(name, [*self.variables, *abbreviations])
            if not is_name(new):
                if not re.search(r"[\\{^|]", new) or new.count("{") != new.count("}"):
                    raise InputError(
                        f"'{new}' is neither a name nor LaTeX, so {name} cannot be renamed to it"
                    )
                chosen[old.name] = new
            elif new in RESERVED:
                raise InputError(f"'{new}' is reserved, so {name} cannot be renamed to it")
            elif old in self.variables:
                renamed[old] = Var(new, old.sort)
                self.names.pop(old.name, None)
            else:
                self._abbreviations[old.name], chosen[new] = new, symbol(new)
        self.names |= chosen
        self.variables = [renamed.get(variable, variable) for variable in self.variables]
        self._replacements = {**renamed, **{v: substitute(t, renamed) for v, t in self._replacements.items()}}
        every = [
            *self.variables,
            *(Var(str(each)) for each in self._sizes),
            *(Var(self._abbreviations.get(v.name, v.name)) for v in abbreviations),
        ]
        texts, looks = [v.name for v in every], [to_latex(v, self.names) for v in every]
        for new in rename.values():
            if texts.count(new) > 1 or looks.count(symbol(new) if is_name(new) else new) > 1:
                raise InputError(f"the theorem already uses {new}: rename that too")

    def introduce(self, variable: Var) -> None:
        """A proof's own variable gives way to a name that the user chose, and to an abbreviation."""
        chosen = {other.name for term in self._replacements.values() for other in term.free}
        taken = chosen | set(self._spellings.values())
        if variable.name in taken and variable not in self._replacements:
            name = unused(variable.name, taken | self._variable_names)
            self._replacements[variable] = Var(name, variable.sort)

    def rewritten(self, term: Term) -> Term:
        return substituted(substitute_sorts(term, self._resized), self._replacements)

    def is_settled(self, hypothesis: Term) -> bool:
        """Whether the user's values leave nothing of `hypothesis` to assume."""
        rewritten = self.rewritten(hypothesis)
        return hypothesis == TRUE or (rewritten != hypothesis and bool(_truth(rewritten)))

    def look_alike(self, left: Math, right: Math) -> bool:
        """Whether an equation between the two would tell the reader nothing, as L_S(h) = L_S(h)."""
        first, second = (atoms(side.latex) if self.is_typeset else side.text for side in (left, right))
        return first == second

    def places(self, statement: Term, member: Var) -> bool:
        """Whether it is an abbreviation that is typeset as the membership of `member` in a set."""
        if not (self.is_typeset and _is_abbreviation(statement) and statement.sort == BOOL):
            return False
        *others, last = statement.args
        if last != member or any(member in other.free for other in others):
            return False
        return self.math(statement).latex.startswith(rf"{self.math(member).latex} \in ")

    @property
    def taken(self) -> list[Var]:
        """The names that a variable must avoid, if a sentence brings it out from under its binder."""
        return [*self.variables, *map(Var, [*self._spellings.values(), *map(str, self._sizes)])]

    def look_of(self, name: str) -> str | None:
        """The LaTeX of the theorem's variable of that name, for a sentence that mentions it."""
        if name not in self._original:
            return None
        shown = self.rewritten(self._original[name])
        latex = statement_latex(shown, self.looks, inline=True)
        return f"({latex})" if shown.args else latex

    def viewed(self, term: Term) -> Term:
        """What is printed for `term`."""
        term = spelled_out(self.rewritten(term))
        return self.random_variables.view(term) if self.random_variables else term

    def math(self, term: Term, inline: bool = False) -> Math:
        return self.as_written(self.viewed(term), inline)

    def as_written(self, term: Term, inline: bool = False) -> Math:
        self._learn([term])
        self.printed |= dict.fromkeys(definitions_used(term))
        return Math(self._text(term), statement_latex(term, self.looks, inline=inline))

    def _text(self, term: Term) -> str:
        is_membership = isinstance(term, App) and term.sort == BOOL and isinstance(term.args[0], Var)
        if (is_membership or term.head == "support") and isinstance(term.args[1], Var):
            whole, member = map(self._text, term.args)
            return f"{member} {'in' if is_membership else '~'} {whole}"
        return to_text(self._brief(term), spellings=self._spellings)

    def _brief(self, term: Term) -> Term:
        """For text: `zero_one` in place of `fun[h](fun[z](zero_one(h, z)))`, and 0 for the zero vector."""
        if term.head == "mul" and term.args[0] == Num(1) and term.args[1].sort == term.sort:
            return self._brief(term.args[1])
        if is_bare_zero(term):
            return Var("0", term.sort)
        body, depth = term, 0
        while isinstance(body, Lam):
            body, depth = body.args[0], depth + 1
        if depth and isinstance(body, Op) and not body.head:
            shown = body.args[body.operator.hidden :]
            is_bare = [getattr(arg, "index", None) for arg in shown] == [*reversed(range(depth))]
            if is_bare and not term.loose:
                return Var(self.spelling(body.operator), term.sort)
        binds = term.operator.binds if isinstance(term, Op) else None
        return rebuild(
            term,
            [
                rebuild(arg, [self._brief(arg.args[0])]) if at == binds else self._brief(arg)
                for at, arg in enumerate(term.args)
            ],
        )


def _truth(statement: Term) -> bool | None:
    """Of a statement about constants."""
    return None if statement.free or named_sizes([statement]) else decided(sizes_as_numbers(statement))


def _constants_left_out(terms: Sequence[Term]) -> Iterator[tuple[Var, Look, Term]]:
    """Each constant other than a number, such as the 0-1 loss, after the parameter that it is given for."""
    for use in (part for term in terms for part in subterms(term) if isinstance(part, Op)):
        for position in left_out(use.operator) if use.operator.latex else ():
            value, parameter = use.args[position], use.operator.variables[position]
            if not (value.free or value.loose or value.sort.is_number):
                yield parameter, Look(parameter_looks(use.operator)[written(parameter)]), value


def _value(variable: Var, value: Any, scope: dict[str, Meaning]) -> Term:
    if variable.sort.is_number and not (isinstance(value, str) and re.search(r"(?<![0-9.])[^\W\d_]", value)):
        return read_value(variable, value)
    known = set(scope)
    term = parse(str(value), scope, REAL if variable.sort == INT else variable.sort, declare=True)
    if variable.sort != INT:
        return term
    scope |= {name: Var(name, INT) for name in scope.keys() - known}
    return parse(str(value), scope, INT)


def _is_abbreviation(term: Term) -> bool:
    return isinstance(term, Op) and bool(term.operator.hidden)


def equations(operator: Operator) -> list[Term]:
    """A definition as it is written down: one equation, or two for a recursion."""
    use: Term = operator(*operator.variables)
    body = unfold(use) or use
    while isinstance(body, Lam) and body.sort.args[1] != BOOL:
        variable = Var(f"{body.hint}#argument {use.depth}", body.domain)
        use, body = apply(use, variable), apply(body, variable)
    inner = body
    while operator.hidden and (unfolded := unfold(inner)) is not None and not _is_abbreviation(inner):
        inner = unfolded  # an abbreviation for the iterates of a method shows its update rule
    if (
        inner.head == "recurse"
        and isinstance(index := inner.args[3], Var)
        and index not in operator.variables[: operator.hidden]
    ):
        base, start, step = inner.args[:3]
        if index not in base.free | start.free | step.free:
            first, following = (substitute(use, {index: at}) for at in (base, op("add", index, 1)))
            return [op("eq", first, start), op("eq", following, apply(step, index, use))]
    return [op("eq", use, body)]
