"""Names with their scripts and arguments, and whether a bracket after one is a call or a product."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from .cursor import BARE, BOTH, CALLED, Declined, Habits
from .layout import (
    ANGLE,
    CURLY,
    DOUBLE_BARS,
    ROUND,
    SQUARE,
    TEXT,
    Item,
    Items,
    everything,
    runs,
    split,
    visible,
    written,
)
from .nodes import SLOT, Node, is_capital, letter, stem
from .symbols import RELATIONS, SIGNS, UPRIGHT

if TYPE_CHECKING:
    from .grammar import Parser

_MARKS = re.compile(
    r"(\*|\\star|\\prime|\+|-|\\circ|\\perp|!|\\text\{[^T]\}"
    r"|\\(text|math\w+)\{[^{}]{2,}\}|\\math(cal|scr)\{.\}| )+"
)
_LABEL = re.compile(
    r"\\(min|max|sup|inf)( \\(text|mathrm)\{[^{}]{2,}\}|( [A-Z]){2,})?"
    r"|C V|M L E|M A P|[OGW] L S|E R M|S G D|[UL] C B|L O O|O P T"
)
# Words such as "estimation error", but none that may stand for a different thing each time.
_QUANTITY = re.compile(
    r"(?i)(?!.*(term|const|some|other|rest|remain|small|thing|\ban? |order))[A-Za-z-]+( [A-Za-z-]+){1,3}"
)
_NEEDS_THE_CONSTANT = re.compile(r"\\(sin|cos|tan|arc|sqrt|int|infty|Gamma)|\d \\pi")
_USUALLY_FUNCTIONS = re.compile(r"[fghlFGHLPQRUVW]|\\(ell|phi|varphi|psi|Phi|Psi|Gamma|zeta|chi)")
# As in `w_e` and `p(e, z)`, but not in `\\log_e x` or `\\max(e, n)`.
_LETTER_E = re.compile(r"(?<![\\a-z])[a-zA-Z](_\{e\}| \((e(,| \||\s\\mid)|[^()]*(,|\||\\mid) e\)))")
_USUALLY_FACTORS = re.compile(
    rf"[mnNst]|\\(eta|lambda|alpha|beta|gamma)|([abcwxy]|\\(eta|lambda|alpha|beta|gamma))[_^]\{{\(?{SLOT}\)?\}}"
)
# These are redefined in a document that writes `w^t x` for an inner product, or `a^{l+1}` for a layer.
SMALL_TRANSPOSE, LAYERS = "^t", "^l"
_LAYER = re.compile(r"(l|\\ell|L)( [-+] \d)?")
_OF_LAYERS = re.compile(r"[aAbhwWxzZ]|\\delta")
_PRIMED_PRODUCT = re.compile(r"(\\mathb[bf]\{\w\}(?:_\{\w\})?)(' \1(?![_'])| \1')")
LOG_GRADIENT = "\\nabla \\log "
_BARS = ("|", "\\mid", "\\|")
_SEPARATORS = (",", ";", *_BARS)
_NUMBER_SETS = tuple(f"\\mathbb{{{name}}}" for name in "RNZQC")


def starts_name(parser: Parser, item: Item) -> bool:
    if item.text == "\\nabla":
        ahead = _is_second(parser) or _is_of_logarithm(parser)
        is_name = bool(parser.peek(ahead)) and parser.items[parser.position + ahead].is_name
        return is_name and letter(parser.peek(ahead)) not in ("E", "P")
    if item.text != TEXT:
        return item.is_name
    is_whole_term = all(
        other.text in SIGNS
        for other in parser.items[max(parser.position - 2, 0) : parser.position + 1]
        if other is not item
    )
    return bool(
        re.fullmatch(r"[A-Za-z][\w-]*", item.word) or (is_whole_term and _QUANTITY.fullmatch(item.word))
    )


def _is_of_logarithm(parser: Parser) -> bool:
    """As in `\\nabla \\log p(x)`."""
    ahead = [item.text for item in parser.items[parser.position + 2 : parser.position + 4]]
    return parser.peek() in ("\\log", "\\ln") and (ahead[:1] == [ROUND] or ahead == ["_", ROUND])


def _is_second(parser: Parser) -> bool:
    return written(parser.items[parser.position : parser.position + 1]) == "^{2}"


def read_name(parser: Parser, item: Item) -> Node:
    start = parser.position - 1
    if parser.is_asymptotic(item.text, parser.peek()):
        raise Declined(item, "asymptotic notation")
    text = f"\\mathrm{{{item.word}}}" if item.text == TEXT else item.text
    if text == "\\nabla" and _is_of_logarithm(parser):
        text = LOG_GRADIENT + [parser.take(), parser.take()][1].text
    elif text == "\\nabla":
        text += written([parser.take()]) if _is_second(parser) else ""
        text += f" {parser.take().text}"
    is_increment = text == "\\Delta" and _is_increment(parser)
    if is_increment:
        text += f" {parser.take().text}"
        parser.notes.guess(f"{text} is one name")
    args: list[Node] = []
    while parser.peek() in ("_", "^", "'"):
        if parser.peek() == "^" and parser.peek(1) == "_":
            scripts = written(parser.items[parser.position : parser.position + 2])
            if is_capital(text) and re.fullmatch(r"\^\{- 1\}_\{[a-z],? [a-z]\}", scripts):
                parser.notes.doubt(f"{text}{scripts} is not an entry of the inverse")
            parser.swap()
        script = parser.items[parser.position]
        if script.text == "^" and not _is_index(parser, text, visible(script.parts[0])):
            break
        if script.text == "'" and _is_transposing_prime(parser, text, start):
            break
        parser.take()
        text += "'" if script.text == "'" else _script(parser, script, args)
    if is_increment and parser.peek() in ("^", "!"):
        parser.notes.doubt(f"the power is of all of {stem(text)}")
    is_upright = item.place.text in UPRIGHT
    is_usual = is_upright or text not in parser.habits.sorts
    if text == "e" and not is_upright and parser.peek() != "^":
        is_usual &= not _LETTER_E.search(written(parser.notes.whole))
    if text == "\\pi" and is_usual and not is_upright and _is_policy(parser, start):
        parser.notes.guess("\\pi is the function of that name")
    elif text in ("e", "\\pi") and is_usual and not _is_plain_call(parser):
        return Node(text.lstrip("\\"))
    while parser.peek() in (ROUND, SQUARE, CURLY) and _is_call(parser, text, parser.items[parser.position]):
        group = parser.take()
        try:
            text += group.text.replace(" ", _slots(parser, group.parts[0], args, _SEPARATORS))
        except Declined:
            return parser.opaque(start)
    if text.startswith(LOG_GRADIENT) and parser.peek() not in ("", *SIGNS, "^", "\\cdot", "\\nabla"):
        parser.notes.suppose("\\log ends with its first factor")
    if stem(text) in _NUMBER_SETS and not args:
        return parser.opaque(start)
    return Node("name", text, tuple(args))


def _is_increment(parser: Parser) -> bool:
    """Whether the `\\Delta` before this place has a name after it, and is no number of its own."""
    is_number = "\\Delta" in parser.habits.usage or "\\Delta" in parser.habits.sorts
    following = parser.items[parser.position : parser.position + 1]
    return not is_number and any(item.is_name and item.text not in ("e", "\\pi") for item in following)


def _is_policy(parser: Parser, start: int) -> bool:
    """As in `\\log \\pi`, where the text has `\\pi(a | s)` and leaves out the arguments."""
    is_argument = not parser.peek() and (not start or parser.items[start - 1].text in ("\\log", "\\ln"))
    return (
        is_argument
        and any(stem(name) == "\\pi" for name in parser.habits.usage)
        and not _NEEDS_THE_CONSTANT.search(written(parser.notes.whole))
    )


def transposes_by_primes(items: Items, habits: Habits) -> bool:
    """Whether the formula has `X'X`, `AA'` of a matrix, or `x'x` of a vector."""
    if _PRIMED_PRODUCT.search(written(items)):
        return True
    whole = list(everything(items))
    for name, second, third in zip(whole, whole[1:], whole[2:], strict=False):
        is_matrix = name.is_name and habits.sort(name.text) == "matrix"
        if (second.text, third.text) == (name.text, "'") and is_matrix:
            return True
        is_array = is_matrix or name.text == "X" or (name.is_name and habits.is_vector(name.text))
        if (second.text, third.text) == ("'", name.text) and is_array:
            return True
    return False


def iterates(items: Items) -> Iterator[str]:
    """The small letters that count rounds in a superscript, as `x` does in `\\|x^k - x^*\\|`."""
    for group in (item for item in everything(items) if item.text in (DOUBLE_BARS, ANGLE)):
        for *_, name, script in (own for own in split(visible(group.parts[0]), [*SIGNS, ","])[0] if own[1:]):
            is_round = script.text == "^" and re.fullmatch(r"[kt]( [-+] 1)?", written(script.parts[0]))
            yield from [name.text] if is_round and re.fullmatch(r"[a-z]|\\theta", name.text) else ()


def superscript_habits(formulas: Sequence[Items]) -> Iterator[str]:
    """What the whole document shows of its superscripts."""
    shown = [visible(run) for items in formulas for run in runs(items)]
    raised = [
        (run[k - 1 - (run[k - 1].text == "_")], written(item.parts[0]), run[k + 1 : k + 2])
        for run in shown
        for k, item in enumerate(run)
        if k and item.text == "^"
    ]
    layered = {(letter(name.text), own) for name, own, _ in raised if _LAYER.fullmatch(own) and name.is_name}
    layered = {(name, own) for name, own in layered if _OF_LAYERS.fullmatch(name)}
    is_factor = any(own.text == "l" and after.is_name for run in shown for own, after in pairwise(run))
    if len({name for name, _ in layered}) > 1 and any(" " in own for _, own in layered) and not is_factor:
        yield LAYERS
    turned = [
        name
        for name, own, after in raised
        if own == "t" and after and (after[0].is_name or after[0].is_group)
    ]
    is_of_arrays = all(
        name.is_group or re.fullmatch(r"[u-xA-Z]|\\(theta|beta)", letter(name.text)) for name in turned
    )
    if is_of_arrays and len(turned) == sum(item.text == "t" for run in shown for item in run) > 1:
        yield SMALL_TRANSPOSE


def _is_transposing_prime(parser: Parser, name: str, start: int) -> bool:
    """In a product it is one if the formula shows that habit, or if the text does and `name` is an array."""
    following = parser.items[parser.position + 1] if parser.peek(1) else None
    inside = everything([following]) if following and following.text == ROUND else ()
    has_matrix = any(item.is_name and parser.habits.sort(item.text) == "matrix" for item in inside)
    leads = following is not None and (following.is_name or has_matrix)
    is_array = parser.habits.sort(name) == "matrix" or parser.habits.is_vector(name)
    before = [item for item in parser.items[:start] if item.text != "_"]
    trails = any(item.is_name or item.text == "'" for item in before[-1:])
    trails &= parser.peek(1) not in (ROUND, "_", "^", "'")
    is_usual = is_array and parser.habits.is_redefined("'") and (leads or trails)
    if is_usual or (leads and transposes_by_primes(parser.notes.whole, parser.habits)):
        parser.notes.guess("a prime is a transpose")
        return True
    return False


def _slots(parser: Parser, items: Items, args: list[Node], separators: Sequence[str]) -> str:
    parts, found = split(visible(items), list(separators))
    is_placeholder = written(items) == "\\cdot"  # as in f(\\cdot) := ...
    args += (
        [Node("name", "\\cdot")]
        if is_placeholder
        else [parser.expression(part, is_argument=True) for part in parts]
    )
    # The blanks keep `p(x | y)` from being defined for all arguments: `p(y | x)` is another function.
    marks = [f" {sign.text.replace(_BARS[1], '|')} " if sign.text in _BARS else sign.text for sign in found]
    return SLOT + "".join(mark + SLOT for mark in marks)


def _script(parser: Parser, script: Item, args: list[Node]) -> str:
    inside = visible(script.parts[0])
    spelling = written(inside).replace("\\star", "*")
    is_word = len(inside) > 2 and all(part.text.isalpha() and part.text.islower() for part in inside)
    is_word = (
        is_word
        or spelling in ("\\max", "\\min", "0 - 1")
        or (script.text == "^" and (_is_abbreviation(inside) or bool(_LABEL.fullmatch(spelling))))
    )
    if not is_word and not (_MARKS.fullmatch(spelling) and (script.text == "^" or "cal" not in spelling)):
        bracketed = len(inside) == 1 and inside[0].text == ROUND
        try:
            slots = _indices(parser, visible(inside[0].parts[0]) if bracketed else inside, args)
            return f"{script.text}{{({slots})}}" if bracketed else f"{script.text}{{{slots}}}"
        except Declined:
            parser.atom(inside, "opaque")
    return f"{script.text}{{{spelling.replace('text{', 'mathrm{')}}}"


def _indices(parser: Parser, items: list[Item], args: list[Node]) -> str:
    """Side by side, `ij` or `2k` may be two indices or a product, so the name depends on each letter."""
    operands = [item for item in items if item.text not in ("_", "^", "'")]
    is_crowded = any(
        _is_operand(left) and _is_operand(right) and not (right.text == ROUND and _is_plain(right))
        for left, right in zip(operands, operands[1:], strict=False)
    )
    is_spelled = any(item.text in (SQUARE, CURLY) or re.match(r"0\d", item.text) for item in items)
    if not (is_crowded or is_spelled):
        return _slots(parser, items, args, ",;:")
    parser.atom(items, "opaque")
    parser.notes.guess(f"{written(items)} in an index is not arithmetic")
    if not all(item.is_name or not item.parts for item in items):
        raise Declined(items[0])
    args += [parser.expression([item], is_argument=True) for item in items if item.is_name]
    return " ".join(SLOT if item.is_name else item.text for item in items)


def _is_operand(item: Item) -> bool:
    return item.is_name or item.is_group or item.text[0].isdigit()


def may_be_index(name: str, superscript: str) -> bool:
    """Whether it may not be a power, as in `x^k`, `x^{t+1}`, `g^{ij}`, `x_i^n` and `f^{-1}`."""
    is_letter = bool(re.fullmatch(r"\\?[a-zA-Z]+", superscript))
    return bool(re.match(r"[tk]|- 1$|[a-z]( [a-z])+$", superscript)) or ("_" in name and is_letter)


def _is_index(parser: Parser, name: str, script: list[Item]) -> bool:
    """Whether a superscript belongs to the name, and is not a power or a transpose."""
    spelling = written(script)
    if name == "e" and re.fullmatch(r"\([i-n]\)", spelling):  # the error of one example
        return True
    if re.fullmatch(r"(- )?(\\top|T|\\(math\w+|text)\{T\})|\\dagger|\\mathrm\{t\}", spelling) or name == "e":
        return False
    if parser.habits.sort(name) == "matrix" and is_capital(name) and is_adjoint(parser, spelling):
        return False
    if is_small_transpose(parser, spelling):
        return False
    if (
        parser.habits.is_redefined(LAYERS)
        and _LAYER.fullmatch(spelling)
        and _OF_LAYERS.fullmatch(letter(name))
    ):
        return True
    if _MARKS.fullmatch(spelling) or (len(script) == 1 and script[0].text in (ROUND, SQUARE)):
        return True
    if len(script) == 2 and len(script[0].word) > 2 and script[1].text == ROUND and _is_plain(script[1]):
        parser.notes.guess(f"{stem(name)}^{{{spelling}}} is an index")
        return True
    if _LABEL.fullmatch(spelling):
        if not spelling.startswith("\\"):
            parser.notes.guess(f"{stem(name)}^{{{spelling}}} is a label")
        return True
    following = parser.items[parser.position + 1] if parser.peek(1) in (ROUND, SQUARE) else None
    if following is not None and _is_plain(following):
        return True
    if _is_matrix(parser, name) and re.fullmatch(r"[-\d /]+|\\frac.*", spelling):
        return False
    if following is not None and _is_function(parser, name):
        return True
    is_number = parser.habits.usage.get(name) == BARE or parser.habits.sorts.get(name) in ("int", "real")
    if spelling == "- 1" and following is not None and not is_number:
        parser.notes.doubt(f"{stem(name)}^{{-1}} is a reciprocal")
    if parser.habits.is_redefined(f"{name}^") and re.fullmatch(r"[01]|[ijkKnNst]( [-+] \d)?", spelling):
        return True
    if re.fullmatch(r"[-\d. /]*", spelling):
        return False
    is_listed = any(item.text == "," for item in script)
    if (parser.habits.is_vector(name) and parser.habits.sort(name) != "matrix") or is_listed:
        return True
    if "_" in name and (spelling in ("i", "j", "l", "t") or _is_abbreviation(script)):
        parser.notes.guess(f"{stem(name)}^{{{spelling}}} is an index")
        return True
    if may_be_index(name, spelling):
        note = parser.notes.guess if is_number else parser.notes.doubt
        note(f"{stem(name)}^{{{spelling}}} is a power")
    return False


def is_small_transpose(parser: Parser, superscript: str) -> bool:
    return superscript == "t" and parser.habits.is_redefined(SMALL_TRANSPOSE)


def is_adjoint(parser: Parser, superscript: str) -> bool:
    """A star may mark an optimum, unless the formula also stars a bracket."""
    if superscript == "*":
        return ")^{*}" in written(parser.notes.whole)
    return superscript in ("H", "\\mathrm{H}")


def _is_matrix(parser: Parser, name: str) -> bool:
    """Declared one, or a capital right after a transpose."""
    scripts = [written([item]) for item in parser.items[: parser.position]]
    while scripts and scripts[-1][0] in "_^'":
        scripts.pop()
    is_sandwiched = bool(scripts[1:]) and bool(re.fullmatch(r"\^\{(\\top|T|\\\w+\{T\})\}", scripts[-2]))
    return parser.habits.sort(name) == "matrix" or (
        is_sandwiched and is_capital(name) and "nabla" not in name
    )


def _is_abbreviation(script: list[Item]) -> bool:
    return len(script) > 1 and all(part.text.isalpha() and part.text.islower() for part in script)


def _is_plain(group: Item) -> bool:
    """Whether brackets hold what nobody would bracket in a product: one name or number, or a list."""
    inside = visible(group.parts[0])
    if any(item.text in (",", ";", "|", "\\mid", "\\|", *RELATIONS) for item in inside):
        return True
    if len(inside) == 1 and inside[0].text == CURLY:
        return True
    rest = [item for item in inside[1:] if item.text not in ("_", "^", "'")]
    is_number = len(inside) == 1 and inside[0].text[0].isdigit()
    is_call = len(rest) == 1 and rest[0].text == ROUND and _is_plain(rest[0])
    return (
        is_number or not inside or inside[0].text == "\\cdot" or (inside[0].is_name and (not rest or is_call))
    )


def _is_plain_call(parser: Parser) -> bool:
    return parser.peek() == ROUND and _is_plain(parser.items[parser.position])


def _is_function(parser: Parser, name: str) -> bool:
    if parser.habits.sorts.get(stem(name)) == "function" or parser.habits.usage.get(name) == CALLED:
        return True
    return name.startswith("\\nabla") or bool(re.search(r"\\math(rm|cal|scr|bb)\{", stem(name)))


def _is_call(parser: Parser, name: str, group: Item) -> bool:
    usage, sort = parser.habits.usage.get(name), parser.habits.sorts.get(name)
    inside = visible(group.parts[0])
    if name.endswith((")", "]", "\\}")):
        return group.text == ROUND and len(inside) <= 2 and _is_plain(group)
    if _is_matrix(parser, name) and not _is_plain(group) and usage != CALLED:
        return False
    is_label = (
        usage == BARE and name.endswith(f"_{{{SLOT}}}") and not _USUALLY_FUNCTIONS.fullmatch(letter(name))
    )
    if is_label and group.text == ROUND and parser.is_round_product(group):
        return False
    if _is_plain(group):
        if sort in ("int", "real") and not any(item.text in (",", ";", *RELATIONS) for item in inside):
            parser.notes.doubt(f"{stem(name)}(...) is a product")
            return False
        if usage in (BARE, BOTH):
            parser.notes.guess(f"{stem(name)}(...) is a call")
        parser.notes.saw(name, CALLED)
        return True
    if parser.habits.sorts.get(stem(name)) == "function" or usage == CALLED:
        return True
    if usage == BARE or sort in ("int", "real"):
        return False
    is_sum = any(item.text in SIGNS for item in inside)
    is_call = usage == BOTH or _is_function(parser, name) or bool(_USUALLY_FUNCTIONS.fullmatch(letter(name)))
    is_call = is_call or not (is_sum or any(item.text in ("\\frac", "\\sum") for item in inside))
    # What holds of a call holds of a product, unless a power or a division binds them differently.
    is_general = is_call and parser.peek(1) not in ("^", "!") and not _is_divisor(parser)
    note = parser.notes.guess if is_general else parser.notes.doubt
    note = parser.notes.suppose if _USUALLY_FACTORS.fullmatch(name) and not is_call else note
    note(f"{stem(name)}(...) is a {'call' if is_call else 'product'}")
    return is_call


def _is_divisor(parser: Parser) -> bool:
    before = [item.text for item in parser.items[: parser.position] if item.text not in ("_", "^", "'")]
    return before[-2:-1] == ["/"]
