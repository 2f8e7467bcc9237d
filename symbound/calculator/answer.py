"""The calculator's answer, as a number, as text and as LaTeX."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from ..terms import Term, Var, op, to_text
from ..terms.latex import to_latex
from ..terms.latex_names import escape
from .closed_form import closed_form
from .guarantee import Guarantee
from .numbers import written
from .threshold import UP


@dataclass(frozen=True, repr=False)
class Answer:
    """The guarantee holds at `value`, and at every allowed value on its `safe_side`, unless a note says so.

    `trivial` is set if the bound says nothing at these values, as with a probability above 1.
    """

    value: int | Decimal
    trivial: bool
    notes: tuple[str, ...]
    _side: int
    _unknown: Var
    _given: Mapping[Var, Term]
    _guarantee: Guarantee

    @property
    def solved(self) -> str:
        return self._unknown.name

    @property
    def safe_side(self) -> str:
        return "above" if self._side == UP else "below"

    @cached_property
    def _formula(self) -> Term | None:
        limit = closed_form(self._guarantee, self._unknown, self._given, self.value, self._side)
        return None if limit is None else op("ge" if self._side == UP else "le", self._unknown, limit)

    @property
    def expr(self) -> Any:
        """The threshold in closed form, before rounding, in SymPy; `None` if there is no closed form."""
        from ..terms.to_sympy import to_sympy

        return None if self._formula is None else to_sympy(self._formula.args[1])

    def latex(self) -> str | None:
        """The closed form, such as `n \\ge ...`; `None` if there is none."""
        return None if self._formula is None else to_latex(self._formula, self._guarantee.names)

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)

    def to_json(self) -> dict[str, Any]:
        return {
            "solved": self.solved,
            "value": written(self.value),
            "safe_side": self.safe_side,
            "given": {quantity.name: to_text(value) for quantity, value in self._given.items()},
            "formula": None if self._formula is None else to_text(self._formula),
            "latex": self.latex(),
            "trivial": self.trivial,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        rows = [f"warning: {note}" for note in self.notes]
        rows.append("given:   " + ", ".join(f"{q.name} = {value}" for q, value in self._given.items()))
        if self._formula is None:
            relation = op("le", self._guarantee.expression, self._guarantee.target)
            rows.append(f"solves:  {relation}, by search; the safe side is {self.safe_side}")
        else:
            rows += [f"formula: {self._formula}", f"LaTeX:   {self.latex()}"]
        return "\n  ".join([f"{self.solved} = {written(self.value)}", *rows])

    def _repr_latex_(self) -> str:
        digits, _, exponent = written(self.value).partition("e")
        value = rf"{digits} \cdot 10^{{{exponent}}}" if exponent else digits
        text = f"{to_latex(self._unknown, self._guarantee.names)} = {value}"
        text += "" if self._formula is None else rf", \quad\text{{from}}\quad {self.latex()}"
        return "\n\n".join([f"$${text}$$", *map(escape, self.notes)])
