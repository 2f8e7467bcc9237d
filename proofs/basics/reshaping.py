"""Samples put end to end, and samples pushed through a function."""

from symbound import Proof, define, eq, lemma

from .samples import last_draw

joined = define(
    "joined(a: int, U: seq[Z], b: int, V: seq[Z])",
    "fun[j: int](if(j in a + 1..a + b, V[j - a], U[j]))",
    "The first a draws of U, followed by the first b draws of V.",
    latex=r"(#2_{1:#1}, #4_{1:#3})",
    transparent=True,
)
mapped = define(
    "mapped(f: Y -> Z, n: int, S: seq[Y])",
    "fun[j: int](if(j in 1..n, f(S[j]), choose[T: seq[Z]](true)[j]))",
    "The sample whose n draws are f of those of S.",
    latex=r"#1(#3_{1:#2})",
    transparent=True,
)


@lemma
def split_sample(p: Proof) -> None:
    """A sample of size a + b is two independent samples, end to end."""
    p.given("D: dist[Z]", "a: int", "a >= 0")
    statement = (
        "forall[b in 0.., f: seq[Z] -> real]"
        "(E[S ~ D^(a + b)](f(S)) = E[U ~ D^a, V ~ D^b](f(joined(a, U, b, V))))"
    )
    p.claim(statement)
    with p.induction(statement) as induction:
        p.let("g(S: seq[Z]) = E[z ~ D](f(update(S, a + b + 1, z)))")
        p.calc(
            "E[S ~ D^(a + b + 1)](f(S))",
            eq("E[S ~ D^(a + b)](g(S))", by=last_draw(n="a + b")),
            eq("E[U ~ D^a, V ~ D^b](g(joined(a, U, b, V)))", by=induction.assumption(f="g")),
            eq("E[U ~ D^a, V ~ D^b, z ~ D](f(joined(a, U, b + 1, update(V, b + 1, z))))"),
            eq("E[U ~ D^a, V ~ D^(b + 1)](f(joined(a, U, b + 1, V)))", by=last_draw(n="b")),
        )


@lemma
def mapped_sample(p: Proof) -> None:
    """If a draw from Q is φ of a draw from D, then a sample from Q is φ of a sample from D."""
    p.given("D: dist[Y]", "Q: dist[Z]", "phi: Y -> Z")
    image = p.given("forall[g: Z -> real](E[z ~ Q](g(z)) = E[y ~ D](g(phi(y))))")
    statement = "forall[n in 0.., f: seq[Z] -> real](E[S ~ Q^n](f(S)) = E[T ~ D^n](f(mapped(phi, n, T))))"
    p.claim(statement)
    with p.fix("f: seq[Z] -> real"):
        p.calc("E[S ~ Q^0](f(S))", eq("f(choose[S: seq[Z]](true))"), eq("E[T ~ D^0](f(mapped(phi, 0, T)))"))
    with p.induction(statement) as induction:
        p.let("g(S: seq[Z]) = E[y ~ D](f(update(S, n + 1, phi(y))))")
        p.calc(
            "E[S ~ Q^(n + 1)](f(S))",
            eq("E[S ~ Q^n, z ~ Q](f(update(S, n + 1, z)))", by=last_draw(D="Q")),
            eq("E[S ~ Q^n](g(S))", by=image(g="fun[z](f(update(S, n + 1, z)))")),
            eq("E[T ~ D^n](g(mapped(phi, n, T)))", by=induction.assumption(f="g")),
            eq("E[T ~ D^n, y ~ D](f(mapped(phi, n + 1, update(T, n + 1, y))))"),
            eq("E[T ~ D^(n + 1)](f(mapped(phi, n + 1, T)))", by=last_draw(D="D")),
        )
