"""Turns each relation sign of a display into a step, with the hypotheses that bear on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from ..terms import SortError
from .context.census import escaped, strangers
from .context.coordinates import with_arguments
from .context.definitions import introduction, negated_names
from .context.examples import worked_out
from .context.forms import EXPANSION, form_of
from .context.hypotheses import ASSIGNS, inherited_taint
from .context.implied import Optimum, masses
from .context.loose import doubted_arithmetic, has_unspecified
from .context.results import joined_relation
from .context.scope import DENIED, ENDED, INNER
from .context.sources import NEAR, by_arrow, by_words, ends_of
from .context.state import State
from .context.surroundings import Surroundings
from .context.taints import inherited_lapse, lapsed_names
from .elaborate.formulas import formula_of
from .elaborate.meaning import Translator
from .elaborate.partials import bystanders, has_partial
from .elaborate.question import Question, under
from .elaborate.sealing import sealed
from .elaborate.showing import plain_name, shown
from .elaborate.sorting import doubtful_matrices, fitting_sorts, summed_arrays
from .elaborate.sorts import Sorts
from .formula.cursor import FOREIGN, REDEFINED, Habits, Notes
from .formula.growth import exact_part
from .formula.layout import Item, Items, written
from .formula.links import Display, Link, split_display
from .formula.nodes import EXTREMES, Node, is_opaque, names, node, number, walk
from .formula.symbols import DEFINES, ROW
from .tex.events import Event


@dataclass
class Step:
    """`question` is there while the step is still to be judged."""

    file: str
    line: int
    source: str
    status: str = "not-read"
    read_as: str = ""
    reason: str = ""
    sorts: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    witness: dict[str, str] = field(default_factory=dict)
    change: str = ""
    inline: bool = False  # whether it stands in running text
    tested: int = 0  # in how many concrete models it held
    rank: int | None = None  # 1 for the step most worth a look
    score: float = 0  # how much the judge thinks it worth a look; 0 for not at all
    question: Question | None = None
    order: tuple[int, int] = (0, 0)  # the place of its document among those read, and its own place in that


def read_display(
    state: State, event: Event, items: Items, ahead: Sequence[tuple[Event, Items]]
) -> list[Step]:
    """`ahead` is what comes after the display."""
    state.prose.before_display(state.scope)
    if [later.text for later, _ in ahead[:2]] in (["otherwise", ""], ["otherwise"]):
        state.prose.word("otherwise", state.scope)
    display, earlier = split_display(items, event.text, state.earlier), state.earlier
    around = Surroundings(state, display, event.place.line)
    state.prose.after_display()
    state.earlier = display.links[-1] if display.links else None
    around.is_aside = event.is_aside
    if around.mark == "skip":
        return []
    if (lost := display.lost) is not None:
        place = lost.item.place if lost.item else event.place
        return [Step(place.file, place.line, written(items), reason=str(lost))]
    if not display.links and not display.conditions:  # it may still declare or define a function
        state.prose.formula(state.findings(items), written(items), event.place.line, state.scope)
        return []
    state.scopes.append(state.scope.inner(INNER))
    around.read(ahead)
    steps = _Reader(around, earlier.right if earlier else None).steps()
    if implied := [own for link in display.links for own in masses(link)]:
        around.display, around.role = replace(display, links=implied), "check"
        steps += _Reader(around, None, is_kept=False).steps()
    state.scopes.pop()
    return steps


def read_optimum(state: State, event: Event, optimum: Optimum) -> list[Step]:
    """The step behind "is minimised at". It is about every value of the name, whatever value that has."""
    mark, state.mark = state.mark, ""
    bounds = [
        fact.formula for fact in state.scope.facts if optimum.name in names(fact.formula) and not fact.defines
    ]
    is_free = all(bound.args[1:] == (number(0),) for bound in bounds)
    items = [*optimum.claim, Item(ROW, event.place), *(optimum.slope if is_free else ())]
    around = Surroundings(state, split_display(items, "", None), event.place.line)
    around.role, around.is_hedged, state.mark = "check", state.prose.endings.is_denying, mark
    scope = state.scope.inner(INNER)
    scope.facts = [fact for fact in scope.facts if not (fact.defines and optimum.name in fact.subjects)]
    scope.results = []
    state.scopes.append(scope)
    steps = _Reader(around, None, is_kept=False).steps()
    state.scopes.pop()
    return steps


class _Reader:
    """`resumed` is the left side, if the display starts with a relation. Kept steps serve later ones."""

    def __init__(self, around: Surroundings, resumed: Items | None, *, is_kept: bool = True) -> None:
        self.around, self.resumed, self.is_kept = around, resumed, is_kept
        self.state: State = around.state
        self.display: Display = around.display
        self.formulas: dict[int, Node] = {}  # by the identity of the link
        self.notes: dict[int, Notes] = {}  # the same

    def steps(self) -> list[Step]:
        links, survey = self.display.links, Notes()
        for link in links:
            if link.sign.text in ASSIGNS and written(link.left) not in written(link.right):
                link.sign = link.sign._replace(text=DEFINES)
        heads: list[Link] = []
        for link in links:
            heads.append(link if link.opens or not heads else heads[-1])
        notes = [Notes(usage=survey.usage, head=head.left) for head in heads]
        formulas = [
            formula_of(link, self.state.habits(), own) for link, own in zip(links, notes, strict=True)
        ]
        habits = self.state.habits(survey)
        if self.state.is_news(survey):
            notes = [Notes(head=head.left) for head in heads]
            formulas = [formula_of(link, habits, own) for link, own in zip(links, notes, strict=True)]
        self.state.usage |= survey.usage
        self.notes = {id(link): own for link, own in zip(links, notes, strict=True)}
        stated = [*formulas, *(fact.formula for fact in self.around.local)]
        revalued = {own.args[0] for own in stated if isinstance(own, Node) and own.op == "eq"}
        steps = [Step(link.sign.place.file, link.sign.place.line, link.source) for link in links]
        for link, step, own, formula in zip(links, steps, notes, formulas, strict=True):
            if link.left is self.resumed:
                own.doubt("it continues the display before")
            if isinstance(formula, str):
                step.reason = formula
                self.read_as_expansion(link, step)
            else:
                formula = with_arguments(formula, self.state.scope)
                self.formulas[id(link)] = worked_out(formula, self.state, revalued, own)
        start = 0
        for position, (link, step, own) in enumerate(zip(links, steps, notes, strict=True)):
            start = position if link.opens else start
            if id(link) in self.formulas:
                near = [self.formulas.get(id(other)) for other in links[max(position - 8, 0) : position + 8]]
                self.settle(link, step, own, list(filter(None, near)))
            for scope in self.state.scopes[-2:] if link.sign.text in ASSIGNS and link.left else ():
                scope.overwrite(link.left[0].text)
            if step.status == "not-read" or own.doubts:
                self.around.withhold(link)
            is_last = position + 1 == len(links) or links[position + 1].opens
            if self.is_kept and (is_last or self.around.beside(link).tags):
                self.keep_ends(links[start : position + 1], habits)
            if self.is_kept and is_last:
                self.around.close_chain()
                chain = [self.formulas.get(id(own), Node("")) for own in links[start : position + 1]]
                self.state.note_relations([ends_of(chain)])
        self.state.seen.update(*map(names, self.formulas.values()))
        return steps

    def read_as_expansion(self, link: Link, step: Step) -> None:
        """An approximation claims nothing that could be proved, but its terms can still be checked."""
        if link.sign.text not in ("=", "\\approx", "\\simeq") or link.arrow or self.around.is_denied:
            return
        exact = replace(link, sign=link.sign._replace(text="="), right=exact_part(link.right))
        formula = formula_of(exact, self.state.habits(), notes := Notes())
        if not (isinstance(formula, str) or notes.is_ambiguous) and form_of(formula) == EXPANSION:
            step.question = formal_question(formula, self.state.habits(), replace(step))

    def settle(self, link: Link, step: Step, notes: Notes, neighbours: list[Node]) -> None:
        formula, state, around = self.formulas[id(link)], self.state, self.around
        for scope in state.scopes[-2:]:
            scope.declare(inherited_taint(formula, link.right, state.habits()))
            scope.lapsed |= inherited_lapse(formula, scope)
        around.meet(formula)
        if doubt := doubted_arithmetic(formula, state.scope.sorts):
            notes.doubt(doubt)
        question = self.question(link, step, notes, neighbours)
        if question is None:
            return
        is_misfit = bool(question.misfit) and not (question.is_guessed or around.is_hedged)
        said = None if is_misfit else introduction(link, formula, around)
        if said is None and not is_misfit and around.mark != "check" and around.is_criterion(link):
            step.status, step.reason = "definition", "what the definition asks"
            step.question = _formal(question)
            around.withhold(link)
            return
        is_condition = around.sets_to_zero(link, formula) or (link.is_premise and formula.op == "property")
        if said is None and not is_misfit and around.mark != "check" and is_condition:
            step.status, step.reason = "definition", "a condition"
        elif said is None:
            is_claim = around.mark == "check" or not (around.is_hedged or link.left is self.resumed)
            is_marked = around.mark == "check" and around.is_complete and not state.scope.gaps
            # A hypothesis that seemed to end may still hold, and the negation of one that was denied.
            about = names(formula).union(*(names(fact.formula) for fact in question.facts))
            ended = [
                fact for fact in state.scope.facts if fact.origin in ENDED and about & names(fact.formula)
            ]
            is_marked &= not any(fact.origin == DENIED or fact.formula.op == "name" for fact in ended)
            question = replace(question, facts=question.facts + ended * is_marked)
            is_supposed = link.is_premise and not link.arrow
            is_claim &= around.beside(link).is_complete and not (is_supposed or self.is_tainted(link))
            is_claim &= not has_unspecified(formula, question.sorts.matrices, question.facts, state.habits())
            is_claim &= not (doubt or (link.sign.place.text == "\\equiv" and formula.args[0].op in EXTREMES))
            is_claim &= not (has_partial(formula) and around.says_what_varies)
            is_claim &= not (notes.is_ambiguous or notes.is_loose)
            step.question = replace(question, is_claim=is_claim, is_marked=is_marked)
        else:
            step.status, step.reason = "definition", "" if said.defines is not None else "an assumption"
        step.question = step.question or _formal(question)
        if self.is_kept and notes.is_likely:
            around.lay_down(link, formula, said)
            if said is None:
                around.keep(link, formula)
            for scope in state.scopes[-2:] if notes.doubts else ():
                scope.soften({state.prose.moment})

    def keep_ends(self, chain: list[Link], habits: Habits) -> None:
        """A chain also relates its first side to its last, whatever is between them."""
        sign, notes = joined_relation(link.sign.text for link in chain), Notes()
        if len(chain) < 2 or not sign or not all(self.around.beside(link).is_complete for link in chain):
            return
        first, last = chain[0], chain[-1]
        ends = replace(last, left=first.left, sign=last.sign._replace(text=sign))
        formula = formula_of(replace(ends, damage=last.damage or first.damage), habits, notes)
        if not (isinstance(formula, str) or not notes.is_likely or first.left is self.resumed):
            self.around.keep(ends, formula, is_chain=True)

    def source(self, link: Link, question: Question) -> tuple[Node | None, str]:
        around, prose = self.around, self.state.prose
        if not (link.opens and around.ends_chain(link)):
            return None, ""
        if question.premise is not None:
            return by_arrow(question.claim, question.arrow, question.premise, question.facts)
        recent = [own.formula for own in self.state.recent if own.sentence >= prose.sentence - NEAR]
        return by_words(question.claim, recent, question.facts, [*around.before, *around.after])

    def is_tainted(self, link: Link) -> bool:
        return bool(self.state.habits().sorts_within([*link.left, *link.right]) & {FOREIGN, REDEFINED})

    def question(self, link: Link, step: Step, notes: Notes, neighbours: list[Node]) -> Question | None:
        relation, scope = self.formulas[id(link)], self.state.scope
        premises = [self.formulas.get(id(premise)) for premise in link.premises]
        if None in premises or len(premises) > 8:
            step.reason = f"the other side of {link.arrow} was not read"
            return None
        for premise in link.premises:
            notes = notes.joined(self.notes[id(premise)])
        given = reduce(lambda a, b: node("and", a, b), filter(None, premises)) if premises else None
        arrow = "\\implies" if link.arrow == "\\iff" and not link.opens else link.arrow
        claim = under(relation, arrow, given)
        facts = self.around.hypotheses(link, claim, notes.extents)
        habits = self.state.habits()
        sized = summed_arrays(claim, habits)
        habits = replace(habits, shapes={**habits.shapes, **sized})
        sorts = _sorts(claim, [*neighbours, *(fact.formula for fact in facts)], habits, step)
        if sorts is None:
            return None
        for sort, chosen in (("int", sorts.integers), ("vector", sorts.vectors), ("matrix", sorts.matrices)):
            if listed := sorted(plain_name(name) for name in names(claim) & chosen if len(name) < 40):
                step.sorts.append(f"{', '.join(listed)}: {sort}")
        for name, (length,) in sized.items():
            notes.suppose(f"{name} has {length} entries")
        for supposition in self.around.held_constant(bystanders(claim), facts):
            notes.suppose(supposition)
        for name in lapsed_names([claim, *(fact.formula for fact in facts)], sorts.matrices, scope):
            notes.doubt(f"{name} is no longer a matrix")
        relation = sealed(relation, sorts)
        step.status, step.guesses = "unknown", notes.guesses
        random = sorted(name for name, sort in scope.sorts.items() if sort == "random")
        constant = sorted(name for name in scope.commented if scope.sorts[name] in ("int", "real"))
        question = Question(
            relation, arrow, given, facts, sorts, random, constant, notes.doubts, bool(notes.guesses)
        )
        unsigned = scope.unsigned() & names(claim)
        unsigned |= {name for fact in facts if fact.defines for name in negated_names(fact.formula)}
        unsigned |= {name for fact in facts if fact.formula.op == "or" for name in names(fact.formula)}
        if self.is_tainted(link):
            unsigned |= {name for name in names(claim) if self.state.habits().sort(name) == FOREIGN}
            parts = walk(node("and", claim, *(fact.formula for fact in facts)))
            unsigned |= {f"matrix:{part.text}" for part in parts if part.op == "matrix"}
        is_unsure = notes.is_ambiguous or self.is_tainted(link) or self.around.is_denied
        source, way = (None, "") if is_unsure or notes.doubts else self.source(link, question)
        return replace(
            question,
            source=source,
            way=way,
            unsigned=sorted(unsigned),
            likely=notes.likely,
            form="" if given or is_unsure else form_of(relation),
            is_worked_out=notes.is_worked_out or any(fact.spells_out for fact in facts),
            neighbours=[other for other in neighbours if _are_chained(self.formulas[id(link)], other)],
            unread=sorted(
                self.around.unread(claim, facts)
                | doubtful_matrices(claim, sorts, self.state.habits())
                | self.around.special_matrices(names(claim) & sorts.matrices, facts)
            ),
            may_select=self.around.mark != "check" and self.around.may_select(link, relation),
            strangers=strangers(claim, [*neighbours, *(f.formula for f in facts)], self.state.census),
            escaped=escaped(relation, {name for fact in scope.facts for name in fact.subjects}),
        )


def formal_question(formula: Node, habits: Habits, step: Step) -> Question | None:
    """About its form alone. `step` is told how it was read."""
    form = form_of(formula)
    if not form or {habits.sort(name) for name in names(formula)} & {FOREIGN, REDEFINED}:
        return None
    sorts = _sorts(formula, [], habits, step)
    return sorts and _formal(Question(formula, "", None, [], sorts, [], [], [], True, form=form))


def _formal(question: Question) -> Question | None:
    """What is left to ask of a step that claims nothing."""
    return replace(question, facts=[], is_formal=True) if question.form or question.source else None


def _are_chained(first: Node, second: Node) -> bool:
    return first != second and (first.args[-1:] == second.args[:1] or first.args[:1] == second.args[-1:])


def _sorts(claim: Node, around: list[Node], habits: Habits, step: Step) -> Sorts | None:
    """Sorts that fit the step, taking as much of its surroundings into account as does fit."""
    try:
        sorts = fitting_sorts(claim, around, habits)
        if is_opaque(sealed(claim, sorts._replace(sealed=frozenset()))) and not sorts.misfit:
            raise SortError("nothing but opaque atoms")
        step.read_as, step.reason = shown(Translator(sorts).terms([claim])[0]), ""
        return sorts
    except SortError as error:
        step.reason = str(error)
    except RecursionError:
        step.reason = "the formula is too long"
    return None
