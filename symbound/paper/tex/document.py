"""A document as a list of events: words, formulas, comments, and where theorems and sections begin."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .events import Event
from .macros import BROKEN, END_DIRECTIVE, PROOF, Expander
from .markdown import BLOCK, HEADINGS
from .proofs import with_proofs
from .tokens import DIRECTIVE, PARAGRAPH, Message, Stream, Token, spelled
from .wrappers import interrupted, unwrapped

_DISPLAYS = (
    "equation align alignat flalign eqnarray gather multline displaymath dmath IEEEeqnarray aligned split"
)
_NOT_PROSE = (
    "\\cite",
    "\\citep",
    "\\citet",
    "\\footnote",
    "\\caption",
    "\\todo",
    "\\uses",
    "\\lean",
    "\\index",
)
_ARITHMETIC = re.compile(r"[-+*/^\d]")
_LISTS = ("itemize", "enumerate", "description", "compactitem", "compactenum", "inparaenum", "list", "case")
_SLIDES = ("frame", "block", "alertblock", "exampleblock")
_ASIDES = re.compile(r"algo|tabular|tikz|axis|picture|figure|ass(um|$)|hyp|cond")
_ASSUMPTION = re.compile(r"(?i)ass(um|mp|$)|asm|hyp")
_ABBREVIATIONS = ("i", "e", "g", "d", "s", "t", "w", "r", "cf", "eq", "resp", "al")
_LETTERS = tuple("fghXYZ")
_GREEK = tuple(f"\\{name}" for name in ("alpha", "beta", "gamma", "lambda", "mu", "rho", "sigma"))
# The texts of an algorithm's formulas: one that sets a member of a sequence, and any after its first branch.
ASSIGNMENT, BRANCHED = "assignment", "branched"
_ASSIGNS = re.compile(r"[^=<>_^,(|]+[_^][^=<>,|]+(=|\\gets|\\leftarrow)")
_BRANCH = re.compile(r"(?i)\\?([elu]?if|[lu]?else(if)?|elsif|until|switch|otherwise|probability)")
_SETTING = re.compile(
    r"(?i)\b(setting|set-?up|preliminar|notation|assumption|problem (statement|formulation))"
)
_PROOF_OF = re.compile(r"(?i)proof ?of[ ~]*(?:[a-z]+\.?[ ~]*)?\\\w*ref\{([^{},]+)\}[ ~.]*(?:[(:][^{}]*)?")
_STOPS = (PARAGRAPH, *HEADINGS, "\\[", "\\]", "\\end{proof}")


class Document(NamedTuple):
    events: list[Event]
    messages: list[Message]
    inputs: set[Path]


def read_document(path: Path, macros: Sequence[Path] = (), encoding: str = "utf-8") -> Document:
    expander = Expander(path.parent, encoding)
    for file in macros:
        expander.file(file)
    tokens = expander.file(path)
    events = list(_events(Stream(tokens), expander.theorems, expander.messages))
    return Document(list(with_proofs(events)), expander.messages, expander.inputs)


def _events(stream: Stream, theorems: set[str], messages: list[Message]) -> Iterator[Event]:
    word, asides, restatable = "", 0, set[str]()
    algorithm = ""  # what a formula is here, if an algorithm is open
    is_guard = False  # whether the next formula is a loop's condition
    is_in_arithmetic = False  # whether the last formula came after an operator or a digit in the text
    previous = text = ""  # a formula counts as its opening sign
    while stream:
        token = stream.pop()
        previous, text = previous if text == " " else text, token.text
        is_in_arithmetic = bool(_ARITHMETIC.match(previous)) if text == "$" else is_in_arithmetic
        boundary = re.fullmatch(r"\\(begin|end)\{(.*?)\*?\}", text) if text[0] == "\\" else None
        if boundary and _ASIDES.match(boundary[2]):
            asides = max(asides + (1 if boundary[1] == "begin" else -1), 0)
        if boundary and boundary[2].startswith("algo"):
            algorithm = ASSIGNMENT * (boundary[1] == "begin")
        if algorithm and (_BRANCH.fullmatch(text) or _BRANCH.fullmatch(word)):
            algorithm = BRANCHED
        is_guard |= text.lower() == "\\while"
        if text.isalpha():
            word = text
            while stream.peek().isalpha():
                word += stream.pop().text
            if word in _LETTERS and _is_described(stream):
                yield Event("inline", token, "", [token])
                continue
            word = word.lower()
            yield Event("word", token, word)
        elif text in _GREEK:
            yield Event("inline", token, "", [token])
        elif text in (",", ":", ";"):
            yield Event("word", token, text)
        elif text in (".", "?", "!"):
            if word not in _ABBREVIATIONS and not stream.peek().isalnum():
                word = ""
                yield Event("stop", token)
        elif text in (PARAGRAPH, "\\paragraph", "\\State", "\\STATE"):
            word = ""
            yield Event("stop", token, text)
        elif text == "=" and previous == "$" and not is_in_arithmetic and _has_whole_side(stream):
            stream.skip_spaces()
            stream.push([stream.pop(), token])
        elif text == "\\\\" and previous == "$" and _opens_inline(stream):
            yield Event("stop", token)
        elif text == "\\item" or (text == "(" and not word and _is_item_label(stream)):
            yield Event("item", token)
        elif boundary and boundary[2] in _LISTS:
            kinds = ("list", "item") if boundary[1] == "begin" else ("unlist",)
            yield from (Event(kind, token) for kind in kinds)
        elif text == DIRECTIVE:
            yield Event("directive", token, "", _through(stream, [END_DIRECTIVE])[0])
        elif text in ("$", "\\(", "\\[") or (
            boundary and boundary[1] == "begin" and boundary[2] in _DISPLAYS.split()
        ):
            word = ""
            kind, is_guard = BRANCHED if is_guard and algorithm else algorithm, False
            for event in _formula(token, boundary[2] if boundary else "", stream, messages):
                yield from _in_algorithm(event._replace(is_aside=asides > 0), kind)
        elif (boundary and boundary[2] in _SLIDES) or text in ("\\frametitle", "\\framesubtitle"):
            word = ""
            _skip_titles(stream, 0 if text.startswith("\\end") else 2 if "{frame" in text else 1)
            yield Event("stop", token)
        elif boundary and _ASSUMPTION.match(boundary[2]):
            stream.skip_spaces()
            stream.option()
            yield Event("assumption", token, boundary[1])
        elif boundary and (boundary[2] in theorems or PROOF.match(boundary[2])):
            kind = "end" if boundary[1] == "end" else "proof" if PROOF.match(boundary[2]) else "theorem"
            stream.skip_spaces()
            title = spelled(stream.option() or []) if kind != "end" else ""
            target = re.search(r"ref\{(.*?)\}", title) if kind == "proof" else None
            kind = "likely proof" if kind == "proof" and not target and re.search(r"\d", title) else kind
            yield Event(kind, token, boundary[2] if kind == "theorem" else target[1] if target else "")
            if text.startswith("\\begin{restatable"):
                restatable.add(command := f"\\{[stream.braced(), stream.braced()][1]}")
                yield Event("label", token, command)
        elif text == "\\proof":
            yield from (Event("word", token, "proof"), Event("stop", token))
        elif text in ("\\qed", "\\qedsymbol", "\\endproof"):
            yield Event("box", token)
        elif text in restatable:
            yield Event("recalled", token, text)
        elif text == BLOCK:
            yield Event("block", token)
            kind, name = stream.name(), stream.name()
            yield Event("proof", token, name) if kind == "proof" else Event("theorem", token, kind)
            if kind != "proof":
                yield Event("label", token, name)
        elif text in HEADINGS:
            stream.accept("*")
            stream.option()
            proved = _PROOF_OF.fullmatch(title := stream.name())
            yield Event("section", token, str(HEADINGS.index(text)))
            yield from [Event("setting", token)] if _SETTING.search(title) else ()
            yield from [Event("recalled", token, proved[1])] if proved else ()
        elif text == "\\label":
            yield Event("label", token, stream.name())
        elif text in _NOT_PROSE:
            stream.option()
            aside = stream.argument([PARAGRAPH]) or []
            if any(part.text == "\\[" or part.text.startswith("\\begin") for part in aside):
                stream.push(aside)
        elif re.fullmatch(r"\\(?!href)[a-zA-Z]*ref", text):
            stream.accept("*")
            yield from (Event("reference", token, name.strip()) for name in stream.name().split(","))
        elif text == "(" and (tag := _tag(stream)):
            yield Event("reference", token, tag)


def _in_algorithm(event: Event, kind: str) -> Iterator[Event]:
    is_set = kind == ASSIGNMENT and event.kind == "inline" and _ASSIGNS.match(spelled(event.tokens))
    if is_set:
        yield from (Event("stop", event.place), Event("word", event.place, "set"))
    yield event._replace(text=kind) if is_set or (kind, event.kind) == (BRANCHED, "inline") else event


def _is_described(stream: Stream) -> bool:
    """Whether "is" or "be" comes next, so that a letter before it is a name typed without dollars."""
    return bool(re.match(r" (is|be) ", "".join(token.text for token in stream.pending[-1:-5:-1])))


def _has_whole_side(stream: Stream) -> bool:
    """Whether a formula comes next, as in `$a$ = $b$`, with no arithmetic in the text after it."""
    ahead = "".join(token.text for token in stream.pending[-1:-400:-1])
    found = re.match(r"\s*\$[^$]+\$ ?", ahead)
    return found is not None and not _ARITHMETIC.match(ahead, found.end())


def _opens_inline(stream: Stream) -> bool:
    """Whether a formula comes next that does not go on from the one before it."""
    ahead = "".join(token.text for token in stream.pending[-1:-9:-1])
    return bool(re.match(r"\s*\$(?!\$)(?!\s*([-+=<>]|\\[lg]eq?))", ahead))


def _is_item_label(stream: Stream) -> bool:
    """Whether a bracket opens a label such as (b) or (ii), typed by hand before a sentence."""
    ahead = "".join(token.text for token in stream.pending[-1:-9:-1])
    return bool(re.match(r"([a-h1-9]|[ivx]+)\)\}? *[A-Z]", ahead))


def _skip_titles(stream: Stream, most: int) -> None:
    """The overlays, options and titles of a frame or block. A group that holds a display is no title."""
    if most and stream.accept("<"):
        stream.until(">", _STOPS, 40)
    stream.option()
    for _ in range(most):
        title = stream.argument([PARAGRAPH]) if stream.peek() == "{" else None
        if title and re.search(r"\\\[|\\begin|\$\$", spelled(title)):
            stream.push(title)
            return


def _tag(stream: Stream) -> str:
    """The number of an equation, such as (3) or (2.1), if the bracket opens one."""
    found = re.match(r"(\d+(\.\d+)?[a-z]?|\*+)\)", "".join(token.text for token in stream.pending[-1:-9:-1]))
    return f"({found[0]}" if found else ""


def _through(stream: Stream, closer: list[str]) -> tuple[list[Token], bool]:
    """The tokens before `closer`, and whether it came before the paragraph ended."""
    tokens: list[Token] = []
    while stream and (stream.peek() == closer[-1] or stream.peek() not in _STOPS):
        tokens.append(stream.pop())
        if tokens[-1].text == closer[-1] and [token.text for token in tokens[-len(closer) :]] == closer:
            return tokens[: -len(closer)], True
    return tokens, False


def _formula(opener: Token, environment: str, stream: Stream, messages: list[Message]) -> Iterator[Event]:
    if opener.text == "$" and stream.peek() == "$":
        stream.pop()
        closer = ["$", "$"]
    elif opener.text in ("$", "\\("):
        closer = ["$" if opener.text == "$" else "\\)"]
        inline = stream.until(closer[0], _STOPS, 5_000)
        if inline is None:
            messages.append(
                Message(opener.file, opener.line, "a formula or one of its braces is never closed")
            )
            _skip_to(stream, closer[0])
        yield from _inline(opener, [opener._replace(text=BROKEN)] if inline is None else inline)
        return
    else:
        closer = ["\\]" if opener.text == "\\[" else opener.text.replace("\\begin", "\\end", 1)]
    if environment in ("alignat", "IEEEeqnarray"):
        stream.name()
    tokens, closed = _through(stream, closer)
    while not closed and stream.peek() == PARAGRAPH and _closes_soon(stream, closer, opener):
        stream.pop()
        more, closed = _through(stream, closer)
        tokens += more
    if not closed:
        messages.append(Message(opener.file, opener.line, "a display is never closed"))
        tokens.append(opener._replace(text=BROKEN))
    formula = Stream(tokens)
    tokens = []
    while formula:
        token = formula.pop()
        if token.text == DIRECTIVE:
            yield Event("directive", token, "", _through(formula, [END_DIRECTIVE])[0])
        else:
            tokens.append(token)
    tokens, environment = unwrapped(tokens, environment)
    rows, words, rest = interrupted(tokens)
    yield Event("display", opener, environment, rows)
    if rest:
        stream.push([*words, rest[0]._replace(text="\\["), *rest, rest[-1]._replace(text="\\]")])


def _inline(opener: Token, tokens: list[Token]) -> Iterator[Event]:
    """Punctuation typed before the closing dollar belongs to the sentence."""
    shown = [k for k, token in enumerate(tokens) if token.text != " "]
    *_, before, last = ["", "", *(tokens[k].text for k in shown[-2:])]
    if last in (".", ",") and before not in ("", ".", "\\right", "\\bigr", "\\Bigr"):
        yield Event("inline", opener, "", tokens[: shown[-1]])
        yield Event("stop", tokens[shown[-1]]) if last == "." else Event("word", tokens[shown[-1]], last)
    elif shown:  # one that only defines macros leaves nothing
        yield Event("inline", opener, "", tokens)


def _skip_to(stream: Stream, closer: str) -> None:
    """Drop a broken inline formula, but only if it ends on its own line."""
    ahead = stream.pending[-1:-500:-1]
    ends = [k for k, token in enumerate(ahead) if token.text == closer and token.line == ahead[0].line]
    if ends:
        del stream.pending[-ends[0] - 1 :]


def _closes_soon(stream: Stream, closer: list[str], opener: Token) -> bool:
    """Whether a blank line lies inside the display, and not after one that was left open."""
    ahead = [token.text for token in stream.pending[-2:-2_000:-1]]
    end = ahead.index(closer[0]) if closer[0] in ahead else None
    if closer[0] == "$":
        return (
            end is not None
            and ahead[end + 1 : end + 2] == ["$"]
            and ahead[end + 2 : end + 3] in ([], [PARAGRAPH])
        )
    return end is not None and opener.text not in ahead[:end]
