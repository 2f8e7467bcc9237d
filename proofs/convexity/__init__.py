"""Convex, Lipschitz and smooth functions, and their subgradients."""

from ..pac import definitions as risks
from . import calculus, definitions, jensen, operations, smoothness, strong, subgradients, tangents
