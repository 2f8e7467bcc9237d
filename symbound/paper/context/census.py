"""Evidence of a slip in a name: one that the document has only once, or an index outside its sum."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..formula.layout import Items, written
from ..formula.nodes import Node, letter, names, stem, walk, words

_LOOKALIKES = (
    ("\\epsilon", "\\varepsilon"), ("\\phi", "\\varphi", "\\psi"), ("\\theta", "\\vartheta"), ("v", "\\nu"),
    ("w", "\\omega"), ("u", "\\mu"), ("l", "\\ell"), ("n", "\\eta"), ("p", "\\rho"), ("a", "\\alpha"),
)  # fmt: skip
_BINDERS = ("sum", "prod", "series", "integral")
MAX_NEAR = 4


def census(formulas: Iterable[Items]) -> Counter[str]:
    """How often each letter occurs in its font and with its accent. `x^*` counts as itself and as `x`."""
    return Counter(name for items in formulas for name in _spellings(items))


def _spellings(items: Items) -> Iterator[str]:
    for position, item in enumerate(items):
        if item.is_name:
            yield item.text
            scripts = items[position + 1 : position + 3]
            scripts = scripts[: 1 + (bool(scripts) and scripts[0].text == "_")]
            if any(own.text == "^" and written(own.parts[0]) in ("*", "\\star") for own in scripts):
                yield f"{item.text}*"
        for part in item.parts:
            yield from _spellings(part)


def _spelling(name: str) -> str:
    return stem(name) + "*" * ("^{*}" in name)


def strangers(claim: Node, around: Sequence[Node], counts: Counter[str]) -> dict[str, list[str]]:
    """The names of `claim` that occur nowhere else, each with the names nearby that it may be meant for."""
    plain = {part.text for part in walk(claim) if part.op == "name"} & names(claim)
    lone = sorted(name for name in plain if counts[_spelling(name)] == 1)
    nearby = dict.fromkeys(
        part.text for own in (claim, *around) if lone for part in walk(own) if part.op == "name"
    )
    known = [name for name in nearby if counts[_spelling(name)] > 1]
    near = {name: [other for other in known if _is_near(name, other)][:MAX_NEAR] for name in lone}
    return dict(_odd_ones(claim)) | near


def _odd_ones(claim: Node) -> Iterator[tuple[str, list[str]]]:
    """A name that an equation has once, beside a near twin. If they were equal, one would serve for both."""
    parts = [part.text for part in walk(claim) if part.op == "name"]
    for side in claim.args if claim.op == "eq" else ():
        own = sorted(names(side) & set(parts))
        for name in (name for name in own if parts.count(name) == 1):
            alike = (other for other in own if parts.count(other) > 2 and _is_near(name, other))
            if twins := [other for other in alike if _look_alike(name, other)]:
                yield name, twins


def _look_alike(name: str, other: str) -> bool:
    groups = (*_LOOKALIKES, (letter(name),))
    return any(letter(name) in group and letter(other) in group for group in groups)


def _is_near(name: str, other: str) -> bool:
    """They differ only in font, accent, star or case, or in a letter that is alike or marked alike."""
    marks, other_marks = (own.removeprefix(stem(own)) for own in (name, other))
    if letter(name).lower() == letter(other).lower():
        return marks.replace("^{*}", "") == other_marks.replace("^{*}", "")
    if marks != other_marks:
        return False
    dress, other_dress = (
        re.sub(rf"{re.escape(letter(own))}(?=\}}*$)", "", stem(own)) for own in (name, other)
    )
    return dress == other_dress and (_look_alike(name, other) or bool(dress) or "*" in marks)


def escaped(relation: Node, introduced: set[str]) -> list[str]:
    """The variables of its sums and definite integrals that just one side also has outside them."""
    if len(relation.args) != 2:
        return []
    binders = [part for part in walk(relation) if part.op in _BINDERS and part.args[1:]]
    limits = {name for part in binders for limit in part.args[1:] for name in names(limit)}
    left, right = map(names, relation.args)
    drawn = words(" ".join(part.text for part in walk(relation) if part.op == "measure"))
    return sorted({part.text for part in binders} & (left ^ right) - limits - introduced - drawn)
