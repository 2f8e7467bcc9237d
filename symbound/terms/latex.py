"""Terms as LaTeX, as a textbook prints them. The output needs only amsmath and amssymb."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from .latex_arrays import array_operation, is_quadratic_form, space
from .latex_boxes import (
    WIDEST_BLOCK,
    Box,
    at,
    bracketed,
    closed,
    ends_in_script,
    fenced,
    filled_template,
    joined,
    negated,
    subscripted,
    times,
)
from .latex_calculus import analytic
from .latex_laws import about_laws, averaged
from .latex_layout import outer_tokens, width
from .latex_looks import POINT_MASS, Look, Looks, is_indexed, left_out, parameter_looks, symbol_of
from .latex_names import script, upright
from .latex_shapes import atoms
from .operators import FUNCTIONS, TRAITS, TRUE, op, size_of, unfold
from .random_variables import MEASURES
from .sorts import BOOL, INT, OUTCOME
from .text import (
    AND,
    ATOM,
    IFF,
    IMPLIES,
    NOT,
    OR,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    chain,
    decimal_text,
    written,
)
from .tree import App, Bound, Lam, Num, Op, Operator, Term, Var, apply, substitute
from .views import CALCULUS, COMPARISONS, OVER_LAWS, Binder, named_sizes, open_binder, restricts, spine

SIGNS = {head: TRAITS[head].latex for head in COMPARISONS}
# The sign, its level, and the levels that its operands need. `and` inside `or` gets brackets.
_CONNECTIVES = {
    "implies": (r"\implies", IMPLIES, OR, OR),
    "or": (r"\text{ or }", OR, NOT, NOT),
    "and": (r"\text{ and }", AND, AND, AND),
    "eq": (r"\iff", IFF, OR, OR),
}
FOR_ALL = r" \quad \text{ for all } "  # between a displayed statement and its leading quantifiers
_BOUND_IN_TEMPLATE = re.compile(r"\\(?:(?:sum|prod|sup|inf|max|min)_\{?|forall|exists)\s*(\\?[A-Za-z]+)")
_SHORT = 5.5  # em; what reads well in an exponent, or around a slash in a logarithm


def to_latex(term: Term, names: Mapping[str, str] | None = None, *, inline: bool = False) -> str:
    r"""`names` maps a name to the LaTeX that stands for it. `inline` suits running text: `a/b`, no stacks.

    >>> print(to_latex(op("div", op("atan", Var("eps")), 2)))
    \frac{\arctan \varepsilon}{2}
    """
    return typeset(term, Looks(names or {}), inline=inline).text


def typeset(term: Term, looks: Looks, *, inline: bool = False) -> Box:
    """`term` as one of several formulas, whose names `looks` keeps apart."""
    printer, term = _prepared(term, looks, inline)
    return printer.print(term)


def statement_latex(term: Term, looks: Looks, *, inline: bool = False) -> str:
    """Like `typeset`, but for a whole statement: leading quantifiers become a closing "for all"."""
    printer, term = _prepared(term, looks, inline)
    if term.head == "forall" and term.free.isdisjoint(MEASURES):
        bindings, body = printer.quantifiers(term)
        text = printer.print(body).text
        # "f is not convex for all f" would deny the quantifier too.
        is_denial = re.search(r"\\text\{ (is|does) not ", text)
        if body.head != "exists" and (body.head == "not" or not is_denial):
            gap, every = " " if inline else r" \quad ", "any" if is_denial else "all"
            # In "for all u and t in R", u would seem to be real.
            joint = "and" if all(r"\in" in each for each in bindings[:-1]) else f"and {every}"
            return rf"{text}{gap}\text{{ for {every} }} " + rf" \text{{ {joint} }} ".join(bindings)
    return printer.print(term).text


def learn(terms: Iterable[Term], looks: Looks) -> None:
    """Settle the looks of the names in `terms` together, before any of them is printed."""

    def is_alias(operator: Operator, look: Look) -> bool:
        trial, use = replace(looks, given={**looks.given, operator: look}), operator(*operator.variables)
        printer, equation = _prepared(op("pair", use, unfold(use) or use), trial, inline=True)
        name, body = (atoms(printer.print(side).text) for side in equation.args)
        return name == body

    looks.learn(terms, is_alias)


def _prepared(term: Term, looks: Looks, inline: bool) -> tuple[_Printer, Term]:
    """The parameters of a definition are bound in its equation, so they give way as bound names do."""
    learn([term], looks)
    printer = _Printer(replace(looks, stand_ins={}), inline)
    for parameter in sorted((v for v in term.free if v not in looks.given), key=lambda v: v.name):
        term = substitute(term, {parameter: printer.looks.bound(parameter, term.free - {parameter})})
    return printer, term


def _number(value: Fraction) -> Box:
    digits, _, exponent = (decimal_text(value) or "").partition("e")
    if not exponent:
        return Box(digits)
    power = f"10^{{{exponent}}}"
    return Box(power, POWER) if digits == "1" else Box(rf"{digits} \cdot {power}", PRODUCT)


def _unsigned(term: Term) -> Term | None:
    """`t`, if `term` is `-t` or a product or quotient that starts with a minus sign."""
    if isinstance(term, Num):
        return Num(-term.value) if term.value < 0 else None
    if term.head == "neg":
        return term.args[0]
    if isinstance(term, Op) and term.head in ("mul", "div") and (first := _unsigned(term.args[0])):
        return term.operator(first, term.args[1])
    return None


def _denied(statement: Box) -> Box | None:
    """`f is not convex`, for a definition that is written as one clause with one verb."""
    words = [
        found for found, depth in outer_tokens(statement.text) if not depth and found[0].startswith(r"\text")
    ]
    verb = re.match(r"\\text\{ (is|shatters) ", words[0][0]) if words else None
    if verb is None or re.search(r"\b(and|or|not|if|where)\b|,", "".join(word[0] for word in words)):
        return None
    start, denial = words[0].start(), "is not" if verb[1] == "is" else "does not shatter"
    return Box(statement.text[:start] + statement.text[start:].replace(verb[1], denial, 1), RELATION)


def _operands(term: Term, *heads: str) -> list[Term]:
    return [part for arg in term.args for part in _operands(arg, *heads)] if term.head in heads else [term]


@dataclass(frozen=True)
class _Printer:
    looks: Looks
    compact: bool  # in running text, a script or a fraction

    @property
    def small(self) -> _Printer:
        return replace(self, compact=True)

    def listed(self, terms: Sequence[Term]) -> str:
        boxes = [self.print(term) for term in terms]
        return ", ".join([*(at(box, IMPLIES).text for box in boxes[:-1]), boxes[-1].text])

    def called(self, callee: str, arguments: Sequence[Term]) -> Box:
        return Box(callee + fenced("(", self.listed(arguments), ")") if arguments else callee)

    def print(self, term: Term) -> Box:
        if (positive := _unsigned(term)) is not None:
            return negated(self.print(positive))
        if isinstance(term, Var):
            return filled_template(self.looks.of(term).latex, [], is_statement=False)
        if isinstance(term, Bound):
            return Box(rf"\#{term.index}")
        if isinstance(term, Num):
            if decimal_text(term.value):
                return _number(term.value)
            return self.quotient(Num(term.value.numerator), Num(term.value.denominator))
        if isinstance(term, Lam):
            return self.function(term)
        if isinstance(term, App):
            return self.application(term)
        assert isinstance(term, Op)
        if term.operator.body is not None:
            return self.defined(term)
        if term.head in OVER_LAWS:
            return averaged(self, term)
        if box := about_laws(self, term):
            return box
        if term.operator.binds is not None:
            return analytic(self, term) if term.head in CALCULUS else self.binder(term)
        return self.statement(term) if term.sort == BOOL and term.args else self.operation(term)

    def statement(self, term: Op) -> Box:
        head, args = term.head, term.args
        if links := chain(term):
            rest = "".join(f" {SIGNS[link.head]} {self.side(link.args[1])}" for link in links)
            return Box(self.side(links[0].args[0]) + rest, RELATION)
        if head == "or" and all(arg.head == "eq" and arg.args[0] == args[0].args[0] for arg in args):
            values = [arg.args[1] for arg in args]
            if all(isinstance(_unsigned(value) or value, Num) for value in values):
                return Box(rf"{self.side(args[0].args[0])} \in \{{{self.listed(values)}\}}", RELATION)
        if head in _CONNECTIVES:
            sign, level, left, right = _CONNECTIVES[head]
            first, second = (self.print(arg) for arg in args)
            first = first if head == args[0].head == "or" else at(first, left)
            return Box(f"{first.text} {sign} {at(second, right).text}", level)
        if head == "not":
            denied = self.print(args[0])
            signs = [match for match, depth in outer_tokens(denied.text) if not depth and match[0] == r"\in"]
            if (isinstance(args[0], App) or args[0].head == "support") and len(signs) == 1:
                return Box(
                    rf"{denied.text[: signs[0].start()]}\notin{denied.text[signs[0].end() :]}", RELATION
                )
            if not args[0].head and (said := _denied(denied)):
                return said
            return Box(joined(r"\neg", at(denied, ATOM).text), NOT)
        if head == "between":
            index, low, high = map(self.side, args)
            return Box(rf"{low} \le {index} \le {high}", RELATION)
        if head == "support":
            return Box(rf"{self.side(args[1])} \in \operatorname{{supp}}({self.listed(args[:1])})", RELATION)
        if head == "is_finite":
            return Box(fenced("|", self.listed(args), "|") + r" < \infty", RELATION)
        if head == "ne":
            return Box(rf"{self.side(args[0])} \ne {self.side(args[1])}", RELATION)
        return self.operation(term)

    def side(self, term: Term) -> str:
        return at(self.print(term), SUM).text

    def operation(self, term: Op) -> Box:
        head, args, traits = term.head, term.args, TRAITS[term.head]
        if box := array_operation(self, term):
            return box
        if not args:
            return Box(traits.latex)
        if head in ("add", "sub"):
            return self.total(term)
        if head in ("mul", "matmul"):
            return self.product([term])
        if head == "div":
            return self.print(args[0]) if args[1] == Num(1) else self.quotient(*args)
        if head in ("pow", "iid", "matrix_power"):
            return self.power(self.print(args[0]), self.small.print(args[1]).text)
        if head in ("fst", "snd"):
            return self.power(self.print(args[0]), "(1)" if head == "fst" else "(2)")
        if head == "finite":
            return self.mixture(term)
        if letter := symbol_of(term):
            return self.called(self.looks.of(letter).latex, args)
        if head in FUNCTIONS and traits.latex:
            return self.elementary(head, args[0])
        if traits.fence:
            return Box(fenced(traits.fence[0], self.listed(args), traits.fence[1]))
        if head == "sqrt":
            inside = self.print(args[0])
            if width(inside.text) > WIDEST_BLOCK + 1:
                return self.power(bracketed(inside), "1/2")
            return Box(rf"\sqrt{{{inside.text}}}", POWER)
        if head in ("min", "max"):
            return Box(traits.latex + fenced(r"\{", self.listed(_operands(term, head)), r"\}"))
        if head == "factorial":
            return Box(closed(self.print(args[0]), ATOM).text + "!", POWER)
        if head == "binomial":
            return Box(r"\binom{{{}}}{{{}}}".format(*(self.small.print(arg).text for arg in args)))
        if head == "indicator":
            return Box(r"\mathbf{1}" + fenced("[", self.listed(args), "]"))
        if head == "update":
            change = rf"{self.side(args[1])} \mapsto {self.side(args[2])}"
            return Box(closed(self.print(args[0]), ATOM).text + fenced("[", change, "]"))
        if head == "if":
            return self.cases(term)
        return self.called(upright(head, "operatorname"), args)

    def mixture(self, term: Op) -> Box:
        """A distribution that is given by its weights and its points."""
        count, weights, points = term.args
        index = self.looks.bound(Var("i", INT), term.free)
        share = self.product(
            [apply(weights, index), self.called(self.looks.of(POINT_MASS).latex, [apply(points, index)])]
        )
        return Box(
            rf"\sum_{{{self.print(index).text}=1}}{script('^', self.index(count))} {share.text}",
            PRODUCT,
            open=True,
        )

    def total(self, term: Term) -> Box:
        tail = []
        while term.head in ("add", "sub"):
            sign, (term, last) = "+" if term.head == "add" else "-", term.args
            if sign == "+" and (positive := _unsigned(last)) is not None:
                sign, last = "-", positive
            tail.append(f" {sign} {at(self.print(last), PRODUCT).text}")
        return Box(self.side(term) + "".join(reversed(tail)), SUM)

    def product(self, factors: Sequence[Term | Box]) -> Box:
        parts = [p for f in factors for p in ([f] if isinstance(f, Box) else _operands(f, "mul", "matmul"))]
        parts = [part for part in parts if part != Num(1)] or parts[:1]
        boxes = [part if isinstance(part, Box) else self.print(part) for part in parts]
        is_array = any(isinstance(part, Box) or part.sort.is_array for part in parts)
        if is_array and isinstance(parts[-1], Term) and is_quadratic_form(parts[-1]):
            boxes[-1] = bracketed(boxes[-1])  # a number, which must not run into the matrices before it
        if len(boxes) == 1:
            return boxes[0]
        boxes = [*(closed(box, PRODUCT) for box in boxes[:-1]), at(boxes[-1], PRODUCT)]
        text = boxes[0].text
        for left, right in zip(boxes, boxes[1:], strict=False):
            text = joined(text, times(left.text, right.text, width(text)), right.text)
        return Box(text, PRODUCT, boxes[-1].open)

    def quotient(self, numerator: Term, denominator: Term) -> Box:
        if not self.compact:
            top, bottom = (self.small.print(part).text for part in (numerator, denominator))
            is_average = width(bottom) <= _SHORT and re.search(r"\\(sum|prod|int(?![a-z]))", top)
            if max(width(top), width(bottom)) <= WIDEST_BLOCK and not is_average:
                return Box(rf"\frac{{{top}}}{{{bottom}}}", PRODUCT)
            if width(bottom) <= WIDEST_BLOCK:
                scaled = at(self.print(numerator), PRODUCT)
                dot = r" \cdot " if re.match(r"[0-9]|\\frac", scaled.text) else ""
                return Box(rf"\frac{{1}}{{{bottom}}}{dot}{scaled.text}", PRODUCT, scaled.open)
        above, below = closed(self.print(numerator), PRODUCT), closed(self.print(denominator), POWER)
        return Box(f"{above.text}/{below.text}", PRODUCT, open=True)

    def power(self, base: Box, exponent: str) -> Box:
        base = bracketed(base) if ends_in_script(base.text, "^'") else closed(base, ATOM)
        return Box(base.text + script("^", exponent), POWER)

    def elementary(self, head: str, argument: Term) -> Box:
        command, short = TRAITS[head].latex, self.small.print(argument)
        is_short = width(short.text) <= _SHORT
        if head == "exp":
            if is_short and not re.search(r"e\^|\\(sum|int|lim)", short.text):
                return self.power(Box("e"), short.text)
        elif isinstance(argument, Var | Num) and short.level == ATOM:
            return Box(f"{command} {short.text}", PRODUCT, open=True)
        return (self.small if is_short else self).called(command, [argument])._replace(level=POWER)

    def cases(self, term: Term) -> Box:
        rows, rest = [], term
        while rest.head == "if":
            condition, value, rest = rest.args
            rows.append((at(self.small.print(value), OR).text, at(self.small.print(condition), OR).text))
        otherwise = at(self.small.print(rest), OR).text
        body = "".join(rf"{value} & \text{{if }} {condition} \\ " for value, condition in rows)
        stacked = rf"\begin{{cases}} {body}{otherwise} & \text{{otherwise}} \end{{cases}}"
        if not self.compact and width(stacked) <= WIDEST_BLOCK:
            return Box(stacked, PRODUCT, open=True)
        body = "".join(rf"{value} \text{{ if }} {condition} \text{{ else }} " for value, condition in rows)
        return Box(body + otherwise, IFF)

    def function(self, term: Lam) -> Box:
        variables: list[Var] = []
        value: Term = term
        while isinstance(value, Lam) and not (variables and value.sort.args[1] == BOOL):
            variable = self.looks.bound(Var(value.hint, value.domain), value.free.union(variables))
            variables, value = [*variables, variable], apply(value, variable)
        names, body = self.listed(variables), self.print(value)
        if (
            isinstance(value, Op)
            and not value.head
            and [arg for arg in value.args if arg.free & set(variables)] == variables
        ):
            # A definition that lacks just these arguments is a function or a set already.
            if value.sort == BOOL and body.text.startswith(rf"{names} \in "):
                members = body.text.removeprefix(rf"{names} \in ")
                return Box(members, SUM if atoms(members)[1:] else ATOM)
            for ending in (f"({names})", script("_", names)):
                is_named = value.sort != BOOL or not self.looks.given[value.operator].is_template
                if is_named and body.level == ATOM and body.text.endswith(ending):
                    bare = body.text.removesuffix(ending)
                    if not self.is_variable(bare):
                        return Box(bare)
        if value.sort != BOOL and isinstance(value, App) and isinstance(inner := value.args[1], App):
            outer = value.args[0], inner.args[0]
            if [inner.args[1]] == variables and all(
                isinstance(each, Var) and each not in variables for each in outer
            ):
                return Box(r" \circ ".join(self.print(each).text for each in outer), SUM)
        if value.sort == BOOL and not variables[1:]:
            return Box(fenced(r"\{", f"{self.member(variables[0])} : {body.text}", r"\}"))
        return Box(rf"{f'({names})' if variables[1:] else names} \mapsto {body.text}", IFF)

    def is_variable(self, latex: str) -> bool:
        given = (self.looks.given | self.looks.stand_ins).items()
        return any(isinstance(named, Var) and atoms(look.latex) == atoms(latex) for named, look in given)

    def member(self, variable: Var) -> str:
        """The variable of a set, which is taken to be real unless it says otherwise."""
        is_placed = variable.sort == INT or variable.sort.shape
        return self.binding(variable, TRUE) if is_placed else self.print(variable).text

    def application(self, term: App) -> Box:
        callee, argument = term.args
        if argument.sort == OUTCOME:
            return self.print(callee)
        if not isinstance(callee, App):
            if term.sort == BOOL and not (isinstance(callee, Var) and callee.name[0].islower()):
                return Box(rf"{self.side(argument)} \in {self.side(callee)}", RELATION)
            if callee.sort.args[0] == INT and term.sort != BOOL:
                return subscripted(self.print(callee), self.index(argument))
        callee, arguments = spine(term)
        return self.called(closed(self.print(callee), ATOM).text, arguments)

    def index(self, term: Term) -> str:
        return self.small.print(term).text

    def defined(self, term: Op) -> Box:
        operator = term.operator
        look, shown = self.looks.given[operator], term.args[operator.hidden :]
        if look.is_template and not self.is_captured(look.latex, shown):
            forms = [(self.print(argument), self.small.print(argument)) for argument in shown]
            return self.completed(filled_template(look.latex, forms, term.sort == BOOL), term)
        if look.is_template:
            return self.called(
                upright(self.looks.spellings.get(operator, operator.name), "operatorname"), shown
            )
        box = filled_template(look.latex, [], is_statement=False)
        if (
            term.sort == BOOL
            and operator.hidden
            and len(shown) == 1
            and re.fullmatch("[A-Z]'*", operator.name)
        ):
            return Box(rf"{self.side(shown[0])} \in {box.text}", RELATION)
        if is_indexed(operator, look):
            box, shown = subscripted(box, self.index(shown[0])), shown[1:]
        return self.called(closed(box, ATOM).text, shown) if shown else box

    def is_captured(self, template: str, arguments: Sequence[Term]) -> bool:
        """Whether a template binds a name, as in `\\sup_{h \\in #1}`, that its arguments mention."""
        bound = {atoms(name) for name in _BOUND_IN_TEMPLATE.findall(template)}
        if not bound:
            return False
        names = [*(v for argument in arguments for v in argument.free), *map(size_of, named_sizes(arguments))]
        return any(atoms(self.print(name).text) in bound for name in names)

    def completed(self, box: Box, use: Op) -> Box:
        """`box` with the arguments that its template leaves out, unless they go by the parameter's name."""
        settings = []
        for position in left_out(use.operator):
            argument = use.args[position]
            parameter = parameter_looks(use.operator)[written(use.operator.variables[position])]
            value = at(self.small.print(argument), SUM).text
            if atoms(parameter) not in (atoms(value), atoms(self.looks.understood.get(argument, ""))):
                settings.append(f"{parameter} := {value}")
        if not settings:
            return box
        if use.sort == BOOL:
            aside = fenced("(", r"\text{where } " + ", ".join(settings), ")")
            return Box(rf"{at(box, RELATION).text} \; {aside}", RELATION)
        return Box(closed(box, ATOM).text + fenced("[", ", ".join(settings), "]"), POWER)

    def opened(self, term: Term) -> Binder:
        binder = open_binder(term)
        variable = self.looks.bound(binder.variable, term.free)
        return Binder(variable, *(substitute(part, {binder.variable: variable}) for part in binder[1:]))

    def binding(self, variable: Var, guard: Term) -> str:
        """Where a bound variable ranges. A range of integers is spelled out as one."""
        name = self.print(variable).text
        if guard == TRUE:
            is_placed = variable.sort.is_number or variable.sort.shape or variable.sort.is_law
            return rf"{name} \in {space(variable.sort, self.looks)}" if is_placed else name
        if guard.head == "between" and restricts(guard, variable):
            low, high = map(self.small.side, guard.args[1:])
            return rf"{name} \in \{{{low}, \dots, {high}\}}"
        if guard.head == "ge" and variable.sort == INT and restricts(guard, variable):
            return rf"{name} \in \mathbb{{Z}}_{{\ge {self.small.side(guard.args[1])}}}"
        if isinstance(guard, App) and restricts(guard, variable):
            return rf"{name} \in {self.small.side(guard.args[0])}"
        text = self.small.print(guard).text
        return text if restricts(guard, variable) else f"{self.member(variable)} : {text}"

    def binder(self, term: Op) -> Box:
        head, symbol = term.head, TRAITS[term.head].latex
        variable, guard, body = self.opened(term)
        name = self.print(variable).text
        if head in ("forall", "exists"):
            if head == "forall" and guard.head == "support" and guard.args[0] in MEASURES:
                return Box(at(self.print(body), RELATION).text + r" \text{ a.s.}", RELATION)
            if head == "exists" and body == TRUE and isinstance(guard, App):
                return Box(rf"{self.side(guard.args[0])} \ne \emptyset", RELATION)
            if head == "exists" and body == TRUE and guard.head == "support":
                return Box(rf"\operatorname{{supp}}({self.listed(guard.args[:1])}) \ne \emptyset", RELATION)
            bindings, body = self.quantifiers(term)
            prefix = r"\; ".join(f"{symbol} {binding}" for binding in bindings)
            return Box(rf"{prefix}\colon {self.print(body).text}", IFF)
        if head in ("card", "range_card"):
            return Box(fenced("|", self.counted(variable, guard, body), "|"))
        if head == "choose":
            return Box(
                rf"\text{{some }} {self.binding(variable, guard)} \text{{ with }} {self.listed([body])}", IFF
            )
        inside = at(self.print(body), PRODUCT).text
        if head in ("sum", "prod"):
            low, high = map(self.index, term.args[1:])
            return Box(f"{symbol}_{{{name}={low}}}{script('^', high)} {inside}", PRODUCT, open=True)
        if guard.head == "between" and restricts(guard, variable):
            extreme = {"sup": r"\max", "inf": r"\min"}.get(head, symbol)
            return Box(f"{extreme}_{{{self.index(guard)}}} {inside}", PRODUCT, open=True)
        return Box(f"{symbol}_{{{self.binding(variable, guard)}}} {inside}", PRODUCT, open=True)

    def counted(self, variable: Var, guard: Term, body: Term) -> str:
        if guard == TRUE and isinstance(body, App) and restricts(body, variable):
            return self.print(body.args[0]).text
        return fenced(r"\{", f"{self.binding(variable, guard)} : {self.print(body).text}", r"\}")

    def quantifiers(self, term: Term) -> tuple[list[str], Term]:
        """A run of one quantifier, where neighbours with the same range share it, and what follows."""
        binder = self.opened(term)
        bindings = [self.binding(binder.variable, binder.guard)]
        shared = ""
        while binder.body.head == term.head and binder.body.free.isdisjoint(MEASURES):
            inner = self.opened(binder.body)
            earlier, later = (self.print(each.variable).text for each in (binder, inner))
            binding = self.binding(inner.variable, inner.guard)
            if bindings[-1].removeprefix(shared + earlier) == binding.removeprefix(later):
                shared += f"{earlier}, "
                bindings[-1] = shared + binding
            else:
                shared, bindings = "", [*bindings, binding]
            binder = inner
        return bindings, binder.body
