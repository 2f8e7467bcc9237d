"""Follows the words around inline formulas, to tell what is supposed from what is claimed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from ..formula.nodes import SLOT, Node, indices, is_capital, names, stem
from .conditions import has_special_matrices
from .endings import CONDITIONALS, MAX_CLAUSE, Endings
from .hypotheses import Findings, Statement, is_pattern, round_of
from .phrases import MODULUS, Description, Mention, describe
from .qualifiers import Qualifiers
from .ranges import Ranges, for_all
from .scope import INNER, SUPPOSED, Fact, Scope, key


def _table(groups: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in groups.items() for word in words.split()}


_NAMING = "set setting define defining defined denote denoting put"
_CUES = _table(
    {
        "let": "let letting fix choose choosing pick",
        "define": f"{_NAMING} write form update updates take taking consider given",
        "where": "where with",
        "assume": "assume assuming suppose",
        "if": "if when whenever provided for",
        "since": "since because as using recall",
    }
)
_FILLERS = "that all any every each now also further furthermore us a an the first in addition by fixed :"
_CANCELS = (
    "then we have has holds hold hence thus so therefore it show prove claim implies yields gives get obtain "
    "follows not no never unless iff verify check whether want ; equivalent"
)
_HEDGES = (
    "solve solving solution want need needs suffices wish whether false not only require condition iff wrong "
    "contradiction absurd"
)
# These end the words that can describe a formula. After the first few, what was said is not asserted.
_QUALIFIERS = "or if iff when whenever provided unless only except"
_BOUNDARIES = (
    f"{_QUALIFIERS} ; : then we it so hence thus therefore but while whereas for such where since because "
    "let assume suppose not no never otherwise fix choose pick define consider take"
)
_CLAIMS = re.compile(
    r"\b(then|hence|thus|therefore|so|show\w*|prov\w+|claim|impl\w+|follows|whether|why|see|verify"
    r"|check|argue|say|said|call\w*|conclude|want|need|would|could|might|may|can|must|should)\b"
)
# What follows these picks some things out, and is not said of all.
_DELIMITS = re.compile(r"\b(?!case)[a-z]+ where$|\b(set of|those|event)\b.* (such that|satisfying|with)$")
_CONDITIONING = re.compile(r"\bcondition\w+ on\b|\bgiven \$ , .*independent")
_INFERENCES = re.compile(
    r"\b(hence|thus|therefore|so|impl\w+|follows|yields?|gives|get|obtain|becomes|re ?writ\w+|note"
    r"|equivalent\w*|simplif\w+|rearrang\w+|substitut\w+|plugging|reduces|also"
    r"|alternative\w*|means|express\w*|written|can write)\b"
)
_RULES = re.compile(
    r"\b(updates?|iterat\w+|rules?|method|algorithm|scheme|recursi\w+|recurrence|descent|repeat)\b"
)
_PRESENTS = re.compile(r"\bconsider (the|an?|this) ((?!of )\w+ ){0,3}(function|objective|loss)( :)?$")
_RESUMES = re.compile(r"\$ (be|are|denotes?) (\w+ ){0,3}(iterates|(generated|produced|computed) by)\b")
_BEFORE_CLAUSE = (",", ":", "that", "have", "satisfies", "satisfy")
_HAS_CASES = re.compile(r"\b(if|when\w*|provided|or|either|not|no|unless|probability|say|called|some)\b")
_ASSUMES_OF_ALL = re.compile(
    r"\b(assume|suppose)( that)?( ,)? for (all|every|each|any) \$( and \$)?"
    r"( ,| :|( ,)? (we have|it holds that))$"
)
_LINKING = {"be", "is", "are", "denote", "denotes", "of", "on", "over", "to", "from", "at"}
_TERMS = {"sigmoid", "logistic", "kronecker", "mean", "means"}  # which bear out a custom
_ADDITIONS = {"also", "further", "furthermore", "addition", "additionally", "moreover"}


class Prose:
    """One sentence at a time. `cue` is the kind of word that governs the next formula, `gap` words back."""

    def __init__(self, sentence: int = 0, moment: int = 0) -> None:
        self.sentence, self.moment = sentence, moment
        self.endings, self.ranges = Endings(moment), Ranges()
        self.qualifiers = Qualifiers()
        self.assumed_since: int | None = None  # the moment when the open assumption environment began
        self.display: int | None = None  # how many words of the sentence came up to its last display
        self.words: list[str] = []
        self.previous: list[str] = []  # the words of the sentence before
        self.are_matrices_special = False  # whether the text has said "matrices are symmetric" or the like
        self.cue, self.gap, self.is_fresh, self.after_comma = "", 0, False, False
        self.start = 0  # how many words came up to the cue
        self.clause: list[str | Mention] = []  # what the glossary has yet to read
        self.taken: list[Fact] = []
        self.references: list[str] = []  # the labels that the sentence cites
        self.unread: set[str] = set()  # the names of which it says something that was not read
        # Of the whole document so far, by `key`: when each name was last introduced, or given a value.
        self.introduced: dict[str, int] = {}
        self.valued: dict[str, int] = {}
        self.mentioned: set[str] = set()
        self.last_mention: dict[str, int] = {}  # when the words last spoke of each name, outside a relation
        self.terms: set[str] = set()  # those of `_TERMS` that the document has used
        self.particular: set[str] = set()  # last introduced as some one thing, such as "the first round"

    @property
    def is_hedged(self) -> bool:
        """Whether a display here may be a goal or a condition, and not a claim."""
        return (
            self.cue in ("if", "assume")
            and self.is_fresh
            and self.gap == 0
            or self.endings.is_denying
            or any(w in _HEDGES.split() for w in self.words[-12:])
        )

    def display_role(self) -> str:
        """`assume`; `define`; `name`, which defines only a name that has no value yet; or nothing."""
        if not self.is_fresh or self.gap > 4 or self.endings.is_denying:
            return ""
        if self.cue == "assume" or (self.cue == "if" and self.words[-1] != "for"):
            return "assume" if self.gap == 0 else ""
        if self.cue == "let" or any(word in _NAMING.split() for word in self.words[-6:] if self.cue):
            return "define"
        if _PRESENTS.search(" ".join(self.words[-8:])):
            return "define"
        return "name" if self.cue in ("define", "where") or self.words[-1:] == ["for"] else ""

    @property
    def is_inferring(self) -> bool:
        """Whether the words since the last display draw a conclusion."""
        return bool(_INFERENCES.search(" ".join(self.words[self.display :][-30:])))

    @property
    def gives_rule(self) -> bool:
        """Whether they announce an algorithm."""
        return bool(_RULES.search(" ".join(self.words[self.display :][-12:]))) and not self.is_inferring

    def word(self, word: str, scope: Scope) -> None:
        previous = self.words[-1] if self.words else ""
        if word in _BOUNDARIES.split():
            count = len(self.taken)
            self._read_clause(scope, is_asserted=word not in _QUALIFIERS.split())
            if word == "for" and previous != "$":
                self.qualifiers.watch(self.taken[count:])
        else:
            self.clause.append(word)
        self.qualifiers.word(word, self.words, scope)
        self.words.append(word)
        self.terms |= _TERMS & {word}
        self.moment += 1
        if self.display in (None, len(self.words) - 1, len(self.words) - 2) and Endings.justifies(self.words):
            scope.suspend_latest(self.sentence - ("$" not in self.words))
        is_supposing = any(fact.origin in ("let", "assume") for fact in self.taken)
        self.endings.word(self.words, self.moment, scope, is_supposing=is_supposing)
        if previous != "$" or word != ",":
            self.taken = []
        if word in _CANCELS.split() or word == "or" or (previous, word) in (("only", "if"), ("even", "if")):
            self.cue = ""
        elif (previous, word) in (("such", "that"), ("defined", "as")) or word == "satisfying":
            is_chosen = any(_CUES.get(earlier) in ("let", "if", "define", "assume") for earlier in self.words)
            is_claimed = any(earlier in ("exists", "exist", "there", "find") for earlier in self.words)
            self._start("define" if word == "as" else "assume" if is_chosen and not is_claimed else "since")
        elif word == "with" and any(
            earlier.startswith(("apply", "applie", "invok")) for earlier in self.words
        ):
            self.cue = ""  # what follows gives values to the names of another result
        elif word in ("to", "be") and re.search(
            r"\b(set|chosen|taken) (equal )?to( be)?$", " ".join(self.words[-4:])
        ):
            self.gap = 0
        elif word == "for" and any(earlier.startswith("solv") for earlier in self.words[-4:]):
            self.cue = ""
        elif word in _CUES:
            self._start(_CUES[word])
        elif word in ("and", ","):
            self.after_comma = word == "," or (self.after_comma and previous == ",")
            self.gap = 0 if "$" in self.words else self.gap
            self.is_fresh = word == "and" and self.cue == "assume"
        elif word not in _FILLERS.split():
            self.gap += 1
        if word in _BEFORE_CLAUSE and self._is_still_assuming():
            self._start("assume")

    def _is_still_assuming(self) -> bool:
        """After "assume that for all $t$,", or anywhere in an assumption that has no cases."""
        text = " ".join(self.words[-40:])
        is_plain = self.assumed_since is not None and not _HAS_CASES.search(text)
        return is_plain or bool(_ASSUMES_OF_ALL.search(text))

    def _start(self, cue: str) -> None:
        self.cue, self.gap, self.is_fresh, self.after_comma = cue, 0, True, False
        self.start = len(self.words)

    def _read_clause(self, scope: Scope, *, is_asserted: bool = True) -> None:
        clause, self.clause = self.clause[-MAX_CLAUSE:], []
        for description in describe(clause, scope.sorts):
            if is_asserted or not description.has_verb:
                self._take(description, scope)
            else:
                self.misunderstand({*description.subject.found.mentioned, *description.unread}, scope)

    def _take(self, description: Description, scope: Scope) -> None:
        subject, sorts = description.subject, description.sorts
        is_foreign = "complex" in self.words or "extended" in self.words
        for name, sort in sorts.items():
            is_data = sort == "set" and not is_capital(name)  # as in "a data set $y$", which is a vector
            if not (is_data or (is_foreign and sort in ("vector", "real", "matrix"))):
                scope.declare({name: {"real": "", MODULUS: "real"}.get(sort, sort)}, subject.moment)
            if sort == "function" and subject.is_introduced and subject.origin == "let":
                scope.forget(name, self.sentence)
        scope.shapes |= description.shapes
        is_claim = description.has_verb and subject.origin == "said" and scope.level == INNER and scope.block
        origin = "" if is_claim else subject.origin
        for said, source, is_guess in description.statements if origin else ():
            fact = Fact(said.formula, source, subject.line, origin, said.subjects, self.sentence)
            firm = origin != "said" and not (is_guess or self._is_conditioning())
            self.taken.append(replace(fact, firm=firm, index=_index(said.formula), moment=subject.moment))
            scope.add(self.taken[-1])
        if description.has_verb and subject.is_introduced:
            self.particular |= description.unread
        is_lost = bool(description.statements) and not origin
        self.misunderstand(description.unread.union(subject.found.mentioned if is_lost else ()), scope)

    def _is_conditioning(self) -> bool:
        return bool(_CONDITIONING.search(" ".join(self.words[-40:])))

    def misunderstand(self, unread: Iterable[str], scope: Scope) -> None:
        if own := set(map(key, unread)):
            self.unread |= own
            self.mentioned |= own
            scope.misunderstand(own)

    def meet(self, met: Iterable[str], scope: Scope, *, is_anew: bool = False) -> None:
        """Nothing unread bears on a name that the document has not had, or that it introduces anew."""
        for name in set(map(key, met)) - self.unread:
            is_clear = stem(name) in scope.understood or stem(name) not in self.mentioned
            if is_anew or (is_clear and name not in self.mentioned):
                scope.understood.add(name)
            self.mentioned.add(name)

    def unread_among(self, about: Iterable[str], scope: Scope) -> set[str]:
        """The names on which a sentence or formula that was not understood may bear."""
        return {name for name in about if scope.is_vague or key(name) not in scope.understood}

    def formula(self, found: Findings, source: str, line: int, scope: Scope) -> None:
        self.moment += 1
        self.last_mention |= dict.fromkeys(found.mentioned if found.is_term else (), self.moment)
        self.endings.saw_formula(self.moment)
        self.ranges.formula(found, self.words)
        goes_on = self.qualifiers.formula(found, scope)
        self._suppose(found, source, line, scope)
        if goes_on:
            scope.end(self.moment)
        else:
            self.qualifiers.watch(self.taken)
        self._mention(found, source, line, scope)
        if self.endings.is_denying:
            denied = {name for said in found.statements for name in said.subjects}.union(found.sorts)
            scope.withdraw(denied, self.moment)
        elif self.endings.is_alternative:
            scope.end(self.moment)
        self.words.append("$")
        self.gap, self.is_fresh = self.gap + 1 if not found.statements else 6, False

    def _mention(self, found: Findings, source: str, line: int, scope: Scope) -> None:
        """Keeps the formula for the glossary, with the standing of what its clause may say of it."""
        cue, since = self.cue if self.gap <= 7 else "", self.words[self.start :]
        if _CLAIMS.search(" ".join(since if cue else self.words)):
            origin = "said" if cue == "since" else ""
        else:
            origin = {"let": "let", "define": "let", "where": "let", "assume": "assume"}.get(cue, "said")
            origin = "if" if cue == "if" and not self.after_comma else origin
        if _DELIMITS.search(" ".join(self.words[: self.start][-12:])):
            origin = ""
        is_introduced = (cue == "let" and self.gap <= 5) or (
            (cue == "define" or cue == "if" and "for" in self.words[-4:]) and self.gap <= 1
        )
        is_introduced &= not (found.is_term and self._is_object())
        own = {value.text for value in found.values if value.op == "name"}
        valued = {name for said in found.statements if said.defines for name in said.subjects}
        if is_introduced:
            self.introduced |= dict.fromkeys(map(key, own - valued), self.moment)
            self.particular -= own
        self.meet(own, scope, is_anew=is_introduced)
        self.meet((name for said in found.statements for name in names(said.formula)), scope)
        is_taken = found.is_complete and found.is_faithful and len(self.taken) == len(found.statements)
        is_denied = self.endings.is_denying or self.endings.is_alternative
        is_taken &= not is_denied
        self.clause.append(
            Mention(found, source, line, self.moment, origin, is_introduced, is_taken, is_denied)
        )

    def _is_object(self) -> bool:
        """Whether a name here only helps to describe another, as f does in "let $L$ be a bound on $f$"."""
        phrase = takewhile(lambda word: word not in ("and", ","), self.words[self.start :][::-1])
        return not _LINKING.isdisjoint(phrase)

    def _suppose(self, found: Findings, source: str, line: int, scope: Scope) -> None:
        cue = self.cue if self.gap <= 5 else ""
        cue = "" if found.is_term and self._is_object() else cue
        introduces = cue in ("let", "define") or (cue == "if" and "for" in self.words[-4:])
        is_addition = found.is_term and not _ADDITIONS.isdisjoint(self.words)
        if introduces or (cue in ("assume", "if") and not is_addition):
            known = [fact.formula for fact in scope.facts]
            repeated = {name for said in found.statements if said.formula in known for name in said.subjects}
            scope.renew(
                set(found.subjects) - repeated,
                self.sentence,
                SUPPOSED if introduces else ("assume", "if", "said"),
            )
        for name in found.subjects if cue == "let" and found.is_term else ():  # as in "let f be arbitrary"
            older = (fact for fact in scope.facts if fact.is_definition and fact.sentence != self.sentence)
            scope.soften({fact.moment for fact in older if f"{name}({SLOT})" in fact.subjects})
        for name in found.subjects if introduces and found.statements else ():
            if (
                scope.sorts.get(name) == "int"
                and not re.fullmatch("[ijkmnKMNT]", name)
                and name not in scope.commented
            ):
                del scope.sorts[name]
        scope.declare(found.sorts, self.moment)
        scope.shapes = {k: v for k, v in scope.shapes.items() if k not in found.sorts} | found.shapes
        for name in (name for name, sort in found.sorts.items() if sort == "function"):
            scope.forget(name, self.sentence)
        self.taken = []
        for said in found.statements:
            origin, naming = self._origin(said, cue), self._naming(said, found, cue, scope)
            if origin or naming:
                is_defining = origin == "let" or not origin
                self.taken.append(
                    self.record(said, source, line, origin or naming, scope, defining=is_defining)
                )
        if cue == "if" and not found.statements:
            for name in found.sorts.keys() & found.subjects:
                scope.note_range(name, self.sentence, self.moment)

    def _naming(self, said: Statement, found: Findings, cue: str, scope: Scope) -> str:
        """An equation with a new name on its left introduces it, as in "we use the step size $h = 1/L$"."""
        name = said.defines
        if name is None or self.is_hedged or self.endings.is_alternative:
            return ""
        if not (is_pattern(name) or round_of(*said.formula.args)):
            return ""
        is_cued = cue in ("let", "define", "where")
        if name.text not in found.fresh:
            has_value = any(fact.defines and name.text in fact.subjects for fact in scope.facts)
            return "said" if is_cued and not (has_value or self.is_inferring) else ""
        if is_cued:
            return "let"
        return "said" if cue != "if" and names(said.formula.args[1]) and not self.is_inferring else ""

    def _origin(self, said: Statement, cue: str) -> str:
        if said.defines is not None and said.is_explicit:
            return "let"
        is_direct = self.gap == 0
        is_plain = said.is_simple or (is_direct and said.defines is not None)
        if cue in ("let", "define", "where") and is_plain and (is_direct or said.defines is None):
            return "let"
        if (
            cue == "if"
            and is_direct
            and said.defines is not None
            and said.defines.text.endswith(")")
            and is_pattern(said.defines)
            and self.words[-1] == "for"
        ):
            return "let"
        if cue == "assume" and (is_direct or is_plain):
            return "assume"
        if cue == "let" and is_direct:
            return "let"
        if cue == "if" and not self.after_comma and (is_direct or is_plain and said.defines is None):
            return "if"
        is_bound = said.is_simple and said.defines is None
        return "said" if is_bound or (cue in ("since", "where") and is_direct) else ""

    def record(
        self, said: Statement, source: str, line: int, origin: str, scope: Scope, *, defining: bool
    ) -> Fact:
        name = said.defines if defining or said.is_explicit else None
        parameters: tuple[str, ...] = ()
        if name is not None and origin != "comment":
            self.valued[key(name.text)] = self.moment
            scope.renew([name.text] * (not name.args or is_pattern(name)), self.sentence, SUPPOSED)
        if name is not None and is_pattern(name) and name.text not in names(said.formula.args[1]):
            used = {
                word
                for text in names(said.formula.args[1])
                for word in re.findall(r"\\?[a-zA-Z]+", text) + [text]
            }
            parameters = tuple(arg.text for arg in name.args if arg.text in used)
        is_definition = name is not None and name.text not in names(said.formula.args[1])
        fact = Fact(
            said.formula,
            source,
            line,
            origin,
            said.subjects,
            self.sentence,
            origin != "said" and not (said.formula.text == "independent" and self._is_conditioning()),
            is_definition,
            parameters,
            _index(said.formula),
            moment=self.moment,
        )
        scope.add(fact)
        if name is not None and name.text in names(said.formula.args[1]):  # a recursion holds at every step
            for index in sorted(indices(name) & indices(said.formula.args[1])):
                scope.add(for_all(fact, index, []))
        elif name is not None and not parameters and (index := round_of(*said.formula.args)):
            scope.add(replace(for_all(fact, index, []), firm=False))  # it may be about this one round
        return fact

    def before_display(self, scope: Scope) -> None:
        """A condition that follows one display is not about the next."""
        self.settle(scope)
        after = [word for word in self.words[self.display :] if word != ","] if self.display else []
        if after[:1] and after[0] in (*CONDITIONALS, "for") and "then" not in after:
            self.endings.end_clause(scope)

    def after_display(self) -> None:
        self.moment += 1
        self.endings.saw_formula(self.moment)
        self.qualifiers.watch([])
        self.words.append("$")
        self.display = len(self.words)
        self.cue, self.taken = "", []

    def settle(self, scope: Scope) -> None:
        self._read_clause(scope)
        self.ranges.settle(self.words, self.sentence, scope)

    def conclude(self, scope: Scope) -> None:
        self.settle(scope)
        self.qualifiers.stop(self.words, self.sentence, scope)
        if _RESUMES.search(" ".join(self.words)):  # the sequence is the one that an earlier rule defines
            fresh = (name for name, moment in self.introduced.items() if moment >= self.endings.start)
            self.introduced |= {name: -1 for name in fresh if SLOT in name}
        if "$" not in self.words and re.search(r"\b(assume|suppose)\b", " ".join(self.words)):
            scope.is_vague = True
        if "$" not in self.words and "matrices" in self.words:
            self.are_matrices_special |= has_special_matrices(self.words)
        self.endings.conclude(self.words, self.moment, scope)

    def stop(self, scope: Scope) -> None:
        self.endings.end_clause(scope)
        self.sentence += 1
        self.moment += 1
        self.endings = Endings(self.moment, self.endings) if self.words else self.endings
        self.previous = self.words or self.previous
        self.references = self.references if not self.words else []
        self.words, self.cue, self.clause, self.taken, self.unread = [], "", [], [], set()
        self.ranges, self.display = Ranges(), None
        if self.assumed_since is not None:
            self._start("assume")


def _index(formula: Node) -> str:
    """Of a statement about every member of a family."""
    return formula.text if formula.op == "forall" and formula.args[1:] else ""
