"""Theorems and their proofs: the language in which they are written, and the checker."""

from .definitions import define
from .outcome import Verification
from .proof import Proof, axiom, eq, ge, gt, le, lt, witness
from .script import Known
from .theorem import Theorem, automatic, lemma, theorem

__all__ = [
    "Known",
    "Proof",
    "Theorem",
    "Verification",
    "automatic",
    "axiom",
    "define",
    "eq",
    "ge",
    "gt",
    "le",
    "lemma",
    "lt",
    "theorem",
    "witness",
]
