"""Cross-validation estimates the risk after training on all folds but one."""

from symbound import Proof, define, eq, lemma, theorem

from ..basics.expectations import exchange, exchange_sum
from ..basics.reshaping import split_sample
from ..basics.samples import mean_of_sum

reads = define(
    "reads(learner: seq[Z] -> Hyp, m: int)",
    "forall[S, T: seq[Z]](forall[j in 1..m](S[j] = T[j]) implies learner(S) = learner(T))",
    "The learner is a function of m examples: it ignores the rest of its argument.",
    latex=r"#1 \text{ takes } #2 \text{ examples}",
)
without = define(
    "without(S: seq[Z], a, s: int)",
    "fun[j: int](if(j <= a, S[j], S[j + s]))",
    "S without the s draws that follow position a.",
    latex=r"#1_{\setminus (#2, #2 + #3]}",
    transparent=True,
)


@lemma
def one_fold(p: Proof) -> None:
    """Validating on s draws in the middle estimates the risk after training on the a + b others."""
    p.given(
        "D: dist[Z]",
        "loss: Hyp -> Z -> real",
        "A: seq[Z] -> Hyp",
        "a, s, b: int",
        "a >= 0",
        "s >= 0",
        "b >= 0",
    )
    same = p.given("reads(A, a + b)")
    p.let("error(S: seq[Z]) = sum[i in 1..s](loss(A(without(S, a, s)), S[a + i]))")
    p.claim("E[S ~ D^(a + s + b)](error(S)) = s*E[T ~ D^(a + b)](risk(D, loss, A(T)))")
    p.let("whole(U, V, W: seq[Z]) = joined(a + s, joined(a, U, s, V), b, W)")
    p.let("h(U, W: seq[Z]) = A(joined(a, U, b, W))")
    with p.fix("U, V, W: seq[Z]") as pointwise:
        p.use(same(S="without(whole(U, V, W), a, s)", T="joined(a, U, b, W)"))
        p.have("error(whole(U, V, W)) = sum[i in 1..s](loss(h(U, W), V[i]))")
    p.let("rest(T: seq[Z]) = E[W ~ D^b](error(joined(a + s, T, b, W)))")
    p.calc(
        "E[S ~ D^(a + s + b)](error(S))",
        eq("E[T ~ D^(a + s)](rest(T))", by=split_sample(a="a + s", b="b", f="error")),
        eq("E[U ~ D^a, V ~ D^s](rest(joined(a, U, s, V)))", by=split_sample(a="a", b="s", f="rest")),
        eq(
            "E[U ~ D^a, V ~ D^s, W ~ D^b](sum[i in 1..s](loss(h(U, W), V[i])))",
            by=pointwise(U="U", V="V", W="W"),
        ),
        eq("E[U ~ D^a, W ~ D^b, V ~ D^s](sum[i in 1..s](loss(h(U, W), V[i])))", by=exchange),
        eq("E[U ~ D^a, W ~ D^b](s*risk(D, loss, h(U, W)))", by=mean_of_sum(n="s", X="loss(h(U, W))")),
        eq(
            "E[T ~ D^(a + b)](s*risk(D, loss, A(T)))",
            by=split_sample(a="a", b="b", f="fun[T](s*risk(D, loss, A(T)))"),
        ),
    )


@theorem("cross-validation-mean", title="What cross-validation estimates", source="ETH 3.7")
def cross_validation_mean(p: Proof) -> None:
    """With k folds of size s, the mean of the estimate is the mean risk after training on n - s examples."""
    p.given("D: dist[Z]", "loss: Hyp -> Z -> real", "A: seq[Z] -> Hyp", "n, k, s: int")
    p.given("k >= 1", "s >= 1", "n = k*s", "reads(A, n - s)")
    p.let("fold(S: seq[Z], j: int) = sum[i in 1..s](loss(A(without(S, j*s, s)), S[j*s + i]))/s")
    p.let("CV(S: seq[Z]) = sum[j in 0..k - 1](fold(S, j))/k", latex=r"\mathrm{CV}(#1)")
    p.let("target = E[T ~ D^(n - s)](risk(D, loss, A(T)))")
    p.claim("E[S ~ D^n](CV(S)) = target")
    p.instance(Hyp="Z", A="fun[S](S[1])", n=4, k=2, s=2)
    p.have("n - s >= 0")
    with p.fix("j in 0..k - 1"):
        p.have("j*s >= 0 and n - s - j*s >= 0")
        p.use(one_fold(a="j*s", b="n - s - j*s"))
        p.have("E[S ~ D^n](fold(S, j)) = target")
    p.calc(
        "E[S ~ D^n](sum[j in 0..k - 1](fold(S, j)))",
        eq("sum[j in 0..k - 1](E[S ~ D^n](fold(S, j)))", by=exchange_sum),
        eq("sum[j in 0..k - 1](target)"),
        eq("k*target"),
    )
    p.calc("E[S ~ D^n](CV(S))", eq("k*target/k"), eq("target"))
