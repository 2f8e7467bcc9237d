"""`symbound errata`."""

import json
from typing import Annotated

import typer


def errata(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the errors in the two sets of lecture notes, and refute each one now."""
    from ..errata import CAVEAT, confirmed

    rows = []
    if not as_json:
        print(CAVEAT)
    for erratum, result in confirmed():
        about = {name: getattr(erratum, name) for name in ("where", "printed", "correction", "result")}
        rows.append(about | result.to_json())
        if not as_json:
            correction = f"Correction: {erratum.correction} See `symbound show {erratum.result}`."
            print(
                f"\n{erratum.where}: {erratum.printed}", *f"{result}\n{correction}".splitlines(), sep="\n  "
            )
    if as_json:
        print(json.dumps(rows))
    raise typer.Exit(0 if all(row["witness"] is not None for row in rows) else 3)
