"""Expectations, variances, covariances, probabilities, indicators and the events inside them."""

from __future__ import annotations

import re
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from .cursor import Declined
from .layout import BARS, CURLY, ROUND, SQUARE, TEXT, Item, Items, everything, runs, split, visible, written
from .nodes import GIVEN, Node, letter, node, number
from .ranges import read_ranges
from .reach import term_end
from .symbols import RELATIONS, SIGNS

if TYPE_CHECKING:
    from .grammar import Parser

ANGLED_MEAN = "the angled mean"  # is redefined where the text writes a mean so
COVARIANCE = "cov"  # the text of the difference that one is read as
WHOLE_MEAN = "the mean is of all of"
_GROUPS = (ROUND, SQUARE, CURLY)
_BARS = ("|", "\\mid")
_JOINS = ("\\cup", "\\cap", "\\bigcup", "\\bigcap")
_INDICATORS = ("\\mathbb{1}", "\\mathbf{1}", "\\mathbb{I}", "\\mathrm{1}", "\\mathbb{\\mathbf{1}}")
_FONT = r"\\(?:mathbb|mathbf|mathrm)"
_OPERATOR = re.compile(r"(\\math\w+\{)?([EPVI]|[Vv]ar|[Cc]ov|Pr|Prob)\}?|\\Pr")
_EVENT_NAME = re.compile(r"[A-EH](_\{.*\})?(\^\{c\})?")


def random_operator(parser: Parser, item: Item) -> Node | None:
    """An expectation, variance, probability or indicator, if `item` starts one."""
    start = parser.position - 1
    text = f"\\mathrm{{{item.word}}}" if item.word else item.text
    if text == "1" and parser.peek() == CURLY and _is_relation(parser.items[parser.position]):
        return node("indicator", event(parser, parser.take().parts[0]))
    if not (text in _INDICATORS or _OPERATOR.fullmatch(text)):
        return None
    scripts = parser.scripts()
    group = parser.take() if parser.peek() in _GROUPS else None
    kind = _kind(text, scripts, group)
    if text == "E" and not kind and _is_about_chance(parser, scripts, group):
        parser.notes.guess("E(...) is an expectation")
        kind = "expectation"
    if text == "P" and group is not None and not kind and _joins_events(parser):
        kind = "probability"
    if kind is None or text in parser.habits.sorts and parser.habits.sorts[text] != "random":
        parser.position = start + 1
        return None
    if kind == "indicator":
        if group is not None and [*scripts] == ["_"] and _is_of_a_set(parser, scripts["_"], group):
            member = [*group.parts[0], item._replace(text="\\in", word=""), *scripts["_"]]
            return parser.or_opaque(start, lambda: node("indicator", parser.statement(member)))
        if (group is None) == ("_" not in scripts) or "^" in scripts:
            return parser.opaque(start)
        return node("indicator", event(parser, group.parts[0] if group else scripts["_"]))
    if re.fullmatch(r"\d+", written(scripts.get("^", ()))):
        raise Declined(item, "a power of an operator")
    if kind == "expectation" and group is not None and _may_reach_on(parser, group):
        inside: Items = _reaching_on(parser, group)
    elif group is None:
        end = term_end(parser.items, parser.position)
        inside = parser.items[parser.position : end]
        parser.position = end
        probe = parser.within(inside)
        probe.factor()
        if probe.peek():
            return parser.opaque(start)  # it is unclear which factors are inside
    else:
        inside = group.parts[0]
    (body, *given), _ = split(inside, ["|", "\\mid"])
    if len(given) > 1 or (given and group is not None and kind == "probability" and _is_set(body)):
        return parser.opaque(start)
    is_bare_event = kind == "probability" and group is not None and group.text == SQUARE
    if is_bare_event and not (_is_event(body) or any(part.text in RELATIONS for part in everything(body))):
        return parser.opaque(start)  # P[X] is an expectation to some authors
    law = "".join(f"{mark}{{{parser.atom(part, 'measure').text}}}" for mark, part in sorted(scripts.items()))
    if given and kind in ("probability", "expectation") and _is_quotient(parser, kind, given[0]):
        return parser.or_opaque(start, lambda: _quotient(parser, kind, body, given[0], Node("measure", law)))
    measure = Node("measure", law + "".join(GIVEN + parser.atom(part, "measure").text for part in given))
    if kind == "probability":
        return node(kind, event(parser, body), measure)
    if kind == "covariance":
        return parser.or_opaque(start, lambda: _covariance(parser, item, body, measure))
    return parser.or_opaque(start, lambda: node(kind, parser.expression(body, is_argument=True), measure))


def angled_mean(parser: Parser, group: Item) -> Node | None:
    """`\\langle X \\rangle`, if a density stands under it or the text has used it beside words for a mean."""
    inside, start = visible(group.parts[0]), parser.position - 1
    below = parser.items[parser.position].parts[0] if parser.peek() == "_" else ()
    is_mean = parser.habits.is_redefined(ANGLED_MEAN) or re.fullmatch(r"[pq] \(.*\)", written(below))
    if not is_mean or any(item.text in (",", ";", *_BARS, "\\|", BARS) for item in inside):
        return None
    measure = Node("measure", written([parser.take()]) if below else "")
    return parser.or_opaque(start, lambda: node("expectation", parser.expression(inside), measure))


def _is_relation(group: Item) -> bool:
    return any(item.text in RELATIONS for item in group.parts[0])


def _is_of_a_set(parser: Parser, below: Items, group: Item) -> bool:
    """Not the information in `\\mathbb{I}_X(\\theta)`, nor the ones in `\\mathbf{1}_N (a + b)`."""
    is_set = re.fullmatch("[A-ES]", written(below)) or parser.habits.sorts.get(written(below)) == "set"
    inside = visible(group.parts[0])
    return bool(is_set and inside) and inside[0].is_name and all(item.text == "_" for item in inside[1:])


def _is_about_chance(parser: Parser, scripts: dict[str, Items], group: Item | None) -> bool:
    """For a plain E before round brackets, or before a variable with a capital."""
    operand = [group] if group else parser.items[parser.position : parser.position + 1]
    if operand and re.search(r"\\mathcal\{[DST]\}|\||\\mid", written(scripts.get("_", ()))):
        return operand[0].is_group or operand[0].is_name
    if [item.text for item in operand] not in ([ROUND], ["X"], ["Y"], ["Z"]):
        return False
    has_moment = any(
        re.search(r"[Vv]ar\b|[Cc]ov\b", item.word or item.text) for item in everything(parser.notes.whole)
    )
    return has_moment or "random" in parser.habits.sorts_within(operand)


def _joins_events(parser: Parser) -> bool:
    return any(
        name.text == "P" and any(item.text in _JOINS for item in group.parts[0])
        for run in runs(parser.notes.whole)
        for name, group in pairwise(run)
        if group.text in _GROUPS
    )


def _covariance(parser: Parser, item: Item, body: Items, measure: Node) -> Node:
    values = [parser.scalar(part) for part in split(body, [","])[0]]
    if len(values) != 2 or any(parser.habits.is_vector(value.text) for value in values):
        raise Declined(item)
    first, second = (node("expectation", value, measure) for value in values)
    product = node("expectation", node("mul", *values), measure)
    return Node("sub", COVARIANCE, (product, node("mul", first, second)))


def _is_event(items: Items) -> bool:
    """Whether it is one by its looks, and no random variable or sigma-algebra."""
    parts = split(visible(items), [",", "\\cap", "\\cup"])[0]
    return all(
        _EVENT_NAME.fullmatch(written(part))
        or any(item.text in (*RELATIONS, "\\bigcup", "\\bigcap") for item in part)
        for part in parts
    )


def _is_quotient(parser: Parser, kind: str, given: Items) -> bool:
    """A condition is spelled out only in a formula that changes it. Elsewhere it needs no positive chance."""
    if not _is_event(given) or (kind == "expectation" and any(item.text == "=" for item in given)):
        return False
    conditions = set()
    for run in runs(parser.notes.whole):
        shown = [item for item in run if item.text not in ("_", "^")]
        for item, group in zip(shown, shown[1:], strict=False):
            if _OPERATOR.fullmatch(item.word or item.text) and group.text in _GROUPS:
                conditions.add(tuple(map(written, split(group.parts[0], _BARS)[0][1:])))
    # A capital beside the bar may be a variable, unless the formula also asks for its probability.
    is_named = any(item.text in RELATIONS for item in given) or kind == "probability"
    return len(conditions) > 1 and is_named


def _quotient(parser: Parser, kind: str, body: Items, given: Items, measure: Node) -> Node:
    condition = event(parser, given)
    if kind == "probability":
        part = node("and", event(parser, body), condition)
    else:
        part = node("mul", node("indicator", condition), parser.expression(body, is_argument=True))
    return node("div", node(kind, part, measure), node("probability", condition, measure))


def _may_reach_on(parser: Parser, group: Item) -> bool:
    """Whether the brackets may only group, as in `E(X - a)^2` and `E(X - a)(Y - b)`."""
    inside = [item for item in visible(group.parts[0]) if item.text not in ("_", "'")]
    is_needed = any(item.text in SIGNS for item in inside) or (group.text == ROUND and len(inside) > 1)
    if not is_needed or not parser.peek() or any(item.text in ("|", "\\mid") for item in inside):
        return False
    following = parser.items[parser.position]
    if following.text == "^" and group.text == SQUARE and _brackets_whole_means(parser.notes.whole):
        parser.notes.guess(f"the power is of the mean of {written([group])}")
        return False
    if following.text == "^" or following.text == group.text:
        return True
    is_factor = following.is_group or (following.is_name and letter(following.text) not in ("E", "P"))
    return group.text == ROUND and is_factor and any(item.text in SIGNS for item in inside)


def _brackets_whole_means(formula: Items) -> bool:
    """Whether it has a mean such as `E[(X - a)^2]` or `E[(X - a)(Y - b)]`."""
    means = (group for name, group in pairwise(formula) if letter(name.text) == "E" and group.text == SQUARE)
    return any(
        [item.text for item in visible(own.parts[0])] in ([ROUND, "^"], [ROUND, ROUND]) for own in means
    )


def _reaching_on(parser: Parser, group: Item) -> Items:
    """`E(X - a)^2` and `E(X - a)(Y - b)` are likely one mean, unless the formula brackets that otherwise."""
    following = parser.take()
    inside = written(group.parts[0])
    is_contrasted = any(f"{opener}({inside})^" in written(parser.notes.whole) for opener in "([")
    is_last = parser.peek() in ("", *SIGNS, "/") or letter(parser.peek()) in ("E", "P")
    if is_contrasted or not is_last or following.text not in ("^", group.text):
        raise Declined(following, "it may be inside the expectation or outside")
    parser.notes.suppose(f"{WHOLE_MEAN} {written([group, following])}")
    return [group, following]


def _is_set(items: Items) -> bool:
    return any(item.text == "\\exists" for item in items)  # there the bar may mean "such that"


def _kind(text: str, scripts: dict[str, Items], group: Item | None) -> str | None:
    draws = any(part.text == "\\sim" for part in scripts.get("_", ()))
    inside = visible(group.parts[0]) if group else []
    inside = visible(inside[0].parts[0]) if len(inside) == 1 and inside[0].text == CURLY else inside
    is_statement = any(part.text in RELATIONS for part in split(inside, ["|", "\\mid"])[0][0])
    name = re.sub(r"\\math\w+|[{}]", "", text)
    if text in _INDICATORS:
        return "indicator" if is_statement or "_" in scripts or (group and text != "\\mathbf{1}") else None
    if name == "I":
        return "indicator" if is_statement else None
    if name == "E":
        styled = re.fullmatch(_FONT + r"\{E\}", text) and (group or "mathbb" in text)
        return "expectation" if draws or styled or (text == "E" and group and group.text == SQUARE) else None
    if name.lower() in ("v", "var", "cov"):
        is_styled = group and (text == "\\mathbb{V}" or len(name) > 1)
        return None if not is_styled else "covariance" if name.lower() == "cov" else "variance"
    styled = text == "\\mathbb{P}" or name in ("\\Pr", "Pr", "Prob")
    return "probability" if group and (draws or (is_statement and "cal" not in text) or styled) else None


def event(parser: Parser, items: Items) -> Node:
    try:
        return _compound(parser, visible(items))
    except Declined:
        return parser.atom(items, "event")


def _compound(parser: Parser, items: list[Item]) -> Node:
    if len(items) == 1 and items[0].text in (ROUND, CURLY) and all(i.text != ":" for i in items[0].parts[0]):
        return event(parser, items[0].parts[0])
    if items and items[0].text in ("\\exists", "\\forall"):
        (below, *rest), _ = split(items[1:], [":"])
        if len(rest) != 1:
            raise Declined(items[0])
        return _quantified(parser, items[0].text[1:], below, None, rest[0])
    if any(item.text in ("\\exists", "\\forall", ":") for item in items):
        raise Declined(items[0])
    if items[1:] and items[0].text in ("\\cup", "\\cap"):
        items = [items[0]._replace(text=items[0].text.replace("\\", "\\big")), *items[1:]]
    signs = [
        item._replace(text=item.word.strip()) if item.word.strip() in ("and", "or") else item
        for item in items
    ]
    is_statement = any(
        item.text in RELATIONS or (item.text == TEXT and before.text not in (*_JOINS, ",", "and", "or"))
        for before, item in zip([*signs[:1], *signs], signs, strict=False)
        if before is not item or item.text != TEXT
    )  # as "A contains B" is
    found = {
        connective: parts
        for connective, own in (("or", ["or", "\\cup"]), ("and", ["and", "\\cap", ","]))
        # Beside a relation, a cup joins sets and a comma may list names.
        if len(parts := split(signs, own[:1] if is_statement else own)[0]) > 1
    }
    has_operator = any(item.text in ("\\bigcup", "\\bigcap", "\\neg", "\\setminus") for item in items)
    if len(found) == 1 and not has_operator and not (is_statement and any(i.text == "," for i in items)):
        ((connective, parts),) = found.items()
        return reduce(lambda a, b: node(connective, a, b), (event(parser, part) for part in parts))
    if not found and items and items[0].text in ("\\bigcup", "\\bigcap"):
        probe = parser.within(items[1:])
        scripts, word = probe.scripts(), "exists" if items[0].text == "\\bigcup" else "forall"
        return _quantified(
            parser, word, scripts.get("_", ()), scripts.get("^"), probe.items[probe.position :]
        )
    is_single = len([item for item in items if item.text != "_"]) == 2
    if is_single and re.fullmatch(r"\^\{(c|\\complement|\\mathrm\{c\})\}", written(items[-1:])):
        return node("not", event(parser, items[:-1]))
    return parser.statement(items)


def _quantified(parser: Parser, word: str, below: Items, above: Items | None, body: Items) -> Node:
    ranges, guards = read_ranges(parser, below, above, body)
    if (
        guards
        or len(ranges) != 1
        or any("infinity" in own.op or "mathbb" in own.text for own in ranges[0].limits)
    ):
        raise Declined(below[0])
    index, limits = ranges[0]
    if not limits[1:]:
        if not any(item.text == "\\in" for item in below):
            raise Declined(below[0])
        return Node(word, index, (event(parser, body), *limits))
    inside = node("between", Node("name", index), *limits), event(parser, body)
    return Node(word, index, (node("and" if word == "exists" else "implies", *inside), number(1)))
