"""Leave-one-out is right on average, yet can be far off on every sample."""

from symbound import Proof, define, eq, lemma, theorem

from ..pac.bayes import labelled as labelled
from ..pac.definitions import zero_one as zero_one
from .cross_validation import without as without

even = define(
    "even(k: int)",
    "k = 2*floor(k/2)",
    "The integer k is even.",
    latex=r"#1 \text{ is even}",
    transparent=True,
)


@lemma
def sum_without_one(p: Proof) -> None:
    """Leaving out one draw takes its term from the total."""
    p.given("S: seq[Z]", "y: Z -> int", "n: int", "i in 1..n")
    p.let("rest(m: int) = sum[j in 1..m](y(without(S, i - 1, 1)[j]))")
    p.claim("rest(n - 1) = sum[j in 1..n](y(S[j])) - y(S[i])")
    p.have("rest(i - 1) = sum[j in 1..i - 1](y(S[j]))")
    with p.induction("forall[m in i..](rest(m - 1) = sum[j in 1..m](y(S[j])) - y(S[i]))") as all_m:
        p.have("rest(m) = rest(m - 1) + y(S[m + 1])")
    p.use(all_m(m="n"))


@lemma
def parity_misleads(p: Proof) -> None:
    """The parity of the other labels gets the label y wrong just when the total is even."""
    p.given("total, rest, y: int", "y = 0 or y = 1", "rest = total - y")
    p.claim("indicator(even(rest)) != y iff even(total)")


@lemma
def fair_labels(p: Proof) -> None:
    """On labels that are fair coins, every classifier errs half the time."""
    p.given("Q: dist[X]", "h: X -> int", "forall[x: X](h(x) = 0 or h(x) = 1)")
    p.claim("risk(labelled(Q, fun[x: X](1/2)), zero_one, h) = 1/2")
    p.let("label(x: X) = finite(2, fun[i: int](if(i = 2, 1/2, 1 - 1/2)), fun[i: int]((x, i - 1)))")
    p.calc(
        "risk(labelled(Q, fun[x: X](1/2)), zero_one, h)",
        eq("E[x ~ Q](P[z ~ label(x)](h(fst(z)) != snd(z)))"),
        eq("E[x ~ Q](indicator(h(x) != 0)/2 + indicator(h(x) != 1)/2)"),
        eq("1/2"),
    )


@theorem("loo-parity", title="Leave-one-out can fail", source="ETH 3.8")
def loo_parity(p: Proof) -> None:
    """On fair labels 0 and 1, the learner that predicts 1 just when its labels have an even sum has risk 1/2.
    Its leave-one-out estimate is 1 if the sum of all labels is even, and 0 if it is odd."""
    p.given("Q: dist[X]", "n: int", "n >= 1", "S: seq[(X, int)]")
    p.given("forall[i in 1..n](snd(S[i]) = 0 or snd(S[i]) = 1)")
    p.let("D = labelled(Q, fun[x: X](1/2))")
    p.let("total(m: int, T: seq[(X, int)]) = sum[j in 1..m](snd(T[j]))", latex=r"\Sigma_{#1}(#2)")
    p.let("A(m: int, T: seq[(X, int)]) = fun[x: X](indicator(even(total(m, T))))", latex="A_{#1}(#2)")
    p.let("LOO = sum[i in 1..n](zero_one(A(n - 1, without(S, i - 1, 1)), S[i]))/n", latex=r"\mathrm{LOO}")
    p.claim("risk(D, zero_one, A(n, S)) = 1/2", by=fair_labels(h="A(n, S)"))
    p.claim("LOO = indicator(even(total(n, S)))")
    p.instance(X="int", n=2, S="fun[i: int]((i, 1))")
    with p.fix("i in 1..n") as each_fold:
        p.use(sum_without_one(y="fun[z: (X, int)](snd(z))"))
        p.use(parity_misleads(total="total(n, S)", rest="total(n - 1, without(S, i - 1, 1))", y="snd(S[i])"))
        p.have("zero_one(A(n - 1, without(S, i - 1, 1)), S[i]) = indicator(even(total(n, S)))")
    p.calc(
        "LOO",
        eq("sum[i in 1..n](indicator(even(total(n, S))))/n", by=each_fold(i="i")),
        eq("indicator(even(total(n, S)))"),
    )
