"""Quantifier-free goals that need more than linear arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..kernel import Fact, Query
from ..terms import VECTOR, Term
from .atoms import atoms_of, cauchy_schwarz
from .logic import instance


def _numbers(statement: Term) -> frozenset[Term]:
    return frozenset(atom for atom in atoms_of(statement) if atom.sort.is_number)


def relevant(goal: Term, facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """Ever larger selections of `facts`: an unrelated fact can make a polynomial problem far harder."""
    reach, size = _numbers(goal), -1
    for _ in range(3):
        chosen = [fact for fact in facts if _numbers(fact.conclusion) <= reach]
        if len(chosen) > size:
            size = len(chosen)
            yield chosen
        reach = reach.union(*(_numbers(f.conclusion) for f in facts if _numbers(f.conclusion) & reach))


def _vector_lemmas(statements: Sequence[Term]) -> list[Fact]:
    atoms = dict.fromkeys(atom for statement in statements for atom in atoms_of(statement))
    pairs = [atom.args for atom in atoms if atom.head == "inner" and atom.args[0] != atom.args[1]]
    vectors = dict.fromkeys(vector for pair in pairs for vector in pair if vector.sort == VECTOR)
    return [
        *(instance(cauchy_schwarz(), u=u, v=v) for u, v in pairs),
        *(instance("norm", u=u) for u in vectors),
    ]


def prove_nonlinear(goal: Term, facts: Sequence[Fact], level: int) -> Fact | None:
    """`facts` are quantifier-free. Level 1 takes hundredths of a second, 2 tenths, and 3 seconds."""
    rlimit = 30_000 * 10 ** (level - 1)
    for chosen in relevant(goal, facts):
        lemmas = _vector_lemmas([goal, *(fact.conclusion for fact in chosen)])
        for premises in [chosen, chosen + lemmas] if lemmas else [chosen]:
            query = Query(goal, premises, "nlsat")
            if fact := query.prove(rlimit) or Query(goal, premises, "mixed").prove(rlimit // 3):
                return fact
    return None
