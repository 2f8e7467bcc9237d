"""Tells from the words around a display that it need not be an identity, or is not meant exactly."""

from __future__ import annotations

import re
from collections.abc import Sequence

_SOLVING = re.compile(
    r"\b(to (be )?(zero|\$$)|vanish\w*|solv\w+|equating|balanc\w+|first order (optimality )?conditions?"
    r"|(fixed|stationary|critical) points?|equilibri\w+|steady state|at (the |an? )?(optim|minim|maxim)\w+)"
)
_SELECTING = re.compile(
    r"\b(roots?|solutions?|unknowns?|find|exists?|for some|such that|satisf\w+|obeys?|constraints?|subject to"
    r"|(choose|chosen|pick|select|tune)\w* .*so that|calls?|called|say|said|events?|meets?|intersect\w*"
    r"|(consider|characteristic|quadratic|differential) (the )?(\w+ )?equations?|(when|where|until)( ,)?$)\b"
)
_SELECTED = re.compile(
    r"^(, )?(\w+ ){0,3}(iff|only (if|when|for|at)|(exactly|precisely) (if|when)|solutions?|roots?|called)\b"
    r"|\bif and only if\b"
)
_MISTAKEN = re.compile(
    r"\b((common|a) (mistake|error) (is|would)|tempt\w+|incorrect\w*|erroneous\w*|fallac\w+)\b"
)
_SHORTENED = re.compile(
    r"\b(up to|ignor\w+|drop\w*|omit\w*|neglect\w*|discard\w*) (\w+ ){0,3}(constants?|factors?|terms?)\b"
    r"|\b(for (\w+ )?(large|small) \$|(asymptotically|roughly|approximately|floating point)\b)"
)
_UNSCALED = re.compile(r"\b(up to|ignor\w+|omit\w*|neglect\w*|hid\w+|drop\w*) (\w+ ){0,3}constants?\b")
_SPECIAL = re.compile(r"\b(symmetr\w+|commut\w+|hermitian|adjoint|diagonal|orthogonal|\w*definite)\b")
_NEAR = 30  # words before a display


def may_select(before: Sequence[str], after: Sequence[str], previous: Sequence[str]) -> bool:
    """Whether a relation may pick out some values, as one that is to be solved does.

    `previous` is the sentence before the display's own.
    """
    own = " ".join(before[-_NEAR:])
    return bool(
        _SOLVING.search(own)
        or _SOLVING.search(" ".join(previous))
        or _SELECTING.search(own)
        or _SELECTED.search(" ".join(after))
    )


def is_inexact(before: Sequence[str], after: Sequence[str], *, is_equation: bool) -> bool:
    """Whether the display is shown as a mistake, or leaves something out on purpose."""
    text = " ".join([*before[-_NEAR:], "$", *after[:8]])
    return bool(_MISTAKEN.search(text) or _UNSCALED.search(text) or (is_equation and _SHORTENED.search(text)))


def has_special_matrices(words: Sequence[str]) -> bool:
    """Whether they name a property under which a transpose or the order of factors may not matter."""
    return bool(_SPECIAL.search(" ".join(words)))
