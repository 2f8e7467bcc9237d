"""When a step that fails is called `refuted` or `suspicious`. In doubt, it is neither."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...refute import Counterexample
from ...terms import COMPARISONS, SortError, Term, Var, by_key, op, spine, subterms, to_text
from ...workers import report
from ..context.forms import TAIL
from ..elaborate.meaning import Translator
from ..elaborate.question import Question, under
from ..elaborate.showing import label, plain_name, shown
from ..formula.nodes import ORDERS, RANDOM, Node, names, node, number, walk
from ..run.trial import Trial, rounded
from .asking import refutation
from .evidence import ENOUGH, HINT, STRONG, WEAK, Case, Repair, turned
from .forms import misformed
from .grounds import MODELS, Grounds
from .implausible import cancelling, escaped, grows, miscopied_part, negative_probability
from .repairs import CONSTANT, DIRECTION, EXPONENT, FACTOR, INDEX, RANGE, REVERSED, SIGN, is_atom

_MOVING = ("limit", "derivative")
_IN_ANY_CASE = (SIGN, CONSTANT, EXPONENT, FACTOR, INDEX, RANGE)
_ROUNDED = 10  # an integer from this on may be a rounded value

Verdict = dict[str, Any]  # fields of a `Step`


def refuted(grounds: Grounds) -> Verdict | None:
    """`grounds` are the facts alone."""
    question = grounds.question
    is_closed = not names(under(question.claim, question.arrow, question.premise))
    if question.is_guessed or not question.is_claim or not (is_closed or question.is_marked):
        return None
    problem = grounds.problem(exact=True)
    found = refutation(problem.assumptions, problem.claim, 2) if problem.is_faithful else None
    if found is None:
        return None
    if excuse := _excuse(grounds):
        return {"status": "needs-context", "reason": excuse}
    report(verdict := _flag("refuted", grounds, _witness(found, problem.claim), 1))
    trial = grounds.run().run(MODELS)
    if trial.failed and trial.claim.head in ORDERS:
        case = Case(grounds, trial)
        if edit := next(filter(case.is_proved, case.plain_edits()), None):
            verdict["change"] = f"{edit.kind}: {shown(edit.relation)}"
    return verdict


def misfit(question: Question) -> Verdict | None:
    if not (question.misfit and question.is_claim) or question.is_guessed:
        return None
    return {"status": "suspicious", "reason": question.misfit, "score": ENOUGH}


def implausible(grounds: Grounds, trial: Trial) -> Verdict | None:
    """A flag that needs no failure in a model."""
    question, claim = grounds.question, trial.claim
    is_slack = question.form == TAIL or question.claim.op == "lesssim"  # so it may hold in every model
    if (is_slack or not trial.tested) and (verdict := misformed(question)):
        return verdict
    if not question.is_claim or question.premise is not None:
        return None
    flag: Verdict = {"status": "suspicious", "score": ENOUGH}
    if question.claim.op == "lesssim" and claim.head == "le":
        edit = next(cancelling(claim), None) if grows(claim) else None
        change = edit and f"{edit.kind}: {' ~ '.join(map(shown, edit.relation.args))}"
        return edit and flag | {"reason": "the sides differ by more than that order", "change": change}
    if not trial.tested and question.claim.op in ORDERS and (reason := escaped(question)):
        return flag | {"reason": reason}
    if not trial.tested and not question.is_guessed and (edit := negative_probability(trial)):
        return flag | {
            "reason": "it gives a negative probability",
            "change": f"{edit.kind}: {shown(edit.relation)}",
        }
    return None


def examined(grounds: Grounds, trial: Trial) -> Verdict:
    """A flag, or else a score, for a step that held in none of the models of `trial` or failed in some."""
    question = grounds.question
    if question.claim.op == "and" and question.premise is None and trial.failed:  # the entries of a matrix
        entries = (grounds.about(part) for part in question.claim.args)
        failing = [entry for entry in entries if entry.run().failed]
        is_other_operation = len(failing) > 1 and question.is_worked_out and not names(question.claim)
        own = None if is_other_operation or not failing else failing[0]
        return examined(own, own.run()) if own and own.question.claim.op in ("and", "eq") else {}
    if not question.is_claim or question.claim.op not in ORDERS or trial.claim.head not in ORDERS:
        return {}
    if question.premise and trial is not grounds.trials[0] or question.arrow == "\\impliedby":
        return {}
    is_convention = not (trial.claim.free or trial.failed)  # as `0 log 0 = 0` is
    if is_convention or _says_something_vanishes(question.claim) or _hides_a_dependence(grounds, trial.claim):
        return {}
    case = Case(grounds, trial.run(MODELS))
    if trial.claim.head == "eq" and _has_idle_side(trial):
        return {}
    repair = case.best_repair() if trial.models else None
    if repair and repair.weight >= ENOUGH and (repair.is_tight or not _excuse(grounds)):
        return _suspicious(case, repair)
    if trial.failed and (kind := _kindest(grounds)):
        if not (other := kind.run().run(MODELS)).failed:
            return {}
        repair = (case := Case(kind, other)).best_repair()
        if repair and repair.weight >= ENOUGH and repair.edit.kind in _IN_ANY_CASE:
            return _suspicious(case, repair)
    if not trial.failed:
        return {}
    if question.premise is None and (edit := miscopied_part(question, trial)) and not _excuse(grounds):
        return _suspicious(case, Repair(edit, ENOUGH))
    if case.is_bypassed and not _excuse(grounds):
        verdict = _flag("suspicious", grounds, _float_witness(trial), ENOUGH)
        return verdict | {"reason": "its left side equals the line after it, but its right side does not"}
    is_odd_one = bool(case.neighbours) and case.sound_neighbours == case.neighbours
    hints = [
        is_odd_one,
        case.is_rewriting and (case.is_settled or is_odd_one),
        any(question.strangers.values()),
    ]
    return {"score": min(repair.weight if repair else 0, WEAK) + HINT * sum(hints) / 2}


def _has_idle_side(trial: Trial) -> bool:
    """Whether a name is always 0, as the chance of a value that no model takes is. Tiny numbers fit it."""
    sides = [side for side in trial.claim.args if is_atom(side) and side.sort.is_number]
    return bool(trial.failed) and any(
        all(trial.value(model, side) == 0 for model in trial.failed) for side in sides
    )


def _says_something_vanishes(claim: Node) -> bool:
    """Whether it puts 0 for a factor, or equates the means of X and -X, for a reason that was not read."""
    left, right = claim.args
    if left.op == right.op == "expectation":
        return node("neg", left.args[0]) == right.args[0] or node("neg", right.args[0]) == left.args[0]
    zeros = [any(own.op == "mul" and number(0) in own.args for own in walk(side)) for side in claim.args]
    return zeros == [False, True] and left.op not in ("name", *RANDOM)


def _hides_a_dependence(grounds: Grounds, claim: Term) -> bool:
    """Whether a name may vary with the variable of a limit or derivative, as a sample mean does with n."""
    if any(part.head in _MOVING and not part.args[0].args[0].loose & 1 for part in subterms(claim)):
        return True
    limits = (part for part in subterms(claim) if part.head == "limit")
    if any(name.sort.is_function for limit in limits for name in limit.free):
        return True  # where an unknown function goes is no matter for a random model
    defining = [fact.formula for fact in grounds.facts if fact.defines and not fact.parameters]
    moving = {part.text for part in walk(grounds.question.claim) if part.op == "limit"}
    return any(moving & names(own) and own.args[0].text not in moving for own in defining)


def _kindest(grounds: Grounds) -> Grounds | None:
    """The case in which neither an unsaid symmetry nor a sum with too few terms can hide a slip."""
    claim = grounds.trials[0].claim
    free = sorted(claim.free, key=by_key)
    shortened = [
        part.args[2] for part in subterms(claim) if part.head == "sum" and part.args[2].head == "sub"
    ]
    more = [op("pd", name) for name in free if name.sort.is_matrix and len(set(name.sort.shape)) == 1]
    more += [op("gt", limit, 0) for limit in dict.fromkeys(shortened) if not limit.loose]
    return replace(grounds, signs=(*grounds.signs, *more)) if more else None


def _suspicious(case: Case, repair: Repair) -> Verdict:
    grounds, trial, edit = case.grounds, case.trial, repair.edit
    trial.refuel()
    count = trial.support(edit.relation)
    verdict = _flag("suspicious", grounds, _float_witness(trial), repair.weight)
    if not trial.claim.free and trial.claim.args[0].head == "abs" and edit.kind == DIRECTION:  # of `\approx`
        return verdict | {"reason": "the two numbers are further apart than that"}
    verdict["change"] = f"{edit.kind}: {shown(_as_written(edit.relation, trial.claim, grounds.question))}"
    report(verdict | {"reason": f"the change held in {count} models, and time ran out before a proof of it"})
    if found := grounds.refutation():  # its numbers are simpler
        verdict["witness"] = _witness(found, grounds.problem().claim)
    if case.is_proved(edit):
        return verdict | {"score": repair.weight + HINT}
    return verdict | {"reason": f"the change held in {count} models, but was not proved"}


def _as_written(changed: Term, claim: Term, question: Question) -> Term:
    """A side that the edit left alone is shown as it was read, and not as it was worked out."""
    if question.premise:
        return changed
    with suppress(SortError):
        written = Translator(question.sorts).terms([question.claim])[0]
        sides = zip(changed.args, claim.args, written.args, strict=True)
        return op(changed.head, *(own if new == old else new for new, old, own in sides))
    return changed


def backwards(grounds: Grounds) -> Verdict | None:
    """Signs can make the two sides equal, and so prove an inequality that points the wrong way."""
    question, plain = grounds.question, replace(grounds, signs=())
    if not (grounds.signs and question.is_claim and question.claim.op in REVERSED):
        return None
    other = plain.about(turned(question.claim))
    if not (other.proof(1) and (found := plain.refutation(1))):
        return None
    verdict = _flag("suspicious", plain, _witness(found, plain.problem().claim), STRONG)
    return verdict | {"change": f"{DIRECTION}: {shown(other.trials[0].claim)}"}


def _flag(status: str, grounds: Grounds, witness: dict[str, str], score: float) -> Verdict:
    return {"status": status, "reason": "", "witness": witness, "uses": grounds.sources(), "score": score}


def _excuse(grounds: Grounds) -> str:
    """A convention under which the step may be right after all."""
    claim = grounds.question.claim
    if grounds.question.is_marked:
        return ""
    for base in (2, 10):
        other = grounds.about(rebased := _to_base(claim, base))
        if rebased != claim and other.run().tested and not other.refutation(1):
            return f"it may hold if log is to base {base}"
    places = [
        len(part.text.partition(".")[2]) for part in walk(claim) if part.op == "number" and "." in part.text
    ]
    last = claim.args[-1]
    if last.op == "number" and last.text.isdigit() and int(last.text) >= _ROUNDED:
        places = [0]
    if claim.op == "eq" and places and not names(claim):
        unit = Node("number", str(Fraction(1, 10 ** max(places))))
        if grounds.about(node("lt", node("abs", node("sub", *claim.args)), unit)).proof(1):
            return "it holds only after rounding"
    return ""


def _to_base(value: Node, base: int) -> Node:
    value = value._replace(args=tuple(_to_base(arg, base) for arg in value.args))
    if (value.op, value.text) != ("log", "\\log"):
        return value
    return value._replace(op="log2") if base == 2 else node("div", value, node("log", number(base)))


def _witness(found: Counterexample, claim: Term) -> dict[str, str]:
    """In the author's own names."""
    witness: dict[str, str] = {}
    for variable in dict.fromkeys(part for part in subterms(claim) if isinstance(part, Var)):
        name = "outcomes" if variable.name.startswith("measure:") else plain_name(label(variable, []))
        if variable.name in found.witness:
            witness[name] = _text(found.witness[variable.name])
    for side, term in zip(
        ("left side", "right side"), claim.args * (claim.head in COMPARISONS), strict=False
    ):
        if to_text(term) in found.values:
            witness[side] = found.values[to_text(term)]
    return witness


def _text(value: object) -> str:
    if isinstance(value, dict):
        return "{" + "; ".join(f"{key}: {_text(entry)}" for key, entry in value.items()) + "}"
    return f"({', '.join(map(_text, value))})" if isinstance(value, list) else str(value)


def _float_witness(trial: Trial) -> dict[str, str]:
    """The values in a model where the step fails or, if there is none, where it has no value."""
    model, claim = (trial.failed or trial.models)[0], trial.claim
    trial.refuel()
    parts: dict[str, Term] = {}
    for part in subterms(claim):
        name = spine(part)[0]
        if is_atom(part) and not part.loose and not part.sort.is_law:
            parts[shown(part)] = part
        elif isinstance(name, Var) and name is part and name.sort.is_function:
            parts[plain_name(label(name, []))] = name
    witness = {}
    for text, part in (parts | dict(zip(("left side", "right side"), claim.args, strict=True))).items():
        if not part.sort.is_function:
            witness[text] = rounded(trial.value(model, part))
        elif any(loose.loose and spine(loose)[0] == part for loose in subterms(claim)):
            cells = [(cell[1:], value) for cell, value in model.cells.items() if cell[0] == part]
            table = {", ".join(map(str, at)): rounded(v) for at, v in cells[:8] if not callable(v)}
            witness |= {text: _text(table)} if table else {}
    return witness
