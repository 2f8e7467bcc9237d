"""Thresholds and intervals on the line. Both meet Sauer's bound."""

from symbound import Proof, define, eq, le, lemma, theorem, witness

from .growth import count_below_growth, new_patterns, some_pattern
from .sauer import sauer

thresholds = define(
    "thresholds(h: real -> int)",
    "exists[a](forall[t](h(t) = if(t < a, 1, -1)))",
    "The classifiers that say 1 just below some number.",
    latex=r"#1 \text{ is a threshold}",
)
intervals = define(
    "intervals(h: real -> int)",
    "exists[a, c](a < c and forall[t](h(t) = if(a < t < c, 1, -1)))",
    "The classifiers that say 1 just on some open interval.",
    latex=r"#1 \text{ is an interval}",
)


@lemma
def threshold_at(p: Proof) -> None:
    """Each number gives a threshold."""
    p.given("a: real")
    p.claim("thresholds(fun[t](if(t < a, 1, -1)))", by=witness("a"))


@lemma
def thresholds_are_binary(p: Proof) -> None:
    """Thresholds are a class of classifiers."""
    p.claim("binary_class(thresholds)")
    p.use(threshold_at(a=0))
    p.have("exists[h in thresholds](true)", by=witness("fun[t](if(t < 0, 1, -1))"))
    with p.fix("h in thresholds", "x: real"):
        p.obtain("a", "forall[t](h(t) = if(t < a, 1, -1))")
        p.have("is_sign(h(x))")


@lemma
def threshold_dimension(p: Proof) -> None:
    """Thresholds shatter any one point. Of two, they cannot give only the larger the label 1."""
    p.given("x: seq")
    p.claim("shatters(thresholds, 1, x) and vc_at_most(thresholds, 1)")
    with p.proving("shatters(thresholds, 1, x)"):
        p.have("is_sign(b[1])")
        p.use(threshold_at(a="x[1] + b[1]"))
        p.have("realises(thresholds, 1, x, b)", by=witness("fun[t](if(t < x[1] + b[1], 1, -1))"))
    with p.fix("y: seq", "shatters(thresholds, 2, y)") as pair:
        p.let("larger(i: int) = if(y[i] = max(y[1], y[2]) and (i = 1 or y[1] != y[2]), 1, -1)")
        p.have("realises(thresholds, 2, y, larger)", by=pair.assumption(b="larger"))
        p.obtain("h in thresholds", "forall[i in 1..2](h(y[i]) = larger(i))")
        p.obtain("a", "forall[t](h(t) = if(t < a, 1, -1))")
        p.have("h(y[1]) = larger(1) and h(y[2]) = larger(2)")
        p.have("false")


@lemma
def threshold_count(p: Proof) -> None:
    """Thresholds label n different points in n + 1 ways. Each point, taken from the right, adds one."""
    p.given("n: int", "n >= 0", "x: seq", "forall[i in 1..n, j in 1..n](i < j implies x[i] > x[j])")
    p.claim("pattern_count(thresholds, n, x) = n + 1")
    p.let("never(g: real -> int) = forall[t](g(t) = -1)")
    p.use(thresholds_are_binary, threshold_dimension, some_pattern(H="thresholds", n=0))
    p.have("exists[g in never](true)", by=witness("fun[t](-1)"))
    with p.induction("forall[m in 0..n](pattern_count(thresholds, m, x) >= m + 1)") as all_m:
        with p.proving("extends_both_ways(thresholds, never, m, x)"):
            p.let("a = if(y = -1, x[m + 1], if(m = 0, x[1] + 1, x[m]))")
            p.use(threshold_at(a="a"))
            p.have("forall[i in 1..m](x[i] >= a)")
            p.have("x[m + 1] < a iff y = 1")
            p.have(
                "exists[h in thresholds](h(x[m + 1]) = y and forall[i in 1..m](h(x[i]) = g(x[i])))",
                by=witness("fun[t](if(t < a, 1, -1))"),
            )
        p.use(new_patterns(H="thresholds", G="never", n="m"), some_pattern(H="never", n="m"))
    p.use(all_m(m="n"), count_below_growth(H="thresholds"), sauer(H="thresholds", d=1))


@theorem("vc-thresholds", title="The VC dimension of thresholds", source="ETH 1.33; NUS §4, §5 ex. 3")
def vc_thresholds(p: Proof) -> None:
    """Thresholds on the line have VC dimension 1, and label n points in n + 1 ways."""
    p.given("n: int", "n >= 0")
    p.claim("growth(thresholds, n) = n + 1")
    p.claim("binary_class(thresholds) and vc_exactly(thresholds, 1)", by=thresholds_are_binary)
    p.instance(n=3)
    p.let("x(i: int) = -i/1")
    p.use(threshold_dimension(x="x"))
    p.calc(
        "n + 1",
        eq("pattern_count(thresholds, n, x)", by=threshold_count(x="x")),
        le("growth(thresholds, n)", by=count_below_growth(H="thresholds", x="x")),
    )
    p.have("growth(thresholds, n) <= n + 1", by=sauer(H="thresholds", d=1))
    p.have("exists[y: seq](shatters(thresholds, 1, y))", by=witness("x"))


@lemma
def interval_at(p: Proof) -> None:
    """Any two numbers give an interval."""
    p.given("a < c")
    p.claim("intervals(fun[t](if(a < t < c, 1, -1)))", by=witness("a", "c"))


@lemma
def intervals_are_binary(p: Proof) -> None:
    """Intervals are a class of classifiers."""
    p.claim("binary_class(intervals)")
    p.use(interval_at(a=0, c=1))
    p.have("exists[h in intervals](true)", by=witness("fun[t](if(0 < t < 1, 1, -1))"))
    with p.fix("h in intervals", "x: real"):
        p.obtain("a", "exists[c](a < c and forall[t](h(t) = if(a < t < c, 1, -1)))")
        p.obtain("c", "a < c", "forall[t](h(t) = if(a < t < c, 1, -1))")
        p.have("is_sign(h(x))")


@lemma
def no_three_points(p: Proof) -> None:
    """An interval that holds the outer two of three points holds the middle one."""
    p.claim("vc_at_most(intervals, 2)")
    with p.fix("x: seq", "shatters(intervals, 3, x)") as triple:
        p.let("median = max(min(x[1], x[2]), min(max(x[1], x[2]), x[3]))")
        p.obtain("j in 1..3", "x[j] = median", by=witness("if(x[1] = median, 1, if(x[2] = median, 2, 3))"))
        p.let("outer(i: int) = if(i = j, -1, 1)")
        p.have("realises(intervals, 3, x, outer)", by=triple.assumption(b="outer"))
        p.obtain("h in intervals", "forall[i in 1..3](h(x[i]) = outer(i))")
        p.obtain("a", "exists[c](a < c and forall[t](h(t) = if(a < t < c, 1, -1)))")
        p.obtain("c", "a < c", "forall[t](h(t) = if(a < t < c, 1, -1))")
        p.have("h(x[1]) = outer(1) and h(x[2]) = outer(2) and h(x[3]) = outer(3)")
        p.have("false")


@lemma
def interval_count(p: Proof) -> None:
    """On the points -1, -2, ..., each new point adds as many patterns as thresholds had without it."""
    p.given("n: int", "n >= 0")
    p.let("x(i: int) = -i/1")
    p.claim("pattern_count(intervals, n, x) >= 1 + n*(n + 1)/2")
    p.use(intervals_are_binary, thresholds_are_binary, some_pattern(H="intervals", n=0, x="x"))
    with p.induction("forall[m in 0..](pattern_count(intervals, m, x) >= 1 + m*(m + 1)/2)") as all_m:
        with p.proving("extends_both_ways(intervals, thresholds, m, x)"):
            p.obtain("a", "forall[t](g(t) = if(t < a, 1, -1))")
            p.let("h(t) = if(x(m + 1) - y/4 < t < max(a, x(m) - 1/2), 1, -1)")
            p.use(interval_at(a="x(m + 1) - y/4", c="max(a, x(m) - 1/2)"))
            p.have(
                "exists[h in intervals](h(x(m + 1)) = y and forall[i in 1..m](h(x(i)) = g(x(i))))",
                by=witness("h"),
            )
        p.use(new_patterns(H="intervals", G="thresholds", n="m", x="x"), threshold_count(n="m", x="x"))
    p.use(all_m(m="n"))


@theorem("vc-intervals", title="The VC dimension of intervals", source="ETH 1.34; NUS §4, §5 ex. 3")
def vc_intervals(p: Proof) -> None:
    """Intervals on the line have VC dimension 2, and label n points in quadratically many ways."""
    p.given("n: int", "n >= 0")
    p.claim("growth(intervals, n) = 1 + n*(n + 1)/2")
    p.claim("growth(intervals, n) <= (n + 1)^2")
    p.claim("binary_class(intervals) and vc_exactly(intervals, 2)", by=intervals_are_binary)
    p.instance(n=3)
    p.let("x(i: int) = -i/1")
    with p.proving("shatters(intervals, 2, x)"):
        p.have("is_sign(b[1]) and is_sign(b[2])")
        p.use(interval_at(a="-2 - b[2]/4", c="-1 + b[1]/4"))
        p.have("realises(intervals, 2, x, b)", by=witness("fun[t](if(-2 - b[2]/4 < t < -1 + b[1]/4, 1, -1))"))
    p.have("exists[y: seq](shatters(intervals, 2, y))", by=witness("x"))
    p.use(no_three_points, interval_count, count_below_growth(H="intervals", x="x"))
    p.have("growth(intervals, n) <= 1 + n*(n + 1)/2", by=sauer(H="intervals", d=2))
