"""Reads what the words of a clause say about its formulas, with the glossary.

    Let $f$ be convex and $L$-smooth        a subject, a verb and a predicate
    for any unit vector $u$                 attributes before the subject

A word that is not in the glossary may change those beside it, as in "locally convex" and "convex hull".
They then say nothing, and the subject is unread.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from ..formula.nodes import SLOT, Node, indices, is_capital, letter, names, node, number, stem
from .glossary import GRADIENT, Entry, Unfit, filled, matches
from .hypotheses import Family, Findings, Statement, for_family
from .scope import keys

MODULUS = "modulus"  # the sort of the L in "L-smooth", which is surely a number
_VERB = re.compile(
    r"(, )?((that|which) )?(?:((also|now|both|all|each) )?"
    r"(?P<verb>to be|be|is|are|denotes?|has|have|follows?|with)"
    r"( (assumed to be|also|both|all|each))?\b|(?=an? |m(in|ax)imi[sz]es? ))"
)
_JOINT = re.compile(r"((, )?(and|that|which) (is|are|has|have)|, and|, with|,|and|with|having)( also)?(?!\w)")
_DETERMINERS = "a an the any some every each all two three both its our this"
_PREPOSITIONS = "of in on onto into to by from at than between over under about within around along given"
_RESTRICTIVE = (
    "on over in inside within near around at given conditional conditionally conditioned under respect w "
    "probability respectively"
)
_OPENERS = "that with is are be as using recall letting assuming setting taking choosing put write denote"
_AFTER_NOUN = re.compile(
    r"(?!squared|cubed|divided|multiplied|scaled|raised)\w+(ing|ed)"
    r"|drawn|chosen|taken|such|that|which|whose|of|from|in|on|over|to|\$"
)
_OPERATION = re.compile(
    r"\b(divid|multipl|scal|summ|sum|averag|integrat|differentiat|induction)\w*"
    r"( (?!is|are)\w+){0,5} (by|over|to|on|in)$"
)
_FUNCTION_LETTERS = re.compile(r"[fghFGJ]|\\(ell|phi|varphi|psi|Phi|Psi)")
_PLURAL = re.compile(r"\w+[^s]s|matrices")
_SUBJECT = re.compile(
    r"\\(?:in|colon|sim|succ(?:eq)?|[lg]eq?|subset(?:eq)?)(?![a-z])|[:<>=](?![^{]*\})"
)  # what ends it
_INDEPENDENT = "independent(all)"
MAX_ATTRIBUTES = 10


class Mention(NamedTuple):
    """A formula of the clause. What words say of it gets `origin`, or is not taken if there is none."""

    found: Findings
    source: str
    line: int
    moment: int
    origin: str
    is_introduced: bool = False
    is_taken: bool = True  # whether all that the formula itself says became a hypothesis
    is_denied: bool = False


class Described(NamedTuple):
    statement: Statement
    source: str
    is_guess: bool


@dataclass
class Description:
    """What one phrase says of `subject`, and of the formulas listed with it."""

    subject: Mention
    has_verb: bool
    statements: list[Described] = field(default_factory=list)
    sorts: dict[str, str] = field(default_factory=dict)
    shapes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unread: set[str] = field(default_factory=set)


class _Phrase(NamedTuple):
    meanings: list[Entry]
    parameters: list[Mention]
    text: str
    is_local: bool = False  # whether it is said only of some domain


def describe(tokens: Sequence[str | Mention], sorts: Mapping[str, str]) -> list[Description]:
    """One for each formula or list of formulas that is not a parameter of another's words."""
    return _Clause(tokens, sorts).descriptions()


class _Clause:
    def __init__(self, tokens: Sequence[str | Mention], sorts: Mapping[str, str]) -> None:
        self.words = [token if isinstance(token, str) else "$" for token in tokens]
        self.mentions = {k: token for k, token in enumerate(tokens) if not isinstance(token, str)}
        self.sorts = sorts
        self.parameters: set[int] = set()  # the places of formulas that the words of an entry took
        self.objects: set[int] = set()  # and of those after a preposition, as in "one of $u$ and $v$"

    def descriptions(self) -> list[Description]:
        found: dict[int, Description] = {}
        floor = 0
        for place in self.mentions:
            if place >= floor:
                found[place], end = self._description(place, floor)
                floor = end if end > place + 1 or found[place].sorts else floor
            elif place not in self.parameters and not self.mentions[place].is_taken:
                found[place] = Description(self.mentions[place], False, unread=_about(self.mentions[place]))
        return [description for place, description in found.items() if place not in self.parameters]

    def _description(self, place: int, floor: int) -> tuple[Description, int]:
        listed = self._listed(place)
        start = self._attributes_start(place, floor)
        attributes = self.words[start:place]
        is_object = self._is_object(start) or place in self.objects
        self.objects.update(listed if is_object else ())
        verb = _VERB.match(" ".join(self.words[listed[-1] + 1 : listed[-1] + 8]) + " ")
        end = listed[-1] + 1 + (len(verb[0].split()) if verb else 0)
        is_singular = verb is not None and (
            verb["verb"] in ("is", "has", None) or self.words[end : end + 1] in (["a"], ["an"])
        )
        is_singular |= bool(attributes) and not _PLURAL.fullmatch(attributes[-1])
        if is_singular and len(listed) > 1:
            listed, verb, end = [place], None, place + 1
        if is_object and verb and not verb[2] and verb["verb"] != "with":
            verb, end = None, listed[-1] + 1  # as in "the entries of $x$ are positive"
        subjects = [self.mentions[k] for k in listed]
        phrases, is_read = self._phrases(start, place)
        if not any(end == place for k in range(start, place) for end, _ in matches(self.words[:place], k)):
            phrases = []  # as in "a convex set containing $x$"
        if verb:
            stop = self._predicate_end(end)
            more, is_whole = self._phrases(end, stop)
            phrases, is_read, end = phrases + more, is_read and is_whole and stop > end, stop
            if sum(len(own.found.values) for own in subjects) > 1 and self._is_in_turn(more, stop):
                phrases, is_read = [phrase for phrase in phrases if not phrase.parameters], False
        else:
            is_read &= self.words[end : end + 1] in ([], [","], ["and"])
            is_named = all(own.is_introduced or not own.found.is_term for own in subjects)
            is_read &= bool(phrases) or is_named or (is_object and self._is_operation(place))
            if set(self.words[end : end + 1]) & set(_RESTRICTIVE.split()) and not self._is_everywhere(end):
                phrases = self._restricted(phrases, end)
        description = Description(subjects[0], has_verb=bool(verb))
        if not _Subjects(subjects, self.sorts, description).take(phrases) or not is_read:
            description.unread.update(
                *(_about(own) for own in subjects if own.found.subjects or phrases or verb)
            )
        description.unread.update(*(_about(own) for own in subjects if not own.is_taken))
        return description, end

    def _is_in_turn(self, phrases: list[_Phrase], place: int) -> bool:
        """Whether each subject may have a value of its own, as in "with mean $a$ and $b$"."""
        taken = [id(own) for phrase in phrases for own in phrase.parameters]
        first = min((k for k, own in self.mentions.items() if id(own) in taken), default=0)
        entries = [id(phrase.meanings) for phrase in phrases if phrase.parameters]
        follows_another = self.words[max(first - 2, 0) : first] in (["$", "and"], ["$", ","])
        if len(set(entries)) < len(entries) or follows_another:
            return True
        after = " ".join(self.words[place + 2 : place + 8]) + " "
        is_bare = (
            place + 1 in self.mentions and self.mentions[place + 1].found.is_term and not _VERB.match(after)
        )
        return is_bare or any(word.startswith("respective") or word == "resp" for word in self.words)

    def _listed(self, place: int) -> list[int]:
        """As in "$m$ and $n$ are integers", but not in "$x > 0$ and $m, n$ are integers"."""
        listed, first = [place], self.mentions[place].found
        while joint := re.match(r"(, and|,|and) \$", " ".join(self.words[listed[-1] + 1 : listed[-1] + 4])):
            following = listed[-1] + len(joint[0].split())
            own = self.mentions[following].found
            is_alike = (bool(own.statements), set(own.sorts.values())) == (
                bool(first.statements),
                set(first.sorts.values()),
            )
            if (
                len(own.values) != 1
                or not is_alike
                or any(end > following + 1 for end, _ in matches(self.words, following))
            ):
                break
            listed.append(following)
        return listed

    def _attributes_start(self, place: int, floor: int) -> int:
        """Back to the determiner. A comma or "and" is crossed only from a word to a word of the glossary."""
        start = place
        while start > max(floor, place - MAX_ATTRIBUTES):
            word = self.words[start - 1]
            is_size = start > 1 and self.words[start - 2 : start + 1] == ["$", "by", "$"] and start < place
            if word in (*_DETERMINERS.split(), *_PREPOSITIONS.split(), *_OPENERS.split()) and not is_size:
                break
            if word == "set" and self.words[max(start - 2, 0) : start - 1] in ([], ["and"], [","], ["now"]):
                break
            if word == "$" and start == place:
                break
            if word in (",", "and"):
                known = (
                    end for k in range(max(floor, start - 4), start - 1) for end, _ in matches(self.words, k)
                )
                if start == place or self.words[start - 2] == "$" or start - 1 not in known:
                    break
            start -= 1
        return start

    def _is_object(self, start: int) -> bool:
        before = [word for word in self.words[max(start - 3, 0) : start] if word not in _DETERMINERS.split()]
        return bool(before) and before[-1] in (*_PREPOSITIONS.split(), "with")

    def _is_operation(self, place: int) -> bool:
        """Whether the clause only does something with the name, as in "dividing both sides by $n$"."""
        return bool(_OPERATION.search(" ".join(self.words[max(place - 8, 0) : place])))

    def _predicate_end(self, start: int) -> int:
        """It ends where a new subject begins."""
        place = start
        while place < len(self.words):
            following = self.words[place + 1 : place + 2]
            if self.words[place] in (",", "and") and following:
                is_attribute = any(end > place + 2 for end, _ in matches(self.words, place + 1))
                if following[0] in ("the", "this", "these", "its", "there", "any", "some", "every", "each"):
                    break
                if (
                    following == ["$"]
                    and not is_attribute
                    or following[0] in ("a", "an")
                    and self._has_subject(place)
                ):
                    break
            place = next(matches(self.words, place), (place + 1, []))[0]
        return place

    def _has_subject(self, joint: int) -> bool:
        """Whether the words after "and a" lead up to a formula of their own."""
        pairs = zip(self.words[joint + 1 : joint + 8], self.words[joint + 2 : joint + 9], strict=False)
        return any(
            after == "$" and any(own[0].noun for _, own in matches([word], 0)) for word, after in pairs
        )

    def _is_everywhere(self, place: int) -> bool:
        """Whether "on $X$" at this place names the whole space."""
        space = self.mentions.get(place + 1)
        is_space = space and re.fullmatch(r"\\math(bb|bf) ?\{? ?R\}?(\^\{?\w\}?)?[.,]?", space.source)
        return bool(is_space) and self.words[place] in ("on", "over", "in")

    def _restricted(self, phrases: list[_Phrase], place: int) -> list[_Phrase]:
        """What is left of them after "on $C$", "in its first argument" or the like at this place."""
        is_domain = self.words[place] in ("on", "over") and "$" in self.words[place : place + 6]
        if self.words[place] == "respectively":
            return []
        return [
            phrase._replace(is_local=bool(phrase.meanings[0].says) and not _is_pointwise(phrase))
            for phrase in phrases
            if is_domain or not phrase.meanings[0].says or _is_pointwise(phrase)
        ]

    def _phrases(self, start: int, stop: int) -> tuple[list[_Phrase], bool]:
        """Those of the glossary that no other word may have changed, and whether there was no other word."""
        words, kept, run = self.words[:stop], list[_Phrase](), list[_Phrase]()
        place, is_read, spoilt = start, True, ""  # an unknown word spoils an adjective, or the rest
        while place < stop:
            joint = _JOINT.match(" ".join(words[place : place + 4]))
            end, meanings = next(matches(words, place), (place + 1, []))
            has_noun = any(phrase.meanings[0].noun for phrase in run)
            if meanings and not (words[place:end] == ["$"] and not _sizes(self.mentions[place])[1:]):
                own = [k for k in range(place, end) if k in self.mentions]
                self.parameters.update(k for k in own if self.mentions[k].is_taken)
                text = " ".join(
                    f"${self.mentions[k].source}$" if k in own else words[k] for k in range(place, end)
                )
                if not spoilt or (meanings[0].noun and not meanings[0].says and spoilt == "adjective"):
                    run.append(_Phrase(meanings, [self.mentions[k] for k in own], text))
            elif self._is_everywhere(place):
                end = place + 2
            elif joint and words[place : place + 2] != ["with", "respect"]:
                kept, run, end = kept + run, [], place + len(joint[0].split())
                spoilt = "" if spoilt == "adjective" else spoilt
            elif words[place] not in _DETERMINERS.split():
                is_read, end = False, place + 1
                if words[place] in _RESTRICTIVE.split() or words[place : place + 2] == ["with", "respect"]:
                    kept, run = [], self._restricted(kept + run, place)
                    spoilt = "rest"
                elif has_noun and _AFTER_NOUN.fullmatch(words[place]):
                    kept, run, spoilt = kept + run, [], "rest"
                elif spoilt != "rest":
                    spoilt = "rest" if has_noun or words[place] in _PREPOSITIONS.split() else "adjective"
                    run = []
            place = end
        return kept + run, is_read


def _is_pointwise(phrase: _Phrase) -> bool:
    """Whether it is as true "in $S$" as anywhere, as "unit" is and "convex" is not."""
    return all(own.of in ("vector", "matrix", "set") and not own.noun for own in phrase.meanings[:1])


def _about(mention: Mention) -> set[str]:
    found = mention.found
    return set(found.mentioned) if not mention.is_taken else keys(*found.values)


def _value(found: Findings) -> Node:
    """Of a parameter. In "with mean $E[X] = \\mu$" it stands on the right."""
    stated = [said.formula for said in found.statements if said.formula.op == "eq"]
    return stated[0].args[1] if stated and found.values[0].op != "name" else found.values[0]


def _given(parameters: Sequence[Mention]) -> dict[str, Node]:
    """The values of the names that statements of the glossary have for the formulas among their words."""
    family = parameters[0].found.family if len(parameters) == 1 else None
    if family and family.high and family.low == number(1):
        total = Node("sum", family.counter, (family.member, family.low, family.high))
        return {"average": node("div", total, family.high)}
    if any(len(own.found.values) != 1 for own in parameters):
        raise Unfit
    return {slot: _value(own.found) for slot, own in zip("ab", parameters, strict=False)}


def _subject(mention: Mention) -> str:
    return (mention.source if mention.found.is_term else _SUBJECT.split(mention.source)[0]).strip(" .,")


def _sizes(mention: Mention) -> tuple[str, ...]:
    return tuple(part.strip(" {}.,") for part in mention.source.split("\\times"))


class _Subjects:
    """Fills in a description, from the phrases about some formulas."""

    def __init__(self, mentions: list[Mention], sorts: Mapping[str, str], description: Description) -> None:
        self.mentions, self.sorts, self.description = mentions, sorts, description
        self.values = [value for own in mentions for value in own.found.values]
        self.family = mentions[0].found.family if len(mentions) == 1 else None
        self.source = ", ".join(_subject(own) for own in mentions)

    def take(self, phrases: list[_Phrase]) -> bool:
        """Whether all that they say was taken."""
        if not self.values or any(own.is_denied for own in self.mentions):
            return not phrases
        nouns = [phrase.meanings[0].of for phrase in phrases if phrase.meanings[0].noun]
        if len(set(nouns) - {"", "number"}) > 1:  # as in "a function with convex domain"
            return False
        kinds, is_declared = self._kinds(next(filter(None, nouns), ""))
        is_whole = True
        for phrase in phrases:
            fitting = [own for own in phrase.meanings if own.of in ("", *kinds)]
            entry = next((own for own in fitting if is_declared or not own.only_if_declared), None)
            if entry is None:
                is_whole = False
                continue
            if entry.of == "random" and entry.sort:
                kinds, is_declared = ["random"], True
            try:
                self._apply(entry, phrase)
            except Unfit:
                is_whole = False
            is_whole &= not entry.partial
        if self.family and self.description.statements:
            self._note_members(self.family)
        return is_whole

    def _note_members(self, family: Family) -> None:
        """To write `x_1, \\dots, x_n` is to say that n is an integer and at least 1."""
        if family.high is not None and family.high.op == "name" and not family.high.args:
            count = family.high.text
            self.description.sorts[count] = "int"
            said = Statement(node("ge", family.high, family.low), frozenset([count]))
            self.description.statements.append(Described(said, self.source, is_guess=False))

    def _kinds(self, noun: str) -> tuple[list[str], bool]:
        """What the subjects may be, and whether the text says so."""
        value = self.values[0]
        if value.op == "name" and value.text.startswith(GRADIENT) and not value.args:
            return ["gradient"], True
        sort = self.sorts.get(value.text) or self.sorts.get(stem(value.text), "")
        is_applied = value.text.endswith(")")
        if noun:
            return [noun], True
        if sort in ("vector", "set", "random") or (sort == "function" and not is_applied):
            return [sort], True
        if sort in ("int", "real"):
            return ["number"], True
        if value.op != "name":
            return ["matrix" if value.op == "matrix" else "number"], False
        if _FUNCTION_LETTERS.fullmatch(letter(value.text)) and not is_applied and sort != "matrix":
            return ["function"], False
        if is_capital(value.text) and not is_applied:
            return (["matrix"] if sort == "matrix" else ["number", "matrix", "random"]), False
        return ["number", "function"] if is_applied else ["number", "vector", "random"], False

    def _apply(self, entry: Entry, phrase: _Phrase) -> None:
        named = [value.text for value in self.values if value.op == "name"]
        for name in named if entry.sort else ():
            is_whole = entry.sort in ("function", "vector", "matrix")
            if entry.sort != "int" or SLOT not in name or not self.family:
                self.description.sorts[stem(name) if is_whole else name] = entry.sort
        if entry.shape:
            called = [name for name in named if name.endswith(f"{SLOT})")]  # as in "the n by n matrix J(x)"
            sizes = tuple(size for own in phrase.parameters for size in _sizes(own))
            sizes = sizes[:1] if entry.of == "vector" and sizes[1:] == ("1",) else sizes
            if len(sizes) != 1 + (entry.of == "matrix") or any(
                not own.found.is_term for own in phrase.parameters
            ):
                raise Unfit
            self.description.shapes |= dict.fromkeys([*map(stem, named), *called], sizes)
            return
        given = _given(phrase.parameters)
        counters = {name for value in given.values() for name in indices(value)} & set("ijkl")
        if len(self.values) > 1 and counters - {self.family.counter if self.family else ""}:
            raise Unfit  # as in "with mean $\\mu_j$", which is not the same for all
        shapes = [*self.description.shapes.values(), *self.mentions[0].found.shapes.values()]
        if entry.of == "matrix" and entry.says and any(len(set(shape)) > 1 for shape in shapes):
            raise Unfit  # these are said of square matrices
        if "ge(a, 0)" in entry.says and given["a"].op == "name" and not given["a"].args:
            self.description.sorts[given["a"].text] = MODULUS  # so `2L(f(x) - f^*)` is a product
        for text in entry.says:
            for formula in self._formulas(text, given | {"first": self.values[0]}):
                about = frozenset(own for name in named for own in keys(Node("name", name)))
                about |= {f"{name}({SLOT})" for name in named if entry.of == "function" and name[-1] != ")"}
                statement = Statement(formula, about & (keys(formula) | names(formula)))
                source = f"{self.source}: {phrase.text}" + " everywhere" * phrase.is_local
                self.description.statements.append(
                    Described(statement, source, entry.guess or phrase.is_local)
                )

    def _independence(self) -> Node:
        if self.family and self.family.high:
            ends = (Node("name", self.family.counter), self.family.low, self.family.high)
            return Node("property", "independent", (self.family.member, *ends))
        if self.family or len(self.values) < 2:
            raise Unfit
        return Node("property", "independent", tuple(self.values))

    def _formulas(self, text: str, given: dict[str, Node]) -> Iterator[Node]:
        if text == _INDEPENDENT:
            yield self._independence()
            return
        if "other" not in text:
            for value in self.values if not self.family else ():
                formula = filled(text, given | {"it": value})
                if formula.op != "eq" or formula.args[0] != formula.args[1]:
                    yield formula
            if self.family:
                yield for_family(self.family, filled(text, given | {"it": self.family.member}))
            return
        if len(self.values) < 2:
            raise Unfit
        if self.family:  # its ends may be one and the same member
            twin = self.family.renamed()
            formula = filled(text, given | {"it": self.family.member, "other": twin.member})
            differ = node("ne", Node("name", self.family.counter), Node("name", twin.counter))
            yield for_family(self.family, for_family(twin, node("implies", differ, formula)))
            return
        for it, other in combinations(self.values[:5], 2):
            yield filled(text, given | {"it": it, "other": other})
