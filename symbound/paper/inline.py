"""Makes steps of the relations in running text that their sentence claims.

A relation counts only if a known wording claims it, and no word of the sentence takes the claim back.
One that is supposed, defined, sought, denied or merely mentioned is left to be read as context.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import TypeVar

from .context.hypotheses import Findings
from .context.state import State
from .displays import Step, formal_question, read_display
from .formula.layout import Items, split, visible
from .formula.symbols import ARROWS, COMPARISONS, DOTS, RELATIONS
from .tex.events import Event
from .tex.tokens import spelled

T = TypeVar("T")
Events = Sequence[tuple[Event, Items]]

MAX_WORDS = 80  # looked at on either side of a formula


def _words(pattern: str) -> re.Pattern[str]:
    """A pattern of whole words, for a sentence in which `$` stands for each formula."""
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_ADVERBS = (
    r"(?: (?:that|also|again|always|still|now|indeed|just|simply|immediately|directly|both|finally|[,:]))*"
)
_CLAIMS = _words(
    r"(?:then|thus|hence|therefore|so|whence|consequently|clearly|obviously|trivially|indeed|moreover|"
    r"furthermore|finally|similarly|likewise|however|but|now|also|i e|namely|that is|in (?:particular|fact|"
    r"addition|other words|total|general)|as a (?:result|consequence)|since|because|, as|(?:we|one|you) "
    r"(?:\w+ ){0,2}(?:ha(?:ve|s)|gets?|obtains?|finds?|sees?|knows?|arrives? at|computes?|claim|bound)|"
    r"(?:to|and) (?:get|obtain)|(?:inequality|identity|formula|note|hint|fact) :|"
    r"gives(?: us)?|giving|yields|yielding|impl(?:ies|ying|y)|means|meaning|show(?:s|ing|n|ed)?|proves?|"
    r"follows|holds|says|states|tells us|leads to|conclude|deduce|(?:note|noting|notice|observe|observing|"
    r"recall|remember|see|verify|check|fact|known|clear|seen|saw|found) that|recall|satisf(?:y|ies)|"
    r"is|equals|is equal to|"
    r"(?:is|are) at (?:most|least)|(?:us(?:e|es|ed|ing)|by|apply|applying|from) (?:\w+ ){0,3}"
    rf"(?:inequality|identity|bound|estimate|fact|relation|expansion)|use|used|using|by){_ADVERBS}$"
)
_REWRITES = _words(r"(?:(?:re)?writ|express|expand)\w* (?:\$ )?(?:out )?as$")
_OPENING = _words(r"^(?:for|by|using|from|since|because|as|if|when|whenever|\w+ing|in|on|after) .* ,$")
_CONJUNCT = _words(r"\$ (?:,|, and|and)(?: that| also)?$")
_SUPPOSES = _words(
    r"if|when|whenever|provided|as long as|let|letting|suppose|supposing|assum\w+|fix|choose|choosing|pick|"
    r"take|taking|set|setting|put|consider|given|where|with|such that|s t|satisfying|that satisf\w+|"
    r"which satisf\w+|(?<!, )so that"
)
_RESUMES = _words(
    r"then|;|hence|thus|therefore|so(?! that)|, so|since|because|"
    r"\$ (?:, )?(?:we|it|and (?:note|observe|recall))"
)
_UNCLAIMED = _words(
    r"not|no|never|cannot|\w*n t|false\w*|wrong\w*|incorrect\w*|erroneous\w*|mistak\w+|naive\w*|tempt\w+|"
    r"fallac\w+|fail\w*|violat\w+|contradict\w*|absurd\w*|impossible|nonsense|disprove|counterexamples?|"
    r"whether|unless|except|or|either|iff|only|equivalent\w*|exactly when|would|might|may|could|should|must|"
    r"want\w*|wish|hope|like to|need\w*|suffic\w+|enough|require\w*|ensur\w+|impos\w+|conjecture\w*|"
    r"think\w*|believe\w*|guess\w*|pretend|solv\w+|solutions?|roots?|conditions?|constraints?|subject|"
    r"hypothes\w+|events?|until|exists?|for some|some \$|probability (?:at|one|\$)|"
    r"(?:high|with) probability|w h p|"
    r"approx\w+|roughly|asymptotic\w*|eventually|large|small|typically|usually|often|sometimes|"
    r"defin(?:e|es|ed|ing)|denot\w+|call|called|say|said|convention|notation|mod|modulo|characteristic|binary|"
    r"base(?! case)|arithmetic|floating|field|ring|^(?:in|over) \$|to zero|"
    r"at (?:the |an? )?(?:optim|equilibri|minim|maxim|stationar|convergen)\w+"
)
_MENTIONED = _words(r"^(?:, )?(?:is|are|was|has|means|implies|gives|yields|case|\$)")
_OUTRIGHT = _words(
    r"^(?:$|holds|is true|follows|for (?:all|every|any|each)|by|since|because|"
    r"[,;] (?:since|because|by|so|hence|which|as|for|where|with))"
)
_RETRACTS = _words(
    r"^(?:but |however , )?(?:this|that|which) (?:\w+ ){0,3}(?:false|wrong|incorrect|absurd|"
    r"impossible|contradict\w*|fails|not (?:true|correct|hold))|^(?:a )?contradiction"
)
_AFTER_PREMISE = _words(rf"(?<!, )\$ (?:\w+ )?(?:implies|means|gives|yields|leads to){_ADVERBS}$")
_NEW_CLAUSE = _words(r"so|hence|thus|therefore|consequently|, which|;")
# A sentence that is complete before its list, as "Consider the function $f(x) = x^2$" is.
_SETS_A_TASK = _words(r"^(?:let|consider|given)(?: (?:the|an?|\w+ate))*(?: function)? \$$")
_VAGUE = _words(
    r"(?:if|when|whenever|provided|for|as|at|near|on) (?!(?:\w+ ){0,3}\$|required|claimed|desired)\S+"
)


def claimed(events: Events) -> set[int]:
    """The positions of the inline formulas that the text claims."""
    found: set[int] = set()
    words: list[str] = []
    lead_ins: list[str] = []  # the sentence before each open list
    previous, latest = "", -1  # the last sentence, and the position of this one's last formula
    for position, (event, items) in enumerate(events):
        is_inferred = [item.text for item in visible(items)[:1]] == ["\\implies"] and not words
        if event.kind == "inline" and not event.is_aside and _has_work(visible(items)[is_inferred:]):
            before, after = (
                " ".join(words[-MAX_WORDS:]),
                _sentences(events[position + 1 : position + MAX_WORDS]),
            )
            is_listed = any(map(_lists_no_claims, lead_ins))
            if not _is_plain(split(visible(items), RELATIONS)[0][0] or items):
                # To write a lone name as something introduces the parts.
                before = _REWRITES.sub("we have", before)
            if not is_listed and _is_claim(before, *after, follows_claim=latest in found):
                found.add(position)
        if event.kind in ("word", "inline", "display"):
            words.append(event.text if event.kind == "word" else "$")
            latest = latest if event.kind == "word" else position
        elif event.kind not in ("label", "reference", "directive"):
            previous, words, latest = " ".join(words[-MAX_WORDS:]) or previous, [], -1
            if event.kind == "list":
                lead_ins.append(previous)
            elif event.kind == "unlist":
                del lead_ins[-1:]
            elif event.kind not in ("stop", "item"):
                previous = ""
    return found


def _lists_no_claims(lead_in: str) -> bool:
    if _SETS_A_TASK.search(lead_in):
        return False
    return bool(_SUPPOSES.search(_open_part(lead_in)) or _UNCLAIMED.search(lead_in))


def _has_work(items: Items) -> bool:
    """Whether it compares something that is computed. `x > 0` and `a_i = b` state a case, not a step."""
    sides, signs = split(visible(items), (*RELATIONS, *ARROWS))
    is_range = {DOTS, ","} <= {item.text for item in items}
    compares = any(sign.text in (*COMPARISONS, "\\preceq", "\\succeq") for sign in signs)
    return compares and all(sides) and not is_range and not all(map(_is_plain, sides))


def _is_plain(side: Items) -> bool:
    """Whether it is a number or a name, with a sign or an index."""
    head, *rest = side[1:] if side[0].text == "-" and side[1:] else side
    return not head.parts and all(item.text in ("_", "'", ".", ",") for item in rest)


def _sentences(ahead: Events) -> tuple[str, str]:
    """The rest of this sentence, and the start of the next. A question ends in its mark."""
    sentences: list[list[str]] = [[]]
    for event, _ in ahead:
        if event.kind in ("word", "inline", "display"):
            sentences[-1].append(event.text if event.kind == "word" else "$")
        elif event.kind not in ("label", "reference", "directive"):
            sentences[-1] += ["?"] * (event.place.text == "?")
            if len(sentences) == 2 and sentences[1]:
                break
            sentences += [[]] * (len(sentences) == 1)
    return " ".join(sentences[0]), " ".join(sentences[-1] if sentences[1:] else [])


def _open_part(before: str) -> str:
    """The words since the sentence last turned from supposing to claiming."""
    return _RESUMES.split(before)[-1]


def _is_claim(before: str, after: str, following: str, *, follows_claim: bool) -> bool:
    own = _NEW_CLAUSE.split(after)[0].strip().removesuffix(",").strip()
    if _UNCLAIMED.search(f"{before} $ {own}") or _RETRACTS.search(following) or after.endswith("?"):
        return False
    if _VAGUE.match(own.removeprefix(", ")) or re.search(
        "contradict|absurd|impossible|false|wrong|not true", after
    ):
        return False
    if _CONJUNCT.search(before) and follows_claim:
        return True
    if _OPENING.search(before) and _OUTRIGHT.search(own) and not re.search(r"\b(then|we|let)\b", own):
        return not re.search(r"\b(let|suppose|assum\w+|set|put|take|choose|where|consider)\b", before)
    if _SUPPOSES.search(_open_part(before)):
        return False
    if not before:
        return bool(_OUTRIGHT.search(own))
    is_subject = _MENTIONED.search(own) and not _OUTRIGHT.search(own) and not own.startswith(",")
    is_named = re.search(r"\b(inequality|identity|bound)$", before) and re.match("holds|follows|is true", own)
    return bool(is_named or (_CLAIMS.search(before) and not is_subject))


def read_inline(state: State, event: Event, items: Items, ahead: Events) -> list[Step]:
    """Reads it as a display, in a copy of `state`: later steps see only the result that it states."""
    trial = _detached(state)
    trial.scopes[-1], trial.earlier, trial.mark = _detached(state.scope), None, ""
    items = visible(items)[1:] if visible(items)[0].text == "\\implies" else items
    steps = [step for step in read_display(trial, event, items, ahead) if step.status != "definition"]
    for result in trial.scope.own_results if steps and state.prose.cue != "since" else ():
        if result.fact.moment > state.prose.moment:
            state.results.add(replace(result, block=state.scope.block), [], state.scope)
    if steps and state.prose.cue != "since":
        state.prose.cue = ""  # an earlier "let" or "for" does not reach as far as a claim
    is_conditional = _AFTER_PREMISE.search(" ".join(state.prose.words[-6:]))
    for step in steps:
        step.inline = True
        if step.question is not None and is_conditional:
            step.question = replace(step.question, is_claim=False)
    return steps


def formal_steps(state: State, event: Event, found: Findings) -> list[Step]:
    """Those of a formula that its sentence does not claim. Only a form with a law to obey makes one."""
    source, is_denied = spelled(event.tokens), state.prose.endings.is_denying
    steps = [Step(event.place.file, event.place.line, source, "definition") for _ in found.statements]
    for step, said in zip(steps, found.statements, strict=True):
        step.inline = True
        step.question = None if is_denied else formal_question(said.formula, state.habits(), step)
    return [step for step in steps if step.question]


def _detached(value: T) -> T:
    """A copy of a part of the reader's state that can be changed. Facts, formulas and damage are shared."""
    result = copy(value)
    for name, part in vars(value).items():
        if isinstance(part, list | set | dict | deque):
            vars(result)[name] = copy(part)
        elif hasattr(part, "__dict__") and not isinstance(part, Exception):
            vars(result)[name] = _detached(part)
    return result
