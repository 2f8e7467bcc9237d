"""Linear predictors: the perceptron's real runs, linear programs and exact regression."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import Generator

from ...numeric import perceptron
from ..model import Model, model
from ..registry import experiment


def perceptron_run(about: str, X: Any, y: Any, separator: Any) -> Model:
    """The data are integers, so the run is exact. R and B are the least that the separator allows."""
    run = perceptron(X, y)
    margin = int(min(y * (X @ separator)))
    return model(
        about,
        x=X,
        y=y,
        m=len(y),
        w=run.iterates,
        pick=[i + 1 for i in run.mistakes],
        T=len(run.mistakes),
        u=tuple(Fraction(int(c), margin) for c in separator),
        R="sup[i in 1..m](norm(x[i]))",
        B="norm(u)",
    )


def separable_data(rng: Generator, m: int = 100, d: int = 5) -> Model:
    separator = rng.choice([-2, -1, 1, 2], d)
    X = rng.integers(-10, 11, (20 * m + 50, d))
    X = X[np.abs(X @ separator) >= 2 * np.linalg.norm(separator)][:m]
    return perceptron_run("the perceptron on random separable data", X, np.sign(X @ separator), separator)


def orthonormal(rng: Generator, m: int = 16) -> Model:
    ones = np.ones(m, int)
    return perceptron_run("orthonormal examples, each of which costs an update", np.diag(ones), ones, ones)


experiment(
    "perceptron", ("updates", "m", (2, 4, 9, 16, 25, 36, 49, 64)), typical=separable_data, worst=orthonormal
)
experiment(
    "perceptron-algorithm",
    typical=lambda rng: (
        separable_data(rng)
        .but(t="T")
        .expecting("forall[s in 1..T](y[pick[s]]*inner(w[s + 1] - w[s], x[pick[s]]) = norm(x[pick[s]])^2)")
    ),
)


def rescaled_run(rng: Generator, eta: Fraction = Fraction(2, 7)) -> Model:
    unit = separable_data(rng, m=20)
    scaled = perceptron(unit.values["x"].astype(object) * Fraction(1), unit.values["y"], step=eta)
    return (
        unit.but("two exact runs, with steps 1 and eta", eta=eta, scaled=scaled.iterates)
        .declaring(scaled="vecseq")
        .probing(t=range(1, len(scaled.iterates) + 1), i=range(1, 21))
        .expecting("forall[t in 1..T + 1](scaled[t] = eta*w[t])")
    )


experiment("perceptron-scale", typical=rescaled_run)
