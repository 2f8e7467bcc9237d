"""The math grammar. It consumes every symbol or declines, and notes each guess that it makes."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import reduce

from . import symbols
from .blocks import written_number
from .calculus import derivative, integral, is_derivative
from .chance import angled_mean, random_operator
from .cursor import FOREIGN, NOT_NUMBERS, Declined, Habits, Notes
from .layout import (
    ANGLE,
    BARS,
    CURLY,
    DOUBLE_BARS,
    EVALUATED,
    ROUND,
    SQUARE,
    Item,
    Items,
    split,
    visible,
    written,
)
from .looks import Looks
from .matrices import matrix_function
from .naming import is_adjoint, is_small_transpose, may_be_index, read_name, starts_name
from .nodes import OPAQUE, WEIGHTED_NORM, Node, carriers, names, node, number
from .operators import big_operator
from .patterns import cases, evaluated, scripted, summed
from .pointwise import applied_pointwise
from .reach import term_end
from .relations import relation
from .sets import counted
from .special import special_function, stacked_binomial
from .symbols import PRODUCTS, SIGNS

MAX_SYMBOLS = 2_000
_ROUNDING = {"\\lfloor \\rfloor": "floor", "\\lceil \\rceil": "ceil"}
_MATRIX_NORMS = {"F": "frobenius", "Fro": "frobenius", "HS": "frobenius", "op": "opnorm", "o p": "opnorm"}
_OTHER_PRODUCTS = ("\\odot", "\\otimes", "\\circ", symbols.DOTS)
_FAR_REACHING = frozenset([",", *symbols.BIG_OPERATORS])
_TRANSPOSES = ("\\top", "\\mathrm{T}", "\\text{T}", "\\mathrm{t}", "\\mathbf{T}")


def expression(items: Items, habits: Habits, notes: Notes) -> Node:
    return Parser((), habits, notes).expression(items)


def statement(items: Items, habits: Habits, notes: Notes) -> Node:
    return Parser((), habits, notes).statement(items)


class Parser(Looks):
    def within(self, items: Items) -> Parser:
        plain = _without_underbraces(_mended(visible(items), self.notes))
        return Parser(applied_pointwise(plain, self.habits, self.notes), self.habits, self.notes)

    def expression(self, items: Items, *, is_argument: bool = False) -> Node:
        """A name that is a whole argument or side says nothing about whether it is a number."""
        parser = self.within(items)
        self.notes.work += len(parser.items)
        if len(parser.items) > MAX_SYMBOLS or self.notes.work > 20 * MAX_SYMBOLS:
            raise Declined(parser.items[0], "the formula is too long")
        result = parser.sum()
        if not is_argument:
            self.used_bare(result)
        return result

    def statement(self, items: Items) -> Node:
        items = visible(items)
        if len(items) == 1 and items[0].text in (ROUND, CURLY):
            return self.statement(items[0].parts[0])
        for connective, signs in (("or", ["\\lor"]), ("and", ["\\land", ","])):
            parts, found = split(items, signs)
            if found and not (connective == "or" and any(item.text == "," for item in items)):
                return reduce(lambda a, b: node(connective, a, b), map(self.statement, parts))  # noqa: B023
        sides, signs_found = split(items, symbols.RELATIONS)
        if not signs_found:
            raise Declined(items[0] if items else None, "not a statement")
        links = [self.link(*link) for link in zip(sides, signs_found, sides[1:], strict=False)]
        return reduce(lambda a, b: node("and", a, b), links)

    def link(self, left: Items, sign: Item, right: Items) -> Node:
        with self.notes.reading([*left, sign, *right]):
            return relation(self, left, sign, right)

    def sum(self) -> Node:
        terms = [("+", self.signed())]
        while self.peek() in SIGNS:
            sign = self.take().text
            if self.peek() == symbols.DOTS and self.peek(1) == sign == terms[-1][0]:
                dots, _ = self.take(), self.take()
                terms = summed(dots, terms, (sign, self.signed()))
            else:
                terms.append((sign, self.signed()))
        self.used_bare(*(term for _, term in terms if len(terms) > 1))
        return reduce(
            lambda total, term: node("add" if term[0] == "+" else "sub", total, term[1]),
            terms[1:],
            terms[0][1],
        )

    def signed(self) -> Node:
        negated = False
        while self.peek() in SIGNS:
            negated ^= self.take().text == "-"
        term = self.product()
        return node("neg", term) if negated else term

    def product(self) -> Node:
        start, end = self.position, term_end(self.items, self.position)
        term = [item.text for item in self.items[start:end]]
        is_plain = _FAR_REACHING.isdisjoint(term)
        if EVALUATED in term[1:] and term[term.index(EVALUATED) + 1 :] in (["_"], ["_", "^"]):
            return evaluated(self, start + term.index(EVALUATED))
        if number_valued := written_number(self, self.items[start:end]):
            self.position, self.notes.is_worked_out = end, True
            return number_valued
        if is_plain and any(text in _OTHER_PRODUCTS for text in term[1:-1]):
            self.position = end
            return self.opaque(start, "matrix")
        factors, unproven = [("", self.factor())], []
        while self.peek() not in ("", *SIGNS):
            sign = self.take().text if self.peek() in PRODUCTS else ""
            if not sign and self.divisor_goes_on(factors, end):
                self.notes.suppose("a/2b is a/(2b)")
                self.notes.is_ambiguous |= self.peek() != "\\sigma"
                factors[-1] = ("/", node("mul", factors[-1][1], self.factor()))
                continue
            if not sign:
                self.check_juxtaposition(factors)
                # To count this as a bare use would let a guess vouch for itself.
                unproven += [factors[-1][1]] * (self.peek() in (ROUND, SQUARE, CURLY))
            is_negated = sign in ("\\cdot", "\\times", "*") and self.peek() == "-" and bool(self.take())
            factors.append((sign, node("neg", self.factor()) if is_negated else self.factor()))
        if not factors[1:] and factors[0][1].op != "transposed":
            return factors[0][1]
        factors = self.inner_products(factors)
        kinds = [self.is_matrix(factor) for _, factor in factors]
        is_linear = not (any(kinds[:-1]) or factors[-1][1].op == "transposed")
        is_divisor = any(kind and sign == "/" for kind, (sign, _) in zip(kinds, factors, strict=True))
        vectors = [factor for _, factor in factors if any(map(self.is_vector, carriers(factor)))]
        is_cross = len(vectors) > 1 and any(sign == "\\times" for sign, _ in factors)
        if is_divisor or is_cross or (not is_linear and any(self.is_alien(factor) for _, factor in factors)):
            return self.opaque(start, "matrix")
        if len(factors) > 1:
            self.used_bare(*(factor for _, factor in factors if not any(factor is u for u in unproven)))
        total = factors[0][1]
        for sign, factor in factors[1:]:
            total = Node("div" if sign in ("/", "\\div") else "mul", sign, (total, factor))
        return total

    def divisor_goes_on(self, factors: list[tuple[str, Node]], end: int) -> bool:
        """As in `t^2/2\\sigma^2`: a formula is divided by a number, and one name ends the term."""
        (sign, last), (name, *scripts) = factors[-1], self.items[self.position : end] or [self.items[-1]]
        is_single = name.is_name and all(item.text in ("_", "^") for item in scripts)
        is_number = not (self.habits.is_vector(name.text) or self.habits.sort(name.text) in NOT_NUMBERS)
        return sign == "/" and last.op == "number" and is_single and is_number and bool(names(factors[-2][1]))

    def check_juxtaposition(self, factors: list[tuple[str, Node]]) -> None:
        (sign, last), item = factors[-1], self.items[self.position]
        is_fraction = len(factors) == 2 and {last.op, factors[0][1].op} == {"number"} and sign == "/"
        if is_fraction and (item.is_group or item.text in symbols.BIG_OPERATORS):
            self.notes.doubt("a fraction such as 1/2 ends before the bracket or sum after it")
        elif sign in ("/", "\\div") and not (last.op == "number" and item.text in symbols.FUNCTIONS):
            raise Declined(item, "a/bc may be (a/b)c or a/(bc)")
        if last.op == "number" and (
            item.text[0].isdigit() or re.fullmatch(r"\\frac(\{\d+\})+", written([item]))
        ):
            raise Declined(item, "a number follows a number")
        previous = self.items[self.position - 1]
        is_indicator = (item.text, self.peek(1)) == ("1", CURLY)
        if (previous.is_name or previous.text in ("^", "_")) and item.text[0].isdigit() and not is_indicator:
            raise Declined(item, "a number follows a name")
        inside = visible(item.parts[0]) if item.text == ROUND else []
        if previous.is_group and len(inside) == 1 and inside[0].is_name:
            raise Declined(item, "(f + g)(x) may be a call or a product")
        if last.text == "\\Delta" and item.is_name:
            self.notes.doubt("\\Delta multiplies the name after it")

    def inner_products(self, factors: list[tuple[str, Node]]) -> list[tuple[str, Node]]:
        """`x^\\top y`, where nothing else can be meant."""
        result, position = [], 0
        while position < len(factors):
            (sign, factor), rest = (
                factors[position],
                [later for _, later in factors[position + 1 : position + 3]],
            )
            if factor.op == "transposed" and rest and all(later.op == "transposed" for later in rest[1:]):
                pair = (factor.args[0], rest[0])
                if not any(map(self.may_be_matrix, pair)) and factors[position + 1][0] != "/":
                    factor, position = node("inner", *pair), position + 1
            result.append((sign, factor))
            position += 1
        return result

    def factor(self) -> Node:
        start = self.position
        value = self.primary()
        while self.peek() in ("^", "_", "'", "!") or self.event_follows():
            item = self.take()
            if item.text == "!" and self.peek() not in ("!", "="):
                value = node("factorial", value)
            elif item.text == "!":
                raise Declined(item, "not a factorial")
            elif item.text == "^":
                value = self.raised(value, item, start)
            elif item.text == "_" and self.items[start].is_group and self.position == start + 2:
                value = scripted(self, value, start)
            elif item.text == "'" and self.is_primed_array(value, start):
                value = node("transposed", value)
            else:
                value = self.opaque(start, "matrix" if self.is_matrix(value) else "opaque")
        return value

    def event_follows(self) -> bool:
        """As in `\\nu^{n}(x > 0)`, where what stands before it is a measure."""
        inside = self.items[self.position].parts[0] if self.peek() == ROUND else ()
        return any(item.text in symbols.RELATIONS for item in inside)

    def raised(self, base: Node, script: Item, start: int) -> Node:
        text = written(script.parts[0])
        if text in _TRANSPOSES or (text == "T" and self.is_transpose(base)):
            return node("transposed", base)
        if is_small_transpose(self, text):
            self.notes.suppose("^t is a transpose")
            return node("transposed", base)
        if self.is_matrix(base) and re.fullmatch(r"- (T|\\top|\\mathrm\{T\})", text):
            return node("transposed", node("pow", base, number(-1)))
        if is_adjoint(self, text) and self.is_matrix(base) and not self.is_alien(base):
            # What holds of real transposes holds of adjoints, but for numbers such as traces.
            has_number = re.search(r"[Tt]r|det|\\langle|\b[u-z]\b", written(self.notes.whole))
            (self.notes.doubt if has_number else self.notes.guess)(f"^{text} is a transpose")
            return node("transposed", base)
        is_power = re.fullmatch(r"(- )?(\d+|1 / 2|\\frac\{1\}\{2\})|[a-z]( [-+] \d)?", text)
        if text == "\\dagger" or self.is_alien(base) or (self.is_matrix(base) and not is_power):
            return self.opaque(start, "matrix")
        if self.peek() == "^":
            raise Declined(self.take(), "a second superscript")
        self.notes.is_ambiguous |= text == "1" and base.op == "name"  # a first iterate, more likely
        if not may_be_index(base.text, text):  # or the guess would vouch for itself
            self.used_bare(base)

        def power() -> Node:
            exponent = self.scalar(script.parts[0])
            return node("exp", exponent) if base.op == "e" else node("pow", base, exponent)

        return self.or_opaque(start, power)

    def divisor(self, items: Items) -> Node:
        value = self.expression(items)
        if self.is_alien(value):
            raise Declined(items[0], "not a number")
        return value

    def scalar(self, items: Items) -> Node:
        value = self.expression(items)
        if self.is_array(value):
            raise Declined(items[0], "a matrix")
        return value

    def primary(self) -> Node:
        start, item = self.position, self.take()
        text = item.text
        if (found := random_operator(self, item)) is not None:
            return found
        if re.fullmatch(r"[0-9]{1,200}(\.[0-9]{1,200})?|\.[0-9]{1,200}", text):
            return Node("number", text)
        if (
            found := matrix_function(self, item)
            or special_function(self, item)
            or stacked_binomial(self, item)
        ):
            return found
        if (item.is_name or item.word) and _has_limits(self.items[self.position : self.position + 2]):
            return big_operator(self, item)
        if starts_name(self, item):
            return read_name(self, item)
        if text in symbols.FUNCTIONS or text in symbols.UNINTERPRETED:
            return self.function(item)
        if is_derivative(item):
            return derivative(self, item)
        if text in ("\\int", "\\iint"):
            return integral(self, item)
        if text in symbols.BIG_OPERATORS:
            return big_operator(self, item)
        if text == "\\frac":
            return self.or_opaque(
                start, lambda: node("div", self.expression(item.parts[0]), self.divisor(item.parts[1]))
            )
        if text == "\\binom":
            return self.or_opaque(start, lambda: node("binomial", *map(self.scalar, item.parts)))
        if text == "\\sqrt":
            return self.or_opaque(start, lambda: self.root(item))
        if item.is_group:
            return self.group(item)
        if re.fullmatch(r"\\begin\{d?cases\*?\}", text):
            return self.or_opaque(start, lambda: cases(self, item))
        if text.startswith("\\begin") or text in symbols.ACCENTS:
            return self.opaque(start, "opaque" if "cases" in text or text in symbols.ACCENTS else "matrix")
        raise Declined(item)

    def root(self, item: Item) -> Node:
        if len(item.parts) > 1:
            return node("pow", self.scalar(item.parts[0]), node("div", number(1), self.scalar(item.parts[1])))
        return node("sqrt", self.scalar(item.parts[0]))

    def group(self, item: Item) -> Node:
        start, inside = self.position - 1, visible(item.parts[0])
        if item.text in (BARS, DOUBLE_BARS):
            return self.size(item)
        if item.text in _ROUNDING:
            return self.or_opaque(start, lambda: node(_ROUNDING[item.text], self.scalar(inside)))
        if item.text == ANGLE and (mean := angled_mean(self, item)):
            return mean
        if item.text == ANGLE:
            return self.or_opaque(start, lambda: self.inner(item))
        if item.text == ROUND and self.is_round_product(item):
            self.notes.suppose("round brackets are the inner product")
            return self.or_opaque(start, lambda: self.inner(item))
        is_arithmetic = any(part.text in (*SIGNS, *PRODUCTS, "\\frac", "\\sum") for part in inside)
        is_signed = len(inside) == 2 and inside[0].text in SIGNS
        if (item.text == CURLY and (is_signed or not is_arithmetic)) or (
            item.text != ROUND and len(inside) < 2 and not is_arithmetic
        ):
            return self.opaque(start)  # [n] and \{x\} are sets
        commutes = not any(part.text in ("\\otimes", "\\odot", "\\circ", "\\times") for part in inside)
        return self.or_opaque(start, lambda: self.expression(inside), "opaque" if commutes else "matrix")

    def inner(self, item: Item) -> Node:
        parts = split(item.parts[0], [","])[0]
        is_unusual = self.habits.is_redefined(ANGLE) or FOREIGN in self.habits.sorts_within([item])
        if len(parts) != 2 or is_unusual:
            raise Declined(item)
        return node("inner", *(self.expression(part, is_argument=True) for part in parts))

    def size(self, item: Item) -> Node:
        start, is_norm = self.position - 1, item.text == DOUBLE_BARS
        if self.peek() == "^" and self.peek(1) == "_":
            self.swap()
        if self.peek() != "_" and self.habits.is_redefined(item.text):
            return self.opaque(start, "size" if is_norm else "opaque")
        script = self.take().parts[0] if self.peek() == "_" else ()
        if script and not is_norm:
            return self.opaque(start)
        if not is_norm and (count := counted(self, item.parts[0])):
            return count
        if not is_norm and (determinant := written_number(self, [item])):
            self.notes.is_worked_out = True
            return determinant
        value = self.or_opaque(start, lambda: self.expression(item.parts[0], is_argument=True), "size")
        if script and written(script) != "2":
            return self.or_opaque(start, lambda: self.named_norm(item, value, script), "size")
        is_set = (
            value.op == "name"
            and re.match(r"(\\\w+\{)*\\math(cal|scr|frak|bb)", value.text)
            and ")" not in value.text
        )
        is_range = value.op == "name" and not value.args and self.is_ranged_over(value.text)
        is_set = is_set or is_range or self.is_set(value) or (value.op in OPAQUE and value.text[:2] == "\\{")
        if not is_norm and is_set:
            return self.opaque(start, "count")
        if value.op == "size" or self.is_alien(value):
            is_determinant = (
                value.op != "size" and not is_norm and FOREIGN not in self.habits.sorts_within([item])
            )
            return self.opaque(start, "opaque" if is_determinant else "size")
        if is_norm and self.may_be_matrix(value) and not (self.is_matrix(value) or self.shows_sort(value)):
            if not self.is_random_vector(value):
                return self.opaque(start, "size")  # of a vector or of a matrix
            self.notes.suppose("the random variables are vectors")
        return node("norm" if is_norm else "abs", value)

    def named_norm(self, item: Item, value: Node, script: Items) -> Node:
        """Those with p are read only of vectors: of a matrix they may be induced, or entry by entry."""
        kind = re.sub(r"\\(text|mathrm)|\\ell_|[{}]", "", written(script))
        if value.op == "size" or self.is_alien(value):
            raise Declined(item)
        if kind in _MATRIX_NORMS and (self.is_matrix(value) or self.may_be_matrix(value)):
            return node(_MATRIX_NORMS[kind], value)
        is_plain = not (self.is_matrix(value) or self.may_be_matrix(value))
        is_plain &= not any(map(self.has_integral_norms, carriers(value)))
        if is_plain and kind in ("1", "\\infty"):
            return node("norm1" if kind == "1" else "norminf", value)
        if is_plain and re.fullmatch("[pq3-9]", kind):
            return node("normp", value, self.expression(script))
        if is_plain and self.is_weight(weight := self.expression(script, is_argument=True)):
            return Node("name", WEIGHTED_NORM, (value, weight))
        raise Declined(item)

    def function(self, item: Item) -> Node:
        start, scripts = self.position - 1, self.scripts()
        if self.peek() in (ROUND, SQUARE, CURLY):
            group = self.take()
            operand = self.or_opaque(self.position - 1, lambda: self.expression(group.parts[0]))
            if self.peek() == "^" and written(self.items[self.position].parts[0]) != "2":
                raise Declined(self.take(), "the power may belong to the function or to its argument")
            if self.peek() == "^":
                self.notes.doubt(f"{item.text}(x)^2 squares the function")
        else:
            operand = self.bare_operand(item)
        power = scripts.get("^")
        is_inverse = power is not None and written(power).startswith(("-", "("))
        if is_inverse or self.is_array(operand) or ("_" in scripts and item.text != "\\log"):
            return self.opaque(start)
        if item.text not in symbols.FUNCTIONS:
            value = Node("name", f"{item.text}(·)", (operand,))
        elif "_" in scripts:
            base = self.scalar(scripts["_"])
            value = (
                node("log2", operand)
                if base == number(2)
                else node("div", node("log", operand), node("log", base))
            )
        else:
            value = Node(symbols.FUNCTIONS[item.text], item.text, (operand,))
            if self.habits.is_redefined(item.text):  # a logarithm to any base
                value = node("mul", Node("size", "\\log e"), value)
        return value if power is None else node("pow", value, self.scalar(power))

    def bare_operand(self, function: Item) -> Node:
        operand = self.factor()
        is_constant = operand.op in ("number", "sqrt") and not names(operand)
        while is_constant and self.peek() and self.items[self.position].is_name:
            self.notes.doubt(f"{function.text} 2n is {function.text}(2n)")
            operand = node("mul", operand, self.factor())
            is_constant = not names(operand)  # as in `\log 2 \pi \sigma^2`
        if self.peek() == "\\sum" and operand.op == "div" and operand.args[0] == number(1):
            self.notes.suppose(f"{function.text} is taken of the whole average")
            operand = node("mul", operand, self.factor())
        if self.peek() in symbols.BIG_OPERATORS and operand.op != "div":
            self.notes.doubt(f"the argument of {function.text} ends before {self.peek()}")
        elif self.peek() not in ("", *SIGNS, "\\cdot", "\\times", *symbols.FUNCTIONS):
            raise Declined(
                self.items[self.position], f"it is unclear where the argument of {function.text} ends"
            )
        self.used_bare(operand)
        return operand

    def or_opaque(self, start: int, read: Callable[[], Node], kind: str = "opaque") -> Node:
        try:
            return read()
        except Declined as declined:
            if declined.item is None or declined.item.text in ("\\infty", "."):
                raise
            return self.opaque(start, kind)


def _has_limits(scripts: Items) -> bool:
    """Whether they are like those of a sum, which makes an operator of any word."""
    return [item.text for item in scripts] == ["_", "^"] and any(p.text == "=" for p in scripts[0].parts[0])


def _mended(items: list[Item], notes: Notes) -> list[Item]:
    """One stray bracket is dropped if it closes the run, and is closed at the end if it opens."""
    strays = [k for k, item in enumerate(items) if item.text in ("(", ")", "[", "]")]
    if len(strays) != 1 or any(item.text in symbols.RELATIONS for item in items):
        return items
    position = strays[0]
    stray = items[position]
    if stray.text in "([" and position + 1 < len(items):
        notes.doubt(f"the stray {stray.text} closes as late as it can")
        group = Item(ROUND if stray.text == "(" else SQUARE, stray.place, (tuple(items[position + 1 :]),))
        return [*items[:position], group]
    if stray.text in ")]" and 0 < position == len(items) - 1:
        notes.suppose(f"the stray {stray.text} means nothing")
        return items[:-1]
    return items


def _without_underbraces(items: list[Item]) -> list[Item]:
    """A brace under a sum stays, and is declined, where it matters whether it groups."""
    result: list[Item] = []
    for position, item in enumerate(items):
        if item.text != "\\underbrace":
            result.append(item)
            continue
        inside = _without_underbraces(visible(item.parts[0]))
        before = items[position - 1].text if position else "+"
        after = items[position + 1].text if position + 1 < len(items) else "+"
        is_sum = any(part.text in SIGNS for part in inside[1:])
        stands_alone = before == "+" and after in SIGNS
        if stands_alone and any(part.text in symbols.BIG_OPERATORS for part in inside):
            inside = [Item(ROUND, item.place, (tuple(inside),))]
        result += [item] if is_sum and not stands_alone else inside
    return result
