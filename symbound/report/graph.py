"""Which result uses which, as an SVG picture: a result stands to the right of all that it uses."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from graphlib import TopologicalSorter
from html import escape
from itertools import accumulate, chain, zip_longest
from statistics import fmean

from .document import anchor

_ROW, _BOX, _LETTER, _GAP = 25, 19, 6.7, 60  # in pixels
_SWEEPS = 6


def picture(uses: Mapping[str, Sequence[str]]) -> str:
    """Results that neither use nor are used by another are left out, as are arrows that others imply."""
    direct = _essential({id: [other for other in used if other in uses] for id, used in uses.items()})
    bands = [_columns({id: direct[id] for id in direct if id in family}) for family in _families(direct)]
    if not bands:
        return ""
    levels = [list(chain(*columns)) for columns in zip_longest(*bands, fillvalue=[])]
    widths = [_LETTER * max(map(len, level)) + 12 for level in levels]
    *lefts, right = accumulate((width + _GAP for width in widths), initial=1.0)
    places: dict[str, tuple[float, float, float]] = {}
    height = 0
    for columns in bands:
        tall = _ROW * max(map(len, columns))
        for column, left, width in zip(columns, lefts, widths, strict=False):
            for row, id in enumerate(column):
                places[id] = left, left + width, height + (row + 0.5) * tall / len(column)
        height += tall + _ROW // 3
    parts = []
    for user, used in direct.items():
        for lemma in used:
            (_, x0, y0), (x1, _, y1) = places[lemma], places[user]
            curve = f"M{x0:.0f} {y0:.0f}C{x0 + 15:.0f} {y0:.0f} {x1 - 15:.0f} {y1:.0f} {x1:.0f} {y1:.0f}"
            parts.append(f'<path data-lemma="{escape(lemma)}" data-user="{escape(user)}" d="{curve}"/>')
    for id, (x0, x1, y) in places.items():
        parts.append(
            f'<a href="#{anchor(id)}" data-id="{escape(id)}">'
            f'<rect x="{x0:.0f}" y="{y - _BOX / 2:.0f}" width="{x1 - x0:.0f}" height="{_BOX}" rx="3"/>'
            f'<text x="{(x0 + x1) / 2:.0f}" y="{y + 4:.0f}">{escape(id)}</text></a>'
        )
    size = f'width="{right - _GAP + 1:.0f}" height="{height}"'
    return f'<svg {size} role="img" aria-label="Which result uses which">{"".join(parts)}</svg>'


def without(uses: Mapping[str, Sequence[str]], hidden: Collection[str]) -> dict[str, list[str]]:
    """`uses`, where whatever used a hidden result uses what that one did."""
    through: dict[str, list[str]] = {}
    for id in TopologicalSorter(uses).static_order():
        reached = (through[lemma] if lemma in hidden else [lemma] for lemma in uses.get(id, ()))
        through[id] = list(dict.fromkeys(result for results in reached for result in results))
    return {id: through[id] for id in uses if id not in hidden}


def _essential(uses: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The transitive reduction, lemmas first."""
    below: dict[str, set[str]] = {}
    direct = {}
    for id in TopologicalSorter(uses).static_order():
        implied = set().union(*(below[lemma] for lemma in uses[id]))
        below[id] = implied | set(uses[id])
        direct[id] = [lemma for lemma in uses[id] if lemma not in implied]
    return direct


def _families(direct: Mapping[str, Sequence[str]]) -> list[set[str]]:
    """The groups of results that arrows connect, largest first. Each is drawn in a band of its own."""
    families: list[set[str]] = []
    for id, used in direct.items():
        if used:
            joined = {id, *used}.union(*(family for family in families if not family.isdisjoint(used)))
            families = [joined, *(family for family in families if family.isdisjoint(joined))]
    return sorted(families, key=len, reverse=True)


def _columns(direct: Mapping[str, Sequence[str]]) -> list[list[str]]:
    """Results by depth, each column ordered so that neighbours are level with each other."""
    users = {id: [user for user in direct if id in direct[user]] for id in direct}
    depth: dict[str, int] = {}
    for id, used in direct.items():
        depth[id] = max((depth[lemma] + 1 for lemma in used), default=0)
    for id in reversed(depth):  # a lemma moves right, next to its first use
        depth[id] = min((depth[user] - 1 for user in users[id]), default=depth[id])
    columns = [[id for id in depth if depth[id] == level] for level in sorted(set(depth.values()))]
    level = {id: (row + 0.5) / len(column) for column in columns for row, id in enumerate(column)}
    for column in columns * _SWEEPS:
        column.sort(key=lambda id: fmean(level[other] for other in (*direct[id], *users[id])))
        level |= {id: (row + 0.5) / len(column) for row, id in enumerate(column)}
    return columns
