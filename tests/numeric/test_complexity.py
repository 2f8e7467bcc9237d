from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import binomtest

from symbound import InputError, numeric
from symbound.numeric.confidence import proportion


def intervals(width):
    return [[a <= x < b for x in range(width)] for a, b in [(0, 0), *combinations(range(width + 1), 2)]]


def test_intervals():
    assert numeric.vc_dimension(intervals(7)) == (2, 2, 2)
    assert [numeric.growth(intervals(7), n).value for n in range(9)] == [1, 2, 4, 7, 11, 16, 22, 29, 29]


def test_a_class_of_functions():
    thresholds = [lambda x, t=t: 1 if x <= t else -1 for t in range(5)]
    assert numeric.shatters(thresholds, [2]) and not numeric.shatters(thresholds, [1, 2])
    assert numeric.vc_dimension(thresholds, range(6)).value == 1


def test_rademacher_complexity():
    assert numeric.rademacher(list(product([0, 1], repeat=5))) == (1, 1, 1)
    assert numeric.rademacher([[1, -1, 1]]).value == 0
    assert numeric.rademacher([[1, 1], [0, 0]]).value == 0.5


def test_sampled_answers_enclose_the_truth():
    walk = numeric.rademacher([[1] * 100, [0] * 100], trials=50_000)
    assert walk.low < 0.0795892 < walk.high < walk.low + 0.05 and not walk.exact
    found = numeric.growth(intervals(40), 8, trials=20)
    assert (found.low, found.high) == (37, 256)


def test_exact_enumeration_refuses_past_its_size():
    for call in (numeric.rademacher, lambda labels: numeric.growth(labels, 30)):
        with pytest.raises(InputError, match="pass trials="):
            call(np.eye(60))


@pytest.mark.parametrize("hypotheses", [[], [[0, 2]], [[-1, 0, 1]], [0, 1], [abs]])
def test_what_is_no_class_is_refused(hypotheses):
    with pytest.raises(InputError):
        numeric.vc_dimension(hypotheses)


@pytest.mark.parametrize("hits", [0, 7, 50])
def test_binomial_interval_matches_scipy(hits):
    assert proportion(hits, 50)[1:] == pytest.approx(tuple(binomtest(hits, 50).proportion_ci(1 - 1e-6)))
