"""`symbound eval`: give all of a bound's quantities but one, and get that one."""

import json
from typing import Annotated

import typer

from .library import AsJson
from .show import Target, assignments, theorems_at


def evaluate(
    target: Target,
    values: Annotated[
        list[str] | None, typer.Argument(metavar="name=value...", help="Such as eps=0.01 delta=5% H=2^64.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Solve a bound for the quantity that is left out, rounding to the safe side."""
    from ..terms import InputError

    found = theorems_at(target)
    bounds = [t for t in found if t.script.bound] or [t for t in found if not t.is_lemma] or found
    if len(bounds) > 1:
        raise InputError(
            f"{target} has several bounds: choose {' or '.join(f'{target}:{t.id}' for t in bounds)}"
        )
    answer = bounds[0].solve(**dict(assignments(values or [])))
    print(json.dumps(answer.to_json()) if as_json else answer)
