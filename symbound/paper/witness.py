"""A counterexample in the author's own names."""

from __future__ import annotations

from ..search.counterexample import Counterexample
from ..terms import COMPARISONS, Term, Var, subterms, to_text
from .meaning import label, plain_name


def described(found: Counterexample, claim: Term) -> dict[str, str]:
    witness: dict[str, str] = {}
    for variable in dict.fromkeys(part for part in subterms(claim) if isinstance(part, Var)):
        name = "probabilities" if variable.name.startswith("measure:") else plain_name(label(variable, []))
        if variable.name in found.witness:
            witness[name] = _text(found.witness[variable.name])
    for side, term in zip(
        ("left side", "right side"), claim.args * (claim.head in COMPARISONS), strict=False
    ):
        if to_text(term) in found.values:
            witness[side] = found.values[to_text(term)]
    return witness


def _text(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(entry)}" for key, entry in value.items()) + "}"
    return f"({', '.join(map(_text, value))})" if isinstance(value, list) else str(value)
