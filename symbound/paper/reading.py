"""Walks through a document, following the sections, theorems and proofs that scope its hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from ..terms import InputError
from .context.census import census
from .context.comments import obey
from .context.conclusions import concluded
from .context.implied import optimum
from .context.redefinitions import redefinitions
from .context.remarks import set_aside
from .context.results import result
from .context.scope import INNER, Block, Fact, Scope
from .context.standing import Standing
from .context.state import State
from .context.taints import Sentence, follow_matrices, outlast, taints
from .displays import Step, read_display, read_optimum
from .elaborate.question import Question
from .formula.cursor import REDEFINED, Habits
from .formula.layout import Item, Items, lay_out, visible
from .formula.links import continues
from .formula.naming import iterates, transposes_by_primes
from .formula.symbols import ROW
from .inline import claimed, read_inline
from .tex.document import ASSIGNMENT, BRANCHED, Document, Event
from .tex.tokens import PARAGRAPH, Message, spelled

LOOKAHEAD = 40  # words and formulas after a display
MAX_SENTENCE = 400
_ADDITIONS = {"particular", "moreover", "further", "furthermore", "addition", "additionally", "also"}
_IN_SENTENCE = ("word", "inline", "display")


def read_steps(document: Document) -> Iterator[tuple[int, Step]]:
    """Each step with its place, as soon as it is read. Those of theorems wait for the proofs, and come last.

    Comments that cannot be obeyed are added to the document's messages.
    """
    state, places, statements = State(), count(), list[tuple[Scope, int, Step]]()
    outline, events = _Outline(state), _joined(document.events)
    claims = claimed(events)
    state.census = census(items for _, items in events)
    if any(transposes_by_primes(items, Habits()) for _, items in events):
        state.scope.declare({"'": REDEFINED})
    state.scope.declare({f"{name}^": REDEFINED for _, items in events for name in iterates(items)})
    for position, (event, items) in enumerate(events):
        file, line = event.place.file, event.place.line
        if event.kind in _IN_SENTENCE and not state.prose.words:
            sentence, sorts = _sentence(events, position), state.scope.sorts
            follow_matrices(sentence, state.scope)
            state.scope.declare(redefinitions(sentence, sorts) | taints(sentence, sorts))
        steps: list[Step] = []
        if event.kind == "word":
            state.prose.word(event.text, state.scope)
        elif event.kind == "inline":
            if position in claims and not (outline.is_defining and state.scope.level == INNER):
                steps += read_inline(state, event, items, events[position + 1 : position + LOOKAHEAD])
            steps += _optimum(state, events, position)
            state.prose.formula(state.findings(items), spelled(event.tokens), line, state.scope)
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
            state.results.define(
                result(fact, state.scope, (), set(), state.prose.particular), (), state.scope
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
        result.append((event, items))
    return list(result)


class _Supposed(NamedTuple):
    """What ended with a sentence of a theorem. `facts` maps each ended fact to what it was."""

    facts: dict[Fact, Fact]
    integers: set[str]
    is_addition: bool


class _Outline:
    def __init__(self, state: State) -> None:
        self.state = state
        self.theorems: dict[str, Scope] = {}  # by label; the latest is under ""
        self.labels: list[str] = []
        self.supposed: list[_Supposed] = []  # by the sentences of the open theorem
        self.has_claimed = False  # whether one of those sentences had a display
        self.is_defining = False  # whether the open theorem is a definition
        self.standing = Standing()

    def end_sentence(self) -> None:
        prose, scope = self.state.prose, self.state.scope
        prose.conclude(scope)
        facts, sorts = scope.facts, dict(scope.sorts)
        is_addition = self.has_claimed or bool(scope.items) or not _ADDITIONS.isdisjoint(prose.words[:4])
        self.has_claimed |= prose.display is not None
        prose.stop(scope)
        lapsed = {new: old for old, new in zip(facts, scope.facts, strict=False) if old is not new}
        if scope.level == INNER and (lapsed or sorts != scope.sorts):
            self.supposed.append(_Supposed(lapsed, sorts.keys() - scope.sorts.keys(), is_addition))

    def follow_list(self, kind: str) -> None:
        scope, moment = self.state.scope, self.state.prose.moment
        if kind != "list" and scope.items and (start := scope.items.pop()) is not None:
            scope.end(start)
        if kind != "unlist":
            scope.items.append(moment if kind == "item" else None)

    def follow(self, event: Event) -> None:
        state = self.state
        if event.kind == "label":
            self.labels.append(event.text)
            if state.scope.level == INNER and state.scope.block is not None:
                state.results.theorems[event.text] = state.scope.block
            return
        self.end_sentence()
        if event.kind in ("list", "item", "unlist"):
            self.follow_list(event.kind)
        state.earlier = state.earlier if event.kind in ("stop", "item") else None
        if event.kind == "section":
            self.theorems.pop("", None)
            ended = [scope for scope in state.scopes if scope.level < INNER][-1]
            while state.scope.level >= int(event.text):
                state.scopes.pop()
            outlast(ended, state.scope)
            state.scopes.append(state.scope.inner(int(event.text)))
            self.standing.carry(ended, state.scope)
        elif event.kind == "setting" and self.standing.setting is None:
            self.standing.setting = state.scope.level
        elif event.kind == "assumption":
            self.follow_assumption(is_start=event.text == "begin")
        elif event.kind in ("end", "block") and state.scope.level >= INNER:
            self.close(state.scopes.pop())
        elif event.kind == "theorem":
            self.labels, self.supposed, self.is_defining = [], [], event.text.startswith("def")
            self.has_claimed = False
            state.scopes.append(state.scope.inner(INNER))
            state.scope.block = Block(event.text)
        elif event.kind == "recalled" and event.text in self.theorems:
            self.theorems[""] = self.theorems[event.text]
        elif event.kind == "proof":
            self.open_proof(self.theorems.get(event.text) if event.text else self.theorems.pop("", None))

    def follow_assumption(self, *, is_start: bool) -> None:
        """Each result may or may not rest on it, so it is a condition even in its own section."""
        prose, scope = self.state.prose, self.state.scope
        if not is_start and prose.assumed_since is not None:
            moments = set(range(prose.assumed_since, prose.moment))
            scope.soften(moments)
            self.standing.add(moments, scope.level)
        prose.assumed_since = prose.moment if is_start else None
        prose.stop(scope)

    def open_proof(self, theorem: Scope | None) -> None:
        outer = self.state.scope
        scope = (theorem or outer).inner(INNER + 1)
        scope.facts += [fact for fact in outer.facts if fact.origin == "comment" and fact not in scope.facts]
        scope.sorts |= {name: outer.sorts[name] for name in outer.commented}
        scope.commented |= outer.commented
        scope.gaps += outer.gaps
        if scope.block is not None:
            scope.block.proof_start = self.state.prose.moment
        scope.results = list(outer.results)  # and not the claims that are to be proved
        self.state.scopes.append(scope)

    def close(self, scope: Scope) -> None:
        if scope.level > INNER:
            self.state.results.close_proof(scope.block)
            return
        for fact in scope.facts if self.is_defining else ():
            if fact.parameters and fact not in self.state.scope.facts:
                self.state.scope.add(fact)
        if self.is_defining:
            self.state.scope.declare(scope.taints())
        # The proof may assume what the theorem supposes, unless that holds for only one of its claims.
        for lapsed, integers, is_addition in self.supposed:
            is_sole = not is_addition and not any(o.facts for o in self.supposed if o.facts is not lapsed)
            for ended, fact in lapsed.items():
                origin = "said" if not is_sole else "assume" if fact.origin == "if" else fact.origin
                restored = replace(fact, origin=origin, firm=fact.firm and is_sole)
                scope.facts = [restored if old == ended else old for old in scope.facts]
            if is_sole and len(self.supposed) == 1:
                scope.declare(dict.fromkeys(integers, "int"))
        self.theorems |= dict.fromkeys(["", *self.labels], scope)
