"""The worker's side of `prove`."""

from typing import Any

from .reading import read_claim


def decide(question: dict[str, Any]) -> dict[str, Any]:
    return {"verdict": "unknown", "read_as": str(read_claim(question))}
