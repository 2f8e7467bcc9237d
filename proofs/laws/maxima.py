"""A maximum over a range beside a sum or a mean, as rules."""

from symbound import Proof, automatic, lemma

from ..basics.expectations import term_below_sum

GREATEST = "max[i in lo..hi](X(i, z))"
LEAST = "min[i in lo..hi](X(i, z))"


@automatic("max[i in lo..hi](s[i])", tag="bound")
@lemma
def max_below_sum(p: Proof) -> None:
    """The greatest of some nonnegative numbers is at most their sum."""
    p.given("s: seq", "lo, hi: int", "lo <= hi", "forall[i in lo..hi](s[i] >= 0)")
    p.claim("max[i in lo..hi](s[i]) <= sum[i in lo..hi](s[i])")
    p.obtain("j in lo..hi", "s[j] = max[i in lo..hi](s[i])")
    p.use(term_below_sum(s="s", lo="lo", hi="hi", j="j"))


@automatic(f"E[z ~ D]({GREATEST})", tag="bound")
@lemma
def mean_max_below_sum(p: Proof) -> None:
    """The mean of the greatest of some nonnegative variables is at most the sum of their means."""
    p.given("D: dist[Z]", "X: int -> Z -> real", "lo, hi: int", "lo <= hi")
    p.given("forall[z ~ D, i in lo..hi](X(i, z) >= 0)")
    p.claim(f"E[z ~ D]({GREATEST}) <= sum[i in lo..hi](E[z ~ D](X(i, z)))")
    with p.fix("z ~ D"):
        p.have(f"{GREATEST} <= sum[i in lo..hi](X(i, z))", by=max_below_sum(s="fun[i: int](X(i, z))"))
    p.have(f"E[z ~ D]({GREATEST}) <= E[z ~ D](sum[i in lo..hi](X(i, z)))")


@automatic("max[i in lo..hi](E[z ~ D](X(i, z)))", tag="bound")
@lemma
def max_of_means(p: Proof) -> None:
    """The greatest mean is at most the mean of the greatest."""
    p.given("D: dist[Z]", "X: int -> Z -> real", "lo, hi: int", "lo <= hi")
    p.claim(f"max[i in lo..hi](E[z ~ D](X(i, z))) <= E[z ~ D]({GREATEST})")
    p.obtain("j in lo..hi", "E[z ~ D](X(j, z)) = max[i in lo..hi](E[z ~ D](X(i, z)))")
    with p.fix("z ~ D"):
        p.have(f"X(j, z) <= {GREATEST}")
    p.have(f"E[z ~ D](X(j, z)) <= E[z ~ D]({GREATEST})")


@automatic("min[i in lo..hi](E[z ~ D](X(i, z)))", tag="bound")
@lemma
def min_of_means(p: Proof) -> None:
    """The least mean is at least the mean of the least."""
    p.given("D: dist[Z]", "X: int -> Z -> real", "lo, hi: int", "lo <= hi")
    p.claim(f"E[z ~ D]({LEAST}) <= min[i in lo..hi](E[z ~ D](X(i, z)))")
    p.obtain("j in lo..hi", "E[z ~ D](X(j, z)) = min[i in lo..hi](E[z ~ D](X(i, z)))")
    with p.fix("z ~ D"):
        p.have(f"{LEAST} <= X(j, z)")
    p.have(f"E[z ~ D]({LEAST}) <= E[z ~ D](X(j, z))")
