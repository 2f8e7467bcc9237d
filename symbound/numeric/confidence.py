"""Intervals for sampled quantities. Each misses with probability at most `alpha`, at every sample size."""

from __future__ import annotations

import math
from typing import NamedTuple

from scipy.special import betainccinv, betaincinv

FALSE_ALARM = 1e-6


class Estimate(NamedTuple):
    """A value with an interval around it, which is one point if the value is exact."""

    value: float
    low: float
    high: float

    @property
    def exact(self) -> bool:
        return self.low == self.high


def proportion(hits: int, trials: int, alpha: float = FALSE_ALARM) -> Estimate:
    """The exact binomial interval of Clopper and Pearson."""
    low = betaincinv(hits, trials - hits + 1, alpha / 2) if hits else 0
    high = betainccinv(hits + 1, trials - hits, alpha / 2) if hits < trials else 1
    return Estimate(hits / trials, float(low), float(high))


def bounded_mean(mean: float, trials: int, low: float, high: float, alpha: float = FALSE_ALARM) -> Estimate:
    """Hoeffding's interval, for independent draws between `low` and `high`."""
    radius = (high - low) * math.sqrt(math.log(2 / alpha) / (2 * trials))
    return Estimate(mean, max(low, mean - radius), min(high, mean + radius))
