"""Proofs that no environment marks: under a heading, or after the bare word. Where they end is a guess."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .events import Event
from .tokens import spelled

_PARTS = ("section", "theorem", "proof", "likely proof")
_BOXES = ("\\square", "\\Box", "\\blacksquare", "\\qed")


def with_proofs(events: Sequence[Event]) -> Iterator[Event]:
    """Each lasts to its box, or else to the next theorem, proof or heading."""
    headed, is_due, is_open = _headed(events), False, False
    for position, event in enumerate(events):
        is_box = event.kind == "box" or (event.kind == "inline" and spelled(event.tokens).endswith(_BOXES))
        is_word = (event.kind, event.text) == ("word", "proof") and events[position - 1].kind == "stop"
        if is_open and (is_box or is_word or event.kind in (*_PARTS, "end", "block")):
            is_open = False
            yield Event("end", event.place)
        after = events[position + 1 : position + 2]
        is_alone = all(later.kind == "stop" or later.text == ":" for later in after)
        if position in headed or (is_due and is_alone and (event.kind, event.text) == ("word", "proof")):
            is_open = True
            yield Event("likely proof", event.place, event.text * (position in headed))
        elif event.kind != "box":
            yield event
        is_due = event.kind == "end" or (is_due and event.kind == "stop")


def _headed(events: Sequence[Event]) -> set[int]:
    """Under "Proof of Theorem 1", plain text is that proof, unless environments divide it."""
    found, following = set(), "section"
    for position, event in reversed(list(enumerate(events))):
        if event.kind == "recalled" and events[position - 1].kind == following == "section":
            found.add(position)
        following = event.kind if event.kind in _PARTS else following
    return found
