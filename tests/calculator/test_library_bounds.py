import mpmath
import pytest

from symbound import InputError, Proof, proofs, theorem
from symbound.calculator import guarantee_of


@pytest.mark.parametrize(
    ("id", "given", "solved", "value"),
    [
        ("hoeffding", {"eps": 0.01, "delta": 0.05}, "n", 18445),
        ("holdout", {"eps": 0.01, "delta": 0.05}, "n", 18445),
        ("finite-realizable", {"H": 1000, "eps": 0.01, "delta": 0.05}, "n", 991),
        ("finite-uniform", {"H": 100, "eps": 0.05, "delta": 0.05}, "n", 1659),
        ("finite-agnostic", {"H": "2^64", "eps": 0.1, "delta": "5%"}, "n", 9611),
        ("sauer", {"n": 10, "d": 3}, "growth", 176),
        ("perceptron", {"R": 2, "B": 1.6}, "mistakes", 10),
        ("gd-lipschitz", {"B": 3, "rho": 0.1, "eps": 0.01}, "T", 900),
        ("sgd-lipschitz", {"B": 3, "rho": 0.1, "eps": 0.01}, "T", 900),
        ("rlm-stability", {"rho": 1, "λ": 0.1, "eps": 0.01}, "n", 2000),
    ],
)
def test_headline_bounds(id, given, solved, value):
    answer = proofs.get(id).solve(**given)
    assert (answer.solved, answer.value, answer.notes) == (solved, value, ())


def test_the_vc_bound_by_search():
    answer = proofs.get("vc-rademacher").solve(d=10, eps=0.1, delta=0.05)
    with mpmath.workdps(30):
        before, at = (
            800 * (10 * mpmath.log(n + 1) + mpmath.log(40)) / n for n in (int(answer) - 1, int(answer))
        )
    assert before > 1 >= at and answer.notes == ()


@pytest.mark.parametrize("id", ["hoeffding", "finite-realizable", "finite-agnostic", "vc-rademacher"])
def test_a_probability_above_one_is_flagged(id):
    bound = proofs.get(id)
    given = {q.name: 10 for q in guarantee_of(bound).quantities if q.name in ("H", "d", "n")}
    assert bound.solve(eps=0.01, **given).trivial


def test_every_declared_bound_can_be_solved_for():
    for result in proofs.theorems():
        if result.script.bound:
            assert guarantee_of(result).target.name == result.script.bound.name


def test_a_premise_of_the_claim_counts_as_a_hypothesis():
    @theorem("square")
    def square(p: Proof) -> None:
        p.given("x")
        p.claim("x >= 1 implies x <= x^2")
        p.bound("size")

    assert square.solve(x=3).value == 9
    with pytest.raises(InputError, match="breaks the hypothesis x >= 1"):
        square.solve(x=0.5)


def test_a_result_without_a_numerical_bound_says_so():
    with pytest.raises(InputError, match="markov has no bound to solve"):
        proofs.get("markov").solve(t=1)
