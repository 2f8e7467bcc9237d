"""Convex, Lipschitz and smooth functions, and their subgradients."""

from . import definitions
