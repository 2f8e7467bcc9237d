"""Tells from the words of the text where a hypothesis is denied, and where its clause or case is over."""

from __future__ import annotations

import re
from collections import deque

from .scope import DENIED, OVER, Scope

MAX_CLAUSE = 60
CONDITIONALS = ("if", "when", "whenever", "provided")
_DENIAL = re.compile(
    r"\b(not|no|never|nowhere|neither|nor|cannot|unless|except|without|drop\w*|remov\w+|relax\w*"
    r"|(do|does|did|is|are|was|need|could|should|must|ca|wo)n t|whether|tempt\w+"
    r"|fails?|false|violated|unnecessary|instead of|rather than)$"
)
_DENIES_FORMULA = re.compile(
    r"\$( (is|are|does|do|need|may|can|be|was|now|an?|positive|nonnegative|integers?))* \w+( t)?$"
)
_NEW_CASE = re.compile(
    r"^(\w+ ){0,4}(?<!this )(?<!that )(?<!which )(?<!worst )(?<!best )(?<!our )(sub)?cases?$"
    r"|\b(first (suppose|assume|consider)|(suppose|assume|consider) first)$"
    r"|\b(for|of|towards?|by) (a )?contradiction$"
)
_NEXT_CASE = re.compile(
    r"\b((now|next|finally)( ,)?( we)? (suppose|assume)|(suppose|assume|consider) (now|next))$"
    r"|^(the )?induct\w+$"
)
_EQUIVALENCE = re.compile(r"\$( holds)?( ,)? (iff|if and only if|(exactly|precisely) when)$")
_OTHERWISE = re.compile(r"\b(otherwise|else|if not|failing (this|that))$")
_OTHER_CASE = re.compile(
    r"\b(conversely|converse|in general|(suppose|assume) instead|(other|reverse) (direction|one)|opposite \w+"
    r"|(other|second|remaining|opposite|general|contrary) cases?|induct\w+ (step|case)|step of the induction"
    r"|(drop\w*|remov\w+|relax\w*|without|no longer \w+) (the|this|that|these) "
    r"(assumption|hypothes|restriction|condition)\w*"
    r"|(assumption|hypothesis|restriction|condition) is (now )?(dropped|removed|lifted))$"
)
_JUSTIFICATION = re.compile(
    r"^(indeed|in fact|proof|to (see|prove|show|verify|check|derive) (this|that|it|why)"
    r"|(this|it) (follows|holds|is true|can be (seen|shown|verified|proved)|is because))$"
    r"|\$( ,)? (since|because|which follows|as follows)$"
)
_DISMISSAL = re.compile(r"\b(trivial|clear|obvious|immediate|easy|done|nothing to|settled)\b(?! (that|to)\b)")
_CONCLUSION = re.compile(
    r"\b(contradict\w+|absurd|impossible|(is|are) (trivial|done)|nothing to"
    r"|(settles|proves|completes) th\w+ case)"
)


class Endings:
    """Watches one sentence. Moments count the words of the document."""

    def __init__(self, start: int, earlier: Endings | None = None) -> None:
        self.start = self.formula = start  # of the sentence, and of its latest formula
        self.condition: int | None = None  # where its open "if" stands
        self.has_condition = False
        self.earlier_condition = earlier.start if earlier and earlier.has_condition else None
        self.is_denying = self.is_alternative = False
        self.clause: deque[str] = deque(maxlen=MAX_CLAUSE)  # the words since hypotheses last ended

    def word(self, words: list[str], moment: int, scope: Scope, *, is_supposing: bool) -> None:
        """The last of `words` is new. `is_supposing` if "let" or the like has just laid down a formula."""
        word, text = words[-1], " ".join(words[-12:])
        previous = words[-2] if len(words) > 1 else ""
        is_dismissed = _DISMISSAL.search(" ".join(self.clause)) and "$" in self.clause
        self.clause.append(word)
        if _OTHERWISE.search(text):
            since = self.start if self.has_condition else self.earlier_condition
            self.end_clause(scope)
            if since is None:
                scope.leave_case(moment)
            else:
                scope.end(since, DENIED, [OVER])
            self.condition = moment
        elif _OTHER_CASE.search(text):
            self.end_clause(scope)
            scope.leave_case(moment)
        elif _NEW_CASE.search(text) or (scope.case is not None and _NEXT_CASE.search(text)):
            scope.open_case(moment)
        elif _NEXT_CASE.search(text) and not re.search("also|further|addition|induct", text):
            scope.soften_assumptions()
        elif _DENIAL.search(text):
            self.is_denying = True
            if _DENIES_FORMULA.search(text):
                scope.withdraw(scope.subjects_since(self.formula), self.formula)
        elif word == "or" and ("$" in words[-3:-1] or "either" in words):
            scope.end(self.start)
            self.is_alternative = True
        elif _EQUIVALENCE.search(text):  # neither side is said to hold
            scope.end(self.formula)
            self.is_alternative = True
        elif word == "either" or text.endswith(("for example", "for instance")):
            self.is_alternative = word == "either"
            self.condition = moment if self.condition is None else self.condition
        elif word in (";", "but", "whereas", "while") or (is_dismissed and word in (",", "and", "so")):
            self.end_clause(scope, is_dismissed=bool(is_dismissed))
        elif word in (*CONDITIONALS, "for"):
            self.begin_condition(words, moment, scope, is_supposing and previous in ("$", ","))
        if word in (";", "but", "then", "loss") or (word == "," and self.condition is not None):
            self.is_denying = self.is_alternative = False

    @staticmethod
    def justifies(words: list[str]) -> bool:
        """Whether the last of `words` begins to give the reasons for the display before."""
        return bool(_JUSTIFICATION.search(" ".join(words[-12:])))

    def saw_formula(self, moment: int) -> None:
        self.formula = moment
        self.clause.append("$")

    def begin_condition(self, words: list[str], moment: int, scope: Scope, qualifies: bool) -> None:
        if words[-2:-1] == ["and"] and words[-3:-2] != ["$"]:
            self.end_clause(scope)
        if words[-1] == "for":
            return
        self.has_condition = True
        if qualifies:  # as in "let c = 1 if x > 0"
            scope.end(self.formula)
            self.is_alternative = True
        self.is_alternative |= words[-2:-1] in (["only"], ["even"])
        self.condition = moment if self.condition is None else self.condition

    def end_clause(self, scope: Scope, *, is_dismissed: bool = False) -> None:
        """What "if" and "for" supposed is over, with all that was said under an "if"."""
        if is_dismissed:
            scope.end(self.start, origins=("if", "said"))
        is_plain_example = not (self.has_condition or is_dismissed or self.is_alternative)
        if self.condition is not None and is_plain_example and "consider" in self.clause:
            scope.end_example(self.condition)
        elif self.condition is not None:
            scope.end(self.condition)
        scope.end_quantifiers(self.start)
        self.condition = None
        self.clause.clear()

    def conclude(self, words: list[str], moment: int, scope: Scope) -> None:
        """At the full stop, if the sentence disposes of what was supposed."""
        text = " ".join(words)
        if _DISMISSAL.search(" ".join(self.clause)):
            self.end_clause(scope, is_dismissed=True)
        is_opening = re.search(r"\b(for|of|towards?|by) (a )?contradiction\b", text)
        if _CONCLUSION.search(text) and not (is_opening or self.has_condition):
            scope.leave_case(moment)
