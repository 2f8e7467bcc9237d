"""Counting label patterns, and the first properties of the growth function."""

from symbound import Proof, define, eq, le, lemma, witness

from ..basics.expectations import almost_surely
from .definitions import coin, growth, pattern_count  # noqa: F401
from .signs import count_by_last_sign, count_monotone, single_pattern

constant_class = define(
    "constant_class(h: X -> int)",
    "forall[x: X](h(x) = 1)",
    "The class whose one classifier always says 1.",
    latex=r"#1 \equiv 1",
)
extends_both_ways = define(
    "extends_both_ways(H: set[X -> int], G: set[X -> int], n: int, x: seq[X])",
    "forall[g in G, y: int](is_sign(y) implies "
    "exists[h in H](h(x[n + 1]) = y and forall[i in 1..n](h(x[i]) = g(x[i]))))",
    "However G labels the first n points of x, H does the same with either label on the next.",
    latex=r"#1 \text{ extends } {#2}_{{#4}_{1:#3}} \text{ both ways}",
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
def new_patterns(p: Proof) -> None:
    """One more point keeps every pattern, and doubles those that extend to it in both ways."""
    p.given("H, G: set[X -> int]", "n: int", "n >= 0", "x: seq[X]", "binary_class(H)")
    extension = p.given("extends_both_ways(H, G, n, x)")
    p.claim("pattern_count(H, n, x) + pattern_count(G, n, x) <= pattern_count(H, n + 1, x)", by=pattern_count)
    p.let("then(b: seq[int], y: int) = realises(H, n + 1, x, update(b, n + 1, y))")
    with p.proving("forall[b: seq[int]](realises(H, n, x, b) implies then(b, 1) or then(b, -1))"):
        p.obtain("h in H", "forall[i in 1..n](h(x[i]) = b[i])")
        p.have("then(b, h(x[n + 1]))", by=witness("h"))
    with p.fix("b: seq[int]", "y: int", "is_sign(y)", "realises(G, n, x, b)"):
        p.obtain("g in G", "forall[i in 1..n](g(x[i]) = b[i])")
        p.obtain("h in H", "h(x[n + 1]) = y", "forall[i in 1..n](h(x[i]) = g(x[i]))", by=extension)
        p.have("then(b, y)", by=witness("h"))
    p.use(count_monotone(A="realises(H, n, x)", B="fun[b](then(b, 1) or then(b, -1))"))
    p.use(count_monotone(A="realises(G, n, x)", B="fun[b](then(b, 1) and then(b, -1))"))
    p.use(count_by_last_sign(A="realises(H, n + 1, x)"))


@lemma
def growth_monotone(p: Proof) -> None:
    """More points are labelled in at least as many ways."""
    p.given("H: set[X -> int]", "n, k: int", "0 <= n <= k", "binary_class(H)")
    p.claim("growth(H, n) <= growth(H, k)")
    with p.induction("forall[m in n..](growth(H, n) <= growth(H, m))"):
        with p.fix("x: seq[X]"):
            p.use(new_patterns(G="fun[g](false)", n="m"))
            p.have("pattern_count(fun[g: X -> int](false), m, x) >= 0", by=pattern_count)
            p.have("pattern_count(H, m, x) <= pattern_count(H, m + 1, x)")
        p.have("growth(H, m) <= growth(H, m + 1)", by=growth)
