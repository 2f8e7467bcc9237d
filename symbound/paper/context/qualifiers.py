"""Watches the words right after a hypothesis, which may take some of it back.

"Let $x = 1$ with probability $p$" does not say that x is 1. No list of such wordings could be complete, so
the list is of those that are known to be harmless. After any other, the hypothesis is only a condition.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..formula.nodes import names, spelling, words
from .hypotheses import Findings
from .scope import Fact, Scope

_HARMLESS = re.compile(
    r"[,;:]|and|then|we|it|one|there|the|this|so|such|that|which|where|since|because|as|hence|thus|be|denotes?"
    r"|holds?|satisf\w+|let|suppose|assume|define|or|if|when|whenever|below|above|here|throughout|again|now"
    r"|to (be|denote|get|obtain|see|conclude|find)|for (simplicity|brevity|convenience|short|now|some)"
    r"|in (the|this|what|equation|eq)|(is|are) (an?|given|fixed|arbitrary)"
)
_UNFINISHED = re.compile(r"for( (all|every|each|any))?( (integers?|reals?|index|indices))?|to|with|in|is|are")
_PARTICIPLES = ("setting", "taking", "choosing", "letting", "putting")
_GOES_ON = re.compile(r"((,|and|to|through|until|till|up|down|also) ?)+")


class Qualifiers:
    """`facts` are the latest hypotheses, and `since` the words after them."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.since: list[str] = []
        self.is_open = False  # whether those words may yet turn out harmful

    def watch(self, facts: Sequence[Fact]) -> None:
        self.facts, self.since, self.is_open = list(facts), [], True

    def word(self, word: str, sentence: Sequence[str], scope: Scope) -> None:
        self.since.append(word)
        text = " ".join(self.since)
        if not self.is_open or _UNFINISHED.fullmatch(text):
            return
        self.is_open = False
        is_named = text in ("is the", "are the") and any(names(f.formula.args[-1]) for f in self.facts)
        if not (_HARMLESS.fullmatch(text) or is_named or self._is_tried(sentence)):
            self._soften(scope, self.facts)

    def _is_tried(self, sentence: Sequence[str]) -> bool:
        """As in "setting $x = 1$ gives". That is so within its sentence."""
        return self.since[0] in ("gives", "yields") and any(word in _PARTICIPLES for word in sentence)

    def formula(self, found: Findings, scope: Scope) -> bool:
        """Whether `found` adds to the values of a name, as in "for $i = 1$ to $n$". The first then ends."""
        if self._lists_more_values(found):
            scope.end(self.facts[-1].moment)
            self.since = []
            return True
        if self.is_open and self.since[:1] == ["for"]:  # a range of some other name is a case
            ranged = words(" ".join(found.subjects))
            self._soften(scope, [f for f in self.facts if ranged.isdisjoint(words(spelling(f.formula)))])
        return False

    def _lists_more_values(self, found: Findings) -> bool:
        joint = " ".join(self.since)
        if not self.facts or self.facts[-1].formula.op != "eq" or not _GOES_ON.fullmatch(joint):
            return False
        name = self.facts[-1].formula.args[0]
        if found.statements or found.sorts or name.args:
            return any(said.defines == name for said in found.statements[:1])
        is_subject = bool(found.values) and found.values[0].op == "name" and joint in (",", "and", ", and")
        return not is_subject or self.facts[-1].origin == "if"

    def stop(self, sentence: Sequence[str], number: int, scope: Scope) -> None:
        """A value that a participle tried out need not outlast its sentence."""
        if self.is_open and self.since:
            self._soften(scope, self.facts)
        if sentence[:1] and sentence[0] in _PARTICIPLES:
            tried = [fact for fact in scope.facts if fact.sentence == number and fact.formula.op == "eq"]
            self._soften(scope, [fact for fact in tried if not names(fact.formula.args[1])])
        self.watch([])

    @staticmethod
    def _soften(scope: Scope, facts: Sequence[Fact]) -> None:
        scope.soften({fact.moment for fact in facts})
