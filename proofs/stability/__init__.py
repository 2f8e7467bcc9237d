"""Stability and regularised loss minimisation."""

from .. import pac  # for the definitions of risk
from . import definitions, identity, regularisation
