"""Regularised loss minimisation: the real minimiser of a logistic loss, and a linear loss in closed form."""

import math
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator

from ...numeric import LOGISTIC, regularised
from ..laws import Sample
from ..model import Model, model
from ..registry import experiment
from .descent import signed_examples

SIZES = (1, 2, 4, 8, 16, 32)
LINEAR = model(
    "the loss rho*z*w for a fair sign z, whose minimiser has a closed form",
    Z="int",
    D="finite(2, fun[i]((1 + (2*i - 3)*bias)/2), fun[i](2*i - 3))",
    loss="fun[w, z](rho*z*inner(w, e1))",
    learner="fun[S](-rho*sum[i in 1..n](S[i])/(2*lam*n)*e1)",
    bias=0,
    rho=2,
    lam=Fraction(1, 2),
    n=8,
    B=1,
)
BIASED = "the loss rho*z*w for a biased sign z, whose minimiser has a closed form"


def logistic(rng: Generator, n: int = 8, lam: Fraction = Fraction(1, 2)) -> Model:
    """An example is stored times its label."""

    @cache
    def fit(tally: tuple[tuple[Any, int], ...]) -> Any:
        points, counts = zip(*tally, strict=True)
        return regularised(LOGISTIC, np.repeat(points, counts, axis=0), np.ones(n), float(lam))

    def learner(sample: Sample) -> Any:
        return fit(tuple(sorted(sample.tally)))

    return model(
        "regularised logistic regression, over every sample from 2 examples",
        Z="vector",
        D=signed_examples(rng, 2),
        loss="fun[w, z](log(1 + exp(-inner(w, z))))",
        learner=learner,
        rho=1,
        lam=lam,
        n=n,
        B=1,
        u="B*(4*e1 + 3*e2)/5",
    )


experiment("rlm-stability", ("expected risk gap", "n", SIZES), typical=logistic, worst=LINEAR)
experiment(
    "rlm-oracle",
    ("expected risk", "n", SIZES),
    typical=logistic,
    worst=LINEAR.but(BIASED, bias=Fraction(9, 10), n=64, u="-rho*bias/(2*lam)*e1"),
)
experiment(
    "rlm-rate",
    ("expected excess risk", "n", SIZES),
    typical=lambda rng, n=8, B=Fraction(1): logistic(rng, n, Fraction(math.sqrt(2 / n)) / B).but(B=B),
    worst=LINEAR.but(BIASED, bias="min(1, sqrt(2/n))", u="-B*e1"),
)
experiment(
    "stability-identity",
    typical=model(
        "the sample's largest value, under the squared loss",
        Z="int",
        A="int",
        D={0: 3, 1: 2, 4: 1},
        loss="fun[h, z]((h - z)^2)",
        learner="fun[S](choose[z ~ D](forall[i in 1..n](S[i] <= z)))",
        n=3,
    ),
)
