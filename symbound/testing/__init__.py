"""Assertions for the tests of code that implements a bound, a learner or a confidence interval.

A fault in the code under test raises `AssertionError`, and a wrong call raises `symbound.InputError`.
"""

from .formulas import assert_matches, assert_safe
from .intervals import assert_covers
from .learners import assert_excess_risk, assert_mistake_bound
from .verdicts import assert_proved, assert_verifies

__all__ = [
    "assert_covers",
    "assert_excess_risk",
    "assert_matches",
    "assert_mistake_bound",
    "assert_proved",
    "assert_safe",
    "assert_verifies",
]
