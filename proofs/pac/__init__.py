"""PAC learning: risk, empirical risk minimisation and finite classes."""

from . import bayes, definitions, erm, finite_classes, priors, thresholds
