"""All that a reader has gathered on reaching a place in a document."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..formula.blocks import Grid, written_grids
from ..formula.cursor import Habits, Notes
from ..formula.grammar import Parser
from ..formula.layout import Items, everything
from ..formula.links import Link
from ..formula.nodes import ORDERS, Node, names, size
from .coordinates import coordinates
from .hypotheses import Findings, interpret
from .prose import Prose
from .results import Results
from .scope import Fact, Scope
from .sources import MAX_RECENT, Stated
from .taints import bare_names

MAX_NODES = 1_500


@dataclass
class State:
    scopes: list[Scope] = field(default_factory=lambda: [Scope()])
    prose: Prose = field(default_factory=Prose)
    usage: dict[str, str] = field(default_factory=dict)  # whether each name was last called or stood bare
    seen: set[str] = field(default_factory=set)
    equations: dict[str, list[Fact]] = field(default_factory=dict)  # by label
    earlier: Link | None = None  # the last step, which the next display may continue
    recent: list[Stated] = field(default_factory=list)  # the last few relations, whatever their standing
    mark: str = ""  # check or skip, for the next display
    grids: dict[str, Grid] = field(default_factory=dict)  # the matrices written out so far, by their text
    results: Results = field(default_factory=Results)
    census: Counter[str] = field(default_factory=Counter)  # how often the whole document has each name

    @property
    def scope(self) -> Scope:
        return self.scopes[-1]

    def habits(self, survey: Notes | None = None) -> Habits:
        """How a formula itself uses a name, as a first reading found, outweighs the text before it."""
        usage = self.usage | survey.usage if survey else self.usage
        return Habits(self.scope.sorts, usage, self.scope.shapes, coordinates(self.scope))

    def is_news(self, survey: Notes) -> bool:
        """Whether a first reading found a name in a new use, so that a second may differ."""
        return not survey.usage.items() <= self.usage.items()

    def note_relations(self, formulas: Iterable[Node | None]) -> None:
        stated = [Stated(own, self.prose.sentence) for own in formulas if own and own.op in ORDERS]
        self.recent = [*self.recent, *stated][-MAX_RECENT:]

    def note_grids(self, items: Items) -> None:
        if any(item.text.startswith("\\begin") for item in everything(items)):
            self.grids |= written_grids(Parser((), self.habits(), Notes()), items)

    def findings(self, items: Items) -> Findings:
        notes = Notes()
        try:
            found = interpret(items, self.habits(), notes)
            if self.is_news(notes):
                habits, notes = self.habits(notes), Notes()
                found = interpret(items, habits, notes)
        except RecursionError:
            return Findings(is_complete=False)
        if any(item.text in ("=", "<", ">", "\\le", "\\ge", "+", "-") or item.is_group for item in items):
            self.usage |= notes.usage
        if notes.doubts or any(size(said.formula) > MAX_NODES // 5 for said in found.statements):
            found = replace(found, statements=[], is_complete=False)
        found.mentioned = frozenset(bare_names(items))
        found.fresh = frozenset(found.subjects) - self.seen
        self.seen.update(found.subjects, *(names(said.formula) for said in found.statements))
        return found
