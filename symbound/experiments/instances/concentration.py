"""Tail bounds, against exact binomial and multinomial laws."""

from fractions import Fraction

from ..model import model
from ..registry import experiment

SIZES = (10, 25, 50, 100, 150, 200, 300, 400)
DIE = model("a fair die", Z="int", D=range(1, 7), X="fun[z](z)")
SIGN = DIE.but("a fair sign", D=[-1, 1])
RARE = DIE.but("a rare large value", D={0: 9, 5: 1})

experiment("markov", typical=DIE.but(t=5), worst=RARE.but("all the mass at 0 and t", t=5))
experiment(
    "chebyshev",
    typical=DIE.but(t=2),
    worst=DIE.but("all the mass at the mean and at distance t", D={-2: 1, 0: 8, 2: 1}, t=2),
)
experiment(
    "union-bound",
    typical=DIE.but("overlapping events of a die", k=3, A="fun[i, z](z <= i)"),
    worst=DIE.but("disjoint events", k=3, A="fun[i, z](z = i)"),
)
experiment(
    "hoeffding-lemma",
    typical=DIE.but("a centred die", X="fun[z](z - 7/2)", a=Fraction(-5, 2), b=Fraction(5, 2), lam=1),
    worst=SIGN.but("a fair sign and a small lam", a=-1, b=1, lam=Fraction(1, 10)),
)

COIN = DIE.but(
    "a fair coin at the ends of the range, by the exact binomial law",
    D=[0, 1],
    X="fun[z](a + (b - a)*z)",
    a=0,
    b=1,
    n=100,
    eps=Fraction(1, 10),
)
BIASED = COIN.but(
    "a coin with bias p", D="finite(2, fun[i](if(i = 1, 1 - p, p)), fun[i](i - 1))", p=Fraction(1, 5)
)
experiment("hoeffding", ("probability of a deviation", "n", SIZES), typical=BIASED, worst=COIN)

experiment(
    "mcdiarmid",
    ("probability of a deviation", "n", (2, 4, 6, 8, 10, 12)),
    typical=DIE.but(
        "the share of 4 bins that n balls leave empty",
        D=range(4),
        f=lambda S: 1 - Fraction(len(S.tally), 4),
        c="fun[i](1/4)",
        n=4,
        t=Fraction(2, 5),
    ),
    worst=COIN.but(
        "the mean of fair coins", f="fun[S](sum[i in 1..n](S[i])/n)", c="fun[i](1/n)", n=2, t=Fraction(1, 2)
    ),
)
WALK = SIGN.but("a fair random walk", Y="fun[i, S](S[i])", c="fun[i](1)", n=2, t="n").probing(
    S=[[1] * 20, [-1] * 20, [1, -1] * 10], T=[[1] * 20, [1, -1] * 10]
)
experiment(
    "azuma",
    ("probability of a deviation", "n", (2, 4, 6, 8, 10)),
    typical=WALK.but(
        "a gambler who halves the stake after a loss",
        Y="fun[i, S](S[i]*if(i > 1, (3 + S[i - 1])/4, 1))",
        n=8,
        t="n/2",
    ),
    worst=WALK,
)

TAIL = ("probability of a deviation", "n", SIZES)
MEAN = {"mu": "E[z ~ D](X(z))", "m": "n*mu"}
THREE = DIE.but("three equally likely values", D=range(3), X="fun[z](z/2)", n=40, **MEAN)
UNIT_COIN = BIASED.but(X="fun[z](z)", **MEAN)

experiment(
    "chernoff-kl",
    TAIL,
    typical=UNIT_COIN.but(a=Fraction(3, 10)),
    lower=UNIT_COIN.but("a level below the mean", a="mu/2"),
    worst=UNIT_COIN.but("a coin that must land heads every time", a=Fraction(999, 1000), n=10),
)
experiment(
    "chernoff-multiplicative",
    ("probability of a deviation", "n", (10, 20, 30, 40, 60)),
    typical=THREE.but(t=Fraction(1, 2)),
    worst=UNIT_COIN.but(
        "a rare coin, whose count is nearly Poisson", p=Fraction(1, 20), n=40, t=Fraction(1, 2)
    ),
)
experiment(
    "bernstein",
    TAIL,
    typical=UNIT_COIN.but(M="max(p, 1 - p)", sigma="sqrt(p*(1 - p))"),
    worst=SIGN.but("fair signs", M=1, sigma=1, n=25, eps=Fraction(1, 5)),
)
