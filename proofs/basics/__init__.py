"""Sums, expectations and samples: the lemmas that every chapter uses."""

from . import expectations, extremes, outcomes, reshaping, samples, suprema
