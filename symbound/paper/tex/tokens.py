"""Source text as TeX tokens that remember where they stood."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pylatexenc.latexencode import unicode_to_latex

from ...terms import InputError

MAX_CHARACTERS = 5_000_000  # in one file: some 1,500 pages
PARAGRAPH = "\\par"
DIRECTIVE = "%"  # a token that starts so holds the rest of a `symbound:` comment
STRAY = "\ufffd"  # starts the token for a byte that could not be decoded
NAME_THE_ENCODING = "name the file's encoding with --encoding"

_TOKEN = re.compile(
    r"""(?P<verbatim>\\begin\{(?P<env>verbatim\*?|Verbatim|comment|lstlisting|minted)\}.*?(?:\\end\{(?P=env)\}|\Z)
                    |\\verb\*?(?P<fence>[^a-zA-Z\s])[^\n]*?(?P=fence)|\\(?:url|href)\{[^}\n]*\})
      |%+[ \t]*symbound[ \t]*:(?P<directive>[^\n]*)
      |(?P<comment>%[^\n]*(?:\n[ \t]*(?![ \t]*\n))?)
      |(?P<space>\s+)
      |(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿ]+)|(?P<lowered>[₀-₉ᵢⱼₖₙₜ]+)
      |\\[a-zA-Z@]+|\\.|.""",
    re.VERBOSE | re.DOTALL,
)
# Where the library's spelling is missing, or is for text and not for math.
_SYMBOLS = {
    "–": "-", "·": "\\cdot", "×": "\\times", "÷": "\\div", "±": "\\pm", "∥": "\\|", "…": "\\dots", "′": "'",
    "→": "\\to", "⟹": "\\implies", "⟺": "\\iff", "µ": "\\mu", "½": "\\frac12", "√": "\\sqrt", "∎": "\\qed",
    "□": "\\qed", "⌋": "\\rfloor", "⌉": "\\rceil",
}  # fmt: skip


class Token(NamedTuple):
    text: str
    file: str
    line: int


class Message(NamedTuple):
    """A fault of the document that is not the verdict on a step."""

    file: str
    line: int
    text: str


def read_text(path: Path, encoding: str, messages: list[Message]) -> str:
    """A byte that does not fit the encoding is kept, as a character that no formula can read."""
    try:
        with path.open(encoding=encoding, errors="surrogateescape") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeError:
        raise InputError(f"{path} is not {encoding} text: {NAME_THE_ENCODING}") from None
    except LookupError:
        raise InputError(f"--encoding: unknown encoding '{encoding}'") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{path} has over {MAX_CHARACTERS:,} characters: check it a chapter at a time")
    if "\0" in text:
        raise InputError(f"{path} holds NUL characters: if it is UTF-16 text, say so with --encoding")
    if first := re.search("[\udc80-\udcff]", text):
        line = text.count("\n", 0, first.start()) + 1
        messages.append(Message(str(path), line, f"a byte is not {encoding} text: {NAME_THE_ENCODING}"))
    return unicodedata.normalize("NFC", text)  # an accent, or the stroke of a negated sign, may stand apart


@cache
def _spelling(character: str) -> tuple[str, ...]:
    if unicodedata.category(character) == "Cf":
        return ()
    if unicodedata.category(character) == "Cs":  # two different bytes must not spell one name
        return (f"{STRAY}{ord(character) % 256:X}",)
    latex = _SYMBOLS.get(character) or unicode_to_latex(character, unknown_char_warning=False)
    if math := re.fullmatch(r"\\ensuremath\{(.*)\}", latex):
        latex = math[1]
    elif character not in _SYMBOLS:
        return (character,)
    return tuple(re.findall(r"\\[a-zA-Z]+|\\.|.", latex))


def tokenize(text: str, file: str, line: int = 1) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        piece, kind = match[0], match.lastgroup
        texts: Iterable[str] = ()
        if kind == "directive":
            texts = [DIRECTIVE + match["directive"].strip()]
        elif kind == "space":
            texts = [PARAGRAPH if piece.count("\n") > 1 else " "]
        elif kind in ("raised", "lowered"):
            script = unicodedata.normalize("NFKC", piece).replace("−", "-")
            texts = ("^{" if kind == "raised" else "_{") + script + "}"
        elif kind is None:
            texts = ["\\ "] if piece[1:].isspace() else [piece] if piece[0].isascii() else _spelling(piece)
        tokens.extend(Token(text, file, line) for text in texts)
        line += piece.count("\n")
    return tokens


def spelled(tokens: Iterable[Token]) -> str:
    """The tokens as LaTeX again."""
    text = "".join(t.text + "\0" if t.text[1:].isalpha() and t.text[0] == "\\" else t.text for t in tokens)
    return re.sub(r"\0(?=[a-zA-Z])", " ", text).replace("\0", "").strip()


class Stream:
    """Tokens to read from the front. More can be put back in front of them."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.pending = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self.pending)

    def pop(self) -> Token:
        return self.pending.pop()

    def push(self, tokens: list[Token]) -> None:
        self.pending.extend(reversed(tokens))

    def peek(self) -> str:
        return self.pending[-1].text if self.pending else ""

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self.pop()

    def accept(self, text: str) -> bool:
        """Drop the next token, spaces aside, if it is `text`."""
        position = len(self.pending) - 1
        while position >= 0 and self.pending[position].text == " ":
            position -= 1
        if position < 0 or self.pending[position].text != text:
            return False
        del self.pending[position:]
        return True

    def until(self, closer: str, stops: Iterable[str] = (), limit: int = 20_000) -> list[Token] | None:
        """The tokens before the next `closer` outside braces. If there is none, nothing is consumed."""
        depth, last = 0, len(self.pending) - 1
        for position in range(last, max(last - limit, -1), -1):
            text = self.pending[position].text
            if text == closer and depth == 0:
                inside = self.pending[:position:-1]
                del self.pending[position:]
                return inside
            depth += (text == "{") - (text == "}")
            if depth < 0 or text in stops:
                break
        return None

    def argument(self, stops: Iterable[str] = ()) -> list[Token] | None:
        """A braced group or one token; None if the brace is never closed or there is nothing to take."""
        self.skip_spaces()
        if self.peek() in ("", "}", *stops):
            return None
        first = self.pop()
        inside = self.until("}", stops) if first.text == "{" else [first]
        if inside is None:
            self.push([first])
        return inside

    def option(self) -> list[Token] | None:
        """The contents of square brackets, if they come next."""
        if self.peek() != "[":
            return None
        first = self.pop()
        inside = self.until("]", [PARAGRAPH])
        if inside is None:
            self.push([first])
        return inside

    def braced(self) -> str:
        """The same as `name`, but nothing is taken unless a brace opens it."""
        self.skip_spaces()
        return self.name() if self.peek() == "{" else ""

    def name(self) -> str:
        """The next argument, as text."""
        return spelled(self.argument([PARAGRAPH]) or [])
