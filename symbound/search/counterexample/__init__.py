"""The search for counterexamples. It only nominates points: `confirming` has the kernel judge each."""

from .confirming import Counterexample
from .search import Search, find_counterexample

__all__ = ["Counterexample", "Search", "find_counterexample"]
