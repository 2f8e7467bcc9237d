"""Stability and regularised loss minimisation."""

from ..pac import definitions as risks
from . import definitions, identity, regularisation
