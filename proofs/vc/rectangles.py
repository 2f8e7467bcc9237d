"""Axis-parallel rectangles in the plane shatter four points, and no five."""

from symbound import Proof, define, lemma, theorem, witness

from .definitions import shatters as shatters

box = define(
    "box(lo, hi: (real, real), z: (real, real))",
    "if(fst(lo) <= fst(z) <= fst(hi) and snd(lo) <= snd(z) <= snd(hi), 1, -1)",
    "The label of z under the rectangle with corners lo and hi: 1 inside, and -1 outside.",
    latex=r"h_{[#1, #2]}(#3)",
    transparent=True,
)
rectangles = define(
    "rectangles(h: (real, real) -> int)",
    "exists[lo, hi: (real, real)](forall[z: (real, real)](h(z) = box(lo, hi, z)))",
    "The classifiers that say 1 just on some closed axis-parallel rectangle.",
    latex=r"#1 \text{ is a rectangle}",
)


@lemma
def rectangle_at(p: Proof) -> None:
    """Any two corners give a rectangle."""
    p.given("lo, hi: (real, real)")
    p.claim("rectangles(box(lo, hi))", by=witness("lo", "hi"))


@lemma
def rectangles_are_binary(p: Proof) -> None:
    """Rectangles are a class of classifiers."""
    p.claim("binary_class(rectangles)")
    p.obtain("corner: (real, real)")
    p.use(rectangle_at(lo="corner", hi="corner"))
    p.have("exists[h in rectangles](true)", by=witness("box(corner, corner)"))
    with p.fix("h in rectangles", "x: (real, real)"):
        p.obtain(
            "lo: (real, real)", "exists[hi: (real, real)](forall[z: (real, real)](h(z) = box(lo, hi, z)))"
        )
        p.obtain("hi: (real, real)", "forall[z: (real, real)](h(z) = box(lo, hi, z))")
        p.have("is_sign(h(x))")


@lemma
def diamond_is_shattered(p: Proof) -> None:
    """Each side of a rectangle can take in or leave out one corner of a diamond."""
    p.claim("exists[x: seq[(real, real)]](shatters(rectangles, 4, x))")
    p.let("across(i: int) = if(i = 1, 1, if(i = 2, -1, 0))/1")
    p.let("diamond(i: int) = (across(i), across(i - 2))")
    with p.proving("shatters(rectangles, 4, diamond)"):
        p.let("lo = (-1 - b[2]/2, -1 - b[4]/2)")
        p.let("hi = (1 + b[1]/2, 1 + b[3]/2)")
        p.have("is_sign(b[1]) and is_sign(b[2]) and is_sign(b[3]) and is_sign(b[4])")
        p.use(rectangle_at(lo="lo", hi="hi"))
        p.have("realises(rectangles, 4, diamond, b)", by=witness("box(lo, hi)"))
    p.have("exists[x: seq[(real, real)]](shatters(rectangles, 4, x))", by=witness("diamond"))


@lemma
def least_entry(p: Proof) -> None:
    """One of n numbers is the least."""
    p.given("key: seq", "n: int", "n >= 1")
    p.let("least(m: int, j: int) = forall[i in 1..m](key[j] <= key[i])")
    p.claim("exists[j in 1..n](least(n, j))")
    p.have("exists[j in 1..1](least(1, j))", by=witness("1"))
    with p.induction("forall[m in 1..](exists[j in 1..m](least(m, j)))") as all_m:
        p.obtain("k in 1..m", "least(m, k)")
        p.have("exists[j in 1..m + 1](least(m + 1, j))", by=witness("if(key[k] <= key[m + 1], k, m + 1)"))
    p.use(all_m(m="n"))


@lemma
def no_five_points(p: Proof) -> None:
    """A rectangle that holds the leftmost, rightmost, lowest and highest of five points holds the fifth."""
    p.claim("vc_at_most(rectangles, 4)")
    with p.fix("x: seq[(real, real)]", "shatters(rectangles, 5, x)") as five:
        p.let("u(i: int) = fst(x[i])")
        p.let("v(i: int) = snd(x[i])")
        p.obtain("left in 1..5", "forall[i in 1..5](u(left) <= u(i))", by=least_entry(key="u", n=5))
        p.obtain("low in 1..5", "forall[i in 1..5](v(low) <= v(i))", by=least_entry(key="v", n=5))
        p.obtain(
            "right in 1..5", "forall[i in 1..5](-u(right) <= -u(i))", by=least_entry(key="fun[i](-u(i))", n=5)
        )
        p.obtain(
            "high in 1..5", "forall[i in 1..5](-v(high) <= -v(i))", by=least_entry(key="fun[i](-v(i))", n=5)
        )
        p.let("spare(i: int) = i != left and i != right and i != low and i != high")
        p.obtain(
            "j in 1..5",
            "spare(j)",
            by=witness("if(spare(1), 1, if(spare(2), 2, if(spare(3), 3, if(spare(4), 4, 5))))"),
        )
        p.have("u(left) <= u(j) <= u(right) and v(low) <= v(j) <= v(high)")
        p.let("outer(i: int) = if(i = j, -1, 1)")
        p.have("realises(rectangles, 5, x, outer)", by=five.assumption(b="outer"))
        p.obtain("h in rectangles", "forall[i in 1..5](h(x[i]) = outer(i))")
        p.have("h(x[left]) = 1 and h(x[right]) = 1 and h(x[low]) = 1 and h(x[high]) = 1 and h(x[j]) = -1")
        p.obtain(
            "lo: (real, real)", "exists[hi: (real, real)](forall[z: (real, real)](h(z) = box(lo, hi, z)))"
        )
        p.obtain("hi: (real, real)", "forall[z: (real, real)](h(z) = box(lo, hi, z))")
        p.have("fst(lo) <= u(left) and u(right) <= fst(hi) and snd(lo) <= v(low) and v(high) <= snd(hi)")
        p.have("h(x[j]) = 1")
        p.have("false")


@theorem("vc-rectangles", title="The VC dimension of rectangles", source="NUS §5 ex. 1")
def vc_rectangles(p: Proof) -> None:
    """Axis-parallel rectangles in the plane have VC dimension 4."""
    p.claim("binary_class(rectangles) and vc_exactly(rectangles, 4)")
    p.instance()
    p.use(rectangles_are_binary, diamond_is_shattered, no_five_points)
