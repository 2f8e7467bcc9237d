"""Tail bounds: how far a random quantity strays from its mean."""

from . import chernoff, hoeffding, markov, martingales
