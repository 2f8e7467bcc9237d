"""Write docs/library.md from the library. A test checks that the page is current."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from symbound import proofs
from symbound.experiments import has_experiment
from symbound.theory.checker import declared_status

PAGE = Path(__file__).with_suffix(".md")


def page() -> str:
    theorems = proofs.theorems()
    counts = Counter(map(declared_status, theorems))
    lines = [
        "# The library",
        "",
        f"{len(theorems)} results: " + ", ".join(f"{n} {status}" for status, n in counts.most_common()) + ".",
        "`python docs/library.py` writes this page, and `symbound verify` checks the statuses.",
        "",
        "ETH is S. Gaudlitz's notes of F. Balabdaoui's course \"Mathematical Tools in Machine Learning\"",
        "(ETH Zurich, 2019). NUS is J. Scarlett's CS5339 lecture notes 9 (2021). Statements are corrected.",
        "`eval` marks a bound that the calculator solves, and `run` one that has an experiment.",
    ]
    for chapter, members in groupby(theorems, lambda theorem: theorem.module.split(".")[2]):
        lines += [
            "",
            f"## {chapter}",
            "",
            "| id | result | source | status | commands |",
            "|---|---|---|---|---|",
        ]
        for theorem in members:
            status = declared_status(theorem) + (f": {theorem.cited}" if theorem.cited else "")
            offered = {"`eval`": theorem.script.bound, "`run`": has_experiment(theorem.id)}
            commands = " ".join(name for name, present in offered.items() if present)
            lines.append(f"| `{theorem.id}` | {theorem.title} | {theorem.source} | {status} | {commands} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
