"""The worker's side of `check`: the verdict on one step. Only its time limits are counted in seconds.

The step is run in models first, since that is cheap. One that fails there never reaches the prover.
"""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ... import kernel
from ...search.base.allowance import allowance, is_spent
from ...search.base.trace import lemmas_in
from ...terms import Var, conjuncts, op, subterms
from ...workers import report
from ..context.scope import ENDED, RESULTS, Fact
from ..elaborate.question import Question
from ..elaborate.showing import plain_name, shown
from ..formula.nodes import ORDERS, RANDOM, names
from ..run.trial import Trial
from .asking import is_consistent
from .flagging import Verdict, backwards, examined, implausible, misfit, refuted
from .forms import misformed
from .grounds import MODELS, Grounds
from .repairs import is_trivial
from .restating import misstated

SMALL = 70  # the most operations in a step that gets the prover's third effort
# The shares of a step's time limit that the prover may spend in processor time.
SHARE_IF_TESTED, SHARE_ON_A_CHANCE, SHARE_TO_TRIM = 0.6, 0.07, 0.15
KINDS = ("facts", "steady", "domain", "signs")  # of grounds
_CUT = "time ran out in the search for a proof"
_CONTRADICTION = {"status": "unknown", "reason": "the hypotheses found contradict each other"}


class Proved(dict[str, Any]):
    """A verdict that also knows its proof, for the cache."""

    def __init__(self, verdict: Verdict, grounds: Grounds, fact: kernel.Fact) -> None:
        super().__init__(verdict)
        self.grounds, self.fact = grounds, fact


def opening(question: Question, wanted: Collection[str] = KINDS) -> Grounds | Verdict:
    """All that a proof may use of the `wanted` kinds, or the verdict on a step that needs no proof."""
    # What the text merely states cannot vouch for itself.
    own = (question.claim, question.premise)
    offered = [f for f in question.facts if f.firm or f.origin in RESULTS or f.formula not in own]
    offered.sort(key=lambda f: (f.origin != "comment", not f.firm, f.origin in RESULTS, not f.is_cited))
    if verdict := refuted(Grounds(question, tuple(offered))) or misfit(question):
        return verdict
    offered = [fact for fact in offered if fact.origin not in ENDED]
    if not wanted and all(fact.origin != "comment" for fact in offered):
        return Grounds(question, ())
    everything = Grounds(question, tuple(offered)).with_conditions()
    everything = everything.reconciled() if "signs" in wanted else everything.reconciled_without_signs()
    if any(fact.origin == "comment" and fact not in everything.facts for fact in offered):
        return {"status": "unknown", "reason": "the assumptions in the comments contradict each other"}
    return everything


def judge(data: dict[str, Any], timeout: float = math.inf) -> Verdict:
    question = Question.from_json(data)
    if question.is_formal:
        return misformed(question) or misstated(question) or {"status": "unknown"}
    everything = opening(question)
    if not isinstance(everything, Grounds):
        return everything
    trial, is_cut = everything.run(), False
    with allowance(timeout * SHARE_ON_A_CHANCE):
        if verdict := implausible(everything, trial):
            return verdict
    if not everything.is_hopeless:
        report({"status": "unknown", "reason": _CUT, "tested": trial.tested})
        with allowance(timeout * (SHARE_IF_TESTED if trial.tested else SHARE_ON_A_CHANCE)):
            found, is_cut = _by_proof(everything, trial), is_spent()
        with allowance(timeout * SHARE_TO_TRIM):
            verdict = _proved(everything, *found) if found else None
        if verdict and (verdict is not _CONTRADICTION or not everything.domain):
            return verdict
    stated = tuple(fact for fact in everything.facts if not fact.is_surmised)
    if stated != everything.facts and not trial.tested:
        trial = (everything := replace(everything, facts=stated)).run()
    with allowance(timeout * SHARE_ON_A_CHANCE):
        verdict = _unproved(everything, trial)
    return verdict | {"reason": _CUT} if is_cut and verdict["status"] == "unknown" else verdict


def _by_proof(everything: Grounds, trial: Trial) -> tuple[Grounds, kernel.Fact, int] | None:
    """A proof, between its grounds and the effort that would find it again.

    The first grounds on which the step holds in the models are the likeliest, so they get most effort.
    """
    attempts: list[Grounds] = []
    for grounds in everything.narrower():
        if fact := grounds.proof(0):
            return grounds, fact, 1
        attempts += [grounds] * (not grounds.is_hopeless)
    likeliest = next((grounds for grounds in attempts if grounds.run().tested), None)
    likeliest = likeliest and likeliest.lean()
    if trial.tested:
        trial.strain()
    if trial.failed and not trial.is_spotted:
        return None
    for grounds in (likeliest or everything, everything):
        if fact := grounds.proof(1):
            return grounds, fact, 1
    if likeliest and _is_small(likeliest) and not likeliest.refutation(1) and (fact := likeliest.proof(2)):
        return likeliest, fact, 2
    return None


def _unproved(everything: Grounds, trial: Trial) -> Verdict:
    """Where models of all the facts are scarce, those of fewer may show that it holds, or how to mend it."""
    grounds, question = everything, everything.question
    is_false = bool(trial.failed)
    if not trial.models or (is_false and not everything.has_models):
        grounds = everything.modelled()
        trial = grounds.run()
    is_complete = grounds.facts == everything.facts
    is_false = is_false or (is_complete if trial.failed else bool(everything.refutation()))
    if not is_false and question.claim.op == "lesssim":  # it was run with one large constant
        return {"status": "unknown", "reason": "no proof was found"}
    if not is_false and trial.tested:
        reason = f"it held in {trial.tested} models, but no proof was found"
        return {"status": "unknown", "reason": reason, "tested": trial.tested}
    verdict: Verdict = {"status": "unknown", "reason": "neither a proof nor a counterexample was found"}
    verdict = needs_context(question) if is_false else verdict
    report(verdict | {"reason": f"{verdict['reason']}; time ran out in the search for a repair"})
    if not is_complete:  # a fact that no model meets is as good as unread
        grounds = replace(grounds, question=replace(question, unread=sorted(names(question.claim))))
    verdict |= examined(grounds, trial)
    is_open = verdict["status"] == "needs-context" or (verdict["status"] == "unknown" and not trial.held)
    return verdict | (misstated(question) or {}) if is_open else verdict


def _is_small(grounds: Grounds) -> bool:
    parts = list(subterms(grounds.problem().claim))
    is_quantified = any(fact.index for fact in grounds.facts)
    return len(parts) <= SMALL and not is_quantified and not any(part.head in RANDOM for part in parts)


def _proved(everything: Grounds, grounds: Grounds, fact: kernel.Fact, effort: int) -> Verdict:
    tested = everything.run().tested or grounds.run().tested
    grounds = grounds.used_by(fact)
    if grounds.signs or grounds.domain or grounds.steady or not all(own.firm for own in grounds.facts):
        plain = Grounds(grounds.question, tuple(own for own in everything.facts if own.firm))
        if plain.facts and (outright := plain.proof(effort)):
            grounds, fact = plain.used_by(outright), outright
    has_model = any(not model.is_spotted for model in grounds.run(1).models)
    if has_model and all(own.firm or own.origin in RESULTS for own in grounds.facts) and not grounds.signs:
        report(_proof(grounds, fact, tested))  # in case time runs out
    for fewer in grounds.trimmed(effort):
        grounds, fact = fewer, fewer.proof(effort) or fact
    return vouched(grounds, fact, effort, tested)


def vouched(grounds: Grounds, fact: kernel.Fact, effort: int, tested: int) -> Verdict:
    """Hypotheses that contradict each other prove anything, so that is ruled out before a proof counts."""
    if not is_consistent(grounds.problem().assumptions, effort) or _has_no_root(grounds):
        return _CONTRADICTION
    if _denies_its_premise(grounds, effort):
        return {"status": "unknown", "reason": "it was proved only with signs that contradict its premise"}
    if _excludes_the_case(grounds, effort):
        return {"status": "unknown", "reason": "it was proved only under conditions that the text excludes"}
    if _equates_two_values(grounds) or _has_false_link(grounds, effort):
        return needs_context(grounds.question)
    with allowance(math.inf):
        if any(
            _restates(own, grounds) for own in grounds.facts if not own.firm and own.origin not in RESULTS
        ):
            return needs_context(grounds.question)
        if name := _made_negative(grounds):
            reason = f"it was proved only with signs that make {name} negative"
            return {"status": "unknown", "reason": reason, "tested": tested}
        return backwards(grounds) or _proof(grounds, fact, tested)


def _has_no_root(grounds: Grounds) -> bool:
    """To ask for the root of a formula that is never positive leaves only the case where it is 0."""
    trial = grounds.trials[0]
    if (
        trial.claim.head != "eq"
        or not grounds.domain
        or all(own.head != "sqrt" for own in subterms(trial.claim))
    ):
        return False
    free = replace(grounds, domain=())
    return not trial.run(1).models and free.has_models and not (free.trials[0].held or free.trials[0].failed)


def _denies_its_premise(grounds: Grounds, effort: int) -> bool:
    problem, unsigned = grounds.problem(), replace(grounds, signs=()).problem()
    premises = [way.args[0] for way in conjuncts(problem.claim) if way.head == "implies" and grounds.signs]
    return any(
        not is_consistent([*problem.assumptions, premise], effort)
        and is_consistent([*unsigned.assumptions, premise], effort)
        for premise in premises
    )


def _excludes_the_case(grounds: Grounds, effort: int) -> bool:
    """As `x != 0` does after "if x = 0", which the proof did not use."""
    values = [
        fact
        for fact in grounds.question.facts
        if fact.origin == "if" and fact.formula.op == "eq" and not names(fact.formula.args[1])
    ]
    if not (values and grounds.domain):
        return False
    case = Grounds(grounds.question, tuple(values))
    given = case.problem(unfolds=False).assumptions
    return is_consistent(given, effort) and not is_consistent([*given, *grounds.domain], effort)


def _has_false_link(grounds: Grounds, effort: int) -> bool:
    """Anything follows from a chain before an arrow that cannot hold."""
    premises = grounds.problem().premises
    return any(own.head == "and" and not is_consistent([own], effort) for own in premises)


def _equates_two_values(grounds: Grounds) -> bool:
    """Three formulas for one name may be a list of choices, and equating two of them can prove anything."""
    claim = grounds.question.claim
    if claim.op != "eq":
        return False
    given = [fact.formula.args for fact in grounds.facts if fact.formula.op == "eq"]
    given += [] if claim.args[0].op == "name" else [sides[::-1] for sides in given]
    values = {value for own, value in given if own == claim.args[0]}
    return len(values) > 1 and claim.args[1] not in values


def _made_negative(grounds: Grounds) -> str:
    """With `p = -a`, it is no likelier that `a` is positive than that `p` is: the signs may miss the case."""
    given = grounds.trials[0].hypotheses if grounds.signs else []
    unsigned = [term for term in given if term not in grounds.signs]
    for name in (term.args[0] for term in given if term.head == "eq"):
        if isinstance(name, Var) and name.sort.is_number:
            signed, free = (Trial(own, op("lt", name, 0)) for own in (given, unsigned))
            if signed.run(MODELS, until_failure=True).tested and free.run(MODELS, until_failure=True).failed:
                return shown(name)
    return ""


def _restates(fact: Fact, grounds: Grounds) -> bool:
    """Whether `fact` is the step in other words. A value for a name is not, unless the step gives it one."""
    claim = grounds.question.claim
    if (fact.is_definition or fact.origin == "let") and fact.formula.args[0] not in claim.args:
        return False
    is_alike = fact.formula.op in ORDERS and names(fact.formula) == names(claim) and len(names(claim)) > 1
    step = replace(fact, formula=claim, parameters=(), index="")
    return is_alike and bool(replace(grounds, facts=(step,)).about(fact.formula).proof(1))


def _proof(grounds: Grounds, fact: kernel.Fact, tested: int) -> Verdict:
    # A few doubts may be conditions, if the proof is some evidence for them.
    claim = grounds.trials[0].claim
    is_evidence = claim.head in ORDERS and (grounds.question.is_worked_out or not is_trivial(claim))
    granted = grounds.question.likely if is_evidence else ()
    if doubts := [doubt for doubt in grounds.question.doubts if doubt not in granted]:
        reason = f"it may hold if {' and '.join(doubts)}, which is a guess"
        return {"status": "unknown", "reason": reason, "tested": tested}
    sides = (*grounds.signs, *grounds.domain)
    strict = {term.args for term in sides if term.head == "gt"}
    conditions = [
        *(shown(term) for term in sides if term.head not in ("ge", "ne") or term.args not in strict),
        *grounds.sources(firm=False),
        *(f"{plain_name(name)} is not random" for name in grounds.steady),
        *granted,
    ]
    uses = [*grounds.sources(firm=True), *(f"{id} (library)" for id in lemmas_in(fact))]
    status = "proved-if" if conditions else "proved"
    return Proved({"status": status, "conditions": conditions, "uses": uses, "tested": tested}, grounds, fact)


def needs_context(question: Question) -> Verdict:
    left, right = names(question.claim.args[0]), names(question.claim.args[-1])
    about = sorted({plain_name(name) for name in (left ^ right or left) if name[0] not in "_^ "})
    listed = ", ".join(name if len(name) < 40 else f"{name[:36]}..." for name in about)
    return {"status": "needs-context", "reason": f"it rests on something about {listed or 'its context'}"}
