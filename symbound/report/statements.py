"""A theorem's statement as sentences: "Let ... be ... Suppose that ... Then ..."."""

from __future__ import annotations

from collections.abc import Sequence

from ..terms import Num, Term, Var, subterms
from ..terms.random_variables import MEASURES, OMEGA
from ..terms.views import OVER_LAWS, definitions_in, open_binder
from ..theory import TheoremRecord
from .chances import Chance, chance
from .declarations import declare, sample
from .document import Block, Display, Math, Paragraph, Prose
from .glossary import clauses
from .writer import Writer


def statement(theorem: TheoremRecord, writer: Writer) -> list[Block]:
    script, notation = theorem.script, writer.notation
    claims = [claim.statement for claim in script.claims]
    assumed = [clause for hypothesis in theorem.hypotheses for clause in clauses(hypothesis)]
    hypotheses = declare(writer, notation.variables, assumed, claims)
    drawn = _introduce_sample(writer, claims)
    needed = definitions_in([script.statement])
    abbreviations = [operator for operator in script.abbreviations if operator in needed]
    writer.understand([script.statement, *(operator.body for operator in abbreviations if operator.body)])
    writer.abbreviate(abbreviations)
    writer.suppose(hypotheses)
    _conclude(writer, claims, drawn)
    if script.informal:
        writer.add(Display([Math(script.informal, script.informal)]))
    return _joined(writer.finish())


def _introduce_sample(writer: Writer, claims: Sequence[Term]) -> tuple[Term, Var] | None:
    """If the claims average over one sample, say what that is, and return its law and its name."""
    notation, view = writer.notation, writer.notation.random_variables
    shown = [notation.viewed(claim) for claim in claims]
    if view and view.count is not None:
        (function,) = view.functions
        copies, original = (
            sample(view.copies(function), Num(1), view.count, notation),
            view.variable(function),
        )
        writer.say("Let ", copies, " be independent copies of ", notation.as_written(original), ".")
    averages = [p for claim in shown for p in subterms(claim) if p.head in OVER_LAWS and not p.loose]
    samples = [average for average in averages if average.args[0].head == "iid"]
    if len({average.args[0] for average in samples}) != 1:
        return None
    law, name = samples[0].args[0], open_binder(samples[0], *notation.taken).variable
    if any(open_binder(other, *notation.taken).variable != name for other in samples):
        return None
    whole, entries = notation.as_written(name), sample(name, Num(1), law.args[1], notation)
    named = Math(f"{whole.text} = ({entries.text})", f"{whole.latex} = ({entries.latex})")
    source = notation.as_written(law.args[0], inline=True)
    writer.say("Let ", named, " be a sample of independent draws from ", source, ".")
    return law, name


def _conclude(writer: Writer, claims: Sequence[Term], drawn: tuple[Term, Var] | None) -> None:
    """Each claim that holds with some probability has its own sentence, since they need not hold together."""
    notation, plain = writer.notation, list[Term]()
    lead = "Then" if writer.finish() else ""

    def flush() -> None:
        nonlocal lead
        if plain:
            writer.state([lead or "We have"], plain, apart=True)
            lead = "Also,"
            plain.clear()

    for claim in claims:
        shown = notation.viewed(claim)
        premise, conclusion = shown.args if shown.head == "implies" else (None, shown)
        # What holds outcome by outcome has no probability of its own to speak of.
        likely = chance(conclusion, *notation.taken) if OMEGA not in shown.free else None
        if likely is None:
            plain.append(claim)
            continue
        flush()
        condition: Prose = [] if premise is None else ["if ", notation.as_written(premise, True), ", then "]
        first, *others = [*condition, *_likelihood(likely, writer, drawn)]
        opening = f"{lead.removesuffix(',')}, {first}" if lead else str(first).capitalize()
        writer.say(opening, *others, ",")
        writer.add(Display([notation.as_written(likely.event)], "."))
        lead = "Also,"
    flush()


def _likelihood(likely: Chance, writer: Writer, drawn: tuple[Term, Var] | None) -> Prose:
    written = writer.notation.as_written
    words = "with probability greater than " if likely.is_strict else "with probability at least "
    level = written(likely.level, inline=True)
    if likely.law in MEASURES or drawn == (likely.law, likely.draw):
        return [words, level]
    return [words, level, " over the draw of ", written(likely.draw), " from ", written(likely.law, True)]


def _joined(blocks: list[Block]) -> list[Block]:
    """`blocks`, with neighbouring paragraphs as one."""
    joined: list[Block] = []
    for block in blocks:
        if joined and isinstance(block, Paragraph) and isinstance(last := joined[-1], Paragraph):
            joined[-1] = Paragraph([*last.prose, " ", *block.prose])
        else:
            joined.append(block)
    return joined
