"""Counting label patterns, and the first properties of the growth function."""

from symbound import Proof, define, eq, le, lemma, witness

from ..basics.expectations import almost_surely
from .definitions import coin, growth, pattern_count
from .signs import count_by_last_sign, count_monotone, single_pattern

constant_class = define(
    "constant_class(h: X -> int)",
    "forall[x: X](h(x) = 1)",
    "The class whose one classifier always says 1.",
    latex=r"#1 \equiv 1",
)


@lemma
def constant_class_is_trivial(p: Proof) -> None:
    """A class with one classifier shatters no point."""
    p.given("H: set[X -> int]", "forall[h: X -> int](h in H iff constant_class(h))", "d: int", "d >= 0")
    p.claim("binary_class(H) and vc_at_most(H, d)")
    p.have("exists[h in H](true)", by=witness("fun[x: X](1)"))
    with p.fix("x: seq[X]", "shatters(H, d + 1, x)"):
        p.have("realises(H, d + 1, x, fun[i: int](-1))")
        p.obtain("h in H", "forall[i in 1..d + 1](h(x[i]) = -1)")
        p.have("h(x[1]) = -1 and h(x[1]) = 1")
        p.have("false")


@lemma
def positive_example(p: Proof) -> None:
    """One point with the label 1 is a distribution with binary labels."""
    p.given("x: X")
    p.claim("binary_labels(point_mass((x, 1)))")
    p.use(almost_surely(D="point_mass((x, 1))", A="fun[z: (X, int)](is_sign(snd(z)))"))


@lemma
def member_below_total(p: Proof) -> None:
    """A sum of nonnegative weights over the patterns of a class is at least the weight t of any one."""
    p.given(
        "H: set[X -> int]", "n: int", "n >= 0", "x: seq[X]", "h in H", "forall[i in 1..n](is_sign(h(x[i])))"
    )
    p.let("agrees(b: seq[int]) = forall[i in 1..n](h(x[i]) = b[i])")
    p.given("w: seq[int] -> real", "forall[b: seq[int]](w(b) >= 0)", "forall[b in agrees](t <= w(b))")
    p.claim("t <= 2^n*E[b ~ coin^n](indicator(realises(H, n, x, b))*w(b))")
    p.have("sign_count(n, agrees) = 1", by=single_pattern(a="fun[i: int](h(x[i]))"))
    with p.fix("b: seq[int]"):
        with p.fix("agrees(b)"):
            p.have("realises(H, n, x, b)", by=witness("h"))
        p.have("indicator(agrees(b))*t <= indicator(realises(H, n, x, b))*w(b)")
    p.calc(
        "t",
        eq("2^n*E[b ~ coin^n](indicator(agrees(b))*t)"),
        le("2^n*E[b ~ coin^n](indicator(realises(H, n, x, b))*w(b))"),
    )


@lemma
def some_pattern(p: Proof) -> None:
    """A nonempty class labels any points in some way."""
    p.given("H: set[X -> int]", "n: int", "n >= 0", "x: seq[X]")
    p.given("exists[h in H](true)", "forall[h in H, i in 1..n](is_sign(h(x[i])))")
    p.claim("pattern_count(H, n, x) >= 1", by=[pattern_count, member_below_total(w="fun[b](1)", t="1")])
    p.obtain("h in H")


@lemma
def count_below_growth(p: Proof) -> None:
    """The growth function bounds the number of patterns on any points."""
    p.given("H: set[X -> int]", "n: int", "n >= 0", "x: seq[X]")
    p.claim("pattern_count(H, n, x) <= growth(H, n)", by=growth)


@lemma
def growth_at_least_one(p: Proof) -> None:
    """The growth function of a nonempty class has a logarithm."""
    p.given("H: set[X -> int]", "n: int", "n >= 0", "binary_class(H)")
    p.claim("growth(H, n) >= 1")
    p.obtain("x: seq[X]")
    p.calc("1", le("pattern_count(H, n, x)", by=some_pattern), le("growth(H, n)", by=count_below_growth))


@lemma
def growth_monotone(p: Proof) -> None:
    """More points are labelled in at least as many ways."""
    p.given("H: set[X -> int]", "n, k: int", "0 <= n <= k", "binary_class(H)")
    p.claim("growth(H, n) <= growth(H, k)")
    with p.induction("forall[m in n..](growth(H, n) <= growth(H, m))"):
        with p.fix("x: seq[X]"):
            p.let("then(b: seq[int], y: int) = realises(H, m + 1, x, update(b, m + 1, y))")
            with p.proving("forall[b: seq[int]](realises(H, m, x, b) implies then(b, 1) or then(b, -1))"):
                p.obtain("h in H", "forall[i in 1..m](h(x[i]) = b[i])")
                p.have("then(b, h(x[m + 1]))", by=witness("h"))
            p.use(count_monotone(n="m", A="realises(H, m, x)", B="fun[b](then(b, 1) or then(b, -1))"))
            p.use(count_monotone(n="m", A="fun[b](false)", B="fun[b](then(b, 1) and then(b, -1))"))
            p.use(count_by_last_sign(n="m", A="realises(H, m + 1, x)"))
            p.have("pattern_count(H, m, x) <= pattern_count(H, m + 1, x)", by=pattern_count)
        p.have("growth(H, m) <= growth(H, m + 1)", by=growth)
