"""Splits a display into clauses, and those into steps: one for each relation sign."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import symbols
from .cursor import Declined
from .layout import LABEL, ROUND, TEXT, Item, Items, everything, split, visible, written
from .symbols import ARROWS, BRACKETS, DOTS, PRODUCTS, QUAD, RELATIONS, ROW, SIGNS, SPACE

QUANTIFIERS = ("\\forall", "\\exists")
_CONDITION_WORDS = re.compile(
    r"\b(for|if|when|whenever|where|with|provided|such that|s\.t|subject to|given)\b"
)
_LINKS = (*RELATIONS, *ARROWS)
_OPEN_ENDS = (*_LINKS, *SIGNS, *PRODUCTS, *symbols.BIG_OPERATORS)
_PUNCTUATION = (",", ";", ".")
_BLANK = (SPACE, QUAD, LABEL, "&")


@dataclass
class Clause:
    """`cue` is the words or quantifier before it. `damage` is why none of its steps can be trusted."""

    items: list[Item]
    cue: str = ""
    row: int = 0
    damage: Declined | None = None

    @property
    def has_relation(self) -> bool:
        return any(item.text in _LINKS for item in self.items)


@dataclass
class Link:
    """`premises` are the links on the other side of an arrow."""

    left: Items
    sign: Item
    right: Items
    row: int
    opens: bool  # whether it is the first of its chain
    damage: Declined | None = None
    arrow: str = ""
    premises: list[Link] = field(default_factory=list)
    is_premise: bool = False

    @property
    def source(self) -> str:
        return written([*self.left, self.sign, *self.right])


@dataclass
class Display:
    """`hedged` says that words or quantifiers may weaken its claims."""

    links: list[Link]
    conditions: list[Clause]
    labels: dict[str, int]  # the row of each
    hedged: bool
    lost: Declined | None = None  # why it has no steps, if it should have


def continues(items: Items, before: Items) -> bool:
    """Whether a display goes on from the one before."""
    is_open = any(item.text in (*_LINKS, "+") for item in visible(before)[-1:])
    return is_open or any(item.text in (*_LINKS, "+", "\\times", "\\cdot") for item in visible(items)[:1])


def split_display(items: Items, environment: str, earlier: Link | None) -> Display:
    """`earlier` is the last step before it, for a display that starts with a relation."""
    clauses, labels = _clauses(items, environment)
    display = Display([], [], labels, False)
    in_conditions, previous = False, None
    for position, clause in enumerate(clauses):
        same_row = previous is not None and previous.row == clause.row
        cue = clause.cue.strip(" ,;:").lower()
        in_conditions = (in_conditions and same_row and cue in ("", "and")) or bool(
            _CONDITION_WORDS.search(cue)
        )
        display.hedged |= bool(
            re.search(r"\\exists|\bor\b|some|large|small|prob|w\.|a\.s|other|else|only|iff", cue)
        )
        display.hedged |= not display.links and bool(re.search(r"s\.t|subject", cue))  # a constraint
        is_quantified = cue in QUANTIFIERS
        if same_row and display.links and _is_aside(clause.items):
            clause.items, is_quantified = visible(clause.items[0].parts[0]), True
        if (
            is_quantified
            or (in_conditions and display.links)
            or (same_row and display.links and _is_range(clause))
        ):
            display.conditions.append(clause)
        elif clause.has_relation:
            display.links += _links(clause, _last_chain(display.links) or list(filter(None, [earlier])))
        elif same_row and display.links and _is_described(clause, clauses[position + 1 : position + 2]):
            display.conditions.append(clause)
            display.conditions.append(Clause([], clauses[position + 1].cue))
        elif same_row and clause.items and display.conditions and display.conditions[-1].row == clause.row:
            display.conditions += [clause, Clause([], clause.cue)]  # the words on the step go on
        elif clause.items and not _is_tag(clause.items):
            # What stands beside a step without a relation of its own may be a part of it.
            stray = Declined(clause.items[0], "it is unclear what this belongs to")
            if display.links and (same_row or clause.cue == ROW):
                display.links[-1].damage = stray
            elif (
                not display.links
                and position + 1 < len(clauses)
                and not clauses[position + 1].cue.strip(" ,")
            ):
                clauses[position + 1].damage = stray
        previous = clause
    # Beside an arrow or after "if", a clause may be a premise, or depend on one.
    claims = [clause for clause in clauses if not any(clause is other for other in display.conditions)]
    for clause in claims:
        has_arrow = any(item.text in ARROWS for item in clause.items)
        is_crowded = sum(other.row == clause.row for other in claims) > 1
        is_open = bool(clause.items) and clause.items[-1].text in ARROWS
        display.hedged |= (
            has_arrow and (is_crowded or is_open) or bool(re.search(r"\b(if|then)\b", clause.cue))
        )
    if not display.links and not any(item.text == "\\mapsto" for item in everything(items)):
        hidden = [
            item
            for item in visible(items)
            if not symbols.is_known(item.text)
            or (
                item.parts
                and item.text[0] != "_"
                and item.text.startswith("\\begin")
                and _holds_comparison(item)
            )
        ]
        hidden = hidden or [
            item for clause in clauses for item in clause.items if item.text in symbols.COMPARISONS
        ]
        display.lost = Declined(hidden[0], "no step could be split off") if hidden else None
    return display


def _is_described(clause: Clause, following: list[Clause]) -> bool:
    """Whether it is a name with words after it, as in `Q \\text{ orthogonal}`."""
    is_name = bool(clause.items) and all(
        item.is_name or item.text in (",", "_", "^") for item in clause.items
    )
    return is_name and any(
        later.row == clause.row and later.cue.strip(" ,.") and not later.items for later in following
    )


def _holds_comparison(item: Item) -> bool:
    return any(part.text in symbols.COMPARISONS for part in item.parts[0])


def _is_tag(items: Items) -> bool:
    return (
        len(items) == 1
        and items[0].text == ROUND
        and bool(
            re.fullmatch(
                r"[\d.*]+|[a-z]|[ivx ]+|\\star|\\dagger|(?!.*\bmod\b).*\\text\{.*", written(items[0].parts[0])
            )
        )
    )


def _is_aside(items: Items) -> bool:
    """Whether it is a condition in brackets, such as `(x > 0)`."""
    inside = items[0].parts[0] if len(items) == 1 and items[0].text == ROUND else ()
    return any(item.text in RELATIONS for item in inside) and all(item.text != TEXT for item in inside)


def _is_range(clause: Clause) -> bool:
    """Whether it is a remark such as `x > 0` or `i = 1, \\dots, n` after a claim."""
    sides, signs = split(clause.items, _LINKS)
    if not signs or signs[0].text in (symbols.DEFINES, *ARROWS) or not sides[0]:
        return False
    if signs[0].text == "=":
        return any(item.text in (DOTS, ",") for item in sides[1])
    return signs[0].text == "\\in" or all(len(side) <= 2 or written(side).count(",") for side in sides)


def _rows(items: Items, environment: str) -> list[tuple[list[Item], bool]]:
    """Rows joined with their continuations, and whether each is a piece that may continue the one before."""
    rows: list[tuple[list[Item], bool]] = []
    for row in split(items, [ROW])[0]:
        shown = visible(row)
        if not rows or not shown:
            rows += [(row, False)] if not rows else []
            rows[-1][0].extend(row if rows[-1][0] is not row else [])
            continue
        before = visible(rows[-1][0])
        first, last = shown[0].text, before[-1].text if before else ","
        marks = [item.text for item in row if item.text not in (SPACE, QUAD, LABEL)]
        has_relation = any(item.text in _LINKS for item in shown)
        goes_on = marks[0] == "&" or not has_relation or first != "-" or marks[0] != first
        goes_on = first in (*SIGNS, *PRODUCTS) and (goes_on or environment != "gather" and "&" not in marks)
        if first in _LINKS:
            if first == last:  # repeated at the break
                rows[-1] = ([item for item in rows[-1][0] if item is not before[-1]], rows[-1][1])
            rows.append((row, False))
        elif last in _OPEN_ENDS or (last not in _PUNCTUATION and (goes_on or environment == "multline")):
            while rows[-1][0] and rows[-1][0][-1].text in (SPACE, QUAD, "&"):
                rows[-1][0].pop()
            if last in (*SIGNS, *PRODUCTS) and first == last:
                row.remove(shown[0])  # repeated at the break
                rows[-1][0].extend([Item("\\?", shown[0].place)] * (first == "-"))
            start = next((k for k, item in enumerate(row) if item.text not in (SPACE, QUAD, "&")), 0)
            rows[-1][0].extend(row[start:])
        else:
            rows.append((row, last not in _PUNCTUATION and not has_relation))
    return rows


def _clauses(items: Items, environment: str) -> tuple[list[Clause], dict[str, int]]:
    clauses: list[Clause] = []
    labels: dict[str, int] = {}
    for number, (row, is_piece) in enumerate(_rows(items, environment)):
        labels |= {item.word: number for item in row if item.text == LABEL}
        strays = [item for item in row if item.text in BRACKETS or item.text in BRACKETS.values()]
        strays = [] if len(strays) == 1 and _is_local(strays[0], visible(row)) else strays
        found = [Clause([], ROW if is_piece else "")]
        for position, item in enumerate(row):
            current = found[-1]
            following = next((later.text for later in row[position + 1 :] if later.text not in _BLANK), "")
            if item.text == TEXT and _is_prose(item, current, following):
                found.append(Clause([], (current.cue if not current.items else "") + " " + item.word))
            elif item.text == ROUND and not current.items and _opens_with_quantifier(item):
                quantifier, *bound = visible(item.parts[0])
                found += [Clause(bound, quantifier.text), Clause([])]
            elif item.text in QUANTIFIERS:
                found.append(Clause([], item.text))
            elif item.text == "," and _ends_bound_names(current, visible(row[position + 1 :])):
                found.append(Clause([]))
            elif _separates(item, current, following) and not (
                item.text == "," and lists_values(current.items, row[position + 1 :])
            ):
                is_listed = (
                    current.cue in QUANTIFIERS and item.text == "," and _is_binding(row[position + 1 :])
                )
                found.append(Clause([], current.cue if is_listed else ""))
            elif item.text not in _BLANK and not (item.text in _PUNCTUATION and not current.items):
                current.items.append(item)
        for clause in found:
            clause.row = number
            clause.damage = Declined(strays[0]) if strays else None
        clauses += [clause for clause in found if clause.items or clause.cue.strip()]
    # A row without a relation is the left side of a row that starts with one.
    merged: list[Clause] = []
    for clause in clauses:
        starts_open = bool(clause.items) and clause.items[0].text in _LINKS
        if (
            merged
            and starts_open
            and not merged[-1].has_relation
            and merged[-1].items
            and merged[-1].cue != ROW
            and not _is_aside(merged[-1].items)
        ):
            merged[-1].items += clause.items
            merged[-1].damage = merged[-1].damage or clause.damage
        else:
            merged.append(clause)
    return merged, labels


def _opens_with_quantifier(group: Item) -> bool:
    """As `(\\forall x > 0)` does, which holds nothing else."""
    texts = [item.text for item in visible(group.parts[0])]
    is_single = sum(text in (*_LINKS, *QUANTIFIERS, ":") for text in texts) <= 2
    return is_single and bool(texts[1:]) and texts[0] in QUANTIFIERS


def _is_local(stray: Item, row: list[Item]) -> bool:
    """Whether the partner of a stray bracket belongs on the same side of every relation sign."""
    position = next(k for k, item in enumerate(row) if item is stray)
    before, after = (
        sum(item.text in _LINKS for item in run) for run in (row[:position], row[position + 1 :])
    )
    return (stray.text in ("(", "[") and not after) or (stray.text in (")", "]") and before + after == 1)


def _is_prose(item: Item, clause: Clause, following: str) -> bool:
    if following in RELATIONS:
        return False
    if not re.fullmatch(r"[A-Za-z][\w-]*", item.word) or _CONDITION_WORDS.fullmatch(item.word):
        return not (clause.items and clause.items[-1].text in _OPEN_ENDS)
    is_remark = not clause.items and following in ("", ".", ",")
    return is_remark or item.word.lower() in ("and", "or", "then", "so", "hence", "thus", "otherwise")


def _ends_bound_names(clause: Clause, rest: Items) -> bool:
    """As the second comma of `\\forall x, y, f(x) \\le g(y)` does."""
    is_call = bool(rest[1:]) and rest[0].is_name and rest[1].text == ROUND
    return is_call and clause.cue in QUANTIFIERS and bool(clause.items) and _is_names(clause.items)


def _is_binding(items: Items) -> bool:
    """Whether a comma after a quantifier is followed by another bound name, and not by the claim."""
    run = split(items, [",", QUAD, ":", *QUANTIFIERS])[0][0]
    return any(item.text == "\\in" for item in run) and len(run) < len(items)


def lists_values(clause: Items, rest: Items) -> bool:
    """Whether a comma between the two goes on with the values of a name, as in `k = 1, 2, 3`."""
    sides, signs = split(clause, _LINKS)
    if [sign.text for sign in signs] != ["="] or not all(_is_names(side) for side in sides[:1]):
        return False
    run, *later = split(split(rest, [QUAD, TEXT, "&", ";", *QUANTIFIERS])[0][0], [","])[0]
    run = [item for item in visible(run) if item.text != "."]
    if not run or run[0].text == ROUND or any(item.text in _LINKS for item in run):
        return False
    return not (_is_names(run) and any(item.text in _LINKS for own in later for item in own))


def _is_names(items: Items) -> bool:
    return all(item.is_name or item.text in (",", "_", "'", "^") for item in items)


def _separates(item: Item, clause: Clause, following: str) -> bool:
    if not clause.items or clause.items[-1].text in _OPEN_ENDS:
        return False
    if item.text in _PUNCTUATION:
        in_list = following == DOTS or clause.items[-1].text == DOTS
        names_only = _is_names(clause.items)
        is_open = item.text == "," and names_only and not following.startswith(("\\forall", "\\exists", TEXT))
        is_claim_next = (
            clause.cue in QUANTIFIERS and is_open and not re.fullmatch(r"[a-zA-Z]|\\[a-z]+", following)
        )
        return not (in_list or is_open) or not following or is_claim_next
    if clause.items[-1].text == ",":
        return False
    if clause.cue in QUANTIFIERS and item.text in (":", SPACE, QUAD, "&"):
        return following not in (*_LINKS, ",", "") and (item.text != SPACE or clause.has_relation)
    is_gap = item.text == QUAD or (item.text == "&" and clause.has_relation)
    return is_gap and following not in (*_LINKS, *SIGNS, *PRODUCTS, *_PUNCTUATION)


def _last_chain(links: list[Link]) -> list[Link]:
    """If it is short, and follows no arrow of its own. Else just its last link."""
    start = max((k for k, link in enumerate(links) if link.opens), default=0)
    is_whole = len(links) - start <= 3 and not any(link.damage or link.arrow for link in links[start:])
    return links[start:] if is_whole else links[-1:]


def _links(clause: Clause, before: list[Link]) -> list[Link]:
    """An arrow at the start of a row follows from the chain `before` it."""
    if any(item.text == ":" for item in clause.items[:4]) and any(
        item.text == "\\to" for item in clause.items
    ):
        return []  # the declaration of a function
    statements, arrows = split(clause.items, ARROWS)
    links: list[Link] = []
    earlier = before[-1] if before else None
    premises = before if [arrow.text for arrow in arrows[:1]] == ["\\implies"] else before[-1:]
    for position, items in enumerate(statements):
        chain = [link for part in _conjuncts(items) for link in _chain(part, clause)]
        if (
            chain
            and (not chain[0].left or _is_reason(chain[0].left))
            and position == 0
            and earlier is not None
        ):
            chain[0].left, chain[0].opens = earlier.right, False
            chain[0].damage = chain[0].damage or _lasting(earlier)
        if position and (not chain or not premises):
            damage = Declined(arrows[position - 1], "it does not join two statements")
            chain = chain or [Link((), arrows[position - 1], items, clause.row, True, damage)]
            chain[0].damage = chain[0].damage or (damage if not statements[position - 1] else None)
        elif position:
            for link in chain:
                link.arrow, link.premises = arrows[position - 1].text, premises
            for premise in premises[-1:] if premises is before else premises:
                premise.is_premise = True
        links += chain
        premises = chain or (premises if not items and not position else [])
    return links


def _is_reason(side: Items) -> bool:
    """Whether it is words in brackets, which stand where a row that goes on has no left side."""
    is_bracketed = len(side) == 1 and side[0].text == ROUND
    last = visible(side[0].parts[0])[-1:] if is_bracketed else []
    return any(item.text == TEXT and len(item.word.strip()) > 5 for item in last)


def _conjuncts(items: Items) -> Sequence[Items]:
    """A wedge is "and" between statements, and may be a minimum elsewhere."""
    parts = split(items, ["\\land"])[0]
    are_statements = all(any(item.text in RELATIONS for item in part) for part in parts)
    return parts if are_statements and all(item.text != "\\lor" for item in items) else [items]


def _chain(items: Items, clause: Clause) -> list[Link]:
    sides, signs = split(items, RELATIONS)
    if [item.text for item in sides[0][1:2]] == ["\\mapsto"] and [s.text for s in signs] == [symbols.DEFINES]:
        sides[0] = sides[0][2:]  # `x \mapsto f(x) := ...`
    connective = next((item for item in items if item.text in ("\\lor", "\\neg", "\\not")), None)
    damage = clause.damage or (connective and Declined(connective))
    signs = [sign._replace(text="=") if sign.text == "\\equiv" else sign for sign in signs]
    for k in range(len(signs) - 1, 0, -1):  # `a = \dots = b` leaves steps out
        if written(sides[k]).strip(", ") == DOTS and signs[k].text == signs[k - 1].text:
            del sides[k], signs[k]
    triples = zip(sides, signs, sides[1:], strict=False)
    return [Link(*triple, clause.row, position == 0, damage) for position, triple in enumerate(triples)]


def _lasting(earlier: Link) -> Declined | None:
    """The damage of a step, if it touches the right side, which the next step shares."""
    item = earlier.damage.item if earlier.damage else None
    is_in_left = item is not None and any(part is item for part in earlier.left)
    return None if is_in_left else earlier.damage
