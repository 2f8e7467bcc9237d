"""Regularised loss minimisation."""

from symbound import define

regularised_risk = define(
    "regularised_risk(n: int, S: seq[Z], loss: vector -> Z -> real, lam: real, w: vector)",
    "empirical_risk(n, S, loss, w) + lam*norm(w)^2",
    "The empirical risk of w plus the Tikhonov penalty.",
    latex=r"F_{#2, #4}(#5)",
    transparent=True,
)
is_rlm = define(
    "is_rlm(loss: vector -> Z -> real, lam: real, D: dist[Z], n: int, learner: seq[Z] -> vector)",
    "forall[S ~ D^n, w: vector]("
    "regularised_risk(n, S, loss, lam, learner(S)) <= regularised_risk(n, S, loss, lam, w))",
    "On every sample of size n, the learner minimises the regularised risk.",
    latex=r"#5 \text{ minimises } L_S(w) + #2 \lVert w \rVert^2",
)
