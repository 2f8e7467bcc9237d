"""Checks each theorem's own statement on instances: real algorithm runs, exact laws and small models."""

from .outcome import Outcome
from .plotting import caption, figure, has_plot
from .registry import has_experiment
from .running import run, spoiled

__all__ = ["Outcome", "caption", "figure", "has_experiment", "has_plot", "run", "spoiled"]
