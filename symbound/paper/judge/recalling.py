"""The verdict on a step that was judged before, established again without a search.

A hint only chooses among the step's own hypotheses and side conditions. The kernel replays the proof from
those, and every guard of a first verdict applies. If anything is amiss, the step is judged afresh.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from ...cache import fingerprint, switch_off
from ...decide.any_law import keep_for_any_law, recalled_for_any_law
from ...decide.proving import keep, recalled
from ...terms import ANY_MEASURE, Term, op
from ...workers import report
from ..elaborate.problem import Problem
from ..elaborate.question import Question
from .flagging import Verdict
from .grounds import Grounds
from .verdict import KINDS, Proved, judge, needs_context, opening, vouched


def judge_again(request: dict[str, Any]) -> Verdict:
    """`request` has the `question` and the fields of its hint. A new proof comes with its `grounds`."""
    if request["afresh"]:
        switch_off()
    with suppress(Exception):  # a damaged hint can fail in any way
        if verdict := _recalled(request):
            return verdict | {"is_recalled": True}
    verdict = judge(request["question"], request["timeout"])
    if isinstance(verdict, Proved) and not request["afresh"]:
        report(verdict)  # in case time runs out
        return verdict | {"grounds": _kept(verdict)}
    return verdict


def _recalled(request: dict[str, Any]) -> Verdict | None:
    if not request["grounds"] and request["outcome"] != "needs-context":
        return None
    question = Question.from_json(request["question"])
    if not request["grounds"] and Grounds(question, ()).run().failed:
        return needs_context(question)  # false for arbitrary values, and the hypotheses were of no help
    choice = json.loads(request["grounds"] or "{}")
    offered = opening(question, [kind for kind in KINDS if choice.get(kind) != []])
    if not isinstance(offered, Grounds):
        return None
    if request["grounds"]:
        grounds = _chosen(offered, **choice)
        problem = grounds.problem()
        recall = recalled_for_any_law if _is_of_any_law(problem) else recalled
        fact = recall(problem.assumptions, problem.claim)
        verdict = fact and vouched(grounds, fact, 2, request["tested"])
        return verdict if isinstance(verdict, Proved) else None
    return needs_context(question) if offered.run().failed or offered.refutation() else None


def _is_of_any_law(problem: Problem) -> bool:
    return any(ANY_MEASURE in term.free for term in (*problem.assumptions, problem.claim))


def _kept(verdict: Proved) -> str:
    grounds, problem = verdict.grounds, verdict.grounds.problem()
    (keep_for_any_law if _is_of_any_law(problem) else keep)(problem.assumptions, problem.claim, verdict.fact)
    choice = {
        "facts": [grounds.question.facts.index(fact) for fact in grounds.facts],
        "steady": grounds.steady,
        "domain": [fingerprint(term) for term in grounds.domain],
        "signs": [fingerprint(term) for term in grounds.signs],
    }
    return json.dumps(choice)


def _chosen(
    offered: Grounds, facts: list[int], steady: list[str], domain: list[str], signs: list[str]
) -> Grounds:
    """Raises a `LookupError` if the hint asks for something that a first verdict could not have had."""
    question = offered.question
    grounds = Grounds(question, tuple(question.facts[position] for position in facts), tuple(steady))
    if not (set(steady) <= set(offered.steady) and all(fact in offered.facts for fact in grounds.facts)):
        raise LookupError
    conditions: dict[tuple[str, str], Term] = {}
    wanted = [*(("domain", name) for name in domain), *(("signs", name) for name in signs)]
    for kind, term in _side_conditions(offered) if wanted else ():
        conditions[kind, fingerprint(term)] = term
        if all(each in conditions for each in wanted):
            break
    return replace(
        grounds,
        domain=tuple(conditions["domain", name] for name in domain),
        signs=tuple(conditions["signs", name] for name in signs),
    )


def _side_conditions(offered: Grounds) -> Iterator[tuple[str, Term]]:
    """They differ with the definitions that are unfolded. The likeliest come first."""
    for own in chain([offered], offered.narrower()):
        yield from (("domain", term) for term in own.domain)
        yield from (("signs", term) for term in own.signs)
        yield from (("signs", op("ge", *term.args)) for term in own.signs if term.head == "gt")
