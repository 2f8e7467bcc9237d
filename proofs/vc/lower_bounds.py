"""No free lunch: on points that a class shatters, a learner can only guess the labels it has not seen."""

from symbound import Proof, define, eq, ge, le, lemma, theorem, witness

from ..basics.expectations import exchange, exchange_sum
from ..basics.extremes import outcome_above_mean
from ..basics.reshaping import mapped_sample
from ..basics.samples import one_draw, redraw
from ..concentration.markov import union_bound
from ..pac.definitions import zero_one as zero_one
from .definitions import coin as coin
from .signs import coin_mean

uniform_on = define(
    "uniform_on(m: int, point: seq[Z])",
    "finite(m, fun[i](1/m), point)",
    "The uniform distribution on the first m entries of a sequence.",
    latex=r"\mathrm{Unif}(#2_{1:#1})",
    transparent=True,
)
defeated = define(
    "defeated(A: seq[(X, int)] -> X -> int, n: int, D: dist[(X, int)])",
    "E[S ~ D^n](risk(D, zero_one, A(S))) >= 1/4 and P[S ~ D^n](risk(D, zero_one, A(S)) >= 1/8) >= 1/7",
    "From n examples of D, the learner's risk is at least 1/4 on average, and at least 1/8 one time in 7.",
    latex=r"#3 \text{ defeats } #1 \text{ at size } #2",
)
pac_learnable = define(
    "pac_learnable(H: set[X -> int])",
    "forall[eps > 0, delta > 0](exists[n in 1.., A: seq[(X, int)] -> X -> int]("
    "forall[D: dist[(X, int)], f in H]("
    "risk(D, zero_one, f) = 0 implies P[S ~ D^n](risk(D, zero_one, A(S)) > eps) <= delta)))",
    "For every accuracy and confidence, some learner and sample size serve every realizable distribution.",
    latex=r"#1 \text{ is PAC learnable}",
)


@lemma
def uniform_mean(p: Proof) -> None:
    """A mean under a uniform distribution is an average."""
    p.given("m: int", "m >= 1", "point: seq[Z]", "g: Z -> real")
    p.claim("E[z ~ uniform_on(m, point)](g(z)) = sum[i in 1..m](g(point[i]))/m")
    p.have("sum[i in 1..m](1/m) = 1")


@lemma
def rarely_seen(p: Proof) -> None:
    """In n uniform draws from 2n indices, each is missed at least half the time."""
    p.given("n: int", "n >= 1", "i in 1..2*n")
    p.let("U = uniform_on(2*n, fun[j: int](j))")
    p.claim("P[I ~ U^n](exists[j in 1..n](I[j] = i)) <= 1/2")
    with p.induction("forall[m in 0..](sum[j in 1..m](indicator(j = i)) = indicator(i <= m))") as counted:
        pass
    p.use(counted(m="2*n"), uniform_mean(m="2*n", point="fun[j: int](j)", g="fun[j: int](indicator(j = i))"))
    p.calc(
        "P[I ~ U^n](exists[j in 1..n](I[j] = i))",
        le("sum[j in 1..n](P[I ~ U^n](I[j] = i))", by=union_bound),
        eq("sum[j in 1..n](P[k ~ U](k = i))", by=one_draw(D="U", i="j", X="fun[k: int](indicator(k = i))")),
        eq("1/2"),
    )


@lemma
def blind_guess(p: Proof) -> None:
    """A guess that does not depend on the i-th sign gets it wrong at least half the time."""
    p.given("m: int", "i in 1..m", "guess: seq[int] -> int")
    blind = p.given("forall[b: seq[int], c: int](guess(update(b, i, c)) = guess(b))")
    p.claim("P[b ~ coin^m](guess(b) != b[i]) >= 1/2")
    p.calc(
        "P[b ~ coin^m](guess(b) != b[i])",
        eq(
            "P[b ~ coin^m, c ~ coin](guess(update(b, i, c)) != c)",
            by=redraw(D="coin", n="m", f="fun[b, c](indicator(guess(b) != b[i]))"),
        ),
        eq("P[b ~ coin^m, c ~ coin](guess(b) != c)", by=blind(b="b", c="c")),
        ge("1/2", by=coin_mean),
    )


@lemma
def hard_labels(p: Proof) -> None:
    """Averaged over random labels the risk is at least 1/4, so for some labels it is."""
    p.given("A: seq[(X, int)] -> X -> int", "x: seq[X]", "n: int", "n >= 1")
    p.let("example(b: seq[int], i: int) = (x[i], b[i])")
    p.let("D(b: seq[int]) = uniform_on(2*n, example(b))")
    p.let("R(b: seq[int]) = E[S ~ D(b)^n](risk(D(b), zero_one, A(S)))")
    p.claim("exists[b ~ coin^(2*n)](R(b) >= 1/4)", by=outcome_above_mean(D="coin^(2*n)", f="R"))
    p.let("U = uniform_on(2*n, fun[j: int](j))")
    p.let("guess(I: seq[int], i: int, b: seq[int]) = A(mapped(example(b), n, I), x[i])")
    p.let("errs(I: seq[int], i: int, b: seq[int]) = indicator(guess(I, i, b) != b[i])")
    p.let("seen(I: seq[int], i: int) = exists[j in 1..n](I[j] = i)")
    with p.fix("b: seq[int]") as by_indices:
        with p.fix("g: (X, int) -> real"):
            p.use(uniform_mean(m="2*n", point="example(b)"))
            p.use(uniform_mean(m="2*n", point="fun[j: int](j)", g="fun[j: int](g(example(b, j)))"))
            p.have("E[z ~ D(b)](g(z)) = E[j ~ U](g(example(b, j)))")
        p.calc(
            "R(b)",
            eq(
                "E[I ~ U^n](risk(D(b), zero_one, A(mapped(example(b), n, I))))",
                by=mapped_sample(
                    D="U", Q="D(b)", phi="example(b)", n="n", f="fun[S](risk(D(b), zero_one, A(S)))"
                ),
            ),
            eq(
                "E[I ~ U^n](sum[i in 1..2*n](errs(I, i, b))/(2*n))",
                by=uniform_mean(m="2*n", point="example(b)"),
            ),
            eq(
                "sum[i in 1..2*n](E[I ~ U^n](errs(I, i, b)))/(2*n)",
                by=exchange_sum(D="U^n", f="fun[i, I](errs(I, i, b))", lo=1, hi="2*n"),
            ),
        )
    with p.fix("i in 1..2*n") as each_point:
        with p.fix("I: seq[int]", "not seen(I, i)"):
            p.have(
                "forall[b: seq[int], c: int]"
                "(mapped(example(update(b, i, c)), n, I) = mapped(example(b), n, I))"
            )
            p.have("E[b ~ coin^(2*n)](errs(I, i, b)) >= 1/2", by=blind_guess(m="2*n", guess="guess(I, i)"))
        p.calc(
            "1/4",
            le("(1 - P[I ~ U^n](seen(I, i)))/2", by=rarely_seen),
            le("E[I ~ U^n](E[b ~ coin^(2*n)](errs(I, i, b)))"),
            eq("E[b ~ coin^(2*n)](E[I ~ U^n](errs(I, i, b)))", by=exchange),
        )
    p.calc(
        "1/4",
        eq("sum[i in 1..2*n](1/4)/(2*n)"),
        le("sum[i in 1..2*n](E[b ~ coin^(2*n)](E[I ~ U^n](errs(I, i, b))))/(2*n)", by=each_point(i="i")),
        eq(
            "E[b ~ coin^(2*n)](sum[i in 1..2*n](E[I ~ U^n](errs(I, i, b))))/(2*n)",
            by=exchange_sum(D="coin^(2*n)", f="fun[i, b](E[I ~ U^n](errs(I, i, b)))", lo=1, hi="2*n"),
        ),
        eq("E[b ~ coin^(2*n)](R(b))", by=by_indices(b="b")),
    )


@theorem("shattered-no-free-lunch", title="No free lunch within a class", source="ETH 1.35")
def shattered_no_free_lunch(p: Proof) -> None:
    """If H shatters 2n points, every learner is defeated by a distribution that a member of H labels."""
    p.given("H: set[X -> int]", "x: seq[X]", "n: int", "n >= 1", "A: seq[(X, int)] -> X -> int")
    shattered = p.given("shatters(H, 2*n, x)")
    p.claim("exists[f in H, D: dist[(X, int)]](risk(D, zero_one, f) = 0 and defeated(A, n, D))")
    with p.instance(X="int", H="fun[h](true)", x="fun[i](i)", n=1), p.fix("b: seq[int]"):
        p.have("realises(H, 2, x, b)", by=witness("b"))
    p.let("labelled_by(b: seq[int]) = uniform_on(2*n, fun[i: int]((x[i], b[i])))")
    p.obtain(
        "b ~ coin^(2*n)",
        "E[S ~ labelled_by(b)^n](risk(labelled_by(b), zero_one, A(S))) >= 1/4",
        by=hard_labels,
    )
    p.have("realises(H, 2*n, x, b)", by=shattered(b="b"))
    p.obtain("f in H", "forall[i in 1..2*n](f(x[i]) = b[i])")
    p.let("D = labelled_by(b)")
    p.let("L(h: X -> int) = risk(D, zero_one, h)")
    p.calc(
        "L(f)",
        eq(
            "sum[i in 1..2*n](indicator(f(x[i]) != b[i]))/(2*n)",
            by=uniform_mean(m="2*n", point="fun[i: int]((x[i], b[i]))"),
        ),
        eq("0"),
    )
    p.have("E[S ~ D^n](L(A(S))) <= 1/8 + 7/8*P[S ~ D^n](L(A(S)) >= 1/8)")
    p.have("exists[Q: dist[(X, int)]](risk(Q, zero_one, f) = 0 and defeated(A, n, Q))", by=witness("D"))


@theorem("no-free-lunch", title="The no-free-lunch theorem", source="ETH 1.23, 1.24")
def no_free_lunch(p: Proof) -> None:
    """On a domain with 2n distinct points, every learner is defeated by some noiseless distribution."""
    p.given("x: seq[X]", "n: int", "n >= 1", "A: seq[(X, int)] -> X -> int")
    p.given("forall[i in 1..2*n, j in 1..2*n](x[i] = x[j] implies i = j)")
    p.let("binary(f: X -> int) = forall[v: X](is_sign(f(v)))")
    p.claim("exists[f in binary, D: dist[(X, int)]](risk(D, zero_one, f) = 0 and defeated(A, n, D))")
    p.instance(X="int", x="fun[i](i)", n=3)
    with p.proving("shatters(binary, 2*n, x)"):
        p.let("f(v: X) = if(exists[j in 1..2*n](x[j] = v and b[j] = 1), 1, -1)")
        p.have("realises(binary, 2*n, x, b)", by=witness("f"))
    p.use(shattered_no_free_lunch(H="binary"))


@theorem(
    "infinite-vc-unlearnable", title="Infinite VC dimension rules out learning", source="ETH 1.36; NUS §4, §5"
)
def infinite_vc_unlearnable(p: Proof) -> None:
    """A class that shatters sets of every size is not PAC learnable."""
    p.given("H: set[X -> int]")
    unbounded = p.given("forall[d in 1..](exists[x: seq[X]](shatters(H, d, x)))")
    p.claim("not pac_learnable(H)")
    with p.instance(X="int", H="fun[h](true)"), p.fix("d in 1.."):
        with p.fix("b: seq[int]"):
            p.have("realises(H, d, fun[i: int](i), b)", by=witness("b"))
        p.have("exists[x: seq[int]](shatters(H, d, x))", by=witness("fun[i: int](i)"))
    with p.fix("pac_learnable(H)") as learnable:
        p.let(
            "serves(n: int, A: seq[(X, int)] -> X -> int) = forall[D: dist[(X, int)], f in H]("
            "risk(D, zero_one, f) = 0 implies P[S ~ D^n](risk(D, zero_one, A(S)) > 1/10) <= 1/10)"
        )
        p.obtain(
            "n in 1..",
            "exists[A: seq[(X, int)] -> X -> int](serves(n, A))",
            by=learnable.assumption(eps="1/10", delta="1/10"),
        )
        good = p.obtain("A: seq[(X, int)] -> X -> int", "serves(n, A)")
        p.obtain("x: seq[X]", "shatters(H, 2*n, x)", by=unbounded(d="2*n"))
        p.obtain(
            "f in H",
            "exists[D: dist[(X, int)]](risk(D, zero_one, f) = 0 and defeated(A, n, D))",
            by=shattered_no_free_lunch,
        )
        p.obtain("D: dist[(X, int)]", "risk(D, zero_one, f) = 0 and defeated(A, n, D)")
        p.have("P[S ~ D^n](risk(D, zero_one, A(S)) >= 1/8) <= P[S ~ D^n](risk(D, zero_one, A(S)) > 1/10)")
        p.have("false", by=good(D="D", f="f"))
