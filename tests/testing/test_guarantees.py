import runpy
from pathlib import Path

import numpy as np
import pytest

from symbound import InputError, numeric
from symbound.testing import (
    assert_covers,
    assert_excess_risk,
    assert_mistake_bound,
    assert_proved,
    assert_verifies,
)


def hoeffding(x, delta):
    radius = np.sqrt(np.log(2 / delta) / (2 * len(x)))
    return x.mean() - radius, x.mean() + radius


def bernstein(variance):
    def interval(x, delta):
        n, level = len(x), np.log(4 / delta)
        radius = np.sqrt(2 * variance(x) * level / n) + 7 * level / (3 * (n - 1))
        return x.mean(axis=0) - radius, x.mean(axis=0) + radius

    return interval


def test_coverage_passes_a_right_interval_and_catches_a_missing_range():
    assert assert_covers(hoeffding, trials=300).value < 0.05
    with pytest.raises(AssertionError, match="missed the mean"):
        assert_covers(hoeffding, a=0, b=5, trials=300)


def test_coverage_catches_the_normal_approximation():
    def wald(x, delta):
        return x.mean() + np.array([-1.96, 1.96]) * x.std() / np.sqrt(len(x))

    with pytest.raises(AssertionError, match="n = 10 draws"):
        assert_covers(wald, trials=300)


def test_coverage_catches_a_variance_over_the_wrong_axis():
    assert_covers(bernstein(lambda x: x.var(axis=0, ddof=1)), columns=3, trials=100)
    with pytest.raises(AssertionError, match="missed the mean"):
        assert_covers(bernstein(lambda x: x.var(axis=1, ddof=1).mean()), columns=30, n=2000, trials=400)
    with pytest.raises(AssertionError, match="shapes"):
        assert_covers(bernstein(lambda x: x.var(axis=1)), columns=1)


def test_mistake_bound():
    assert assert_mistake_bound(lambda X, y: len(numeric.perceptron(X, y).mistakes)) == 1

    def starting_from_ones(X, y):
        w, updates = np.ones(X.shape[1]), 0
        while (wrong := np.flatnonzero(y * (X @ w) <= 0)).size:
            w, updates = w + 0.1 * y[wrong[0]] * X[wrong[0]], updates + 1
        return updates

    with pytest.raises(AssertionError, match="perceptron allows"):
        assert_mistake_bound(starting_from_ones)


def test_the_scikit_learn_example(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples/sklearn_perceptron.py"), run_name="__main__")
    assert "100% of the mistake bound" in capsys.readouterr().out


@pytest.mark.parametrize("id", ["finite-realizable", "finite-agnostic"])
def test_excess_risk_over_a_finite_class(id):
    assert assert_excess_risk(numeric.erm_finite, id).value < 0.1
    with pytest.raises(AssertionError, match="excess risk was over"):
        assert_excess_risk(lambda losses: numeric.erm_finite(losses[:, :5]), id)


def test_excess_risk_on_the_hinge_loss():
    def sgd(step):
        return lambda X, y, B, rho: (
            numeric.sgd(numeric.HINGE, X, y, step=step(B, rho, len(y)), steps=len(y), seed=None).average
        )

    assert (
        assert_excess_risk(sgd(lambda B, rho, T: B / (rho * T**0.5)), "sgd-lipschitz", trials=40).value < 0.1
    )
    with pytest.raises(AssertionError, match="sgd-lipschitz allows"):
        assert_excess_risk(sgd(lambda B, rho, T: B / (rho * T)), "sgd-lipschitz", trials=40)


def test_a_check_that_could_not_fail_is_refused():
    with pytest.raises(InputError, match="too few"):
        assert_covers(hoeffding, trials=3)
    with pytest.raises(InputError, match="raise n"):
        assert_excess_risk(numeric.erm_finite, "finite-agnostic", n=5)


def test_claims():
    assert_proved("x^2 >= x", assume=["x >= 1"])
    with pytest.raises(AssertionError, match="refuted"):
        assert_proved("x^2 >= x")


def test_proof_files(tmp_path):
    file = tmp_path / "mine.py"
    text = "import symbound\n@symbound.theorem('t'{})\ndef t(p):\n p.given('x > 1')\n p.claim('x^2 > {}')\n"
    file.write_text(text.format("", "x"))
    assert_verifies(file)
    file.write_text(text.format("", "2"))
    with pytest.raises(AssertionError, match="mine.py:5"):
        assert_verifies(file)
    file.write_text(text.format(", cited='a book'", "x"))
    with pytest.raises(AssertionError, match="t is cited"):
        assert_verifies(file)
