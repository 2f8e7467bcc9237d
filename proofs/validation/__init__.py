"""Hold-out sets, model selection and cross-validation."""

from . import cross_validation, holdout, parity
