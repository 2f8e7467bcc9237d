"""The caller's side of `prove`: turn formulas into text, ask a worker, and read its answer."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .result import Result
from .worker import Worker, warm_worker

DEFAULT_TIMEOUT = 10.0


def prove(
    claim: Any,
    assume: Iterable[Any] = (),
    vars: Mapping[str, str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Result:
    """Decide whether `claim` is defined and true wherever the assumptions are.

    Formulas are text in the claim notation, or SymPy. `vars` gives the sort of each name that is
    not real, as in `{"n": "int"}`. Input that cannot be read gets the verdict `error`.
    """
    several = isinstance(assume, Iterable) and not isinstance(assume, str)
    formulas = [claim, *(assume if several else [] if assume is None else [assume])]
    if not isinstance(vars, Mapping | None) or not all(
        isinstance(text, str) for entry in (vars or {}).items() for text in entry
    ):
        return Result("error", reason='vars must map names to sorts, as in {"n": "int"}')
    sorts = dict(vars or {})
    if not all(isinstance(formula, str) for formula in formulas):
        from ..terms import InputError

        try:
            formulas, sorts = _as_text(formulas, sorts)
        except InputError as error:
            return Result("error", reason=str(error))
    with warm_worker() as worker:
        return ask(
            worker, {"claim": formulas[0], "assume": formulas[1:], "vars": sorts, "latex": True}, timeout
        )


def _as_text(formulas: list[Any], sorts: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """SymPy formulas as text, followed by what their symbols assume, and the sorts of all names."""
    from ..terms import Var, to_text
    from ..terms.from_sympy import from_sympy, symbol_assumptions
    from .reading import declared

    scope = declared(sorts)
    texts = [f if isinstance(f, str) else to_text(from_sympy(f, scope)) for f in formulas]
    implied = [to_text(h) for f in formulas if not isinstance(f, str) for h in symbol_assumptions(f, scope)]
    sorts = {name: str(meaning.sort) for name, meaning in scope.items() if isinstance(meaning, Var)} | sorts
    return texts + [text for text in dict.fromkeys(implied) if text not in texts[1:]], sorts


def ask(worker: Worker, question: dict[str, Any], timeout: float) -> Result:
    """Have `worker` decide a claim given as in a batch file."""
    if not isinstance(timeout, int | float) or math.isnan(timeout) or timeout <= 0:
        return Result("error", reason=f"the timeout must be a positive number of seconds, not {timeout!r}")
    outcome = worker.run("symbound.decide.deciding:decide", question | {"timeout": timeout}, timeout)
    seconds = round(outcome.seconds, 4)
    if outcome.status == "input":
        return Result("error", reason=outcome.reason, seconds=seconds)
    result = Result(**(outcome.value or {"verdict": "unknown"}), seconds=seconds)
    if outcome.status == "fault":
        result = replace(result, _fault=outcome.reason)
    if result.verdict != "unknown":
        return replace(result, _fault=None)
    if result._fault:
        cause = f"a fault in symbound: {result._fault.strip().splitlines()[-1]}"
    else:
        cause = (
            f"timeout after {timeout:g} s; a longer limit may help"
            if outcome.status == "timeout"
            else outcome.reason
        )
    return replace(result, reason=f"{cause}\n{result.reason}".strip())
