"""A user's proof file, with one of everything that a report can show."""

from symbound import Proof, define, eq, le, lemma, theorem, witness

AWKWARD = r"50% of a_b & #1 \input{x} <script>alert(1)</script> [$x$] | Жук"
bounded = define("bounded(f: real -> real, c)", "forall[x](abs(f(x)) <= c)", "No value is beyond c.")


@lemma
def tangent(p: Proof) -> None:
    p.given("x")
    p.claim("1 - x <= exp(-x)")


@theorem("survival", title=AWKWARD, source=AWKWARD)
def survival(p: Proof) -> None:
    """None of H_bad rules, 100% of them <b>bad</b>, survives."""
    p.given("n, H: int", "n >= 1", "H >= 1", "0 < eps < 1")
    p.claim("H*(1 - n*eps) <= H*exp(-n*eps)")
    p.bound("delta", H=1)
    p.calc("H*(1 - n*eps)", le("H*exp(-(n*eps))", by=tangent(x="n*eps")), eq("H*exp(-n*eps)"))


@theorem("halving", title="Halving")
def halving(p: Proof) -> None:
    p.given("a >= 0", "k: int", "k >= 0")
    p.let("s(t: int) = recurse(0, a, fun[t: int, x](x/2), t)")
    p.claim("s(k) <= a")
    with p.induction("forall[m in 0..](s(m) <= a)") as step:
        p.calc("s(m + 1)", eq("s(m)/2"), le("a", by=step.assumption))


@theorem("borrowed", title="A borrowed result", cited="From a book")
def borrowed(p: Proof) -> None:
    p.given("f: real -> real", "c", "bounded(f, c)")
    p.claim("f(0) <= c")


@theorem("leaning", title="Leaning on it")
def leaning(p: Proof) -> None:
    p.given("f: real -> real", "bounded(f, 1)")
    p.claim("exists[y](f(y) <= 2)", by=witness(0))
    first = p.have("f(0) <= 1", by=borrowed(c=1))
    p.have("f(0) <= 2", by=first)
