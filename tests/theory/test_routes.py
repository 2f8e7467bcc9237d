"""No route through the public API gets `proved` for a false statement."""

from contextlib import suppress

import pytest

from symbound import InputError, define, le, lemma, theorem, witness
from symbound.theory.checker import Checker, declared_status


def check(result):
    return Checker(quick=True).check(result)


def status(body):
    try:
        return check(theorem("attempt")(body)).status
    except InputError:
        return "error"


@theorem("folklore", cited="it is well known")
def folklore(p):
    p.claim("1 = 2")


@lemma
def false_lemma(p):
    p.claim("1 = 2")


@lemma
def chicken(p):
    p.claim("1 = 2", by=egg)


@lemma
def egg(p):
    p.claim("1 = 2", by=chicken)


def uses_a_cycle(p):
    p.claim("1 = 2", by=chicken)


def uses_a_false_lemma(p):
    p.claim("1 = 2", by=false_lemma)


def uses_a_false_lemma_under_a_true_one_s_id(p):
    impostor = theorem("markov")(lambda q: q.claim("1 = 2"))
    p.claim("1 = 2", by=impostor)


def drops_a_lemma_s_hypothesis(p):
    @lemma
    def positive(q):
        q.given("x > 0")
        q.claim("x >= 0")

    p.given("x")
    p.claim("x >= 0", by=positive)


def leaks_a_case(p):
    p.given("x")
    p.claim("x > 0")
    with p.fix("x > 0"):
        p.have("x > 0")


def cites_a_step_of_a_closed_block(p):
    p.given("x")
    p.claim("x > 0")
    with p.fix("x > 1"):
        inner = p.have("x > 0")
    p.have("x > 0", by=inner)


def cites_a_step_of_another_theorem(p):
    kept = []

    @lemma
    def other(q):
        kept.append(q.given("1 = 2"))
        q.claim("1 = 2")

    assert other.hypotheses
    p.claim("1 = 2", by=kept)


def leaks_an_induction_hypothesis(p):
    p.given("a: seq", "a[0] = 0", "forall[i in 0..4](a[i + 1] = a[i])")
    p.claim("a[7] = 0")
    with p.induction("forall[m in 0..5](a[m] = 0)") as block:
        p.have("a[m + 1] = 0")
    p.have("a[7] = 0", by=block.assumption)


def leaks_an_induction_variable(p):
    p.claim("1 = 2")
    with p.induction("forall[m in 0..](m >= 0)"):
        p.have("m + 1 >= 0")
    p.have("m >= 0")


def has_no_base_case(p):
    p.claim("forall[m in 0..](m = m + 1)")
    with p.induction("forall[m in 0..](m = m + 1)"):
        p.have("m + 1 = m + 2")


def inducts_on_a_name_that_a_hypothesis_fixes(p):
    p.given("m: int", "m = 0")
    p.claim("forall[m in 0..](m <= 1)")
    with p.induction("forall[m in 0..](m <= 1)"):
        p.have("m + 1 <= 1")


def fixes_a_name_that_a_hypothesis_fixes(p):
    p.given("x > 0")
    p.claim("forall[x](x > 0)")
    with p.fix("x"):
        p.have("x > 0")


def obtains_a_name_in_use(p):
    p.given("x")
    p.claim("x > 0")
    p.obtain("x: real", "x > 0", by=witness("1"))


def obtains_what_does_not_exist(p):
    p.claim("1 = 2")
    p.obtain("y: real", "y < y", by=witness("0"))


def lets_an_obtained_name_out(p):
    p.claim("forall[x](x < 0)")
    with p.fix("x"):
        p.obtain("y: real", "y > x", by=witness("x + 1"))
        p.have("x < y")


def redeclares_a_variable_as_an_integer(p):
    p.given("0 < x < 1", "x: int")
    p.claim("1 = 2")


def redefines_an_abbreviation(p):
    p.let("c = 1")
    p.claim("c = 2")
    p.let("c = 2")
    p.have("c = 2")


one, another_one = define("one(x)", "2"), define("one(x)", "1")


def unfolds_another_definition_of_the_same_name(p):
    p.claim("one(0) = 2", by=[one, another_one])


def assumes_after_claiming(p):
    p.claim("1 = 2")
    p.given("1 = 2")


def assumes_inside_a_block(p):
    p.claim("1 = 2")
    with p.fix("x"):
        p.given("1 = 2")


def swallows_a_bad_step(p):
    p.claim("1 = 2")
    with suppress(Exception):
        p.have("1 = = 2")


def swallows_an_exception_in_a_subproof(p):
    p.claim("1 = 2")
    with suppress(ValueError), p.proving("1 = 2"):
        p.have("1 = 1")
        raise ValueError


def swallows_an_exception_in_an_induction(p):
    p.claim("forall[m in 0..](m <= 0)")
    with suppress(ValueError), p.induction("forall[m in 0..](m <= 0)"):
        raise ValueError


def swallows_an_exception_in_a_case(p):
    p.claim("1 = 2")
    with suppress(ValueError), p.fix("1 = 2"):
        p.have("1 = 2")
        raise ValueError


def returns_from_inside_a_case(p):
    p.claim("1 = 2")
    with p.fix("1 = 2"):
        p.have("1 = 2")
        return


def stops_short(p):
    p.given("x > 0")
    p.claim("x <= x/2")
    p.calc("x", le("2*x"))


def proves_only_the_first_part(p):
    p.claim("1 = 1")
    p.claim("1 = 2")


def claims_nothing(p):
    p.given("x > 0")


def claims_what_is_undefined(p):
    p.given("x")
    p.claim("0*(1/x) = 0")


def takes_an_unbounded_supremum(p):
    p.claim("sup[x > 0](x) = sup[x > 0](x)")


def assumes_what_is_undefined(p):
    p.given("1/0 = 1")
    p.claim("1 = 2")


def has_an_instance_that_is_none(p):
    p.given("x > 1", "x < 0")
    p.claim("1 = 2")
    p.instance(x="2")


def assumes_after_an_instance(p):
    p.given("x > 1")
    p.instance(x="2")
    p.given("x < 0")
    p.claim("1 = 2")


def declares_a_statement(p):
    p.given("b: bool")
    p.claim("b")


def abbreviates_an_event(p):
    p.given("X: rv")
    p.let("bad = X > 0")
    p.claim("P(bad) = 0 or P(bad) = 1")


ATTEMPTS = [
    value
    for value in list(globals().values())
    if getattr(value, "__code__", None) and value.__code__.co_varnames[:1] == ("p",)
]


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_a_false_statement_is_not_proved(attempt):
    assert status(attempt) in ("error", "failed", "unknown")


def test_a_true_statement_is():
    def honest(p):
        p.given("a: seq", "a[0] = 0", "forall[i in 0..4](a[i + 1] = a[i])")
        p.claim("a[5] = 0")
        with p.induction("forall[m in 0..5](a[m] = 0)"):
            p.have("a[m + 1] = 0")

    assert status(honest) == "proved"


def test_a_cycle_is_named():
    with pytest.raises(InputError, match="circular: chicken -> egg -> chicken"):
        check(chicken)


def test_a_citation_keeps_its_mark():
    @lemma
    def middle(p):
        p.claim("2 = 3")
        with p.fix("x"):
            p.use(folklore)
            p.have("x = x + 1")

    @theorem("top")
    def top(p):
        p.claim("3 = 4", by=middle)

    @theorem("in-an-instance")
    def in_an_instance(p):
        p.given("x < x")
        p.claim("1 = 1")
        p.instance(x="0", by=folklore)

    assert check(folklore).status == "cited"
    for result in map(check, (top, in_an_instance)):
        assert (result.status, result.assumed) == ("conditional", ["folklore"])
    assert declared_status(top) == declared_status(in_an_instance) == "conditional"


def test_assumed_lemmas_keep_their_mark():
    result = Checker(assume_lemmas=True).check(theorem("attempt")(uses_a_false_lemma))
    assert (result.status, result.assumed) == ("conditional", ["false-lemma"])


@pytest.mark.parametrize(
    ("hypothesis", "verdict"), [("1/x > 0", "undefined"), ("x/(binomial(2*n, n) - n) > 0", "unknown")]
)
def test_a_hypothesis_is_never_refuted(hypothesis, verdict):
    @lemma
    def true_one(p):
        p.given("n: int", "n >= 1", hypothesis)
        p.claim("x != 0")

    assert {problem.verdict for problem in check(true_one).problems} <= {verdict}
