"""Every answer is put back into the statement, by an evaluator in mpmath that the calculator does not use.

SYMBOUND_EXAMPLES multiplies the number of questions.
"""

import json
import math
import operator
import os
from dataclasses import dataclass
from random import Random

import mpmath
import pytest

from symbound import InputError, Proof, proofs, theorem
from symbound.cli.evaluate import evaluate as eval_command
from symbound.terms import INT, Num, Var, apply, conjuncts, op, parse, rebuild, subterms, unfold_all

EXAMPLES = int(os.environ.get("SYMBOUND_EXAMPLES", "1"))
mp = mpmath.mp.clone()
mp.dps = 1600
TIE = mp.mpf(10) ** -1500


class NoValue(Exception):
    """A term is undefined, or is about more than numbers."""


def at_most(a, b):
    return a - b <= TIE * max(abs(a), abs(b))


def floor(x):
    return mp.floor(x + TIE * abs(x))


MEANINGS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "pow", "abs")},
    **{name: getattr(mp, name) for name in ("exp", "log", "sqrt")},
    "div": operator.truediv,
    "log2": lambda x: mp.log(x, 2),
    "binomial": lambda n, k: mp.mpf(math.comb(int(n), int(k))),
    "e": lambda: +mp.e,
    "pi": lambda: +mp.pi,
    "factorial": mp.factorial,
    "normal_cdf": mp.ncdf,
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "le": at_most,
    "ge": lambda a, b: at_most(b, a),
    "lt": lambda a, b: not at_most(b, a),
    "gt": lambda a, b: not at_most(a, b),
    "ne": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "implies": lambda a, b: b or not a,
}
BOUNDED_ABOVE = ("mistakes", "growth", "regret", "slack", "error", "factorial", "gap", "potential")


def value(term, point):
    if isinstance(term, Num):
        return mp.mpf(term.value.numerator) / term.value.denominator
    if isinstance(term, Var) and term.name in point:
        return point[term.name]
    if term.head == "sum":
        low, high = (int(value(end, point)) for end in term.args[1:])
        return mp.fsum(value(apply(term.args[0], Num(i)), point) for i in range(low, min(high, 3000) + 1))
    if term.head == "if" and term.args[0].head == "eq":
        left, right = (value(side, point) for side in term.args[0].args)
        return value(term.args[1 if left == right else 2], point)
    if term.head == "probability" and term.args[0].head == "Binomial":  # of at most k
        n, p, k = (value(arg, point) for arg in (*term.args[0].args, term.args[1].args[0].args[1]))
        return mp.fsum(math.comb(int(n), i) * p**i * (1 - p) ** (n - i) for i in range(int(min(k, n)) + 1))
    if term.head not in MEANINGS:
        raise NoValue
    try:
        result = MEANINGS[term.head](*(value(arg, point) for arg in term.args))
    except (ZeroDivisionError, ValueError):
        raise NoValue from None
    if not isinstance(result, bool) and (isinstance(result, mp.mpc) or not mp.isfinite(result)):
        raise NoValue
    return result


def holds(statement, point):
    try:
        return value(statement, point)
    except NoValue:
        return False


@dataclass
class Subject:
    """A theorem, with its bound and the conditions on its quantities as this file reads them."""

    theorem: object
    hypotheses: list
    premises: list

    def __post_init__(self):
        self.bound = self.theorem.script.bound
        self.side = unfolded(self.theorem.bounding_side)
        self.target = self.bound.name if self.bound else "bound"
        declared = {v.name: v for v in self.theorem.script.variables}
        is_count = self.bound and self.bound.exact
        self.scope = {self.target: declared.get(self.target) or Var(self.target, *[INT] if is_count else [])}
        self.scope |= {v.name: v for v in sorted(self.side.free, key=str)}
        sizes = [part for part in subterms(self.theorem.bounding_side) if part.head == "size"]
        self.hypotheses, self.premises = (
            self.on_quantities([*self.hypotheses, *(op("ge", size, 1) for size in sizes)]),
            self.on_quantities(self.premises),
        )

    def on_quantities(self, statements):
        found = [part for statement in statements for part in conjuncts(unfolded(statement))]
        found += [op("le", *s.args[1:]) for s in found if s.head == "between"]  # `best in 1..K` needs K >= 1
        return [s for s in found if s.head in MEANINGS and s.free <= set(self.scope.values())]

    def allows(self, point):
        return all(holds(s, point) for s in self.hypotheses + self.premises)

    def guarantees(self, point):
        try:
            return at_most(value(self.side, point), point[self.target])
        except NoValue:
            return False

    def draw(self, rng, unknown, extreme):
        """Texts for the other quantities. Most draws meet the hypotheses."""
        has_sum = any(part.head in ("sum", "probability") for part in subterms(self.side))
        for _ in range(30):
            texts = {
                name: number(rng, v.sort == INT, extreme and not has_sum, has_sum)
                for name, v in self.scope.items()
                if name != unknown
            }
            point = exactly(texts)
            known = [s for s in self.hypotheses + self.premises if self.scope[unknown] not in s.free]
            if all(holds(s, point) for s in known) or rng.random() < 0.02:
                break
        return texts


def unfolded(term):
    return with_sizes_as_names(unfold_all(term, lambda use: use.sort.is_number))


def with_sizes_as_names(term):
    if term.head == "size":
        return Var(str(term), INT)
    return rebuild(term, [with_sizes_as_names(arg) for arg in term.args])


def number(rng, whole, extreme, short):
    if whole:
        if extreme and rng.random() < 0.5:
            return str(rng.randint(1, 99) * 10 ** rng.choice([9, 17, 30, 120]) + rng.randint(0, 9))
        return str(rng.randint(0, rng.choice([3, 60] if short else [3, 300, 10**4, 10**6])))
    exponents = (
        [-300, -40, -17, -9, -2, 8, 60] if extreme and rng.random() < 0.5 else [-4, -3, -3, -2, -2, -1]
    )
    return f"{'-' if rng.random() < 0.05 else ''}{rng.randint(1, 99)}e{rng.choice(exponents)}"


def exactly(texts):
    return {name: mp.mpf(text) for name, text in texts.items()}


def confirm(subject, rng, extreme):
    """Ask one question. Return it with its answer, or `None` if the calculator declines."""
    unknown = rng.choice(list(subject.scope))
    texts = subject.draw(rng, unknown, extreme)
    question = (subject.theorem.id, unknown, texts)
    numbers = {name: int(x) if subject.scope[name].sort == INT else float(x) for name, x in texts.items()}
    as_float = subject.theorem.function(unknown)(**numbers)
    try:
        answer = subject.theorem.solve(**texts)
    except InputError:
        assert math.isnan(as_float), question
        return None
    try:
        confirm_value(subject, answer, exactly(texts))
        confirm_floats(subject, answer, numbers, exactly(texts), as_float)
        confirm_formula(subject, answer, rng)
    except AssertionError as error:
        raise AssertionError(f"{question}\n{answer}") from error
    return texts, answer


def direction(answer):
    return 1 if answer.safe_side == "above" else -1


def confirm_value(subject, answer, given):
    def at(x):
        return {**given, answer.solved: x}

    found, side = mp.mpf(str(answer.value)), direction(answer)
    is_whole = isinstance(answer.value, int)
    assert subject.guarantees(at(found))
    assert subject.allows(at(found)) or (answer.trivial and answer.notes)
    about_given = [
        s for s in subject.hypotheses + subject.premises if subject.scope[answer.solved] not in s.free
    ]
    assert all(holds(s, given) for s in about_given)
    if answer.notes:
        return
    for step in (1, 2, 7, 41, 1000, *(abs(found) * share for share in (1e-9, 0.3, 0.99, 5))):
        further = at(found + side * (mp.ceil(step) if is_whole else step))
        if all(holds(s, further) for s in subject.hypotheses) and further[answer.solved] * found > 0:
            assert subject.allows(further) and subject.guarantees(further)
    unit = max(1, mp.floor(abs(found) * TIE * 10**100))  # a smaller step would count as a tie
    riskier = at(found - side * (unit if is_whole else abs(found) * 1e-10 or mp.mpf("1e-1400")))
    assert not (subject.allows(riskier) and subject.guarantees(riskier))


def confirm_floats(subject, answer, numbers, given, as_float):
    found, side = mp.mpf(str(answer.value)), direction(answer)
    if not subject.allows({**given, answer.solved: found}) or (side * found < 0 and abs(found) < 5e-324):
        assert math.isnan(as_float)
        return
    assert as_float == float(answer) and (as_float != 0 or found == 0)
    for reading in (mp.mpf(float(answer)), mp.mpf(repr(float(answer)))):
        assert reading == side * mp.inf or at_most(side * found, side * reading)
    if 1e-300 < abs(found) < 1e300:
        assert abs(as_float / found - 1) < 1e-15 and side * (int(answer) - found) >= 0
    if answer.solved == subject.target:
        curve, exact = subject.theorem.function()(**numbers), value(subject.side, given)
        if not math.isnan(curve):
            assert curve == math.inf or at_most(exact, mp.mpf(float(curve)))
            assert not 1e-300 < abs(exact) < 1e300 or abs(curve / exact - 1) < 1e-15
        else:
            assert not subject.allows({**given, subject.target: exact}) or abs(exact) < 5e-324


def confirm_formula(subject, answer, rng):
    """What is printed must hold at other values too, given what is printed beside it."""
    printed = answer.to_json()
    if printed["formula"] is None:
        return
    formula = parse(printed["formula"], dict(subject.scope))
    name, limit = formula.args
    assert name.name == answer.solved
    assert (r"\ge" if formula.head == "ge" else r"\le") in printed["latex"].partition(r"\quad")[0]
    if answer.solved == subject.target and subject.target in BOUNDED_ABOVE:
        assert (formula.head, limit) == ("le", subject.side)  # the theorem bounds these from above
        return
    assumed = []
    for text in printed["assumes"]:
        try:
            assumed += subject.on_quantities([parse(text, dict(subject.scope))])
        except InputError:  # it has other names than the quantities
            continue
    side = 1 if formula.head == "ge" else -1
    for _ in range(6):
        point = exactly(subject.draw(rng, answer.solved, extreme=False))
        try:
            end = value(limit, point)
        except NoValue:
            continue
        for x in (end, end + side * (abs(end) + 1)) if abs(end) < 1e300 else ():
            point[answer.solved] = side * mp.ceil(side * x) if name.sort == INT else x
            if all(holds(s, point) for s in subject.hypotheses + assumed):
                assert subject.allows(point), point
                assert subject.guarantees(point), {k: mp.nstr(v, 8) for k, v in point.items()}


def library_subjects():
    for result in proofs.theorems():
        try:
            result.function()
        except InputError:
            assert not result.script.bound, result.id
            continue
        side = unfolded(result.bounding_side)
        claims = (unfolded(claim.statement) for claim in result.script.claims)
        claim, premises = next((claim for claim in claims if side in subterms(claim)), side), []
        while claim.head == "implies":
            premise, claim = claim.args
            premises += [] if side in subterms(premise) else [premise]
        yield Subject(result, result.hypotheses, premises)


def test_the_librarys_bounds(capsys):
    rng, outcomes = Random(12), []
    for subject in library_subjects():
        for extreme in [rng.random() < 0.4 for _ in range(EXAMPLES)]:
            outcomes.append(confirm(subject, rng, extreme))
            if outcomes[-1] is not None and subject.bound:
                texts, answer = outcomes[-1]
                eval_command(subject.theorem.id, [f"{name}={x}" for name, x in texts.items()], as_json=True)
                assert json.loads(capsys.readouterr().out) == answer.to_json()
    assert outcomes.count(None) < len(outcomes) / 2


BOUNDS = [
    "c/n",
    "c/sqrt(n) + 1/n",
    "2*exp(-n*c)",
    "sqrt(log(n + 1)/n) + c",
    "c*sqrt(n)",
    "(c - 1)/n",
    "c^2/n^3",
]
PREMISES = [
    *("n >= {k}", "n > {k}", "{k} <= n <= 90*{k}", "n^2 >= {k}", "n*c >= {k}", "n != {k}", "c < 1/{k}"),
    *("(n < 3 or n > {k})", "not (n < {k} or c > 50)", "eps <= 1/{k}", "eps*{k} >= 1", "{bound} <= 1/{k}"),
]
PLACES = [
    "{premise} implies {claim}",
    "n >= 1 and ({premise} implies {claim})",
    "({premise} implies {claim}) and c > 0",
    "not ({premise}) or {claim}",
    "{claim} or not ({premise})",
    "not ({premise} and not ({claim}))",
    "not ({claim}) implies not ({premise})",
    "({premise}) iff ({claim})",
    "if({premise}, {claim}, c > 0)",
    "if(not ({premise}), c > 0, {claim})",
    "f(n) <= if({premise}, {bound}, f(n))",
    "forall[x](x > 0 implies c > 0 and ({premise} implies f(x) <= {bound}))",
    "forall[i in 1..n]({premise} implies f(i) <= {bound})",
    "exists[x](x > 0 and ({premise} implies f(x) <= {bound}))",
    "not exists[x]({premise} and f(x) > {bound})",
    "f(0) > 0 and {premise} implies {claim}",
    "enough(f) implies {claim}",
    "P[z ~ D]({premise} implies f(z) <= {bound}) >= 1/2",
    "P[z ~ D]({premise} and f(z) > {bound}) <= 1/2",
    "{bound} <= eps implies ({premise} implies f(n) <= eps)",
    "0 <= {bound} and ({premise} implies {claim})",
]


def generated(rng, place):
    bound = rng.choice(BOUNDS)
    premise = rng.choice(PREMISES).format(k=rng.choice([4, 100, 137, 2500]), bound=bound)
    target = "eps" if "eps" in premise + place else rng.choice(["eps", "error"])
    statement = place.format(premise=premise, claim=f"f(n) <= {bound}", bound=bound)

    @theorem(statement)
    def result(p: Proof) -> None:
        p.given("n: int", "f: real -> real", "D: dist[real]", "n >= 1", "c > 0", "eps: real")
        p.let(f"enough(g: real -> real) = g(0) > 0 and {premise}")
        p.claim(statement)
        p.bound(target, bound)

    scope = {"n": Var("n", INT), "c": Var("c"), "eps": Var("eps")}
    return Subject(result, result.hypotheses, [parse(premise, scope)])


@pytest.mark.parametrize("place", PLACES)
def test_a_premise_in_any_place(place):
    rng, answered = Random(place), 0
    for _ in range(30 * EXAMPLES):
        try:
            subject = generated(rng, place)
            subject.theorem.function()
        except InputError:
            continue
        answered += confirm(subject, rng, extreme=rng.random() < 0.25) is not None
        if answered == EXAMPLES:
            return
    pytest.fail("the calculator declined nearly every question")
