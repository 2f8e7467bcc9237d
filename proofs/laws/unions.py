"""The union bound over a range, as rules: for an event with a quantifier, and for a maximum."""

from symbound import Proof, automatic, lemma

from .tails import union_of_many

SOME = "P[z ~ D](exists[i in lo..hi](A(i, z)))"


@automatic(SOME, tag="bound")
@lemma
def union_over_range(p: Proof) -> None:
    """That one of a range of events happens is at most as likely as all of them together."""
    p.given("D: law[Z]", "A: int -> set[Z]", "lo, hi: int")
    p.claim(
        f"{SOME} <= sum[i in lo..hi](P[z ~ D](A(i, z)))",
        by=union_of_many(A="fun[z](exists[i in lo..hi](A(i, z)))", B="A", b="fun[i: int](P[z ~ D](A(i, z)))"),
    )


def maximum_beyond(p: Proof, sign: str) -> None:
    """That the greatest of several variables passes a level needs one of them to."""
    event, member = f"max[i in lo..hi](X(i, z)) {sign} c(z)", f"X(i, z) {sign} c(z)"
    p.given("D: law[Z]", "X: int -> Z -> real", "c: Z -> real", "lo, hi: int", "lo <= hi")
    p.claim(
        f"P[z ~ D]({event}) <= sum[i in lo..hi](P[z ~ D]({member}))",
        by=union_of_many(
            A=f"fun[z]({event})", B=f"fun[i: int, z: Z]({member})", b=f"fun[i: int](P[z ~ D]({member}))"
        ),
    )
    with p.fix("z ~ D", event):
        p.obtain("j in lo..hi", "X(j, z) = max[i in lo..hi](X(i, z))")
        p.have(f"exists[i in lo..hi]({member})")


@automatic("P[z ~ D](max[i in lo..hi](X(i, z)) > c(z))", tag="bound")
@lemma
def maximum_above(p: Proof) -> None:
    """The union bound for a maximum above a level."""
    maximum_beyond(p, ">")


@automatic("P[z ~ D](max[i in lo..hi](X(i, z)) >= c(z))", tag="bound")
@lemma
def maximum_at_least(p: Proof) -> None:
    """The union bound for a maximum that reaches a level."""
    maximum_beyond(p, ">=")
