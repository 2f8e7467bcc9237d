"""Tail bounds: how far a random quantity strays from its mean."""

from . import markov
from . import hoeffding, martingales
