"""Walks through a document, and turns each relation sign of each display into a step with its hypotheses."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import reduce

from ..terms import SortError
from .context import INNER, Fact, Scope
from .cursor import CALLED, Declined, Habits, Notes
from .document import Document, Event
from .grammar import Parser, expression
from .hypotheses import Findings, Statement, equation, interpret, is_pattern
from .layout import Item, Items, lay_out, split, visible, written
from .meaning import Translator, shown
from .nodes import SERIES, Node, is_opaque, names, node, stem, walk
from .prose import Prose, for_all
from .question import Question
from .sorting import Sorts, infer_sorts
from .steps import Display, Link, continues, split_display
from .symbols import DEFINED_AS, DEFINES, ROW
from .tokens import Message, Stream, Token, spelled

MAX_NODES = 1_500
_SORT_WORDS = {"int": "int", "real": "real", "vector": "vector", "matrix": "matrix", "function": "function"}


@dataclass
class Step:
    """`question` is there if the step is still to be judged."""

    file: str
    line: int
    source: str
    status: str = "not-read"
    read_as: str = ""
    reason: str = ""
    guesses: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    witness: dict[str, str] = field(default_factory=dict)
    change: str = ""
    question: Question | None = None


@dataclass
class _Parsed:
    link: Link
    step: Step
    notes: Notes = field(default_factory=Notes)
    formula: Node | None = None


def read_steps(document: Document) -> list[Step]:
    """Faults in comments are added to the document's messages."""
    return _Walk(document.messages).run(_joined(document.events))


def _joined(events: list[Event]) -> list[tuple[Event, Items]]:
    """Each event with its formula laid out. Adjacent displays become one if the second goes on."""
    result: list[tuple[Event, Items]] = []
    for event in events:
        items = lay_out(event.tokens) if event.kind in ("inline", "display") else ()
        position = len(result) - 1
        while position >= 0 and result[position][0].text == "\\par":
            position -= 1
        if (
            event.kind == "display"
            and position >= 0
            and result[position][0].kind == "display"
            and continues(items)
        ):
            first, before = result[position]
            result[position:] = [(first, [*before, Item(ROW, event.place), *items])]
        else:
            result.append((event, items))
    return result


class _Walk:
    def __init__(self, messages: list[Message]) -> None:
        self.messages, self.prose = messages, Prose()
        self.steps: list[Step] = []
        self.scopes = [Scope()]
        self.theorems: dict[str, Scope] = {}  # by label; the latest is under ""
        self.labels: list[str] = []
        self.equations: dict[str, list[Fact]] = {}
        self.usage: dict[str, str] = {}
        self.seen: set[str] = set()
        self.earlier: Link | None = None
        self.mark = ""  # check or skip, for the next display
        self.supposed: list[Fact] = []  # the "if" and "for" facts of the open theorem

    @property
    def scope(self) -> Scope:
        return self.scopes[-1]

    def habits(self, notes: Notes | None = None) -> Habits:
        return Habits(self.scope.sorts, self.usage | notes.usage if notes else self.usage)

    def run(self, events: list[tuple[Event, Items]]) -> list[Step]:
        for position, (event, items) in enumerate(events):
            if event.kind == "word":
                self.prose.word(event.text, self.scope)
            elif event.kind == "inline":
                self.prose.formula(self.findings(items), spelled(event.tokens), event.place.line, self.scope)
            elif event.kind == "display":
                self.display(event, items, events[position + 1 : position + 40])
            elif event.kind == "directive":
                self.directive(event)
            elif event.kind == "label":
                self.labels.append(event.text)
            else:
                self.end_sentence()
                self.boundary(event)
        return self.steps

    def end_sentence(self) -> None:
        self.prose.settle(self.scope)
        self.supposed += [fact for fact in self.scope.facts if fact.origin == "if" and fact.firm]
        self.prose.stop(self.scope)

    def boundary(self, event: Event) -> None:
        if event.kind == "stop":
            return
        self.earlier = None
        if event.kind == "section":
            self.theorems.pop("", None)
            while self.scope.level >= int(event.text):
                self.scopes.pop()
            self.scopes.append(self.scope.inner(int(event.text)))
        elif event.kind in ("end", "block") and self.scope.level >= INNER:
            self.close()
        elif event.kind == "theorem":
            self.labels, self.supposed = [], []
            self.scopes.append(self.scope.inner(INNER))
        elif event.kind == "proof":
            statement = self.theorems.pop("", None) if not event.text else self.theorems.get(event.text)
            scope = (statement or self.scope).inner(INNER)
            scope.facts += [f for f in self.scope.facts if f.origin == "comment" and f not in scope.facts]
            scope.sorts |= {name: self.scope.sorts[name] for name in self.scope.commented}
            scope.commented |= self.scope.commented
            self.scopes.append(replace(scope, level=INNER + 1))

    def close(self) -> None:
        scope = self.scopes.pop()
        if scope.level > INNER:
            return
        if (
            len({fact.sentence for fact in self.supposed}) == 1
        ):  # not a list of cases, so the proof may assume it
            firm = [replace(fact, firm=False) for fact in self.supposed]
            scope.facts = [replace(f, firm=True, origin="assume") if f in firm else f for f in scope.facts]
        self.theorems |= dict.fromkeys(["", *self.labels], scope)

    def findings(self, items: Items) -> Findings:
        survey, notes = Notes(), Notes()
        interpret(items, self.habits(), survey)
        found = interpret(items, self.habits(survey), notes)
        if any(item.text in ("=", "<", ">", "\\le", "\\ge", "+", "-") or item.is_group for item in items):
            self.usage |= notes.usage
        self.seen.update(found.subjects, *(names(said.formula) for said in found.statements))
        is_safe = not notes.suppositions and all(
            _size(said.formula) <= MAX_NODES for said in found.statements
        )
        return found if is_safe else replace(found, statements=[], is_complete=False)

    def directive(self, event: Event) -> None:
        stream = Stream(event.tokens)
        stream.skip_spaces()
        command = ""
        while stream.peek().isalpha():
            command += stream.pop().text
        tokens = [token for token in stream.pending[::-1] if token.text != "$"]
        problem = ""
        if command in ("check", "skip"):
            self.mark = command
        elif command in _SORT_WORDS:
            problem = self.declare(command, tokens)
        elif command == "assume":
            problem = self.assume(tokens, event.place)
        elif command == "use":
            for name in spelled(tokens).replace(",", " ").split():
                self.scope.facts += self.equations.get(name, [])
                problem = (
                    problem
                    if self.equations.get(name)
                    else f"no equation that was read above is labelled {name}"
                )
        else:
            problem = f"'{command}' is not one of {', '.join(_SORT_WORDS)}, assume, use, check and skip"
        if problem:
            self.scope.gaps += 1
            self.messages.append(
                Message(event.place.file, event.place.line, f"comment not understood: {problem}")
            )

    def declare(self, sort: str, tokens: list[Token]) -> str:
        for part in split(lay_out(tokens), [","])[0]:
            try:
                name = (
                    written(part)
                    if written(part) in ("e", "\\pi")
                    else expression(part, Habits(), Notes()).text
                )
            except Declined:
                name = ""
            if not name or not (part[0].is_name or part[0].word):
                return f"'{written(part)}' is not a name"
            name = name if sort in ("int", "real") else stem(name)
            self.scope.sorts[name] = sort
            self.scope.commented.add(name)
            self.seen.add(name)
        return ""

    def assume(self, tokens: list[Token], place: Token) -> str:
        items = lay_out(tokens)
        display = split_display(items, "", None)
        bound = [
            clause
            for clause in display.conditions
            if re.search(r"\\forall|for (all|every|each|any)", clause.cue)
        ]
        claims = [[*link.left, link.sign, *link.right] for link in display.links] if bound else [items]
        found = [self.findings(claim) for claim in claims]
        ranges = [self.findings(clause.items) for clause in display.conditions] if bound else []
        if not all(each.is_complete for each in found + ranges) or not any(
            f.statements or f.sorts for f in found
        ):
            return f"cannot read '{spelled(tokens)}'"
        if bound and (display.hedged or any(link.arrow or link.damage for link in display.links)):
            return f"cannot read '{spelled(tokens)}'"
        for each in found + ranges:
            self.scope.declare(each.sorts)
        guards = [said.formula for each in ranges for said in each.statements]
        for said in (said for each in found for said in each.statements):
            fact = Fact(said.formula, spelled(tokens), place.line, "comment", said.subjects)
            if bound:
                formula = reduce(lambda body, guard: node("implies", guard, body), guards, said.formula)
                for name in dict.fromkeys(name for each in ranges for name in each.subjects):
                    formula = Node("forall", name, (formula,))
                self.scope.add(replace(fact, formula=formula))
            else:
                self.scope.facts += _with_instances(fact, said)
        return ""

    def display(self, event: Event, items: Items, ahead: list[tuple[Event, Items]]) -> None:
        mark, self.mark = self.mark, ""
        display = split_display(items, event.text, self.earlier)
        role, hedged = self.prose.display_role(), self.prose.is_hedged or display.hedged
        self.prose.after_display()
        self.earlier = display.links[-1] if display.links else None
        if display.lost is not None and mark != "skip":
            place = display.lost.item.place if display.lost.item else event.place
            self.steps.append(Step(place.file, place.line, written(items), reason=str(display.lost)))
        if mark == "skip":
            return
        outer = self.scope
        self.scopes.append(outer.inner(INNER))
        self.scope.facts = list(outer.facts)
        local, shadowed, is_complete = self.conditions(display, event)
        self.read_on(items, ahead)
        parsed = self.parse(display)
        formulas = [each.formula for each in parsed if each.formula is not None]
        for position, each in enumerate(parsed):
            if each.formula is None:
                continue
            premises = [
                next((p.formula for p in parsed if p.link is link), None) for link in each.link.premises
            ]
            said = self.introduction(
                each, role if mark != "check" else "check", display.links[0] is each.link
            )
            question = self.question(each, premises, formulas, local, shadowed)
            if question is not None and said is not None:
                each.step.status = "definition"
                each.step.reason = "" if said.defines is not None else "an assumption"
                if not display.hedged and (not local or not said.defines or not said.defines.args):
                    origin = "let" if said.defines is not None else "assume"
                    for scope in (outer, self.scope) if not local else (self.scope,):
                        self.prose.record(
                            said, each.step.source, each.step.line, origin, scope, defining=True
                        )
            elif question is not None:
                is_claim = not (hedged or each.link.is_premise) or mark == "check"
                is_marked = mark == "check" and is_complete and not self.scope.gaps and not display.hedged
                each.step.question = replace(question, is_claim=is_claim, is_marked=is_marked)
            self.label(display, each, position, parsed, bool(display.conditions))
        self.seen.update(*map(names, formulas))
        self.scopes.pop()
        self.steps += [each.step for each in parsed]

    def conditions(self, display: Display, event: Event) -> tuple[list[Fact], set[str], bool]:
        """What the display itself says of its names, the names that it quantifies, and whether all was read."""
        local: list[Fact] = []
        shadowed: set[str] = set()
        is_complete = True
        for clause in display.conditions:
            found = self.findings(clause.items)
            self.scope.declare(found.sorts)
            is_complete &= found.is_complete and bool(
                found.statements or found.sorts or not clause.has_relation
            )
            shadowed.update(found.subjects if clause.cue == "\\forall" or "for" in clause.cue else ())
            is_shared = (
                len({link.row for link in display.links if link.opens}) == 1 or clause.cue == "\\forall"
            )
            local += [
                Fact(
                    said.formula, written(clause.items), event.place.line, "if", said.subjects, firm=is_shared
                )
                for said in found.statements
            ]
        return local, shadowed, is_complete

    def read_on(self, items: Items, ahead: list[tuple[Event, Items]]) -> None:
        """A "where" or "for all" after a display belongs to it, up to the end of the sentence."""
        self.prose.settle(self.scope)
        if [item.text for item in visible(items)[-1:]] == ["."]:
            return
        prose = Prose()
        prose.sentence = self.prose.sentence
        for event, later in ahead:
            if event.kind == "word":
                if not prose.words and event.text not in (
                    "where",
                    "for",
                    "with",
                    "if",
                    "when",
                    "whenever",
                    "since",
                    "as",
                    "because",
                    "provided",
                    ",",
                ):
                    return
                prose.word(event.text, self.scope)
            elif event.kind == "inline" and prose.words:
                seen = set(self.seen)
                prose.formula(self.findings(later), spelled(event.tokens), event.place.line, self.scope)
                self.seen = seen
            elif event.text != "\\par" or prose.words:
                break
        prose.settle(self.scope)

    def parse(self, display: Display) -> list[_Parsed]:
        survey = Notes()
        for link in display.links:
            _formula(link, self.habits(), survey, Step("", 0, ""))
        habits = self.habits(survey)
        parsed = []
        for link in display.links:
            each = _Parsed(link, Step(link.sign.place.file, link.sign.place.line, link.source))
            each.formula = _formula(link, habits, each.notes, each.step)
            parsed.append(each)
        self.usage |= survey.usage
        return parsed

    def introduction(self, each: _Parsed, role: str, is_first: bool) -> Statement | None:
        """What the step lays down, if it is a definition or an assumption and not a claim."""
        assert each.formula is not None
        sign = each.link.sign.text
        said = equation(*each.formula.args, sign) if each.formula.op == "eq" else None
        if said is not None and sign in (DEFINES, DEFINED_AS):
            return said
        if role == "assume" and not each.link.arrow:
            return Statement(each.formula, said.subjects if said else frozenset())
        if said is None or said.defines is None or not each.link.opens or each.link.arrow or role == "check":
            return None
        is_new = said.defines.text not in self.seen and is_pattern(said.defines)
        is_new = is_new and said.defines.text not in names(each.formula.args[1]) and not each.link.is_premise
        is_callable = is_pattern(said.defines) or self.usage.get(said.defines.text) != CALLED
        return said if is_new or (role == "define" and is_first and is_callable) else None

    def question(
        self,
        each: _Parsed,
        premises: list[Node | None],
        formulas: list[Node],
        local: list[Fact],
        shadowed: set[str],
    ) -> Question | None:
        claim, step = each.formula, each.step
        assert claim is not None
        if None in premises:
            step.reason = f"the other side of {each.link.arrow} was not read"
            return None
        if premises:
            given = reduce(lambda a, b: node("and", a, b), filter(None, premises))
            forward, backward = node("implies", given, claim), node("implies", claim, given)
            both = node("and", forward, backward) if each.link.opens else forward
            claim = {"\\implies": forward, "\\impliedby": backward}.get(each.link.arrow, both)
        indices = {part.text for part in walk(claim) if part.op in SERIES}
        facts = self.scope.relevant(names(claim), indices, local, shadowed)
        found = _sorted(claim, formulas, facts, self.habits(), step)
        if found is None:
            return None
        step.status, step.guesses = "unknown", each.notes.guesses
        random = sorted(name for name, sort in self.scope.sorts.items() if sort == "random")
        return Question(claim, facts, found, random, each.notes.suppositions, bool(each.notes.guesses))

    def label(
        self, display: Display, each: _Parsed, position: int, parsed: list[_Parsed], limited: bool
    ) -> None:
        """Keep the step for `use`. A label alone in its display names the whole display."""
        assert each.formula is not None
        is_plain = not (each.link.arrow or each.link.is_premise or display.hedged or each.notes.suppositions)
        is_limited = limited and any(
            item.text in ("<", ">", "\\le", "\\ge", "\\ne") for c in display.conditions for item in c.items
        )
        chain = sum(other.link.opens for other in parsed[: position + 1])
        for name, row in display.labels.items() if is_plain and not is_limited else ():
            if (
                len(display.labels) == 1
                and (chain == 1 and sum(p.link.opens for p in parsed) == 1)
                or row == each.link.row
            ):
                said = (
                    equation(*each.formula.args, "=")
                    if each.formula.op == "eq"
                    else Statement(each.formula, frozenset())
                )
                fact = Fact(
                    said.formula, f"{name}: {each.step.source}", each.step.line, "comment", said.subjects
                )
                self.equations.setdefault(name, []).extend(_with_instances(fact, said))


def _with_instances(fact: Fact, said: Statement) -> list[Fact]:
    """`a_i \\ge 0` in a comment is meant for every i that a step sums over."""
    indexed = [part for part in walk(fact.formula) if part.op == "name" and not part.text.endswith("·)")]
    indices = {name for part in indexed for arg in part.args for name in names(arg)} & names(fact.formula)
    if said.defines is not None and said.is_explicit and is_pattern(said.defines):
        fact = replace(fact, parameters=tuple(arg.text for arg in said.defines.args))
    return [fact, *(for_all(fact, index, []) for index in sorted(indices))]


def _size(formula: Node) -> int:
    return sum(1 for _ in walk(formula))


def _formula(link: Link, habits: Habits, notes: Notes, step: Step) -> Node | None:
    notes.work = 0
    sign = link.sign._replace(text="=") if link.sign.text in (DEFINES, DEFINED_AS) else link.sign
    try:
        if link.damage is not None:
            raise link.damage
        if not link.left or not link.right:
            raise Declined(link.sign, "a side is missing")
        formula = Parser((), habits, notes).link(link.left, sign, link.right)
    except Declined as declined:
        step.reason = str(declined)
    except RecursionError:
        step.reason = "the formula is nested too deeply"
    else:
        step.reason = "nothing but opaque atoms" if is_opaque(formula) else ""
        step.reason = "the formula is too long" if _size(formula) > MAX_NODES else step.reason
        return None if step.reason else formula
    return None


def _sorted(
    claim: Node, neighbours: list[Node], facts: list[Fact], habits: Habits, step: Step
) -> Sorts | None:
    """Sorts that fit the step, taking as much of its surroundings into account as does fit."""
    around = [claim, *neighbours[:40], *(fact.formula for fact in facts)]
    for formulas, indexed_too in ((around, True), (around, False), ([claim], True), ([claim], False)):
        try:
            sorts = infer_sorts(formulas, habits, indexed_too=indexed_too)
            step.read_as, step.reason = shown(Translator(sorts).terms([claim])[0]), ""
            return sorts
        except SortError as error:
            step.reason = f"its sorts do not fit: {str(error).partition(' must be')[0]}"
        except RecursionError:
            step.reason = "the formula is nested too deeply"
    return None
