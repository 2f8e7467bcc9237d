"""Terms as text in the claim notation. Reading the text back gives the same term."""

from __future__ import annotations

from decimal import Decimal, localcontext
from fractions import Fraction

from .operators import TRUE
from .random_variables import MEASURE
from .sorts import BOOL, INT, OUTCOME, REAL
from .tree import App, Bound, Lam, Num, Op, Term, Var
from .views import COMPARISONS, open_binder, open_function, restricts, spine

IFF, IMPLIES, OR, AND, NOT, RELATION, SUM, PRODUCT, SIGN, POWER, ATOM = range(11)

SIGNS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=", "ne": "!="}
# The sign, its level, and the levels that its left and right operands need.
_INFIX = {
    "implies": (" implies ", IMPLIES, OR, IMPLIES),
    "or": (" or ", OR, OR, AND),
    "and": (" and ", AND, AND, NOT),
    "add": (" + ", SUM, SUM, PRODUCT),
    "sub": (" - ", SUM, SUM, PRODUCT),
    "mul": ("*", PRODUCT, PRODUCT, POWER),
    "div": ("/", PRODUCT, PRODUCT, POWER),
    "pow": ("^", POWER, ATOM, POWER),
    "iid": ("^", POWER, ATOM, POWER),
} | {name: (f" {sign} ", RELATION, SUM, SUM) for name, sign in SIGNS.items()}
_BINDERS = {"expectation": "E", "probability": "P", "variance": "Var"}


def to_text(term: Term, level: int = IFF) -> str:
    text, own = _print(term)
    return text if own >= level else f"({text})"


def chain(term: Term) -> list[Term] | None:
    """The links of `a < b <= c`, if `term` is such a chain or one comparison."""
    if term.head in COMPARISONS and term.args[0].sort != BOOL:
        return [term]
    if term.head == "and" and (links := chain(term.args[0])):
        last = term.args[1]
        if last.head in COMPARISONS and last.args[0] == links[-1].args[1]:
            return [*links, last]
    return None


def decimal_text(value: Fraction) -> str | None:
    """`value` as an exact decimal, if it has one."""
    if pow(10, value.denominator.bit_length(), value.denominator):
        return None
    with localcontext(prec=value.numerator.bit_length() + value.denominator.bit_length() + 2):
        decimal = Decimal(value.numerator) / Decimal(value.denominator)
    return f"{decimal:f}" if decimal.adjusted() > -7 else f"{decimal:e}"


def _print(term: Term) -> tuple[str, int]:
    if isinstance(term, Var):
        return term.name.partition("#")[0], ATOM
    if isinstance(term, Bound):
        return f"#{term.index}", ATOM
    if isinstance(term, Num):
        decimal = decimal_text(term.value)
        return (decimal, SIGN if term.value < 0 else ATOM) if decimal else (str(term.value), PRODUCT)
    if isinstance(term, Lam):
        variable, body = open_function(term)
        return f"fun[{variable.name}: {variable.sort}]({to_text(body)})", ATOM
    if isinstance(term, App):
        return _application(term), ATOM
    assert isinstance(term, Op)
    return _operation(term)


def _application(term: App) -> str:
    callee, argument = term.args
    if argument.sort == OUTCOME:
        return to_text(callee, ATOM)
    if (
        callee.sort.args[0] == INT
        and not term.sort.is_function
        and term.sort != BOOL
        and not isinstance(callee, App)
    ):
        return f"{to_text(callee, ATOM)}[{to_text(argument)}]"
    callee, arguments = spine(term)
    return f"{to_text(callee, ATOM)}({', '.join(map(to_text, arguments))})"


def _operation(term: Op) -> tuple[str, int]:
    head, args = term.head, term.args
    if links := chain(term):
        rest = "".join(f" {SIGNS[link.head]} {to_text(link.args[1], SUM)}" for link in links)
        return to_text(links[0].args[0], SUM) + rest, RELATION
    if head == "eq":
        return f"{to_text(args[0], IMPLIES)} iff {to_text(args[1], IMPLIES)}", IFF
    if head in _INFIX:
        sign, level, left, right = _INFIX[head]
        return f"{to_text(args[0], left)}{sign}{to_text(args[1], right)}", level
    if head == "neg":
        return f"-{to_text(args[0], POWER)}", SIGN
    if head == "not":
        return f"not {to_text(args[0], SUM)}", NOT
    if head == "between":
        return "{} in {}..{}".format(*(to_text(arg, SUM) for arg in args)), RELATION
    if term.operator.binds is not None:
        return _binder(term)
    written = args[term.operator.hidden :]
    name = "" if head == "pair" else term.operator.name
    return (f"{name}({', '.join(map(to_text, written))})" if written else name), ATOM


def _binder(term: Op) -> tuple[str, int]:
    variable, guard, body = open_binder(term)
    kind = _BINDERS.get(term.head, term.head)
    if guard.head == "support" and guard.args[0] == MEASURE:
        return _print(body) if kind == "forall" else (f"{kind}({to_text(body)})", ATOM)
    if guard.head == "between" and kind in ("sum", "prod", "forall"):
        return f"{kind}({', '.join(map(to_text, (body, *guard.args)))})", ATOM
    return f"{kind}[{binding_text(variable, guard)}]({to_text(body)})", ATOM


def binding_text(variable: Var, guard: Term) -> str:
    """How a binder introduces `variable`: `w: vector`, `i in 1..n`, `z ~ D`, `h in H` or `x > 0`."""
    name = to_text(variable)
    if guard == TRUE:
        return f"{name}: {variable.sort}"
    if restricts(guard, variable):
        if guard.head == "support":
            return f"{name} ~ {to_text(guard.args[0], SUM)}"
        if isinstance(guard, App):
            return f"{name} in {to_text(guard.args[0], SUM)}"
        if guard.head == "between" or variable.sort == REAL:
            return to_text(guard)
        return f"{name} in {to_text(guard.args[1], SUM)}.."
    return f"{name} in fun[{name}: {variable.sort}]({to_text(guard)})"
