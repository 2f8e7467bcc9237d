"""Proofs that no environment marks: under a heading, or after the bare word."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .events import Event
from .tokens import spelled

_PARTS = ("section", "theorem", "proof")
_BOXES = ("\\square", "\\Box", "\\blacksquare", "\\qed")


def with_proofs(events: Sequence[Event]) -> list[Event]:
    return list(_after_the_word(_under_headings(events)))


def _under_headings(events: Sequence[Event]) -> list[Event]:
    """Under "Proof of Theorem 1", plain text is that proof, unless environments divide it."""
    result, following = list(events), "section"
    for position, event in reversed(list(enumerate(events))):
        if event.kind == "recalled" and events[position - 1].kind == following == "section":
            result[position] = event._replace(kind="proof")
        following = event.kind if event.kind in _PARTS else following
    return result


def _after_the_word(events: Sequence[Event]) -> Iterator[Event]:
    """A "Proof." right after a theorem lasts to its box, or else to the next theorem, proof or heading."""
    is_due = is_open = False
    for position, event in enumerate(events):
        is_box = event.kind == "box" or (event.kind == "inline" and spelled(event.tokens).endswith(_BOXES))
        if is_open and (is_box or event.kind in (*_PARTS, "end", "block")):
            is_open = False
            yield Event("end", event.place)
        is_alone = all(
            later.kind == "stop" or later.text == ":" for later in events[position + 1 : position + 2]
        )
        if is_due and (event.kind, event.text) == ("word", "proof") and is_alone:
            is_open = True
            yield Event("proof", event.place)
        elif event.kind != "box":
            yield event
        is_due = event.kind == "end" or (is_due and event.kind == "stop")
