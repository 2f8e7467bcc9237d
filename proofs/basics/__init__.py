"""Sums, expectations and samples: the lemmas that every chapter uses."""

from . import expectations, outcomes, samples, suprema
