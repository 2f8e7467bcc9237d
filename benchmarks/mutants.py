"""Mutation-test the kernel: remove each side condition, in a temporary copy, and require a test to fail.

Run `python benchmarks/mutants.py [WORD ...]` from a checkout. Words keep the mutants described with one.
"""

from __future__ import annotations

import ast
import io
import multiprocessing
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
RULES = "kernel/facts kernel/smt kernel/calculus kernel/enclosure kernel/definedness terms/tree"
MATRICES = (
    "kernel/words kernel/matrices kernel/arrays kernel/spectra kernel/tables terms/arrays terms/operators"
)
ARRAYS, ANALYSIS, LAWS = ("test_arrays.py",), ("test_analysis.py",), ("test_laws.py",)
# Each module, and the files of tests/kernel that must catch its mutants.
TESTS = {
    **dict.fromkeys(RULES.split(), ("test_side_conditions.py", "test_intervals.py")),
    "kernel/definedness": ("test_side_conditions.py", "test_intervals.py", "test_almost_sure.py"),
    "kernel/domains": (*LAWS, "test_side_conditions.py", "test_records.py"),
    "kernel/intervals": ("test_intervals.py", "test_records.py", "test_side_conditions.py"),
    **dict.fromkeys(("kernel/analysis", "kernel/ends"), ANALYSIS),
    "kernel/proved_witness": ("test_named_witness.py", *ANALYSIS),
    "kernel/operators": (
        *LAWS,
        *ANALYSIS,
        *ARRAYS,
        "test_records.py",
        "test_calculus.py",
        "test_normal.py",
        "test_side_conditions.py",
    ),
    "kernel/order": ("test_order.py",),
    "kernel/normal": (*LAWS, "test_normal.py", *ANALYSIS, *ARRAYS),
    "kernel/formulas": ("test_formulas.py",),
    "kernel/evaluation": (*LAWS, "test_evaluation.py", *ARRAYS, "test_side_conditions.py"),
    **dict.fromkeys(MATRICES.split(), ARRAYS),
    "kernel/words": (*LAWS, *ARRAYS),
    "terms/tree": (*LAWS, "test_side_conditions.py", "test_intervals.py"),
    **dict.fromkeys(
        ("kernel/measurability", "kernel/finite_laws", "kernel/random_tables", "terms/sorts"), LAWS
    ),
    **dict.fromkeys(("kernel/almost_sure", "decide/existence", "decide/scope"), ("test_almost_sure.py",)),
    "kernel/named_witness": ("test_named_witness.py",),
}
CHECKS = ("require", "_require_same", "_check_argument", "_check_bound")
CONDITIONS = ("nonzero_divisor", "real_power", "counting")  # each gives one condition of a domain rule
JUDGES = (  # each returns a conjunction
    *("establishes", "establishes_order", "refutes_order", "is_constant"),
    *("establishes_almost_surely", "is_shown", "refutes", "leaves_undefined", "_is_taken"),
    "_is_over_fixed_integers",
)
UNGUARDED = (
    "_fraction",
    "_root",
    "spend",
    "product",
    "_guessed_root",
    "_inside",
    "core",
)  # their refusals only limit size or time, or withhold advice
REDUNDANT = (
    "_sure(has_sign(w, 1))",  # weights whose sum is known to be 1 are themselves known exactly
    *("MEASURE in names", "OMEGA in names"),  # `uncountable_part` refuses both too
)
SECONDS = 120  # for the tests of one mutant
_LINEAR = "('sum', 'expectation', 'integral', 'series')"

# No shape marks out a side condition that chooses between two results, so these are listed: a function,
# a piece of it, and what replaces each occurrence in turn, with {} for itself.
GUARDS = {
    "kernel/calculus": [("derivative", "smooth += conditions", "pass")],
    "kernel/analysis": [
        ("differentiable", "op('implies', smooth, conjunction(limits))", "conjunction(limits)"),
        ("continuous", "_slope(x, term)[1]", "op('true')"),
        ("continuous", "_slope(y, term)[1]", "op('true')"),
        ("continuous", "tends(t, apply(f, t), x)", "op('true')"),
        ("continuous", "tends(t, apply(g, t), y)", "op('true')"),
        ("integrable_on_segment", "op('le', low, x)", "op('lt', low, x)"),
        ("integrable_on_segment", "op('le', x, high)", "op('lt', x, high)"),
        ("integrable_on_segment", "op('le', low, high)", "op('true')"),
        ("fundamental", "below(low, high)", "op('true')"),
        ("fundamental", "_throughout(x, low, high, smooth)", "op('true')"),
        ("fundamental", "op('ge', slope, 0)", "op('true')"),
        ("fundamental", "tends(t, stop, last)", "op('true')"),
        ("fundamental", "[rises, tends(t, start, first), tends(t, stop, last)]", "{}[::2]"),
        ("fundamental", "op('implies', is_integrable, op('exists', lam(first, limits)))", "{}.args[1]"),
        # With `into` and `onto`, either order of the ends gives the other.
        (
            "substitution",
            "[below(a, b), below(c, d), into, onto, _throughout(x, c, d, is_regular)]",
            "{}[2:]",
        ),
        ("substitution", "inside(change, c, d)", "op('true')"),
        ("substitution", "op('ne', slope, 0)", "op('true')"),
        ("substitution", "op('eq', change, y)", "op('true')"),
        ("substitution", "op('abs', slope)", "slope"),
        ("substitution", "_slope(x, term)[1]", "op('true')"),
    ],
    "kernel/ends": [
        ("below", "low == PLUS_INFINITY", "False"),
        ("below", "high == MINUS_INFINITY", "False"),
        ("approach", "end == PLUS_INFINITY", "True"),
        ("approaches", "(True, False)", "(True,)"),
        ("between_ends", "inside(x, high, low)", "inside(x, low, high)"),
    ],
    "kernel/proved_witness": [
        ("is_proved", "fact.conclusion == statement", "True"),
        ("is_proved", "not fact.hypotheses", "True"),
        ("is_proved", "not fact.cited", "True"),
        ("holds", "obligation(statement)", "statement"),
        ("judge_by_proof", "point.values()", "()"),
    ],
    "kernel/domains": [
        ("attained", "guard.head == 'between'", "len(guard.args) > 1"),
        ("attained", "restricts(guard, variable)", "True"),
        ("with_mean", "term.head == 'variance'", "False"),
        ("with_mean", "law.head == 'conditional'", "False"),
        ("with_mean", "each.sort.name != 'dist'", "False"),
        ("at_outcomes", "of_values(term, defined)", "[]"),
        ("at_outcomes", "isinstance(arg, Lam)", "False"),
        ("conditional_law", "apply(function, a) == value", "True"),
        ("conditional_law", "op('support', law, draw)", "TRUE"),
    ],
    "kernel/intervals": [
        ("gamma", "Fraction(147, 100)", "Fraction(146, 100)"),
        ("gamma", "Fraction(146, 100)", "Fraction(147, 100)"),
        ("_wave", "_is_integer(turns) is not False", "False"),
        ("_wave", "_is_integer(add(turns, ONE / 2)) is not False", "False"),
    ],
    "kernel/operators": [
        ("_variance", "shift(op('expectation', law, body), 1)", "op('expectation', law, body)"),
        ("_quotient_slope", "[op('ne', v, 0)]", "[]"),
        ("_power_slope", "[op('gt', u, 0)]", "[]"),
        ("_power_slope", "v.sort == INT", "True"),
        ("_power_slope", "v.value > 0", "True"),
        ("_function", "inner_slope == Num(1)", "True"),
    ],
    "kernel/order": [
        ("granted", "fresh(f'C{len(found.constants) + 1}#', REAL, *written)", "Var('C1#')"),
        ("granted", "op('gt', constant, 0)", "op('true')"),
        ("granted", "[*premises, claim]", "premises"),
        ("bounded", "op('gt', constant, 0)", "op('ge', constant, 0)"),
        ("establishes_order", "is_constant(constant, unknown)", "True"),
        ("establishes_order", "establishes(fact, assumptions, bounded(direction, constant))", "True"),
        ("statement", "op('gt', right, 0)", "op('ge', right, 0)"),
        ("statement", "map(defined, self.values.values())", "[]"),
        ("statement", "[substitute(assumption, self.values) for assumption in assumptions]", "[]"),
        ("statement", "self.growth.term", "Num(1)"),
    ],
    "kernel/normal": [
        ("constant", "any(p.keys())", "False"),
        ("term_of", "p[monomial] == 1", "True"),
        ("term_of", "zero(sort)", "Num(0)"),
        ("_inverse", "not p", "False"),
        ("_inverse", "len(rest) > 1", "False"),
        ("_inverse", "atom.head == 'div'", "len(atom.args) == 2"),
        ("_power", "power.denominator == 1", "True"),
        ("_power", "base.head == 'norm'", "base.args"),
        ("_power", "count % 2 == 0", "True"),
        ("_power", "power >= 0", "True"),
        ("split_monomial", "atom.sort.is_array", "True"),
        ("split_monomial", "factor[0] is not array", "False"),
        ("_matrix_power", "power >= 0", "True"),
        ("_linear_binder", "factor[0].loose & 1", "False"),
        ("_linear_binder", "-1", "0"),
        ("_linear_binder", "inside or term.head != 'expectation'", "inside"),
        ("_linear_binder", "inside or term.head != 'expectation'", "term.head != 'expectation'"),
        ("_linear_binder", "term.head != 'expectation'", "term.head == 'sum'"),
        ("_magnitude", "abs(value)", "value"),
        ("_magnitude", "abs(content)", "content"),
        ("polynomial", _LINEAR, "{} + ('prod',)"),
        ("polynomial", _LINEAR, "{} + ('sup',)"),
        ("polynomial", _LINEAR, "{} + ('limit',)"),
        ("polynomial", "('abs', 'norm')", "('abs', 'norm', 'sqrt')"),
        ("_reciprocal", "term.head == 'mul'", "term.head in ('mul', 'add')"),
        ("_reciprocal", "term.head == 'div'", "term.head in ('div', 'sub')"),
        ("_reciprocal", "term.args[1].sort.name == 'int'", "True"),
        ("_step", "term.args[0].sort.name == 'dist'", "True"),
        ("_step", "args[0] in (TRUE, FALSE)", "True"),
        ("_step", "args[0].head == 'pair'", "len(args[0].args) > 1"),
        ("_step", "args[0].head == 'update'", "len(args[0].args) == 3"),
        ("_step", "head in ('min', 'max')", "head in ('min', 'max', 'binomial', 'implies')"),
        ("_negation", "statement in (TRUE, FALSE)", "not statement.args"),
        ("_negation", "statement.head == 'not'", "len(statement.args) == 1"),
        ("_comparison", "left == right", "True"),
        ("_comparison", "head == 'eq'", "False"),
        ("_comparison", "value >= 0", "True"),
        ("_comparison", "content < 0", "False"),
    ],
    "kernel/words": [
        ("mirrored", "reversed(parts)", "parts"),
        ("mirrored", "part.head == 'transpose'", "len(part.args) == 1"),
        ("_inside", "shift(atom, 1)", "atom"),
        ("_is_weighted_sum", "atom.head == 'sum'", "atom.head in ('sum', 'if')"),
        ("_is_weighted_sum", "atom.args[0].sort.name == 'dist'", "True"),
        ("product", "left.head == 'eye'", "True"),
        ("product", "op('transpose', right)", "right"),
        ("product", "letters(left) + letters(right)", "sorted({}, key=lambda t: (t.sort.is_vector, t.key))"),
        ("transpose", "reversed(atom.args)", "atom.args"),
        ("transpose", "mirrored(letters(atom))", "letters(atom)"),
        ("trace", "size_of(atom.sorts[0])", "op('add', 0, 1)"),
        ("trace", "mirrored(letters(atom))", "letters(atom)[::-1]"),
        ("inner", "mirrored(left)", "left"),
        ("inner", "mirrored(between[:k])", "between[:k]"),
    ],
    "kernel/matrices": [
        ("_at_index", "shift(x, 1)", "x"),
        ("normp", "shift(p, 1)", "p"),
        ("norm1", "op('abs', _at_index(x))", "_at_index(x)"),
        ("normp", "op('abs', _at_index(x))", "_at_index(x)"),
        ("within_shape", "op('between', index, 1, size_of(length))", "op('le', 1, index)"),
        ("within_shape", "op('between', index, 1, size_of(length))", "op('le', index, size_of(length))"),
        ("invertible", "op('ne', op('det', a), 0)", "TRUE"),
        ("has_power", "k.value >= 0", "True"),
        ("has_power", "op('ge', k, 0)", "TRUE"),
    ],
    "kernel/arrays": [
        ("_has_lengths", "len(value) != length", "False"),
        ("_has_lengths", "isinstance(x, Number)", "True"),
        ("inheriting", "all(map(is_symmetric, sources))", "True"),
        ("are_equal", "None in answers", "False"),
        ("at", "1 <= index <= len(a)", "index <= len(a)"),
        ("transpose", "isinstance(a, Symmetric)", "len(a) == len(a[0])"),
        ("is_symmetric", "len(a) != len(a[0])", "False"),
        ("power", "k < 0", "False"),
    ],
    "kernel/spectra": [
        ("_top", "is_exact(a)", "True"),
        ("is_definite", "(symmetric := is_symmetric(a)) is False", "{} and False"),
        ("is_definite", "positive and symmetric", "positive"),
        ("sqrt", "error == 0", "True"),
        (
            "sqrt",
            "intervals.sqrt(arrays.norm1(entrywise(sub, a, product(root, root))))",
            "intervals.power({}, 2)",
        ),
    ],
    "kernel/formulas": [
        ("judge_formulas", "[substitute(assumption, formulas) for assumption in assumptions]", "[]"),
        ("judge_formulas", "required.append(op('implies', filled, consequence))", "None"),
        (
            "judge_formulas",
            "judge(conditions, consequence, lambda statement: truth(statement, model))",
            "judge([], consequence, lambda statement: truth(statement, model))",
        ),
        ("judge_formulas", "[*assumptions, claim]", "assumptions"),
        ("judge_formulas", "[*assumptions, claim]", "[claim]"),
        ("judge_formulas", "statement not in conditions", "False"),
        ("_is_evidently_true", "truth(statement, model) is True", "True"),
    ],
    "kernel/tables": [
        (
            "value",
            "arrays.checked(self.draw(cell, [arrays.zeros(sort)]), sort)",
            "self.draw(cell, [arrays.zeros(sort)])",
        ),
        ("failure", "[op('eq', name, name) for name in formulas]", "[]"),
        ("_key", "sort.shape", "False"),
    ],
    "terms/operators": [
        ("_product", "factor.is_number", "True"),
        ("_quotient", "args[1].sort.is_number", "True"),
    ],
    "kernel/evaluation": [
        ("_unspecified", "raise Unsure('nothing is said about a sample outside its draws')", "return ZERO"),
        ("truth", "evaluate(statement, model, precision, universes, steps)", "bool({})"),
        ("_opened_definition", "isinstance(a, Lam)", "False"),
        ("_opened_definition", "fresh(f'argument {i}', a.sort, use)", "Var('argument ' + str(i), a.sort)"),
        ("_not", "answer is None", "False"),
        ("_all", "None in seen", "False"),
        ("_all", "set(answers)", "set([next((a for a in answers if not a), True)])"),
        ("_indicator", "intervals.interval(ZERO, ONE)", "ZERO"),
        ("value", "term.args[1] == Num(2)", "True"),
        ("value", "arrays.checked(found, term.sort)", "found"),
        ("lazy", "self.value(term.args[0], model)", "bool({})"),
        ("lazy", "Undefined", "()"),
        ("lazy", "first == second", "True"),
        ("lazy", "intervals.hull(first, second)", "first"),
        ("carrier", "map(self.carrier, sort.args)", "(points or () for points in {})"),
        ("quantified", "guard.head == 'between'", "len(guard.args) == 3"),
        ("quantified", "guard.args == (variable, *others)", "True"),
        ("quantified", "guard.args == (*others, variable)", "True"),
        ("quantified", "raise OutOfReach(f'{variable.name} has infinitely many values')", "points = []"),
        ("quantified", "self.carrier(term.sort) is None", "False"),
        ("quantified", "self.distinct(values, variable.sort)", "values"),
        ("only_best", "not has_sign(sub(top, score), 1)", "has_sign(sub(top, score), 0) or x == points[0]"),
        ("strict", "self.carrier(term.sorts[0]) is not None", "True"),
        ("equal", "None in (a, b)", "False"),
        ("equal", "first is second", "True"),
        ("equal", "f.changes", "()"),
        ("strict", "term.args[0] == term.args[1]", "True"),
        ("random", "has_sign(excess, 0)", "True"),
        ("random", "has_sign(w, 0, 1)", "True"),
        ("random", "has_sign(w, 1)", "True"),
        ("random", "term.sorts[0] == INT", "True"),
        ("atoms", "raise OutOfReach('a law has infinitely many outcomes')", "return ()"),
        ("named", "self.value(allowed, model)", "True"),
        ("of_variables", "spectra.is_definite(covariance, 0, 1)", "True"),
        ("of_variables", "has_sign(arrays.trace(covariance), 0)", "True"),
        ("of_variables", "arrays.are_equal(x, mean)", "True"),
        ("of_variables", "bool(kept)", "True"),
        ("of_variables", "intervals.div(w, total)", "w"),
        ("of_variables", "_not(_any(values))", "True"),
    ],
    "kernel/finite_laws": [
        ("are_independent", "None in answers", "False"),
        ("is_subgaussian", "Fraction(2)", "Fraction(4)"),
        ("is_subgaussian", "sub(x, centre)", "x"),
        ("is_subgaussian", "has_sign(width, 1)", "True"),
    ],
    "kernel/random_tables": [
        ("with_table", "mass > 0", "mass >= 0"),
        ("judge_table", "(op('eq', name, name) for name in formulas)", "()"),
    ],
    "kernel/named_witness": [
        ("statements", "self.law[0].head in NAMED", "True"),
        ("statements", "function(OMEGA.sort, value.sort) == RV", "True"),
        ("_evaluated", "return False", "return True"),
        ("_follows", "establishes_almost_surely(*proof, hypotheses, statement)", "True"),
        ("turns_on_one_outcome", "unfold_all(statement, lambda _: True)", "statement"),
        ("denial", "guard.head == 'support'", "False"),
        ("_may_fail_on_null_sets", "up_to_null_sets(gap) != gap", "False"),
        ("_may_fail_on_null_sets", "up_to_null_sets(body, frozenset([draw])) != body", "False"),
        ("__init__", "value.free <= names", "True"),
        ("__init__", "name.sort.args[0] == INT", "True"),
        ("__init__", "_evaluated(op('eq', value, value))", "True"),
        ("_meets", "measurability(self.values)", "()"),
        ("_meets", "self._shows(filled, prover)", "True"),
        ("_meets", "self._is_defined(part, filled, prover)", "True"),
        ("refutes", "[claim, false]", "[false]"),
        ("refutes", "[claim, false]", "[claim]"),
    ],
    "kernel/measurability": [
        ("unknown", "not law", "True"),
        ("unknown", "part == x", "True"),
        ("of_each", "condition != TRUE", "False"),
        ("_conditions", "term.sort.args[0] == INT", "True"),
        ("_conditions", "term.domain == INT", "True"),
        ("_conditions", "x not in term.args[0].free", "True"),
        ("_conditions", "x not in term.args[1].free", "True"),
        ("_conditions", "term.args[0].sort.args[0] == INT", "True"),
        ("_conditions", "op('borel', term.args[0])", "TRUE"),
    ],
    "kernel/definedness": [
        ("up_to_null_sets", "variable.sort == INT", "True"),
        ("up_to_null_sets", "isinstance(law, Var)", "True"),
        ("up_to_null_sets", "law not in loose", "True"),
        ("up_to_null_sets", "part.free.isdisjoint(loose - drawn)", "True"),
        ("presupposed", "up_to_null_sets(defined(assumption))", "defined(assumption)"),
    ],
    "kernel/almost_sure": [
        ("_with_loose_names", "variable.sort == INT", "True"),
        ("_with_loose_names", "not finite", "True"),
        ("_with_loose_names", "guard.head == 'between'", "True"),
        ("_with_loose_names", "restricts(guard, index)", "True"),
        ("_with_loose_names", "loose.isdisjoint(guard.free - {index})", "True"),
        ("_written_out", "unfold_all(statement, lambda _: True)", "statement"),
        ("passes_to_any_distribution", "frozenset([binder.variable])", "frozenset()"),
        ("_is_countable_family", "sort.args[0] == INT", "True"),
        ("_needs_uncountably_many", "not is_bound", "False"),
        ("_needs_uncountably_many", "is_bound or not _is_countable_family(part.sort)", "is_bound"),
        ("_needs_uncountably_many", "part in loose", "part.sort == OUTCOME and {}"),
        ("_needs_uncountably_many", "part.args[2].head not in _ON_THE_WHOLE_LINE", "False"),
        ("_needs_uncountably_many", "bool(varying)", "False"),
        ("_needs_uncountably_many", "ANY_MEASURE in part.args", "False"),
        ("_sees_only_means", "parts[0].args", "parts[0].args[:1]"),
        (
            "_sees_only_means",
            "term.head in OVER_LAWS and parts[0] == ANY_MEASURE",
            "ANY_MEASURE in parts[:1]",
        ),
        ("off_null_set", "statement.args[0] == ANY_MEASURE", "True"),
        ("off_null_set", "all(map(_sees_only_means, _written_out([outside])))", "True"),
        ("off_null_set", "index.sort == INT", "True"),
        ("off_null_set", "ANY_MEASURE not in guard.free", "True"),
    ],
    "decide/existence": [
        ("_linking_parts", "term.head in ('and', 'are_independent', 'pair')", "{} or term.head == 'sub'"),
        ("_tied_to_a_law", "(*assumptions, claim)", "assumptions"),
        ("_tied_to_a_law", "names & tied", "False"),
        ("_tied_to_a_law", "p.head == 'has_mean'", "False"),
        ("_is_taken", "law.args[0] == ANY_MEASURE", "True"),
        ("kept", "op('implies', condition.args[0], inside)", "inside"),
        ("kept", "_is_taken(condition, tied)", "True"),
        ("functions_taken_to_be_borel", "_random_names(argument)", "True"),
    ],
    "decide/scope": [
        ("scope_of", "'any dist' in marks", "False"),
        ("scope_of", "not marks & {'law', 'rvs'}", "False"),
        ("scope_of", "passes_to_any_distribution(statements)", "True"),
        ("scope_of", "marks & {'borel', 'measurable'}", "False"),
        ("_marks", "isinstance(part, Var | Lam)", "isinstance(part, Var)"),
        ("_marks", "_marks(body)", "set()"),
    ],
    "terms/sorts": [
        ("fits", "given.name == 'dist'", "given.is_law and wanted.is_law and (wanted := law(*wanted.args))")
    ],
    "terms/tree": [("_result_sort", "all((sort.name != 'law' for sort in made_from))", "True")],
}

Change = tuple[ast.AST, str]  # a node, and the text that replaces it


def _refuses(statement: ast.stmt, function: str) -> bool:
    extra = ["return False"] if function in (*JUDGES, "passes_to_any_distribution") else []
    return isinstance(statement, ast.Raise) or ast.unparse(statement) in ("return None", *extra)


def _removals(node: ast.AST, function: str, is_domain_rule: bool) -> Iterator[Change]:
    """The ways of dropping a condition at `node`, which stands in `function`."""
    if isinstance(node, ast.If) and _refuses(node.body[-1], function) and function not in UNGUARDED:
        either = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or)
        tests = node.test.values if either else [node.test]  # type: ignore[attr-defined]
        yield from ((part, "False") for part in tests if ast.unparse(part) not in REDUNDANT)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "_sure":
        if ast.unparse(node) not in REDUNDANT:
            yield node, f"bool({ast.unparse(node.args[0])})"
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if ast.unparse(node.value.func) in CHECKS:
            yield node, "pass"
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "_derived" and len(node.args) == 2:
        premises = node.args[1].elts if isinstance(node.args[1], ast.List) else []
        yield from [(premise, "*[]") for premise in premises] or [(node.args[1], "[]")]
    elif isinstance(node, ast.IfExp) and "_derived" in ast.unparse(node.body):
        yield node.test, "True"
    elif isinstance(node, ast.Return) and node.value is not None:
        if function in JUDGES and isinstance(node.value, ast.BoolOp):
            yield from ((part, "True") for part in node.value.values)
        elif is_domain_rule and isinstance(node.value, ast.List):
            parts = node.value.elts
            yield from ((part, "*[]" if isinstance(part, ast.Starred) else "TRUE") for part in parts)
        elif function in CONDITIONS and ast.unparse(node.value) != "TRUE":
            yield node.value, "TRUE"


def _in_records(tree: ast.Module) -> Iterator[Change]:
    """Each domain, condition of smoothness and domain rule in the operators' records, made trivial."""
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg="domain" | "smooth", value=text) if ast.unparse(text) != "'true'":
                yield text, "'true'"
            case ast.Call(func=ast.Name(id="Semantics"), args=[rule, *_]) if ast.unparse(rule) != "total":
                yield rule, "total"


def _listed(module: str, functions: list[ast.FunctionDef]) -> Iterator[Change]:
    for name, guard, text in GUARDS.get(module, []):
        nodes = [node for function in functions if function.name == name for node in ast.walk(function)]
        found = [node for node in nodes if ast.unparse(node) == guard]
        if not found:
            raise SystemExit(f"{name} in {module}.py no longer has {guard}: update GUARDS")
        for node in found:
            yield node, f"({text.format(guard)})" if isinstance(node, ast.expr) else text


def mutants(module: str) -> Iterator[tuple[str, bytes]]:
    """A description and the changed source, for each condition in `module`."""
    source = (ROOT / "symbound" / f"{module}.py").read_bytes()
    lines = source.splitlines(keepends=True)
    tree = ast.parse(source)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    changes = list(_in_records(tree))
    for function in functions:
        is_domain_rule = module in ("kernel/domains", "kernel/ends") or function.name == "_conditions"
        changes += [c for node in ast.walk(function) for c in _removals(node, function.name, is_domain_rule)]
    for part, text in dict.fromkeys([*changes, *_listed(module, functions)]):
        assert isinstance(part, ast.expr | ast.stmt) and part.end_lineno is not None
        before = b"".join(lines[: part.lineno - 1]) + lines[part.lineno - 1][: part.col_offset]
        after = lines[part.end_lineno - 1][part.end_col_offset :] + b"".join(lines[part.end_lineno :])
        description = f"{module}.py:{part.lineno}: {ast.unparse(part)[:80]} -> {text[:50]}"
        yield description, before + text.encode() + after


def _run_tests(copy: Path, tests: Iterable[str]) -> None:
    os.chdir(copy)
    sys.path.insert(0, str(copy))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    paths = [f"tests/kernel/{name}" for name in tests]
    with redirect_stdout(io.StringIO()):
        sys.exit(pytest.main(["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *paths]))


def passes(copy: Path, tests: Iterable[str]) -> bool:
    """A forked child starts with the libraries loaded, and with nothing of symbound."""
    child = multiprocessing.get_context("fork").Process(target=_run_tests, args=(copy, tests))
    child.start()
    child.join(SECONDS)
    if child.is_alive():
        child.kill()
        raise SystemExit(f"the tests did not end in {SECONDS} s")
    if child.exitcode not in (0, 1):
        raise SystemExit(f"the tests did not run: pytest's exit code was {child.exitcode}")
    return child.exitcode == 0


def rewrite(path: Path, source: bytes) -> None:
    path.write_bytes(source)
    Path(cache_from_source(str(path))).unlink(missing_ok=True)  # or a quick change could go unseen


def main(*words: str) -> int:
    for library in ("flint", "mpmath", "z3"):
        import_module(library)
    killed, survivors = 0, 0
    with tempfile.TemporaryDirectory() as directory:
        copy = Path(directory)
        for name in ("symbound", "tests"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        chosen = {
            module: [mutant for mutant in mutants(module) if any(word in mutant[0] for word in words or [""])]
            for module in TESTS
        }
        if not all(passes(copy, tests) for tests in {TESTS[module] for module in TESTS if chosen[module]}):
            raise SystemExit("the tests fail with no mutation")
        for module, tests in TESTS.items():
            path = copy / "symbound" / f"{module}.py"
            original = path.read_bytes()
            for description, source in chosen[module]:
                rewrite(path, source)
                survived = passes(copy, tests)
                killed, survivors = killed + (not survived), survivors + survived
                print("SURVIVED" if survived else "killed  ", description, flush=True)
            rewrite(path, original)
    print(f"{killed} killed, {survivors} survived")
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
