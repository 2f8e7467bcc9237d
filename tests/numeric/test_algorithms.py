from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from sklearn import linear_model, model_selection, svm

from symbound import InputError, numeric


def data(seed, n=40, d=3, noise=0.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    score = X @ rng.normal(size=d) + noise * rng.normal(size=n)
    return X, np.where(score > 0, 1, -1), score


@pytest.mark.parametrize("seed", range(3))
def test_perceptron_ends_where_scikit_learn_does(seed):
    X, y, _ = data(seed)
    run = numeric.perceptron(X, y)
    theirs = linear_model.Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=2000).fit(X, y)
    assert run.converged and run.weights == pytest.approx(theirs.coef_[0])


def test_perceptron_is_exact_on_fractions_and_stops_on_inseparable_data():
    run = numeric.perceptron([[Fraction(1, 3), 0], [0, 1]], [1, -1])
    assert list(run.weights) == [Fraction(1, 3), -1] and run.mistakes == [0, 1]
    assert not numeric.perceptron([[1], [1]], [1, -1], max_updates=9).converged


@pytest.mark.parametrize(
    ("loss", "theirs"),
    [
        (numeric.HINGE, lambda **k: linear_model.SGDClassifier("hinge", eta0=0.05, **k)),
        (numeric.LOGISTIC, lambda **k: linear_model.SGDClassifier("log_loss", eta0=0.05, **k)),
        (numeric.SQUARED, lambda **k: linear_model.SGDRegressor("squared_error", eta0=0.1, **k)),
        (
            numeric.ABSOLUTE,
            lambda **k: linear_model.SGDRegressor("epsilon_insensitive", epsilon=0, eta0=0.05, **k),
        ),
    ],
)
def test_sgd_follows_scikit_learn(loss, theirs):
    X, y, _ = data(0, noise=1)
    options = dict(penalty=None, fit_intercept=False, shuffle=False, tol=None, max_iter=2)
    run = numeric.sgd(loss, X, y, step=0.05, steps=80, seed=None)
    last, mean = (theirs(learning_rate="constant", average=a, **options).fit(X, y) for a in (False, True))
    assert run.iterates[-1] == pytest.approx(last.coef_.ravel())
    # They average the points after each step, and we those before it.
    assert run.average + run.iterates[-1] / 80 == pytest.approx(mean.coef_.ravel())


def test_sgd_is_seeded_and_descent_finds_the_minimum():
    X, _, y = data(1, noise=1)
    first, again, other = (numeric.sgd(numeric.SQUARED, X, y, step=0.1, steps=9, seed=s) for s in (1, 1, 2))
    assert (first.average == again.average).all() and (first.average != other.average).any()
    run = numeric.gradient_descent(lambda w: numeric.SQUARED.gradient(w, X, y), [0] * 3, step=0.2, steps=200)
    assert run.iterates[-1] == pytest.approx(numeric.least_squares(X, y))


def test_regression_matches_scikit_learn():
    X, _, y = data(2, noise=1)
    plain = linear_model.LinearRegression(fit_intercept=False).fit(X, y).coef_
    shrunk = linear_model.Ridge(2 * 40 * 0.3, fit_intercept=False).fit(X, y).coef_
    assert numeric.least_squares(X, y) == pytest.approx(plain)
    assert numeric.ridge(X, y, 0.3) == pytest.approx(shrunk)
    assert numeric.regularised(numeric.SQUARED, X, y, 0.6) == pytest.approx(shrunk)
    assert list(numeric.ridge([[Fraction(1), 1]], [1], Fraction(1, 2))) == [Fraction(1, 3)] * 2


@pytest.mark.parametrize(
    ("loss", "theirs"),
    [
        (numeric.HINGE, lambda **k: svm.LinearSVC(loss="hinge", random_state=0, **k)),
        (numeric.ABSOLUTE, lambda **k: svm.LinearSVR(random_state=0, **k)),
        (numeric.LOGISTIC, linear_model.LogisticRegression),
    ],
)
def test_regularised_minimiser_matches_scikit_learn(loss, theirs):
    X, y, _ = data(3, noise=1)
    fit = theirs(C=1 / (2 * 0.05 * 40), fit_intercept=False, tol=1e-9, max_iter=10**6).fit(X, y)
    assert numeric.regularised(loss, X, y, 0.05) == pytest.approx(fit.coef_.ravel(), abs=1e-5)


def test_validation_matches_scikit_learn():
    X, y, _ = data(4, n=43, noise=1)
    model = linear_model.RidgeClassifier()
    scores = model_selection.cross_val_score(model, X, y, cv=model_selection.KFold(5))

    def learner(X, y):
        return model.fit(X, y).predict

    assert numeric.k_fold(learner, X, y, 5) == pytest.approx(1 - scores.mean())
    assert numeric.holdout(learner, X, y, 8) == pytest.approx(1 - scores[-1])


@pytest.mark.parametrize("seed", range(20))
def test_erm_is_as_good_as_every_rule(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(9, 2)), rng.choice([-1, 1], 9)
    sides = [*combinations_with_replacement(range(4), 2), (9, 9)]
    x = X[:, 0]
    boxes = [numeric.Box(*np.array(pair).T)(X) for pair in product(sides, sides)]
    assert (numeric.erm_rectangle(X, y)(X) != y).sum() == min((box != y).sum() for box in boxes)
    intervals = [((a <= x) & (x <= b)) != (y > 0) for a, b in sides]
    assert (numeric.erm_interval(x, y)(x) != y).sum() == intervals[numeric.erm_finite(intervals)].sum()
    assert (numeric.erm_threshold(x, y)(x) != y).sum() == min(
        ((x <= t) != (y > 0)).sum() for t in range(-1, 4)
    )


@pytest.mark.parametrize("scale", [1, 1e-12, 1e12])
def test_halfspace_separates_if_anything_does(scale):
    X, y, _ = data(5)
    assert (numeric.erm_halfspace((X + 3) * scale, y)((X + 3) * scale) == y).all()
    assert numeric.erm_halfspace([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]) is None
    assert numeric.erm_halfspace([1, 2], [1, -1], offset=False) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: numeric.perceptron([[1], [2]], [0, 1]), "2\\*y - 1"),
        (lambda: numeric.perceptron([[1], [2]], [1]), "2 examples"),
        (lambda: numeric.ridge([[np.nan]], [1], 1), "NaN"),
        (lambda: numeric.ridge([[1, 2], [3]], [1, 2], 1), "rectangular"),
        (lambda: numeric.ridge([[1]], [1], 0), "lam must be positive"),
        (lambda: numeric.least_squares([[Fraction(1), 1]], [1]), "dependent"),
        (lambda: numeric.k_fold(numeric.erm_threshold, [1, 2], [1, -1], 3), "cannot fill"),
        (lambda: numeric.erm_rectangle(*data(0, n=200, noise=9)[:2]), "no box fits"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
