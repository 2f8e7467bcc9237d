"""SymPy expressions as terms.

An expression is spelled in the claim notation and read by its parser, so names mean the same in both.
Only `args` are inspected: SymPy computes nothing here, and an unevaluated `x/x` stays as it is.
"""

from __future__ import annotations

import re
from collections.abc import MutableMapping
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom, BooleanFunction

from .errors import InputError
from .notation import RANDOM_BINDERS, RESERVED, Meaning, parse
from .sorts import INT, SEQ
from .syntax import MAX_DIGITS
from .tree import Term, Var

_NAME = re.compile(r"[A-Za-z_α-ωΑ-Ωϵϕ][A-Za-z0-9_α-ωΑ-Ωϵϕ]*'*")
_FUNCTIONS = {"Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"} | {
    name: name for name in ("exp", "log", "cosh", "sinh", "tanh", "floor", "factorial", "binomial")
}
_CONNECTIVES = {sympy.And: " and ", sympy.Or: " or ", sympy.Implies: " implies "}
_SIGNS = {
    "zero": "= 0",
    "positive": "> 0",
    "negative": "< 0",
    "nonnegative": ">= 0",
    "nonpositive": "<= 0",
    "nonzero": "!= 0",
}


def from_sympy(expr: Any, scope: MutableMapping[str, Meaning]) -> Term:
    """Read `expr`. A new name joins `scope`: real, an int if its symbol is an integer, or a sequence."""
    if isinstance(expr, bool | BooleanAtom):
        raise InputError(
            f"the formula is just {bool(expr)}: Python or SymPy decided it before symbound saw it. "
            "Write it as text, or as Le(a, b, evaluate=False); for an equation use Eq(a, b), not a == b"
        )
    expr = _expression(expr)
    try:
        text = _text(expr)
    except RecursionError:
        raise InputError("the formula is nested too deeply") from None
    for name, symbol in _symbols(expr).items():
        if name not in scope and isinstance(symbol, sympy.IndexedBase):
            scope[name] = Var(name, SEQ)
        elif name not in scope and symbol.is_integer:
            scope[name] = Var(name, INT)
    return parse(text, scope, declare=True)


def symbol_assumptions(expr: Any, scope: MutableMapping[str, Meaning]) -> list[Term]:
    """What the symbols of `expr` assume (`positive=True`), as statements."""
    from_sympy(expr, scope)
    statements = []
    for name, symbol in _symbols(_expression(expr)).items():
        if isinstance(symbol, sympy.IndexedBase):
            index = "j" if name == "i" else "i"
            facts = _facts(f"{name}[{index}]", symbol, known_integer=False)
            statements += [f"forall[{index}: int]({fact})" for fact in facts]
        else:
            statements += _facts(name, symbol, getattr(scope[name], "sort", None) == INT)
    return [parse(statement, scope) for statement in statements]


def _facts(name: str, symbol: Any, known_integer: bool) -> list[str]:
    """Dropping an assumption could refute a true claim, so each is either stated or refused."""
    assumed = symbol.assumptions0
    sign = next((key for key in _SIGNS if assumed.get(key)), None)
    if sign is None and assumed.get("zero") is False:
        sign = "nonzero"
    kind = next((key for key in ("even", "odd", "integer") if assumed.get(key)), None)
    stated = sympy.Symbol("x", real=True, **{key: True for key in (sign, kind) if key}).assumptions0
    lost = [key for key, value in assumed.items() if stated.get(key) != value]
    if lost:
        key = next((key for key in sorted(lost) if assumed[key]), min(lost))
        raise InputError(
            f"the symbol {name} assumes {key}={assumed[key]}, which symbound cannot state: "
            "use real, integer, even, odd, positive, negative, nonnegative, nonpositive or nonzero"
        )
    whole = {
        "even": [f"{name} = 2*floor({name}/2)"],
        "odd": [f"{name} = 2*floor({name}/2) + 1"],
        "integer": [] if known_integer else [f"{name} = floor({name})"],
    }
    return ([f"{name} {_SIGNS[sign]}"] if sign else []) + whole.get(kind or "", [])


def _expression(expr: Any) -> Any:
    if isinstance(expr, int | Fraction):
        return sympy.Rational(expr.numerator, expr.denominator)
    if isinstance(expr, float):
        return sympy.Float(expr)
    if not isinstance(expr, sympy.Basic):
        raise InputError(f"a formula is text or a SymPy expression, not {type(expr).__name__}")
    return expr


def _symbols(expr: Any) -> dict[str, Any]:
    """The free symbols and sequences of `expr`, by name."""
    free = {symbol for symbol in expr.free_symbols if isinstance(symbol, sympy.Symbol | sympy.Idx)}
    bases = {base for base in expr.atoms(sympy.IndexedBase) if base.label in free}
    free -= {base.label for base in bases}
    found: dict[str, Any] = {}
    for symbol in sorted(free | bases, key=_name):
        if found.setdefault(_name(symbol), symbol) != symbol:
            raise InputError(
                f"two different symbols are called {_name(symbol)}: make the symbol once and reuse it"
            )
    return found


def _name(symbol: Any) -> str:
    name = re.sub(r"[\\{}]", "", symbol.name)
    if not _NAME.fullmatch(name):
        raise InputError(f"the symbol {symbol.name!r} needs a name of letters, digits and underscores")
    if name in RESERVED:
        raise InputError(f"'{name}' is reserved and cannot name a symbol; Euler's number is sympy.E")
    return name


def _bound_name(variable: Any, body: Any) -> str:
    namesake = _symbols(body).get(_name(variable), variable)
    if variable not in (namesake, getattr(namesake, "label", None)):
        raise InputError(
            f"two different symbols are called {_name(variable)}: make the symbol once and reuse it"
        )
    return _name(variable)


def _operand(expr: Any) -> str:
    text = _text(expr)
    return text if re.fullmatch(r"\w+", text) else f"({text})"


def _text(expr: Any) -> str:
    args = expr.args
    if isinstance(expr, sympy.Symbol | sympy.IndexedBase | sympy.Idx):
        return _name(expr)
    if expr.is_Float:
        written = str(float(expr))
        raise InputError(
            f"{written} is a float, which is not exact: write Rational('{written}'), or use text"
        )
    if expr.is_Rational:
        if max(abs(expr.p), expr.q) >= 10**MAX_DIGITS:
            raise InputError(f"a number has more than {MAX_DIGITS:,} digits")
        return str(expr.p) if expr.q == 1 else f"{expr.p}/{expr.q}"
    if expr is sympy.E or expr is sympy.pi or isinstance(expr, BooleanAtom):
        return str(expr).lower()
    if expr.is_Add:
        parts = sorted(map(_summand, args), key=lambda part: part.startswith("-"))
        return parts[0] + "".join(f" - {p[1:]}" if p.startswith("-") else f" + {p}" for p in parts[1:])
    if expr.is_Mul or expr.is_Pow:
        return _product(args if expr.is_Mul else [expr])
    if expr.is_Relational:
        return f"{_operand(args[0])} {expr.rel_op} {_operand(args[1])}"
    if type(expr) in _CONNECTIVES:
        return _CONNECTIVES[type(expr)].join(map(_operand, args))
    if isinstance(expr, sympy.Not):
        return f"not {_operand(args[0])}"
    if isinstance(expr, sympy.Equivalent):
        return " and ".join(f"({_operand(args[0])} iff {_operand(other)})" for other in args[1:])
    if isinstance(expr, sympy.Indexed) and len(args) == 2:
        return f"{_name(expr.base)}[{_text(args[1])}]"
    if isinstance(expr, sympy.Sum | sympy.Product):
        return _series(expr)
    if isinstance(expr, sympy.Piecewise):
        return _cases(args)
    if isinstance(expr, sympy.Lambda):
        names = ", ".join(
            _bound_name(v, expr.expr) + (": int" if v.is_integer else "") for v in expr.variables
        )
        return f"fun[{names}]({_text(expr.expr)})"
    return _call(expr)


def _summand(expr: Any) -> str:
    return _operand(expr) if expr.is_Add else _text(expr)


def _product(factors: Any) -> str:
    sign, above, below = "", [], []
    for factor in factors:
        if factor.is_Rational:
            sign = ("" if sign else "-") if factor.p < 0 else sign
            above += [_text(sympy.Integer(abs(factor.p)))] * (abs(factor.p) != 1)
            below += [_text(sympy.Integer(factor.q))] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(_power(*factor.args) if factor.is_Pow else _operand(factor))
    return sign + "*".join(above or ["1"]) + (f"/({'*'.join(below)})" if below else "")


def _power(base: Any, exponent: Any) -> str:
    if exponent is sympy.S.Half:
        return f"sqrt({_text(base)})"
    return _operand(base) if exponent is sympy.S.One else f"{_operand(base)}^{_operand(exponent)}"


def _series(expr: Any) -> str:
    text = _text(expr.function)
    for index, low, high in expr.limits:
        if (high - low).is_Integer and high - low < -1:
            raise InputError(
                f"the limits {low} and {high} are reversed: SymPy and symbound read that differently"
            )
        kind = "sum" if isinstance(expr, sympy.Sum) else "prod"
        text = f"{kind}({text}, {_bound_name(index, expr.function)}, {_text(low)}, {_text(high)})"
    return text


def _cases(pieces: Any) -> str:
    (value, condition), *rest = (piece.args for piece in pieces)
    if condition is sympy.true:
        return _text(value)
    if not rest:
        raise InputError("a Piecewise needs a last case (value, True)")
    return f"if({_text(condition)}, {_text(value)}, {_cases(pieces[1:])})"


def _call(expr: Any) -> str:
    name, args = type(expr).__name__, expr.args
    if not isinstance(expr, AppliedUndef | BooleanFunction) or not _NAME.fullmatch(name):
        if expr.is_number and not args:
            raise InputError(f"{expr} is not a real number that symbound knows")
        if name not in _FUNCTIONS:
            raise InputError(
                f"SymPy's {name} is not supported; the functions are sqrt, {', '.join(_FUNCTIONS)}"
            )
        if name == "log" and len(args) == 2:
            return f"log({_text(args[0])})/log({_text(args[1])})"
        name = _FUNCTIONS[name]
    if args and isinstance(args[-1], sympy.Lambda) and len(args[-1].variables) == 1:
        body = args[-1].expr
        variable = _bound_name(args[-1].variables[0], body)
        if len(args) == 2 and (name in RANDOM_BINDERS or name in ("sup", "inf")):
            sign = "~" if name in RANDOM_BINDERS else "in"
            return f"{name}[{variable} {sign} {_text(args[0])}]({_text(body)})"
        if len(args) == 1 and name in ("forall", "exists", "choose"):
            return name + _text(args[0]).removeprefix("fun")
    if name == "apply":  # how `to_sympy` writes a call of a computed function
        return f"({_text(args[0])})({', '.join(map(_text, args[1:]))})"
    return f"{name}({', '.join(map(_text, args))})"
