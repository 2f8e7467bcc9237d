from math import ceil, comb, exp, floor, log, log2, sqrt

import numpy as np
import pytest
from hypothesis import strategies as st

from symbound import InputError
from symbound.testing import assert_matches, assert_safe


def sample_size(eps, delta, a=0, b=1):
    return ceil((b - a) ** 2 * log(2 / delta) / (2 * eps**2))


RIGHT = [
    (sample_size, "hoeffding"),
    (lambda n, delta: sqrt(log(2 / delta) / (2 * n)), "hoeffding"),
    (lambda n, epsilon: min(1, 2 * exp(-2 * n * epsilon**2)), "hoeffding"),
    (lambda H, eps, delta: np.ceil(np.log(H / delta) / eps), "finite-realizable"),
    (lambda H, eps, delta: 2 * log(2 * H / delta) / eps**2, "finite-agnostic"),
    (lambda R, B, /: floor((R * B) ** 2), "perceptron"),
    (lambda B, rho, eps: ceil((B * rho / eps) ** 2), "gd-lipschitz"),
    (lambda n, d: sum(comb(n, i) for i in range(d + 1)), "sauer"),
]


@pytest.mark.parametrize(("function", "id"), RIGHT)
def test_right_implementations_in_floats_pass(function, id):
    assert_matches(function, id, examples=25)


FAULTS = {
    "rounded down": lambda eps, delta: int(log(2 / delta) / (2 * eps**2)),
    "rounded to nearest": lambda eps, delta: round(log(2 / delta) / (2 * eps**2)),
    "one-sided": lambda eps, delta: ceil(log(1 / delta) / (2 * eps**2)),
    "no range": lambda eps, delta, a, b: sample_size(eps, delta),
    "overflow": lambda eps, delta: np.ceil(1.001 * np.log(2 / np.float32(delta)) / (2 * eps**2)),
    "confidence rounds to 1": lambda eps, delta: sample_size(eps, (1 - (1 - delta)) / 2),
}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("fault", FAULTS)
def test_faults_that_libraries_ship_are_caught(fault):
    with pytest.raises(AssertionError, match="against hoeffding"):
        assert_safe(FAULTS[fault], "hoeffding", solve="n")


def test_log2_is_safe_for_a_sample_size_but_does_not_match():
    def in_bits(eps, delta):
        return ceil(log2(2 / delta) / (2 * eps**2))

    assert_safe(in_bits, "hoeffding", solve="n", examples=40)
    with pytest.raises(AssertionError, match="in_bits differs"):
        assert_matches(in_bits, "hoeffding", solve="n")


def test_a_failure_shows_a_simple_input_both_values_and_the_formula():
    with pytest.raises(AssertionError) as failure:
        assert_safe(FAULTS["rounded down"], "hoeffding", solve="n")
    for part in ("unsafe side", "delta = 0.1, eps = 0.1", "yours:    149", "n = 150", "2*exp(-2*n*eps^2"):
        assert part in str(failure.value)


def test_ranges_narrow_the_inputs():
    assert_matches(
        FAULTS["no range"], "hoeffding", a=3, b=4, eps=(0.01, 0.2), delta=st.just(0.05), examples=20
    )
    with pytest.raises(AssertionError, match="b = 2"):
        assert_safe(lambda eps, delta: sample_size(eps, delta), "hoeffding", b=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: assert_safe(lambda accuracy, delta: 1, "hoeffding"), "unknown quantity 'accuracy'"),
        (lambda: assert_safe(lambda eps: 1, "hoeffding", solve="n"), "missing"),
        (lambda: assert_safe(sample_size, "hoeffding", solve="eps"), "solve for"),
        (lambda: assert_safe(sample_size, "hoefding"), "did you mean"),
        (lambda: assert_safe("hoeffding", sample_size), "comes first"),
        (lambda: assert_safe(sample_size, "hoeffding", eps=(-2, -1), examples=9), "almost nothing"),
    ],
)
def test_a_wrong_call_is_no_pass_and_no_failure(call, message):
    with pytest.raises(InputError, match=message):
        call()
