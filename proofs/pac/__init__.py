"""PAC learning: risk, empirical risk minimisation and finite classes."""

from . import definitions, erm, finite_classes
