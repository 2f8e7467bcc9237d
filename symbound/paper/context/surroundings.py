"""What the text around a display gives its steps, and what the display gives the text after it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from ..formula.layout import Items, written
from ..formula.links import Display, Link, split_display
from ..formula.nodes import (
    EXTREMES,
    SERIES,
    SLOT,
    Node,
    indices,
    is_capital,
    letter,
    names,
    number,
    spelling,
    stem,
    underived,
    walk,
)
from ..formula.symbols import DEFINES
from ..tex.events import Event
from ..tex.tokens import spelled
from .comments import with_instances
from .conditions import has_special_matrices, is_inexact, may_select
from .customs import Wording, customs
from .extremes import about_extremes
from .hypotheses import Findings, Statement
from .identities import with_latest_forms
from .instances import (
    at_other_indices,
    at_points,
    guarded,
    in_every_round,
    is_of_members,
    is_pointwise,
    of_members,
    values_in,
)
from .lifting import lifted
from .optima import with_optimality
from .prose import Prose
from .ranges import for_all, limit
from .reasons import from_reasons
from .remarks import Remarks, read_remarks
from .results import Request, following, is_asserted, is_informative, is_required, result
from .scope import EARLIER, ENDED, Fact, Result, key
from .solving import is_slope
from .state import State
from .taints import bare_names

MAX_WORDS = 80  # looked at before a display
_DENIALS = ("contradiction", "contradicts", "contradicting", "absurd", "impossible", "false", "wrong")
_AFTERWORDS = ("where", "for", "with", "if", "when", "whenever", "since", "as", "because", "provided", ",")
_NEW_CLAIMS = "which so hence thus therefore then but while whereas equality particular otherwise else ;"
_CASE = re.compile(r"\b(if|when\w*|provided|subject|s\.t)")
_CONSTRAINT = re.compile(r"\b(subject|such|s[. ]t|over|among|under)\b")
_NAMES = re.compile(r"\b(is|are) (called|said to)\b|\bwe (say|call)\b")
_ASKS = re.compile(r"\b(if|iff|whenever|provided)\b(?!.*\b(then|hence|thus|so|note)\b)")
_ZEROES = re.compile(r"\b(set|setting|equate|equating) (\S+ ){1,8}to zero( :| ,)?$")
_SOLVES = re.compile(
    r"\b(set(ting)?|equat(e|ing)) ((?!to |equal )\S+ ){1,8}(to|equal( to)?)"
    r"( (zero|\$|[,:]|and|we|gives|yields)|$)|\b(solving for|first order conditions?)\b"
)
_ADJUSTS = re.compile(r"\b(correct\w*|adjust\w*|differential)")
_VARIES = re.compile(r"\b(hold(ing)?|held|keeping|treat\w*|fixed|symmetric|tied|shared)\b")
_ELSEWHERE = re.compile(r"^(for (?!\$|all|each|every|any)|without\b)")
_SUPPOSES = re.compile(r"(: )?(let|assume|suppose|given|consider)\b(?!.*\b(then|we|it|is given)\b)")

Ahead = Sequence[tuple[Event, Items]]


def _revalues(found: Findings, valued: set[str]) -> bool:
    """Whether it gives a value to one of those names, or to its derivative."""
    sides = [said.formula.args[0] for said in found.statements if said.formula.op == "eq"]
    return any(key(name) in valued for side in sides for name in (side.text, *underived(side)) if name)


class Surroundings:
    """Made where the display begins. The other methods need a scope of its own on top of the text's."""

    def __init__(self, state: State, display: Display, line: int) -> None:
        prose, self.state, self.display, self.line = state.prose, state, display, line
        self.mark, state.mark = state.mark, ""
        self.role = "check" if self.mark == "check" else prose.display_role()
        self.is_hedged = prose.is_hedged or display.hedged
        self.is_denied = prose.endings.is_denying  # or shown as a mistake, or as leaving something out
        self.is_inferred, self.is_rule = prose.is_inferring, prose.gives_rule
        self.is_aside = False  # whether it is in an assumption or an algorithm
        self.is_complete = not display.hedged  # whether its conditions were read
        self._is_guarded = self.is_complete  # whether they were read, or range over named sets
        self.before, self.after = prose.words[-MAX_WORDS:], list[str]()  # the words of its sentence
        self.references = list(prose.references)
        self.reasons = ""  # the words that may justify it
        self.remarks = read_remarks(state, display.labels, line)
        self.ranges = [prose.ranges]
        self.local: list[Fact] = []  # what the display itself says of its names
        self.shadowed: set[str] = set()  # the names that it takes over from the text
        self.quantified: set[str] = set()
        self.explained: set[str] = set()  # the names of which the words after it say something unread
        self._pending: list[tuple[Result, list[str]]] = []  # what the open chain gives, with its labels
        self._withheld: set[str] = set()  # the names of what it cannot give
        self._beside: dict[int, Remarks] = {}

    def read(self, ahead: Ahead) -> None:
        """`ahead` is what comes after the display."""
        self.is_denied |= any(later.text in _DENIALS for later, _ in ahead[:8] if later.kind == "word")
        self._read_conditions()
        self._read_on(ahead)
        self.after, explanation = following(event for event, _ in ahead)
        self.reasons = " ".join([*self.before, *(event.text for event in explanation)])
        is_equation = all(link.sign.text == "=" for link in self.display.links)
        self.is_denied |= is_inexact(self.before, self.after, is_equation=is_equation)
        self.is_hedged |= self.is_denied
        self.references += [event.text for event in explanation if event.kind == "reference"]
        self.quantified.update(*(own.guards for own in self.ranges))
        if "here" in [event.text for event, _ in ahead[:2]]:
            sentence = takewhile(lambda pair: pair[0].kind not in ("stop", "display"), ahead[1:])
            self.explained.update(name for _, items in sentence for name in bare_names(items))

    def ends_chain(self, link: Link) -> bool:
        return all(other.left is not link.right for other in self.display.links)

    def may_select(self, link: Link, formula: Node) -> bool:
        """Whether it may be an equation to solve, or a condition. The links of a chain rewrite."""
        is_alone = link.opens and self.ends_chain(link)
        block, previous = self.state.scope.block, self.state.prose.previous
        previous = [] if is_slope(formula.args[0]) and number(0) not in formula.args else previous
        is_laid_down = self.is_aside or (block is not None and block.is_definition)
        return is_alone and (is_laid_down or may_select(self.before, self.after, previous))

    def is_criterion(self, link: Link) -> bool:
        """Whether it is what a definition asks of a thing, as in "f is called Lipschitz if"."""
        block = self.state.scope.block
        is_defining = (block is not None and block.is_definition) or bool(
            _NAMES.search(" ".join(self.before))
        )
        return (
            is_defining and bool(_ASKS.search(" ".join(self.before))) and link.opens and self.ends_chain(link)
        )

    def sets_to_zero(self, link: Link, formula: Node) -> bool:
        """Whether it is the equation that "setting the derivative to zero" announces."""
        is_announced = bool(_ZEROES.search(" ".join(self.before)))
        is_alone = link.opens and self.ends_chain(link) and not link.arrow
        return is_announced and is_alone and formula.op == "eq" and number(0) in formula.args

    @property
    def is_solving(self) -> bool:
        """Whether it is said to come from setting a derivative to zero."""
        words = " ".join([*self.state.prose.previous[-30:], *self.before])
        return bool(_SOLVES.search(words)) and not _ADJUSTS.search(words)

    @property
    def is_supposed(self) -> bool:
        """Whether it completes a sentence that only supposes, as in "Let X follow a gamma distribution:"."""
        return bool(_SUPPOSES.match(" ".join(self.before))) and not (self.is_hedged or self.is_inferred)

    @property
    def says_what_varies(self) -> bool:
        """Whether words hold a name fixed under a derivative, or tie entries together."""
        return bool(_VARIES.search(" ".join([*self.state.prose.previous, *self.before, *self.after])))

    def held_constant(self, entries: Mapping[str, Node], facts: Sequence[Fact]) -> Iterator[str]:
        """A capital, an estimate or a name from the prose may be a function of the entry."""
        valued = {fact.formula.args[0].text for fact in facts if fact.formula.op == "eq"}
        scope, prose = self.state.scope, self.state.prose
        wholes = prose.unread.union(f.formula.args[0].text for f in scope.facts if f.formula.op == "eq")
        for name, entry in entries.items():
            is_outcome = name.startswith("\\hat") or (is_capital(name) and SLOT not in name)
            is_unclear = stem(entry.text) in wholes or prose.unread_among([name], scope)
            if name not in valued and (is_outcome or is_unclear):
                yield f"{stem(name)} does not depend on {spelling(entry)}"

    def special_matrices(self, matrices: set[str], facts: Sequence[Fact]) -> set[str]:
        """Those that may be symmetric, or commute, though no hypothesis says so."""
        words = [*self.before, *self.after]
        if any(word.startswith("commut") for word in words):
            return matrices
        stated = [fact.formula for fact in facts if fact.formula.text in ("symmetric", "psd", "pd")]
        plain = matrices.difference(*map(names, stated))
        if self.state.prose.are_matrices_special or has_special_matrices(words):
            return plain
        return {name for name in plain if letter(name) in ("\\Sigma", "\\Lambda")}

    def _read_conditions(self) -> None:
        scope, chains = self.state.scope, sum(link.opens for link in self.display.links)
        for clause in self.display.conditions:
            found = self.state.findings(clause.items)
            scope.declare(found.sorts)
            is_read = found.is_complete and found.is_faithful and bool(clause.items)
            is_read &= not found.is_term or all(value.op == "name" for value in found.values)
            self.is_complete &= is_read
            self._is_guarded &= is_read or (found.is_membership and "for" in clause.cue)
            ranged = scope.names_in(ENDED)
            self.shadowed.update(name for name in found.subjects if "for" in clause.cue or name in ranged)
            self.quantified.update(found.subjects if "for" in clause.cue else ())
            is_shared = chains == 1 or clause.cue == "\\forall"
            self.local += [
                Fact(said.formula, written(clause.items), self.line, "if", said.subjects, firm=is_shared)
                for said in found.statements
            ]
        values = [fact.formula.args[0] for fact in self.local if fact.formula.op == "eq"]
        if not self.is_complete or len(set(values)) < len(values):  # each may be only one of several cases
            self.local = [replace(fact, firm=False) for fact in self.local if fact.formula.op != "eq"]

    def _read_on(self, ahead: Ahead) -> None:
        """A "where" or "for all" after a display belongs to it, up to the end of the sentence."""
        state = self.state
        prose, seen = Prose(state.prose.sentence, state.prose.moment), state.seen
        state.seen, prose.mentioned = set(), set(state.prose.mentioned)
        self.ranges.append(prose.ranges)
        valued = {key(fact.formula.args[0].text) for fact in state.scope.facts if fact.is_definition}
        for event, items in ahead:
            if event.kind == "reference":
                continue
            turns = prose.words[-1:] == ["and"] and event.text in ("if", "when", "for", "in")
            if event.text in _NEW_CLAIMS.split() or (turns and prose.words[-2:-1] != ["$"]):
                break
            if event.kind == "word" and (prose.words or event.text in _AFTERWORDS):
                prose.word(event.text, state.scope)
            elif event.kind == "inline" and prose.words:
                found = replace(state.findings(items), fresh=frozenset())
                prose.formula(found, spelled(event.tokens), event.place.line, state.scope)
                state.scope.soften({prose.moment} if _revalues(found, valued) else set())
            elif event.kind == "display" and prose.words == ["where"]:
                self._read_explanation(split_display(items, event.text, None), prose, valued)
            else:
                break
        prose.settle(state.scope)
        self.explained |= prose.unread
        state.seen = seen

    def _read_explanation(self, display: Display, prose: Prose, valued: set[str]) -> None:
        """The plain equations of a display after "where". One for a name that is `valued` is a claim."""
        is_plain = not (display.conditions or display.hedged)
        for link in (
            display.links
            if is_plain and all(own.sign.text in ("=", DEFINES) for own in display.links)
            else ()
        ):
            if link.opens and not (link.damage or link.arrow or link.is_premise):
                found = replace(self.state.findings([*link.left, link.sign, *link.right]), fresh=frozenset())
                if _revalues(found, valued):
                    continue
                if prose.words[-1] == "$":
                    prose.word("and", self.state.scope)
                prose.formula(found, link.source, link.sign.place.line, self.state.scope)

    def beside(self, link: Link) -> Remarks:
        """The remarks on its row. What an earlier row of the display sets is still so."""
        if link.row not in self._beside:
            found = self._beside[link.row] = Remarks()
            rows = {other.row for other in self.display.links}
            for row, own in self.remarks.items():
                owner = row if row in rows else max((each for each in rows if each < row), default=min(rows))
                if owner == link.row:
                    found.references += own.references
                    found.tags += own.tags
                    found.wording += own.wording
                    found.is_complete &= own.is_complete
                if owner <= link.row:
                    found.facts += [fact for fact in own.facts if owner == link.row or fact.defines]
        return self._beside[link.row]

    def labels(self, link: Link) -> list[str]:
        """One label alone stands for the whole display."""
        every = [tag for own in self.remarks.values() for tag in own.tags]
        return every if len(every) == 1 else self.beside(link).tags

    def meet(self, formula: Node) -> None:
        outer, own = self.state.scopes[-2:]
        known = set(outer.understood)
        self.state.prose.meet(names(formula), outer)
        own.understood |= outer.understood - known
        own.misunderstand(self.explained)

    def hypotheses(self, link: Link, claim: Node, extents: Mapping[str, Node]) -> list[Fact]:
        """Those of the text, then their instances at the step's own values, then earlier results."""
        scope, remarks = self.state.scope, self.beside(link)
        local, summed = remarks.facts + self.local, {part.text for part in walk(claim) if part.op in SERIES}
        facts = scope.relevant(names(claim) | underived(claim), summed, local, self.shadowed)
        values = values_in([claim], facts)
        more = at_other_indices(scope.facts, [claim, *values], scope.sorts)
        if self.mark != "check":  # whose hypotheses are complete without them
            more += self._results(claim, values, facts + more, remarks.references + self.references)
            summed_lines = {fact.line for fact in more if fact.index and fact.origin == EARLIER}
            carried = lifted(claim, scope, self.state.prose.particular, self.before, self.is_solving)
            more += [fact for fact in carried if not (fact.index and fact.line in summed_lines)]
            more += in_every_round(scope.facts, claim, self.state.prose.particular)
        if more:
            about = names(claim).union(underived(claim), *(names(fact.formula) for fact in more))
            facts = scope.relevant(about, summed, local, self.shadowed)
        if self.mark != "check":
            merged = with_latest_forms(facts + more, claim, scope.results)
            facts, more = [f for f in facts if f in merged], [f for f in merged if f not in facts]
        used = [claim, *values_in([claim], facts + more)]
        facts, more = with_optimality(facts, used), with_optimality(more, used)
        if self.mark != "check":
            facts += from_reasons(self.reasons + remarks.wording, used, facts + more, self.line)
            facts += customs(used, facts + more, scope.facts, self.line, self._wording(claim))
        more += about_extremes(used, [*local, *scope.facts], extents, self.line)
        if claim.op == "eq":  # bounds on a function would only stand in the way of a counterexample
            facts = [fact for fact in facts if all(part.op != "function" for part in walk(fact.formula))]
        more += at_points(facts + more, used) + of_members(scope.facts, used) * (claim.op != "eq")
        facts = [fact for fact in facts if not (fact.index and is_of_members(fact.formula))]
        stated = {fact.formula for fact in more if fact.origin == EARLIER}
        facts = [fact for fact in facts if fact.origin != "said" or fact.formula not in stated]
        known = {fact.formula for fact in facts}
        return [f for f in facts if not is_pointwise(f)] + [f for f in more if f.formula not in known]

    def _wording(self, claim: Node) -> Wording:
        prose = self.state.prose
        unread = prose.unread_among(names(claim), self.state.scope)
        return Wording(unread, prose.terms.union(self.after), self.before)

    def _results(self, claim: Node, values: list[Node], facts: list[Fact], cited: list[str]) -> list[Fact]:
        """A cited result may be about what an earlier definition makes of the step."""
        state, prose = self.state, self.state.prose
        request = Request(
            claim, values, state.scopes, facts, cited, self.before, prose.introduced, prose.valued
        )
        offered = state.results.offer(request)
        if cited and (further := values_in([claim], facts + offered)) != values:
            return state.results.offer(request._replace(values=further))
        is_other_case = not cited and _ELSEWHERE.match(" ".join(self.before))
        return [fact for fact in offered if not (is_other_case and fact.is_surmised)]

    def unread(self, claim: Node, facts: Sequence[Fact]) -> set[str]:
        """Also the names of a hypothesis that seemed to end, and of a result that was not offered."""
        scope, offered = self.state.scope, {fact.line for fact in facts if fact.origin == EARLIER}
        about = names(claim).union(*(names(fact.formula) for fact in facts if fact.defines))
        if not self.is_complete:
            return about
        withheld = [old.fact.formula for old in scope.results if old.fact.line not in offered]
        ended = [fact.formula for fact in scope.facts if fact.origin in ENDED and fact.formula.op != "name"]
        doubtful = set[str]().union(*map(names, ended), *map(names, filter(is_informative, withheld)))
        return self.state.prose.unread_among(about, scope) | (about & doubtful)

    def withhold(self, link: Link) -> None:
        """Later steps may rest on this one, which they are not offered."""
        self._withheld.update(bare_names([*link.left, *link.right]))

    def lay_down(self, link: Link, formula: Node, said: Statement | None) -> None:
        """Records a definition or an assumption, and any labelled step for a comment that may use it."""
        state, remarks, line = self.state, self.beside(link), link.sign.place.line
        is_constrained = any(part.op in EXTREMES for part in formula.args) and bool(
            _CONSTRAINT.search(" ".join([*self.after[:3], *(own.cue for own in self.display.conditions)]))
        )
        if is_constrained or not (self.is_complete and remarks.is_complete):
            self.withhold(link)
            return
        bearing = [fact for fact in self.local if not fact.subjects or fact.subjects & names(formula)]
        bearing += [fact for fact in remarks.facts if fact.firm]
        ranges = [fact for fact in bearing if fact.subjects and fact.subjects <= indices(formula)]
        guards = [fact.formula for fact in bearing if fact not in ranges]
        if said is not None and not guards:
            origin = "let" if said.defines is not None else "assume"
            for scope in state.scopes[-2:]:
                fact = state.prose.record(said, link.source, line, origin, scope, defining=True)
                for index in sorted({name for own in ranges for name in own.subjects}):
                    limit(index, fact.sentence, scope)
                    scope.add(for_all(fact, index, [own.formula for own in bearing]))
            if said.defines is not None and not any(own.unread & own.guards.keys() for own in self.ranges):
                new = result(fact, state.scope, bearing, self.quantified, state.prose.particular)
                state.results.define(new, self.labels(link), state.scopes[-2])
        elif said is not None:
            self.withhold(link)
        for label in self.labels(link) if not (link.arrow or link.is_premise) else ():
            whole = guarded(guards, formula)
            fact = Fact(whole, f"{label}: {link.source}", line, "comment")
            explicit = said if said is not None and not guards else Statement(whole, frozenset())
            state.equations.setdefault(label, []).extend(with_instances(fact, explicit))

    def keep(self, link: Link, formula: Node, *, is_chain: bool = False) -> None:
        """Keeps a claim for later steps, if the text states it outright."""
        state, remarks = self.state, self.beside(link)
        is_conditional = (
            any((own.unread - own.members) & own.guards.keys() for own in self.ranges)
            or any(_CASE.search(clause.cue) for clause in self.display.conditions)
            or (state.scope.block is not None and state.scope.block.is_definition)
            or bool(link.arrow or link.is_premise)
        )
        is_read = self._is_guarded and remarks.is_complete and not self.is_hedged
        is_kept = is_read and names(formula) and not is_conditional
        is_stated = is_kept and is_asserted(self.before, self.after)
        if not is_stated:
            self.withhold(link)
        is_worked_from = is_required(self.before, self.after) or (
            formula.op == "eq" and is_slope(formula.args[0])
        )
        if not (is_stated or (is_kept and is_worked_from)):
            return
        fact = Fact(formula, link.source, link.sign.place.line, EARLIER, sentence=state.prose.sentence)
        fact = replace(fact, is_surmised=not is_stated)
        local = [*self.local, *(own for own in remarks.facts if own.firm)]
        new = result(
            replace(fact, moment=state.prose.moment),
            state.scope,
            local,
            self.quantified,
            state.prose.particular,
        )
        new.is_chain = is_chain
        new.is_understood = not state.prose.unread_among(names(formula), state.scope)
        self._pending.append((new, self.labels(link)))

    def close_chain(self) -> None:
        """No link is a hypothesis of its own chain: a slip would prove the next link, also spoilt."""
        outer, own = self.state.scopes[-2:]
        ends = [new for new, _ in self._pending if new.is_chain][-1:]
        for new, labels in self._pending:
            new.is_detail = bool(ends) and new is not ends[0]
            self.state.results.add(new, labels, outer)
        for scope in (outer, own):
            self.state.prose.misunderstand(self._withheld, scope)
        own.results, self._pending, self._withheld = outer.results, [], set()
