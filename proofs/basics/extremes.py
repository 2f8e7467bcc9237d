"""A finitely supported distribution has extreme outcomes, and one that is at least the mean."""

from symbound import Proof, axiom, lemma, witness

from .expectations import positive_mean, some_outcome


@lemma
def least_outcome(p: Proof) -> None:
    """Among the outcomes in A, if there are any, one has the least key."""
    p.given("D: dist[Z]", "A: set[Z]", "key: Z -> real", "exists[z ~ D](A(z))")
    p.claim("exists[y ~ D](A(y) and forall[z ~ D](A(z) implies key(y) <= key(z)))")
    p.let("point(i: int) = atom_point(D, i)")
    p.let(
        "least(m: int, y: Z) = support(D, y) and A(y) "
        "and forall[i in 1..m](A(point(i)) implies key(y) <= key(point(i)))"
    )
    p.obtain("first_one ~ D", "A(first_one)")
    p.have("exists[y: Z](least(0, y))", by=witness("first_one"))
    with p.induction("forall[m in 0..atom_count(D)](exists[y: Z](least(m, y)))"):
        p.obtain("y: Z", "least(m, y)")
        p.have("support(D, point(m + 1))", by=axiom("support")(a="point(m + 1)"))
        with p.fix("A(point(m + 1)) and key(point(m + 1)) < key(y)"):
            p.have("exists[v: Z](least(m + 1, v))", by=witness("point(m + 1)"))
        with p.fix("not (A(point(m + 1)) and key(point(m + 1)) < key(y))"):
            p.have("exists[v: Z](least(m + 1, v))", by=witness("y"))
    p.have("atom_count(D) >= 1", by=axiom("support")(a="first_one"))
    p.obtain("y: Z", "least(atom_count(D), y)")
    with p.fix("z ~ D", "A(z)"):
        p.obtain("i in 1..atom_count(D)", "z = point(i)", by=axiom("support")(a="z"))
        p.have("key(y) <= key(z)")
    p.have("exists[v ~ D](A(v) and forall[z ~ D](A(z) implies key(v) <= key(z)))", by=witness("y"))


@lemma
def outcome_above_mean(p: Proof) -> None:
    """The probabilistic method: some outcome is at least the mean."""
    p.given("D: dist[Z]", "f: Z -> real")
    p.let("mu = E[z ~ D](f(z))")
    p.claim("exists[y ~ D](f(y) >= mu)")
    p.obtain("y ~ D", by=some_outcome)
    with p.fix("forall[z ~ D](f(z) < mu)"):
        p.have("E[z ~ D](mu - f(z)) > 0", by=positive_mean(f="fun[z](mu - f(z))"))
