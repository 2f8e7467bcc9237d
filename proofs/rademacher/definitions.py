"""Rademacher complexity: how well a class can correlate with random signs."""

from symbound import Proof, define

from ..pac.definitions import risk  # noqa: F401
from ..vc.definitions import coin  # noqa: F401  (the formulas use it)
from ..vc.growth import constant_class_is_trivial, positive_example

EXAMPLE = "(choose[x: X](true), 1)"  # some point, with the label 1

prediction = define(
    "prediction(h: X -> int, z: (X, int))",
    "h(fst(z))",
    "What the classifier h says on the example z.",
    latex=r"\mathrm{pred}(#1, #2)",
    transparent=True,
)
empirical_rademacher = define(
    "empirical_rademacher(H: set[A], f: A -> Z -> real, n: int, S: seq[Z])",
    "E[sigma ~ coin^n](sup[h in H](sum[i in 1..n](sigma[i]*f(h, S[i]))))/n",
    "The Rademacher complexity, on the sample S, of the functions f(h) for h in H.",
    latex=r"\hat{\mathfrak{R}}_{#4}(#2 \circ #1)",
)
rademacher = define(
    "rademacher(H: set[A], f: A -> Z -> real, n: int, D: dist[Z])",
    "E[S ~ D^n](empirical_rademacher(H, f, n, S))",
    "The mean of the empirical Rademacher complexity over samples of size n.",
    latex=r"\mathfrak{R}_{#3}(#2 \circ #1)",
    transparent=True,
)
uniform_gap = define(
    "uniform_gap(H: set[A], loss: A -> Z -> real, D: dist[Z], n: int, S: seq[Z])",
    "sup[h in H](abs(risk(D, loss, h) - empirical_risk(n, S, loss, h)))",
    "The largest distance, over the class H, between true and empirical risk.",
    latex=r"\sup_{h \in #1} \left|L_{#3}(h) - L_{#5}(h)\right|",
    transparent=True,
)


def classification(p: Proof) -> None:
    """The setting of this chapter: n examples with labels -1 and 1, and any class of classifiers."""
    p.given(
        "H: set[X -> int]", "D: dist[(X, int)]", "n: int", "n >= 1", "binary_class(H)", "binary_labels(D)"
    )


def simplest_instance(p: Proof, n: int = 2, **values: object) -> None:
    """Meet the hypotheses with a class of one classifier."""
    trivial = constant_class_is_trivial(H="H", d=values.get("d", 0))
    p.instance(H="fun[h](constant_class(h))", n=n, by=[trivial, positive_example], **values)
