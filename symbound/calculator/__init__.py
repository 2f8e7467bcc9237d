"""Solves a bound for any one of its quantities, and rounds to the safe side."""

from .answer import Answer
from .guarantee import Guarantee
from .solving import solve
from .theorems import guarantee_of

__all__ = ["Answer", "Guarantee", "guarantee_of", "solve"]
