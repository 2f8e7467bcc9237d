"""Independent samples: the last draw, one draw, a fresh draw, and sums and products over the draws."""

from symbound import Proof, automatic, axiom, define, eq, lemma

from .expectations import almost_surely, exchange, exchange_sum

mean = define(
    "mean(X: Z -> real, n: int, S: seq[Z])",
    "sum[i in 1..n](X(S[i]))/n",
    "The average of X over the first n draws of the sample S.",
    transparent=True,
)


@automatic("E[S ~ D^0](f(S))")
@lemma
def no_draws(p: Proof) -> None:
    """The empty sample is one fixed sequence."""
    p.given("D: dist[Z]", "f: seq[Z] -> real")
    p.let("blank = choose[S: seq[Z]](true)")
    p.claim("E[S ~ D^0](f(S)) = f(blank)")
    p.use(axiom("sample-base"))
    p.calc("E[S ~ D^0](f(S))", eq("E[S ~ point_mass(blank)](f(S))"), eq("f(blank)"))


@lemma
def last_draw(p: Proof) -> None:
    """A sample of size n + 1 is a sample of size n and one more draw."""
    p.given("D: dist[Z]", "f: seq[Z] -> real", "n: int", "n >= 0")
    p.claim("E[S ~ D^(n + 1)](f(S)) = E[S ~ D^n](E[z ~ D](f(update(S, n + 1, z))))")
    p.let("extend(S: seq[Z]) = bind(D, fun[z: Z](point_mass(update(S, n + 1, z))))")
    p.use(axiom("sample-step"))
    p.calc(
        "E[S ~ D^(n + 1)](f(S))",
        eq("E[S ~ bind(D^n, extend)](f(S))"),
        eq("E[S ~ D^n](E[T ~ extend(S)](f(T)))"),
        eq("E[S ~ D^n](E[z ~ D](E[T ~ point_mass(update(S, n + 1, z))](f(T))))"),
        eq("E[S ~ D^n](E[z ~ D](f(update(S, n + 1, z))))"),
    )


@lemma
def redraw(p: Proof) -> None:
    """Swapping draw i with a fresh draw changes no expectation."""
    p.given("D: dist[Z]", "n: int", "i in 1..n", "f: seq[Z] -> Z -> real")
    p.let("swapped(m: int, g: seq[Z] -> Z -> real) = E[S ~ D^m](E[z ~ D](g(update(S, i, z), S[i])))")
    p.let("kept(m: int, g: seq[Z] -> Z -> real) = E[S ~ D^m](E[z ~ D](g(S, z)))")
    p.claim("E[S ~ D^n](E[z ~ D](f(update(S, i, z), S[i]))) = E[S ~ D^n](E[z ~ D](f(S, z)))")
    with p.fix("g: seq[Z] -> Z -> real"):
        p.calc(
            "swapped(i, g)",
            eq("E[S ~ D^(i - 1)](E[y ~ D](E[z ~ D](g(update(update(S, i, y), i, z), y))))", by=last_draw),
            eq("E[S ~ D^(i - 1)](E[y ~ D](E[z ~ D](g(update(S, i, z), y))))"),
            eq("E[S ~ D^(i - 1)](E[z ~ D](E[y ~ D](g(update(S, i, z), y))))", by=exchange),
            eq("kept(i, g)", by=last_draw),
        )
    with p.induction("forall[m in i..](forall[g: seq[Z] -> Z -> real](swapped(m, g) = kept(m, g)))") as all_m:
        p.let("averaged(S: seq[Z], z: Z) = E[y ~ D](g(update(S, m + 1, y), z))")
        p.calc(
            "swapped(m + 1, g)",
            eq(
                "E[S ~ D^m, y ~ D, z ~ D](g(update(update(S, m + 1, y), i, z), update(S, m + 1, y)[i]))",
                by=last_draw,
            ),
            eq("E[S ~ D^m](E[y ~ D](E[z ~ D](g(update(update(S, i, z), m + 1, y), S[i]))))"),
            eq("swapped(m, averaged)", by=exchange),
            eq("kept(m, averaged)", by=all_m.assumption(g="averaged")),
            eq("E[S ~ D^m](E[y ~ D](E[z ~ D](g(update(S, m + 1, y), z))))", by=exchange),
            eq("kept(m + 1, g)", by=last_draw),
        )
    p.use(all_m(m="n", g="f"))


@lemma
def one_draw(p: Proof) -> None:
    """Each draw of a sample has the distribution that it is drawn from."""
    p.given("D: dist[Z]", "n: int", "i in 1..n", "X: Z -> real")
    p.claim("E[S ~ D^n](X(S[i])) = E[z ~ D](X(z))", by=redraw(f="fun[S, z](X(z))"))


@automatic("support(D^n, S)")
@lemma
def draws_in_support(p: Proof) -> None:
    """Each draw of a sample is an outcome of its distribution."""
    p.given("D: dist[Z]", "n: int", "i in 1..n", "S ~ D^n")
    p.claim("support(D, S[i])", by=almost_surely(D="D^n", A="fun[S](support(D, S[i]))"))
    p.calc(
        "P[S ~ D^n](not support(D, S[i]))",
        eq("P[z ~ D](not support(D, z))", by=one_draw),
        eq("0"),
    )


@lemma
def mean_of_sum(p: Proof) -> None:
    """The expected total over n draws is n times the mean of one."""
    p.given("D: dist[Z]", "n: int", "n >= 0", "X: Z -> real")
    p.claim("E[S ~ D^n](sum[i in 1..n](X(S[i]))) = n*E[z ~ D](X(z))")
    p.calc(
        "E[S ~ D^n](sum[i in 1..n](X(S[i])))",
        eq("sum[i in 1..n](E[S ~ D^n](X(S[i])))", by=exchange_sum),
        eq("sum[i in 1..n](E[z ~ D](X(z)))", by=one_draw),
        eq("n*E[z ~ D](X(z))"),
    )


@lemma
def independent_product(p: Proof) -> None:
    """The expectation of a product over independent draws is the product of the expectations."""
    p.given("D: dist[Z]", "n: int", "n >= 0", "X: int -> Z -> real")
    p.let("joint(m: int) = E[S ~ D^m](prod[i in 1..m](X(i, S[i])))")
    p.claim("E[S ~ D^n](prod[i in 1..n](X(i, S[i]))) = prod[i in 1..n](E[z ~ D](X(i, z)))")
    with p.induction("forall[m in 0..](joint(m) = prod[i in 1..m](E[z ~ D](X(i, z))))"):
        p.calc(
            "joint(m + 1)",
            eq("E[S ~ D^m](E[z ~ D](prod[i in 1..m + 1](X(i, update(S, m + 1, z)[i]))))", by=last_draw),
            eq("E[S ~ D^m](E[z ~ D](prod[i in 1..m](X(i, update(S, m + 1, z)[i]))*X(m + 1, z)))"),
            eq("E[S ~ D^m](E[z ~ D](prod[i in 1..m](X(i, S[i]))*X(m + 1, z)))"),
        )
