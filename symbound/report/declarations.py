"""The sentence that introduces variables: "Let n >= 1 be an integer, and X a random variable"."""

from __future__ import annotations

from collections.abc import Container, Sequence

from ..terms import BOOL, INT, REAL, RV, VECTOR, App, Num, Sort, Term, Var, apply
from ..terms.random_variables import MEASURES, is_random
from ..terms.sorts import NAMED, OUTCOME
from ..terms.text import chain
from . import glossary
from .document import Math, Prose, listed
from .families import extent
from .notation import Notation
from .writer import Writer

_NOUNS = {
    INT: ("an integer", "integers"),
    REAL: ("a real number", "real numbers"),
    VECTOR: ("a vector", "vectors"),
    BOOL: ("a statement", "statements"),
    RV: ("a random variable", "random variables"),
    NAMED["rvec"]: ("a random vector", "random vectors"),
}


def declare(
    writer: Writer, variables: Sequence[Var], hypotheses: Sequence[Term], claims: Sequence[Term] = ()
) -> list[Term]:
    """Introduce `variables`, with those of `hypotheses` that fit in the sentence, and return the others.

    A real variable that a hypothesis places, as `t > 0` does, needs no noun, and nor does `h in H`.
    With a theorem's `claims`, a sequence may be introduced by the entries that the theorem uses.
    """
    notation, view = writer.notation, writer.notation.random_variables
    rest = {h: notation.viewed(h) for h in hypotheses if not notation.is_settled(h)}
    placed = {variable for hypothesis in rest.values() for variable in _placed(hypothesis)}
    groups: dict[object, tuple[list[Math], Sort | Prose]] = {}
    stated = [*rest.values()], [notation.viewed(claim) for claim in claims]
    runs = {v: run for v in variables if claims and _has_entries(v.sort) and (run := extent(v, *stated))}
    counts = {name for _, last in runs.values() for name in last.free}
    for variable in sorted(variables, key=lambda v: (v not in counts, _entry(v, runs) == REAL)):
        if view and variable == view.law:
            continue
        variable = view.variable(variable) if view and variable in view.functions else variable
        own = next((h for h, shown in rest.items() if _introduces(shown, variable)), None)
        shown = rest.pop(own) if own is not None else variable
        if kind := glossary.kind(shown):
            noun, text, latex, points = kind
            space = notation.space(points)
            phrase: Prose = [noun, Math(text.format(space.text), latex.format(space.latex))]
            groups[variable] = [notation.as_written(variable)], phrase
        elif shown.head == "is_independent_family":
            family = sample(variable, shown.args[2], shown.args[3], notation)
            groups[variable] = [family], ["independent ", *_nouns(variable.sort.args[1], True, notation)]
        elif variable in runs:
            entry = _entry(variable, runs)
            groups.setdefault(entry, ([], entry))[0].append(sample(variable, *runs[variable], notation))
        elif own is not None or variable not in placed:
            name = notation.as_written(shown, inline=True)
            groups.setdefault(variable.sort, ([], variable.sort))[0].append(name)
    phrases: list[tuple[Prose, Prose]] = []
    if sizes := notation.new_sizes(variables):
        phrases.append(([_row(sizes)], ["positive integers" if sizes[1:] else "a positive integer"]))
    for members, sort in groups.values():
        phrases.append(_phrase(members, sort, notation) if isinstance(sort, Sort) else (members, sort))
    said = [[*names, " " if position else " be ", *noun] for position, (names, noun) in enumerate(phrases)]
    if said:
        writer.say("Let ", *listed(said, ", and "), ".")
    return list(rest)


def _has_entries(sort: Sort) -> bool:
    """Whether it is a sequence of things that have a plain noun."""
    return sort.is_function and sort.args[0] == INT and sort.args[1] in _NOUNS.keys() - {BOOL}


def _entry(variable: Var, runs: Container[Var]) -> Sort:
    return variable.sort.args[1] if variable in runs else variable.sort


def _nouns(sort: Sort, plural: bool, notation: Notation) -> Prose:
    """Random variables say so if their law is finite, since its name no longer shows."""
    view = notation.random_variables
    is_finite = view and view.law.sort.name == "dist" and OUTCOME in sort.variables()
    return [*noun_of(sort, plural, notation), *([" on a finite probability space"] if is_finite else [])]


def _phrase(members: Sequence[Math], sort: Sort, notation: Notation) -> tuple[Prose, Prose]:
    names = _row(members)
    words = _nouns(sort, ", " in names.text, notation)
    if words[0] in ("a function ", "functions "):
        space = notation.space(sort)
        return [Math(f"{names.text}: {space.text}", rf"{names.latex}\colon {space.latex}")], [
            str(words[0])[:-1]
        ]
    # In "m and T >= 0", the bound would seem to hold of both.
    runs, bare = [m for m in members if "..." in m.text], [m for m in members if " " not in m.text]
    ranged = [m for m in members if m not in (*runs, *bare)]
    return listed([name] for name in (*ranged, *([_row(bare)] if bare else []), *runs)), words


def _row(members: Sequence[Math]) -> Math:
    return Math(", ".join(m.text for m in members), ", ".join(m.latex for m in members))


def sample(entries: Var, low: Term, high: Term, notation: Notation) -> Math:
    """`S_1, ..., S_n`."""
    first, last = (notation.as_written(apply(entries, index), inline=True) for index in (low, high))
    return Math(f"{first.text}, ..., {last.text}", rf"{first.latex}, \dots, {last.latex}")


def _introduces(hypothesis: Term, variable: Var) -> bool:
    """Whether it says of `variable` alone what kind of thing it is, or between which numbers it lies."""
    if glossary.kind(hypothesis):
        return hypothesis.args[0] == variable
    if hypothesis.head == "is_independent_family":
        return hypothesis.args[0] in MEASURES and hypothesis.args[1] == variable
    links = chain(hypothesis) or []
    sides = {side for link in links for side in link.args if not isinstance(side, Num)}
    is_order = all(link.head in ("lt", "le", "gt", "ge") for link in links)
    return sides == {variable} and is_order and (variable.sort == REAL or hypothesis.args[0] == variable)


def _placed(hypothesis: Term) -> list[Var]:
    if links := chain(hypothesis):
        sides = (side for link in links if link.head != "ne" for side in link.args)
        return [side for side in sides if isinstance(side, Var) and side.sort == REAL]
    is_membership = isinstance(hypothesis, App) and not isinstance(hypothesis.args[0], App)
    member = hypothesis.args[1] if is_membership or hypothesis.head == "support" else None
    return [member] if isinstance(member, Var) and member.sort != INT else []


def noun_of(sort: Sort, plural: bool, notation: Notation) -> Prose:
    space = notation.space

    def counted(noun: str) -> str:
        if plural:
            return f"{noun.removesuffix('x')}ces" if noun.endswith("matrix") else f"{noun}s"
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"

    if sort in _NOUNS:
        return [_NOUNS[sort][plural]]
    if sort.shape:
        return [f"{counted(sort.name)} in ", space(sort)]
    if sort.is_law:
        noun = "finitely supported distribution" if sort.name == "dist" else "distribution"
        return [f"{counted(noun)} on ", space(sort.args[0])]
    if is_random(sort):
        value = sort.args[1]
        noun = counted(f"random {value.name if value.is_array else 'variable'}")
        return [f"{noun} in ", space(value)]
    if not sort.is_function:
        return [f"{counted('element')} of ", space(sort)]
    domain, result = sort.args
    if result == BOOL and domain.is_function:
        return [f"{counted('set')} of ", *noun_of(domain, True, notation)]
    if result == BOOL:
        return [f"{counted('subset')} of ", space(domain)]
    if domain == INT and (is_random(result) or not (result.is_function and result.args[1] != BOOL)):
        return [f"{counted('sequence')} of ", *noun_of(result, True, notation)]
    return [f"{counted('function')} ", space(sort)]
