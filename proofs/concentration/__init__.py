"""Tail bounds: how far a random quantity strays from its mean."""

from . import hoeffding, markov, martingales
