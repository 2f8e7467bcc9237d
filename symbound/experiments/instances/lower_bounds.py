"""No free lunch: every labelling of 2n points, and every sample, against learners that memorise."""

from collections.abc import Callable

from numpy.random import Generator

from ..laws import Sample
from ..model import Model
from ..registry import checked_through, experiment
from .vc import binary_class, cube


def memorising(about: str, n: int, guess: Callable[[dict[int, int]], int]) -> Model:
    """The hard laws are the uniform ones on the points, one for each labelling."""
    if n > 3:
        raise ValueError("labellings and samples are enumerated up to n = 3")
    points = range(1, 2 * n + 1)

    def learner(sample: Sample) -> list[int]:
        seen = dict(example for example, _ in sample.tally)
        return [seen.get(x, guess(seen)) for x in points]

    laws = [list(zip(points, labels, strict=True)) for labels in cube(2 * n)]
    return binary_class(about, cube(2 * n), n, x=points, A=learner).covering(D=laws)


def constant_guess(rng: Generator, n: int = 2) -> Model:
    return memorising("a learner that memorises, and guesses 1 elsewhere", n, lambda seen: 1)


def hedged_guess(rng: Generator, n: int = 1) -> Model:
    about = "a learner that memorises, and whose guess is wrong half the time for every labelling"
    return memorising(about, n, lambda seen: seen[min(seen)] * (-1) ** min(seen))


experiment("no-free-lunch shattered-no-free-lunch", typical=constant_guess, worst=hedged_guess)
checked_through("infinite-vc-unlearnable", "shattered-no-free-lunch")
