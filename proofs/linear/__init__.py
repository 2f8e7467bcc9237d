"""Linear predictors: the perceptron, logistic regression and least squares."""

from . import halfspaces, logistic, perceptron, regression
