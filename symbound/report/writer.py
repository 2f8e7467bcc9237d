"""Sentences and displays, with a number on each formula that a later step gives as its reason."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile

from ..terms import Operator, Term, Var, lam, op
from ..terms.latex import FOR_ALL
from ..terms.latex_layout import width
from ..terms.random_variables import mutually_independent
from .document import Block, Display, Equation, Math, Paragraph, Part, Prose, listed
from .notation import Notation, equations

_WIDEST_INLINE = 17.0  # em
Numbering = Callable[[Term], Equation | None]


def inline_width(statement: Term, notation: Notation) -> float:
    """In em. It is infinite for what is too tall for running text."""
    inline, displayed = (notation.math(statement, inline).latex for inline in (True, False))
    return float("inf") if "\\bigg" in inline or r"\sqrt{\frac" in displayed else width(inline)


class Writer:
    """Collects running text, and sets a formula apart where it is too large for the line or has a number."""

    def __init__(self, notation: Notation, number: Numbering = lambda _: None) -> None:
        self.notation, self._number = notation, number
        self.blocks: list[Block] = []
        self._prose: list[Part] = []

    def say(self, *prose: Part) -> None:
        last = self._prose[-1] if self._prose and prose else None
        self._prose += [" ", *prose] if isinstance(last, str) and last.endswith((".", "?", "!")) else prose

    def add(self, block: Block) -> None:
        self.finish().append(block)

    def finish(self) -> list[Block]:
        if self._prose:
            self.blocks.append(Paragraph(self._prose))
            self._prose = []
        return self.blocks

    def state(self, lead: Prose, statements: Sequence[Term], joint: str = "", apart: bool = False) -> None:
        """One sentence: `lead`, then the statements, the small ones first, or all `apart` and unnumbered."""
        numbers = {
            statement: None if apart else self._number(statement) for statement in dict.fromkeys(statements)
        }
        large = [s for s in numbers if apart or numbers[s] or not self.is_small(s)]
        small = [s for s in numbers if s not in large]
        # A quantifier or a list gets a clause of its own, or it would seem to take in its neighbours.
        alone = [s for s in small if self._needs_a_clause(s)]
        groups = [[s for s in small if s not in alone], *([s] for s in alone)]
        clauses = [listed([self.notation.math(s, inline=True)] for s in group) for group in groups if group]
        self.say(*lead)
        for position, clause in enumerate(clauses):
            is_last = position == len(clauses) - 1 and not large
            comma = ", and" if is_last else ","
            self._prose += [f"{comma}{joint} " if position else " ", *clause]
        if clauses:
            self._prose.append(f", and{joint}" if large else ".")
        if large:
            self.add(Display([self.notation.math(s) for s in large], ".", [numbers[s] for s in large]))

    def _needs_a_clause(self, statement: Term) -> bool:
        head = self.notation.viewed(statement).head
        return head in ("forall", "exists", "implies", "or") or bool(mutually_independent(statement)[2:])

    def is_small(self, statement: Term) -> bool:
        return inline_width(statement, self.notation) <= _WIDEST_INLINE

    def suppose(self, clauses: Sequence[Term], lead: str = "Suppose that") -> None:
        """Clauses that share their quantifiers come last, under one "for all"."""
        parts = [part for part in dict.fromkeys(clauses) if not self.notation.is_settled(part)]
        by_range: dict[str, list[Term]] = {}
        for part in parts if self.notation.is_typeset else ():
            if ranges := self.notation.math(part).latex.partition(FOR_ALL)[2]:
                by_range.setdefault(ranges, []).append(part)
        shared = {ranges: group for ranges, group in by_range.items() if group[1:]}
        if others := [part for part in parts if not any(part in group for group in shared.values())]:
            self.state([lead], others, " that")
        for position, (ranges, group) in enumerate(shared.items()):
            self.say("Suppose also that" if others or position else lead, ", for all ", Math("", ranges), ",")
            formulas = (self.notation.math(part) for part in group)
            bodies = [Math(each.text, each.latex.partition(FOR_ALL)[0]) for each in formulas]
            self.add(Display(bodies, ".", [self._number(part) for part in group]))

    def understand(self, terms: Sequence[Term]) -> None:
        if understood := self.notation.understand(terms):
            self.say("Throughout, ", *listed([equation] for equation in understood), ".")

    def _as_sets(self, equation: Term) -> Term:
        """`A = {b : ...}`, where the abbreviation is typeset as the membership of `b` in `A`."""
        use = equation.args[0]
        if use.args and isinstance(member := use.args[-1], Var) and self.notation.places(use, member):
            return op("eq", *(lam(member, side) for side in equation.args))
        return equation

    def abbreviate(self, operators: Sequence[Operator]) -> None:
        """Each may use those before it, so a small one cannot move ahead of a large one."""
        view = self.notation.random_variables
        groups = [
            [
                self._as_sets(equation)
                for equation in equations(operator)
                if not self.notation.look_alike(*map(self.notation.math, equation.args))
            ]
            for operator in operators
            if not (view and view.spells_out(operator))
        ]
        leading = [e for group in takewhile(lambda g: all(map(self.is_small, g)), groups) for e in group]
        rest = [equation for group in groups for equation in group][len(leading) :]
        if leading:
            self.say("Write ", *listed([self.notation.math(e, inline=True)] for e in leading))
            self.say(", and" if rest else ".")
        if rest:
            self.say(*([] if leading else ["Write"]))
            self.add(Display([self.notation.math(equation) for equation in rest], "."))
