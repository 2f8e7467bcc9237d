"""PAC learning: risk, empirical risk minimisation and finite classes."""

from . import definitions
from . import erm, finite_classes
