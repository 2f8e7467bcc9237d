"""A recorded proof as prose and chains, one reason a line."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle, pairwise

from ..terms import BOOL, FALSE, INT, TRUE, Operator, Term, Var, apply, conjunction, forall, op
from ..terms.latex import SIGNS as LATEX_SIGNS
from ..terms.text import SIGNS
from ..terms.views import definitions_in, restricts
from ..theory import TheoremRecord, script
from ..theory.script import Calc, Have, Known, Let, Obtain, Step, Use
from .declarations import declare
from .document import Block, Chain, ChainStep, Math, Nested, Part, Prose, listed
from .glossary import clauses
from .notation import Notation
from .prose import with_names
from .reasons import Reasons, Why, base_case, stated_by
from .writer import Writer


def written_out(steps: Sequence[Step]) -> tuple[list[Term], list[Operator]]:
    """What `steps` assume and state, and what they abbreviate."""
    terms, abbreviations, pending = list[Term](), list[Operator](), list(steps)
    for step in pending:
        if isinstance(step, script.Block):
            terms += [*step.introduced, *([] if step.kind == "fix" else [step.statement])]
            pending += [*step.steps, *filter(None, [step.goal])]
        elif isinstance(step, Let):
            abbreviations.append(step.abbreviation)
        else:
            terms += [link.statement for link in script.links_of([step])]
    return terms, abbreviations


class Derivation:
    """Make it before the statement is written, so that `reasons` knows which hypotheses to number."""

    def __init__(self, theorem: TheoremRecord, notation: Notation, reasons: Reasons) -> None:
        self.script, self.notation, self.reasons = theorem.script, notation, reasons
        self._hence = cycle(["Hence", "So", "Thus"])
        self._cite_ahead(self.script.all_steps)

    def _cite_ahead(self, steps: Sequence[Step]) -> None:
        """A `fix` block is cited by its last step, so that needs a number, as does what `use` is given."""
        for step in reversed(steps):
            if isinstance(step, Use) and isinstance(step.reason.source, Known):
                self.reasons.cite(step.reason.source.statement)
            elif isinstance(step, script.Block):
                last = stated_by(step.steps[-1]) if step.kind == "fix" else None
                if last is not None and last != FALSE and self.reasons.is_cited(step.statement):
                    self.reasons.cite(last)
                self._cite_ahead(step.steps)

    def blocks(self) -> list[Block]:
        writer = Writer(self.notation, self.reasons.number)
        stated = definitions_in([self.script.statement])
        unstated = [operator for operator in self.script.abbreviations if operator not in stated]
        terms, abbreviations = written_out(self.script.all_steps)
        unstated = [*self.leave_random_variables(writer, terms, [*unstated, *abbreviations]), *unstated]
        writer.understand([*(each.body for each in (*unstated, *abbreviations) if each.body), *terms])
        self.write(writer, self.script.all_steps, unstated)
        self.remark(writer, None)
        self.conclude(writer, self.script.claims, self.script.all_steps, "The statement")
        return writer.finish()

    def leave_random_variables(
        self, writer: Writer, terms: Sequence[Term], abbreviations: Sequence[Operator]
    ) -> list[Operator]:
        """If the proof needs the draws behind them, say so, and return the abbreviations that take one."""
        view, written = self.notation.random_variables, self.notation.as_written
        remarks = (remark for remarks in self.script.remarks.values() for remark in remarks)
        remarked = [part for remark in remarks for part in remark if isinstance(part, Term)]
        formulas = [*(clause for term in terms for clause in clauses(term)), *remarked]
        if view is None or self.notation.fits(view, formulas, abbreviations):
            return []
        self.notation.random_variables = None
        names = listed([written(function)] for function in view.functions)
        writer.say("Regard ", *names, " as depending on a draw from a distribution ", written(view.law))
        writer.say(" on ", self.notation.space(view.law.sort.args[0]))
        if view.count is not None:
            law = written(op("iid", view.law, view.count), inline=True)
            writer.say(", and the copies as its values on a sample from ", law)
        writer.say(".")
        stated = definitions_in([self.script.statement])
        return [each for each in self.script.abbreviations if each in stated and view.spells_out(each)]

    def remark(self, writer: Writer, step: Step | None) -> None:
        for remark in self.script.remarks.get(step, ()):
            prose: list[Part] = []
            for part in remark:
                if isinstance(part, str):
                    prose += with_names(part, self.notation.look_of)
                else:
                    prose.append(self.notation.math(part, inline=True))
            writer.finish()
            writer.say(*prose)

    def write(self, writer: Writer, steps: Sequence[Step], abbreviations: Sequence[Operator] = ()) -> None:
        position = 0
        for previous, step in zip([None, *steps], steps, strict=False):
            if step in self.script.remarks or not isinstance(step, Let):
                writer.abbreviate(abbreviations)
                abbreviations = ()
            self.remark(writer, step)
            if isinstance(step, Let):
                abbreviations = [*abbreviations, step.abbreviation]
                continue
            is_fresh = not position or step in self.script.remarks or isinstance(previous, Let | Use)
            opening = "We have" if is_fresh else ("Also,", "Next,")[position % 2]
            position += 1
            if isinstance(step, Use):
                self.use(writer, step, previous)
            elif isinstance(step, Have) and step.statement == FALSE:
                writer.say("This is a contradiction", *self.after(step), ".")
            elif isinstance(step, Have):
                lead = self.before(step) or [opening]
                is_crowded = isinstance(lead[-2:][0], Math)  # two formulas must not meet at a comma
                writer.state([*lead, " we have"] if is_crowded else lead, clauses(step.statement))
            elif isinstance(step, Calc):
                links = list(map(self.link, step.links))
                writer.say(opening)
                writer.add(
                    Chain(self.notation.math(step.links[0].left), links, self.reasons.number(step.statement))
                )
            elif isinstance(step, Obtain):
                self.obtain(writer, step)
            else:
                self.block(writer, step)
        writer.abbreviate(abbreviations)

    def use(self, writer: Writer, step: Use, previous: Step | None) -> None:
        phrase = list(self.reasons.phrase(step.reason, step.scope))
        if not isinstance(previous, Use):
            writer.say("Apply ", *phrase, ".")
        elif previous.reason.source is step.reason.source and " with " in phrase:
            writer.say("Apply it again", *phrase[phrase.index(" with ") :], ".")
        else:
            writer.say("Then apply ", *phrase, ".")

    def obtain(self, writer: Writer, step: Obtain) -> None:
        lead = self.before(step.existence)
        self.notation.introduce(step.variable)
        name, parts = self.notation.math(step.variable), clauses(step.condition)
        if step.condition == TRUE:
            writer.say("Take any ", name, ".")
            return
        is_range = restricts(parts[0], step.variable) or self.notation.places(parts[0], step.variable)
        if is_range and not self.reasons.needs_a_number(parts[0]):
            name, parts = self.notation.math(parts[0], inline=True), parts[1:]
        opening = [*lead, " there is "] if lead else ["There is "]
        if parts:
            writer.state([*opening, name, " such that"], parts)
        else:
            writer.say(*opening, name, ".")

    def block(self, writer: Writer, block: script.Block) -> None:
        variables = [item for item in block.introduced if isinstance(item, Var) and item.sort != BOOL]
        assumptions = [item for item in block.introduced if item not in variables]
        for variable in variables:
            self.notation.introduce(variable)
        inner = Writer(self.notation, self.reasons.number)
        if block.kind == "induction":
            self.induction(writer, inner, block)
            variables, assumptions = variables[1:], assumptions[2:]
        elif block.kind == "proving":
            writer.state(["We claim that"], [block.statement])
        ranges = {
            v: a
            for v, a in pairwise(block.introduced)
            if isinstance(v, Var) and v in variables and restricts(a, v) and (v.sort, a.head) != (INT, "ge")
        }
        shown = [self.notation.rewritten(variable) for variable in variables if variable not in ranges]
        if ranges:
            inner.state(["Fix"], list(ranges.values()))
        supposed = [clause for each in assumptions if each not in ranges.values() for clause in clauses(each)]
        last = stated_by(block.steps[-1]) if block.kind == "fix" else None
        lead = "Suppose, for a contradiction, that" if last == FALSE else "Suppose that"
        inner.suppose(declare(inner, [v for v in shown if isinstance(v, Var)], supposed), lead)
        self.write(inner, block.steps)
        if block.goal is not None:
            self.conclude(inner, [block.goal], block.steps, "The claim")
        elif last is not None and self.reasons.is_cited(block.statement):
            self.reasons.stand_for(block.statement, last)
        writer.add(Nested(inner.finish()))

    def induction(self, writer: Writer, inner: Writer, block: script.Block) -> None:
        own = self.notation.rewritten(block.introduced[0])  # the claim's index goes by the same name
        assert isinstance(own, Var)
        index, claim = self.notation.as_written(own), forall(own, apply(block.statement.args[0], own))
        writer.state(["We show by induction on ", index, " that"], [claim])
        because = self.after(base_case(block))
        inner.say("The base case holds", *because, ".")
        following = Math(f"{index.text} + 1", f"{index.latex} + 1")
        inner.say("Assume the claim for ", index, ", and show it for ", following, ".")

    def conclude(self, writer: Writer, goals: Sequence[Have], steps: Sequence[Step], subject: str) -> None:
        last = stated_by(steps[-1]) if steps else None
        if last == conjunction(goal.statement for goal in goals) and not any(goal.reasons for goal in goals):
            writer.say(*(["as claimed."] if isinstance(steps[-1], Calc) else []))
            return
        whys = [self.reasons.of(goal) for goal in goals]
        together = Why(
            [reason for why in whys for reason in why.given],
            [law for why in whys for law in why.laws],
            {statement: values for why in whys for statement, values in why.statements.items()},
        )
        because = self.reasons.sentence(together, goals[-1].scope)
        if because[:1] == ["by "] and any(why.follows_on for why in whys):
            joint = ", by " if " and " in because else " and "
            writer.say(f"{subject} follows from this{joint}", *because[1:], ".")
        elif because:
            writer.say(f"{subject} follows ", *because, ".")
        else:
            writer.say(f"{subject} follows." if steps else f"{subject} is checked directly.")

    def link(self, link: Have) -> ChainStep:
        head, right = link.statement.head, self.notation.math(link.right)
        step = Math(f"{SIGNS[head]} {right.text}", f"{LATEX_SIGNS[head]} {right.latex}")
        return ChainStep(step, self.reasons.in_a_chain(link))

    def after(self, step: Have) -> Prose:
        because = self.reasons.sentence(self.reasons.of(step), step.scope)
        return [", ", *because] if because else []

    def before(self, step: Have) -> Prose:
        """As in "Hence, by (3),"."""
        why = self.reasons.of(step)
        if not (because := self.reasons.sentence(why, step.scope)):
            return [next(self._hence)] if why.follows_on else []
        first, *rest = because
        return [f"{next(self._hence)}, {first}" if why.follows_on else str(first).capitalize(), *rest, ","]
