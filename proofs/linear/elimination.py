"""Normal equations have a solution: eliminate one direction at a time, as Cholesky's method does."""

from symbound import Proof, define, lemma, witness

factors_through = define(
    "factors_through(B: vector -> vector -> real, l: vector -> real)",
    "forall[u, v: vector, t: real](l(u + t*v) = l(u) + t*l(v)) "
    "and forall[v: vector](B(v, v) = 0 implies l(v) = 0)",
    "The function l is linear, and vanishes wherever the form B does.",
    latex=r"#2 \text{ is linear and vanishes with } #1",
)


@lemma
def eliminate(p: Proof) -> None:
    """A solution on a set V extends along a direction s that the form B makes orthogonal to V."""
    p.given("B: vector -> vector -> real", "l: vector -> real", "V: set[vector]", "a, s: vector")
    symmetric = p.given("forall[u, v: vector](B(u, v) = B(v, u))")
    rows = p.given("forall[w, u, v: vector, t: real](B(w, u + t*v) = B(w, u) + t*B(w, v))")
    linear = p.given("forall[u, v: vector, t: real](l(u + t*v) = l(u) + t*l(v))")
    p.given("B(s, s) = 0 implies l(s) = 0 and B(a, s) = 0")
    known = p.given("forall[v in V](B(a, v) = l(v) and B(s, v) = 0)")
    extends = "forall[v: vector, k: real](v - k*s in V implies B(a + t*s, v) = l(v))"
    p.claim(f"exists[t: real]({extends})")
    p.obtain(
        "t: real", "B(a, s) + t*B(s, s) = l(s)", by=witness("if(B(s, s) = 0, 0, (l(s) - B(a, s))/B(s, s))")
    )
    with p.fix("v: vector") as moved:
        p.use(rows(w="v", u="a", v="s", t="t"), symmetric(u="v", v="a"), symmetric(u="v", v="s"))
        p.have("B(a + t*s, v) = B(a, v) + t*B(s, v)", by=symmetric(u="v", v="a + t*s"))
    with p.proving(extends):
        p.use(known(v="v - k*s"))
        p.have("B(a + t*s, v - k*s) = l(v - k*s)", by=moved(v="v - k*s"))
        p.have("B(a + t*s, s) = l(s)", by=moved(v="s"))
        p.use(rows(w="a + t*s", u="v - k*s", v="s", t="k"), linear(u="v - k*s", v="s", t="k"))
    p.have(f"exists[t: real]({extends})", by=witness("t"))


@lemma
def represented(p: Proof) -> None:
    """A symmetric form that sees only n coordinates represents each linear function that vanishes with it."""
    p.given("B: vector -> vector -> real", "f: vector -> real", "x: vecseq", "n: int", "n >= 0")
    p.let("after(m: int, v: vector) = forall[i in m + 1..n](inner(v, x[i]) = 0)")
    symmetric = p.given("forall[u, v: vector](B(u, v) = B(v, u))")
    rows = p.given("forall[w: vector](factors_through(B, B(w)))")
    blind = p.given("forall[v: vector](after(0, v) implies B(v, v) = 0)")
    p.given("factors_through(B, f)")
    p.claim("exists[b: vector](forall[v: vector](B(b, v) = f(v)))")
    p.let(
        "solves(m: int, l: vector -> real, b: vector) = "
        "after(m, b) and forall[v: vector](after(m, v) implies B(b, v) = l(v))"
    )
    solvable = "forall[l: vector -> real](factors_through(B, l) implies exists[b: vector](solves({}, l, b)))"
    with p.proving(solvable.format(0), by=witness("0")), p.fix("v: vector", "after(0, v)"):
        p.have("B(v, v) = 0", by=blind(v="v"))
        p.have("l(v) = 0 and B(0, v) = 0", by=rows(w="0"))
    with p.induction(f"forall[m in 0..n]({solvable.format('m')})") as all_m:
        with p.fix("v: vector", "after(m + 1, v)", "inner(v, x[m + 1]) = 0") as one_more:
            with p.fix("i in m + 1..n"):
                p.have("i = m + 1 implies inner(v, x[i]) = inner(v, x[m + 1])")
                p.have("inner(v, x[i]) = 0")
            p.have("after(m, v)")
        old = p.obtain("a: vector", "solves(m, l, a)", by=all_m.assumption(l="l"))
        with p.fix("not exists[r: vector](after(m + 1, r) and inner(r, x[m + 1]) != 0)"):
            with p.fix("v: vector", "after(m + 1, v)"):
                p.have("inner(v, x[m + 1]) = 0")
                p.have("after(m, v)")
                p.have("B(a, v) = l(v)", by=old(v="v"))
            p.have("exists[b: vector](solves(m + 1, l, b))", by=witness("a"))
        with p.fix("exists[r: vector](after(m + 1, r) and inner(r, x[m + 1]) != 0)"):
            p.obtain("r: vector", "after(m + 1, r)", "inner(r, x[m + 1]) != 0")
            p.use(rows(w="r"))
            projected = p.obtain("c: vector", "solves(m, B(r), c)", by=all_m.assumption(l="B(r)"))
            p.let("s = r - c")
            p.have("inner(c, x[m + 1]) = 0")
            p.have("after(m + 1, s)")
            with p.fix("v: vector", "after(m, v)"):
                p.use(old(v="v"), projected(v="v"), symmetric(u="v", v="r"), symmetric(u="v", v="c"))
                p.have("B(v, s) = B(v, r) - B(v, c)", by=rows(w="v", u="r", v="c", t=-1))
                p.have("B(a, v) = l(v) and B(s, v) = 0", by=symmetric(u="v", v="s"))
            p.have("B(s, s) = 0 implies l(s) = 0 and B(a, s) = 0", by=rows(w="a"))
            extended = p.obtain(
                "t: real",
                "forall[v: vector, k: real](after(m, v - k*s) implies B(a + t*s, v) = l(v))",
                by=eliminate(V="after(m)", s="s", a="a", l="l"),
            )
            with p.fix("v: vector", "after(m + 1, v)"):
                p.obtain(
                    "k: real",
                    "inner(v - k*s, x[m + 1]) = 0",
                    by=witness("inner(v, x[m + 1])/inner(r, x[m + 1])"),
                )
                p.have("after(m + 1, v - k*s)")
                p.use(one_more(v="v - k*s"))
                p.have("B(a + t*s, v) = l(v)", by=extended(v="v", k="k"))
            p.have("after(m + 1, a + t*s)")
            p.have("exists[b: vector](solves(m + 1, l, b))", by=witness("a + t*s"))
    p.obtain("b: vector", "solves(n, f, b)", by=all_m(m="n", l="f"))
    p.have("exists[b: vector](forall[v: vector](B(b, v) = f(v)))", by=witness("b"))
