"""Suprema over a class. The search finds most of these facts unasked; a step can also cite them."""

from symbound import Proof, define, le, lemma

bounded_above = define(
    "bounded_above(H: set[A], f: A -> real)",
    "exists[M](forall[h in H](f(h) <= M))",
    "Some number is at least f(h) for every h in H.",
    latex=r"#2 \text{ is bounded above on } #1",
)


@lemma
def member_below_sup(p: Proof) -> None:
    """A supremum is at least the value at each member."""
    p.given("H: set[A]", "f: A -> real", "bounded_above(H, f)", "a in H")
    p.claim("f(a) <= sup[h in H](f(h))")


@lemma
def sup_below_bound(p: Proof) -> None:
    """A supremum is the least upper bound."""
    p.given("H: set[A]", "f: A -> real", "M: real", "exists[h in H](true)", "forall[h in H](f(h) <= M)")
    p.claim("sup[h in H](f(h)) <= M")


@lemma
def nearly_attained(p: Proof) -> None:
    """Some member exceeds any number below the supremum."""
    p.given("H: set[A]", "f: A -> real", "exists[h in H](true)", "bounded_above(H, f)")
    p.given("t < sup[h in H](f(h))")
    p.claim("exists[h in H](t < f(h))")
    with p.fix("not exists[h in H](t < f(h))"):
        p.have("sup[h in H](f(h)) <= t")


@lemma
def exp_of_sup(p: Proof) -> None:
    """The exponential of a supremum is below whatever is above that of each member."""
    p.given("H: set[A]", "f: A -> real", "lam > 0", "M: real", "exists[h in H](true)")
    p.given("forall[h in H](exp(lam*f(h)) <= M)")
    p.claim("exp(lam*sup[h in H](f(h))) <= M")
    p.have("M > 0")
    with p.fix("h in H"):
        p.calc("lam*f(h)", le("log(exp(lam*f(h)))"), le("log(M)"))
        p.have("f(h) <= log(M)/lam")
    p.calc("exp(lam*sup[h in H](f(h)))", le("exp(log(M))"), le("M"))
