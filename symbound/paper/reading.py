"""Walks through a document, and hands each word, formula and boundary to the part that reads it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile

from ..terms import InputError
from .context.census import census
from .context.comments import obey
from .context.conclusions import concluded
from .context.implied import optimum
from .context.outline import Outline
from .context.redefinitions import redefinitions
from .context.remarks import set_aside
from .context.results import result
from .context.scope import INNER, Scope
from .context.state import State
from .context.taints import Sentence, follow_matrices, taints
from .displays import Step, read_display, read_optimum
from .elaborate.question import Question
from .formula.cursor import REDEFINED, Habits
from .formula.layout import Item, Items, visible
from .formula.links import continues
from .formula.naming import iterates, superscript_habits, transposes_by_primes
from .formula.symbols import COMPARISONS, ROW
from .formula.typesetting import lay_out
from .inline import claimed, formal_steps, read_inline
from .tex.document import ASSIGNMENT, BRANCHED, Document
from .tex.events import Event
from .tex.tokens import PARAGRAPH, Message, spelled

LOOKAHEAD = 40  # words and formulas after a display
MAX_SENTENCE = 400
_IN_SENTENCE = ("word", "inline", "display")


def read_steps(document: Document) -> Iterator[tuple[int, Step]]:
    """Each step with its place, as soon as it is read. Those of theorems wait for the proofs, and come last.

    Comments that cannot be obeyed are added to the document's messages.
    """
    state, places, statements = State(), count(), list[tuple[Scope, int, Step]]()
    outline, events = Outline(state), _joined(document.events)
    claims = claimed(events)
    state.census = census(items for _, items in events)
    if any(transposes_by_primes(items, Habits()) for _, items in events):
        state.scope.declare({"'": REDEFINED})
    state.scope.declare({f"{name}^": REDEFINED for _, items in events for name in iterates(items)})
    state.scope.declare(dict.fromkeys(superscript_habits([items for _, items in events if items]), REDEFINED))
    for position, (event, items) in enumerate(events):
        file, line = event.place.file, event.place.line
        if event.kind in _IN_SENTENCE and not state.prose.words:
            sentence, sorts = _sentence(events, position), state.scope.sorts
            follow_matrices(sentence, state.scope)
            state.scope.declare(redefinitions(sentence, sorts) | taints(sentence, sorts))
        steps: list[Step] = []
        state.note_grids(items)
        if event.kind == "word":
            state.prose.word(event.text, state.scope)
        elif event.kind == "inline":
            if position in claims and not (outline.is_defining and state.scope.level == INNER):
                steps += read_inline(state, event, items, events[position + 1 : position + LOOKAHEAD])
            steps += _optimum(state, events, position)
            found = state.findings(items)
            steps = steps or formal_steps(state, event, found)
            state.note_relations(said.formula for said in found.statements)
            state.prose.formula(found, spelled(event.tokens), line, state.scope)
            if event.text == BRANCHED:
                state.scope.end(state.prose.moment)
                continue
            _keep_notation(state, is_of_algorithm=event.text == ASSIGNMENT)
        elif event.kind == "display":
            steps = read_display(state, event, items, events[position + 1 : position + LOOKAHEAD])
            if state.scope.level == INNER and state.scope.block is not None:
                statements += [(state.scope.inner(INNER), next(places), step) for step in steps]
                steps = []
        elif event.kind == "reference":
            state.prose.references.append(event.text)
        elif event.kind == "directive":
            try:
                obey(state, event.tokens, line)
            except InputError as error:
                state.scope.gaps += 1
                document.messages.append(Message(file, line, f"comment not understood: {error}"))
        else:
            outline.follow(event)
        if event.kind in ("inline", "display") and state.scope.level > INNER and state.scope.block:
            state.scope.block.last_formula = state.prose.moment
        yield from ((next(places), step) for step in steps)
    for scope, place, step in statements:
        if step.question is not None and not step.question.is_marked:
            step.question = _with_conclusion(step.question, scope)
        yield place, step


def _with_conclusion(question: Question, scope: Scope) -> Question:
    """A formula after the last display may change it, as "now replace $\\epsilon$ by $\\epsilon/2$" does."""
    facts = concluded(scope, question.claim, question.facts)
    is_final = bool(facts and scope.block and facts[-1].moment == scope.block.last_formula)
    return replace(question, facts=[*question.facts, *facts], is_concluded=is_final)


def _keep_notation(state: State, *, is_of_algorithm: bool) -> None:
    """A function that the running text defines outlasts its section, as one in a display does.

    So does an algorithm's update rule. That is only a condition, since its loops are not read.
    """
    if is_of_algorithm:
        state.scope.soften({state.prose.moment})
    for fact in state.prose.taken if state.scope.level < INNER else ():
        is_function = fact.origin == "let" and fact.parameters and fact.formula.args[0].text.endswith(")")
        if is_function or (is_of_algorithm and fact.defines):
            lasting = replace(fact, is_surmised=is_of_algorithm)
            state.results.define(
                result(lasting, state.scope, (), set(), state.prose.particular), (), state.scope
            )


def _optimum(state: State, events: Sentence, position: int) -> list[Step]:
    """The step, if the formula at `position` says where an expression is least or greatest."""
    if not any(word.startswith(("minim", "maxim")) for word in state.prose.words[-10:]):
        return []
    before = takewhile(
        lambda pair: pair[0].kind != "stop", events[max(position - LOOKAHEAD, 0) : position + 1][::-1]
    )
    sentence = [pair for pair in before if pair[0].kind in _IN_SENTENCE][::-1]
    after = [event for event, _ in events[position + 1 : position + 2]]
    found = optimum(sentence, after, state.earlier.right if state.earlier else None)
    return read_optimum(state, events[position][0], found) if found else []


def _sentence(events: Sentence, start: int) -> Sentence:
    """From `start` to the full stop, with any "Here A is ..." that explains it."""
    found = []
    for position in range(start, min(start + MAX_SENTENCE, len(events))):
        kind = events[position][0].kind
        following = [event.text for event, _ in events[position + 1 : position + 2]]
        if kind in _IN_SENTENCE:
            found.append(events[position])
        elif kind not in ("directive", "label", "reference") and (kind, following) != ("stop", ["here"]):
            break
    return found


def _goes_on(items: Items, before: Items) -> bool:
    """As the second of `$a$ $= b$` does."""
    signs = [item.text in COMPARISONS for item in (*visible(before)[-1:], *visible(items)[:1])]
    return sorted(signs) == [False, True]


def _joined(events: list[Event]) -> list[tuple[Event, Items]]:
    """Each event with its formula laid out. Adjacent displays become one if the second goes on.

    A sentence runs through a display, blank lines or not, and ends at its full stop or the next capital.
    """
    result: list[tuple[Event, list[Item]]] = []
    for event in events:
        tokens = set_aside(event.tokens) if event.kind == "display" else event.tokens
        items = list(lay_out(tokens)) if event.kind in ("inline", "display") else []
        while event.kind == "display" and result and result[-1][0].text == PARAGRAPH:
            result.pop()
        if result and result[-1][0].kind == "display":
            if event.kind == "display" and continues(items, result[-1][1]):
                result[-1][1].extend([Item(ROW, event.place), *items])
                continue
            if event.text == PARAGRAPH:
                continue
            has_full_stop = [item.text for item in visible(result[-1][1])[-1:]] == ["."]
            if has_full_stop or (event.kind == "word" and event.place.text[0].isupper()):
                result.append((Event("stop", event.place), []))
        if result and event.kind == result[-1][0].kind == "inline" and _goes_on(items, result[-1][1]):
            first, earlier = result.pop()
            event, items = first._replace(tokens=[*first.tokens, *event.tokens]), [*earlier, *items]
        result.append((event, items))
    return list(result)
