"""One thing that happens in a document: a word, a formula, or the start or end of a part."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .tokens import Token


class Event(NamedTuple):
    """`kind` is word, stop, inline, display, directive, section, theorem, proof, end, block or label.

    A likely proof is one whose theorem or end is guessed.

    A citation of a label is a reference. A list is marked by the kinds list, item and unlist. A theorem is
    recalled where it is restated, or where a heading announces its proof. A heading may open a setting,
    and an assumption has an event at either end.
    """

    kind: str
    place: Token
    text: str = ""  # the word, the display's environment, or the label
    tokens: Sequence[Token] = ()
    is_aside: bool = False  # in an algorithm, table, picture or assumption, where no sentence claims it
