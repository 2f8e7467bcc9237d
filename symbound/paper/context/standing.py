"""Hypotheses that outlast their section: those of an `assumption`, and of a section that sets the scene.

A later result need not rest on them, so there they are conditions.
"""

from __future__ import annotations

from dataclasses import replace

from .scope import Scope

_SECTION = 2  # the level of `\\section`. They end with the chapter


class Standing:
    def __init__(self) -> None:
        self.moments: set[int] = set()  # when they were laid down
        self.floor = -1  # a heading above this level ends them
        self.setting: int | None = None  # the level of the open heading that sets the scene

    def add(self, moments: set[int], level: int) -> None:
        self.floor = min(level, _SECTION) if not self.moments else self.floor
        self.moments |= moments

    def carry(self, ended: Scope, new: Scope) -> None:
        """From a section to the next."""
        if self.setting is not None:
            self.add({fact.moment for fact in ended.facts if fact.moment > ended.inherited}, self.setting)
            self.setting = self.setting if new.level > self.setting else None
        if new.level < self.floor:
            self.moments = set()
        known = {(fact.formula, fact.moment) for fact in new.facts}
        kept = [
            fact for fact in ended.facts if fact.moment in self.moments and fact.origin in ("let", "assume")
        ]
        new.facts += [
            replace(fact, firm=False, is_surmised=fact.defines)
            for fact in kept
            if (fact.formula, fact.moment) not in known
        ]
        new.inherited = max((fact.moment for fact in new.facts), default=-1)
