"""Walks through a document, following the sections, theorems and proofs that scope its hypotheses."""

from __future__ import annotations

from dataclasses import replace

from ..terms import InputError
from .comments import obey
from .context import INNER, Fact, Scope
from .displays import Step, read_display
from .document import Document, Event
from .layout import Item, Items, lay_out, visible
from .state import State
from .steps import continues
from .symbols import ROW
from .tokens import PARAGRAPH, Message, spelled

LOOKAHEAD = 40  # words and formulas after a display


def read_steps(document: Document) -> list[Step]:
    """Comments that cannot be obeyed are added to the document's messages."""
    state, steps = State(), []
    outline, events = _Outline(state), _joined(document.events)
    for position, (event, items) in enumerate(events):
        file, line = event.place.file, event.place.line
        if event.kind == "word":
            state.prose.word(event.text, state.scope)
        elif event.kind == "inline":
            state.prose.formula(state.findings(items), spelled(event.tokens), line, state.scope)
        elif event.kind == "display":
            steps += read_display(state, event, items, events[position + 1 : position + LOOKAHEAD])
        elif event.kind == "directive":
            try:
                obey(state, event.tokens, line)
            except InputError as error:
                state.scope.gaps += 1
                document.messages.append(Message(file, line, f"comment not understood: {error}"))
        else:
            outline.follow(event)
    return steps


def _joined(events: list[Event]) -> list[tuple[Event, Items]]:
    """Each event with its formula laid out. Adjacent displays become one if the second goes on.

    A sentence runs through a display, blank lines or not, and ends at its full stop or the next capital.
    """
    result: list[tuple[Event, list[Item]]] = []
    for event in events:
        items = list(lay_out(event.tokens)) if event.kind in ("inline", "display") else []
        while event.kind == "display" and result and result[-1][0].text == PARAGRAPH:
            result.pop()
        if result and result[-1][0].kind == "display":
            if event.kind == "display" and continues(items):
                result[-1][1].extend([Item(ROW, event.place), *items])
                continue
            if event.text == PARAGRAPH:
                continue
            has_full_stop = [item.text for item in visible(result[-1][1])[-1:]] == ["."]
            if has_full_stop or (event.kind == "word" and event.place.text[0].isupper()):
                result.append((Event("stop", event.place), []))
        result.append((event, items))
    return list(result)


class _Outline:
    def __init__(self, state: State) -> None:
        self.state = state
        self.theorems: dict[str, Scope] = {}  # by label; the latest is under ""
        self.labels: list[str] = []
        self.supposed: list[Fact] = []  # what the open theorem said with "if" or "for"
        self.is_defining = False  # whether the open theorem is a definition

    def follow(self, event: Event) -> None:
        state = self.state
        if event.kind == "label":
            self.labels.append(event.text)
            return
        state.prose.settle(state.scope)
        if state.scope.level == INNER:
            self.supposed += [fact for fact in state.scope.facts if fact.origin == "if" and fact.firm]
        state.prose.stop(state.scope)
        state.earlier = state.earlier if event.kind == "stop" else None
        if event.kind == "section":
            self.theorems.pop("", None)
            while state.scope.level >= int(event.text):
                state.scopes.pop()
            state.scopes.append(state.scope.inner(int(event.text)))
        elif event.kind in ("end", "block") and state.scope.level >= INNER:
            self.close(state.scopes.pop())
        elif event.kind == "theorem":
            self.labels, self.supposed, self.is_defining = [], [], event.text.startswith("def")
            state.scopes.append(state.scope.inner(INNER))
        elif event.kind == "proof":
            self.open_proof(self.theorems.get(event.text) if event.text else self.theorems.pop("", None))

    def open_proof(self, theorem: Scope | None) -> None:
        outer = self.state.scope
        scope = (theorem or outer).inner(INNER + 1)
        scope.facts += [fact for fact in outer.facts if fact.origin == "comment" and fact not in scope.facts]
        scope.sorts |= {name: outer.sorts[name] for name in outer.commented}
        scope.commented |= outer.commented
        scope.gaps += outer.gaps
        self.state.scopes.append(scope)

    def close(self, scope: Scope) -> None:
        if scope.level > INNER:
            return
        for fact in scope.facts if self.is_defining else ():
            if fact.parameters and fact not in self.state.scope.facts:
                self.state.scope.add(fact)
        if (
            len({fact.sentence for fact in self.supposed}) == 1
        ):  # not a list of cases: the proof may assume it
            lapsed = [replace(fact, firm=False) for fact in self.supposed]
            scope.facts = [replace(f, firm=True, origin="assume") if f in lapsed else f for f in scope.facts]
        self.theorems |= dict.fromkeys(["", *self.labels], scope)
