"""Expands the author's macros and follows inputs. TeX is never run."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ...terms import InputError
from .markdown import SUFFIXES, markdown_tokens
from .packages import PACKAGES
from .tokens import DIRECTIVE, PARAGRAPH, Message, Stream, Token, read_text, spelled, tokenize

MAX_EXPANSION = 20_000  # tokens, from one use of a macro
MAX_TOKENS = 5_000_000  # from all the macros and inputs of a document
MAX_INPUT_DEPTH = 20
BROKEN = "\\?"  # stands where text was lost, so that no step around it is read
END_DIRECTIVE = "\\%end"

_MATH_ENDS = (PARAGRAPH, "\\]", "\\section", "\\subsection")
_OVERLAYS = ("\\pause", "\\onslide", "\\uncover", "\\visible", "\\alert", "\\structure", "\\only", "\\alt")
_THEOREMS = (
    "theorem thm lemma lem proposition prop corollary cor claim fact definition defn remark example exercise "
    "exer problem restatable"
)
PROOF = re.compile(r"(?i).*proof|(pf|sol|soln|solution)\*?$")  # the names of proof environments
_CONDITIONALS = ("\\if", "\\ifx", "\\ifnum", "\\ifdim", "\\ifcase", "\\ifdefined", "\\ifmmode", "\\iftrue")


class Macro(NamedTuple):
    body: list[Token]
    delimiters: tuple[str, ...] = ()  # one for each parameter; empty for an ordinary argument
    defaults: Mapping[int, list[Token]] = {}  # of the optional arguments, by their numbers
    opener: str = ""  # what must follow the name, as in \def\f(#1){...}
    sized: bool = False  # takes a star or a size, as a paired delimiter does
    final: bool = False  # the body is a built-in, whatever its name has come to mean since


class Expander:
    def __init__(self, root: Path, encoding: str) -> None:
        self.root, self.encoding = root, encoding
        self.macros: dict[str, Macro] = {}
        self.theorems = set(_THEOREMS.split())
        self.messages: list[Message] = []
        self._outer: list[dict[str, Macro]] = []
        self._open_files: list[Path] = []
        self._prefixes: dict[str, str] = {}  # of the labels of each boxed theorem
        self._packages: set[Path] = set()
        self.inputs: set[Path] = set()
        self._total = 0
        handlers: dict[str, Callable[[Token, Stream], list[Token] | None]] = {
            "newcommand renewcommand providecommand DeclareRobustCommand": self._command,
            "newcommandx renewcommandx providecommandx": self._command,
            "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": self._document_command,
            "def gdef edef xdef": self._def,
            "let": self._let,
            "DeclareMathOperator": self._operator,
            "DeclarePairedDelimiter": self._delimiter,
            "newenvironment renewenvironment": self._environment,
            "DeclareMathAlphabet": self._alphabet,
            "newtheorem declaretheorem spnewtheorem newmdtheoremenv": self._theorem,
            "newtcbtheorem": self._boxed_theorem,
            "input include subfile": self._input,
            "usepackage RequirePackage": self._package,
            "iffalse": self._skip,
        }
        self._handlers = {f"\\{name}": run for names, run in handlers.items() for name in names.split()}

    def file(self, path: Path) -> list[Token]:
        split = markdown_tokens if path.suffix.lower() in SUFFIXES else tokenize
        tokens = split(read_text(path, self.encoding, self.messages), str(path))
        self._total += len(tokens)
        self._open_files.append(path.resolve())
        expanded = self.expand(tokens)
        self._open_files.pop()
        return expanded

    def expand(self, tokens: list[Token]) -> list[Token]:
        stream, output = Stream(tokens), []  # type: Stream, list[Token]
        floor, spent, start, outermost = len(tokens), 0, 0, Token("", "", 0)
        while stream:
            written = len(stream.pending) <= floor  # by the author, not by a macro
            token = stream.pop()
            if written:
                spent, start, outermost = 0, len(output), token
            replacement = self._replacement(token, stream, output)
            floor = min(floor, len(stream.pending))
            if not replacement:
                continue
            spent += len(replacement)
            self._total += len(replacement)
            if spent > MAX_EXPANSION or self._total > MAX_TOKENS:
                limit = MAX_EXPANSION if spent > MAX_EXPANSION else MAX_TOKENS
                self._say(token, f"{token.text} is left unexpanded: expansion stops at {limit:,} tokens")
                self.macros[token.text] = Macro([token._replace(text=BROKEN)], final=True)
                del stream.pending[floor:], output[start:]
                output.append(outermost._replace(text=BROKEN))
            else:
                stream.push(replacement)
        return output

    def _replacement(self, token: Token, stream: Stream, output: list[Token]) -> list[Token] | None:
        """What must be read again in place of `token`. What is finished goes to `output`."""
        text = token.text
        if text in self._handlers:
            output.extend(self._handlers[text](token, stream) or [])
        elif text in ("\\begin", "\\end"):
            return self._boundary(token, stream, output)
        elif text in self.macros:
            body = self._call(self.macros[text], token, stream)
            if not self.macros[text].final:
                return body
            output.extend(body)
        elif text.startswith(DIRECTIVE) and text != DIRECTIVE:
            output.append(token._replace(text=DIRECTIVE))
            return [*tokenize(text[1:], token.file, token.line), token._replace(text=END_DIRECTIVE)]
        elif text in _OVERLAYS:
            output.extend(_overlay(token, stream))
        elif text == "\\endinput":
            stream.pending.clear()
        else:
            self._group(text == "\\begingroup", text == "\\endgroup")
            output.append(token)
        return None

    def _group(self, opens: bool, closes: bool) -> None:
        if opens:
            self._outer.append(dict(self.macros))
        elif closes and self._outer:
            self.macros = self._outer.pop()

    def _boundary(self, token: Token, stream: Stream, output: list[Token]) -> list[Token] | None:
        """`\\begin{name}` becomes one token."""
        name = stream.name()
        text = f"{token.text}{{{name}}}"
        if text in self.macros:
            return self._call(self.macros[text], token, stream)
        if name != "document":
            self._group(token.text == "\\begin", token.text == "\\end")
        elif token.text == "\\end":
            stream.pending.clear()
        output.append(token._replace(text=text))
        if token.text == "\\begin" and name in self._prefixes:
            stream.option()
            _, label = stream.braced(), stream.braced()
            return _at(token, _written(f"\\label{{{self._prefixes[name]}:{label}}}"))
        return None

    def _call(self, macro: Macro, token: Token, stream: Stream) -> list[Token]:
        if macro.sized and not stream.accept("*"):
            stream.option()
        arguments: list[list[Token] | None] = []
        if macro.opener and not stream.accept(macro.opener):
            arguments.append(None)
        for position, delimiter in enumerate(macro.delimiters[len(arguments) :], 1):
            if position in macro.defaults:
                stream.skip_spaces()
                given = stream.option()
                arguments.append(_at(token, macro.defaults[position]) if given is None else given)
            else:
                arguments.append(
                    stream.until(delimiter, _MATH_ENDS) if delimiter else stream.argument(_MATH_ENDS)
                )
        if None in arguments:
            self._say(token, f"an argument of {token.text} is missing, or its brace is never closed")
            return [token._replace(text=BROKEN)]
        result: list[Token] = []
        body = iter(_at(token, macro.body))
        for part in body:
            after = next(body, part) if part.text == "#" else part
            is_parameter = part.text == "#" and after.text in list("123456789"[: len(arguments)])
            result.extend(arguments[int(after.text) - 1] or [] if is_parameter else [after])
        return result

    def _say(self, token: Token, text: str) -> None:
        self.messages.append(Message(token.file, token.line, text))

    def _define(self, token: Token, name: str, body: list[Token] | None, **shape: object) -> None:
        if body is None:
            self._say(token, f"the definition of {name} has an unbalanced brace")
            self.macros[name] = Macro([token._replace(text=BROKEN)], final=True)
        elif name.startswith("\\"):
            self.macros[name] = Macro(body, **shape)  # type: ignore[arg-type]
            for scope in self._outer if token.text in ("\\gdef", "\\xdef") else ():
                scope[name] = self.macros[name]

    def _signature(self, stream: Stream, *, is_keyed: bool = False) -> dict[str, object]:
        stream.skip_spaces()
        count = spelled(stream.option() or [])
        stream.skip_spaces()
        default = stream.option()
        return {
            "delimiters": ("",) * (int(count) if count in list("123456789") else 0),
            "defaults": {} if default is None else _keyed(default) if is_keyed else {1: default},
        }

    def _command(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        name, shape = stream.name(), self._signature(stream, is_keyed=token.text.endswith("x"))
        body = stream.argument()
        if not token.text.startswith("\\provide") or name not in self.macros:
            self._define(token, name, body, **shape)

    def _document_command(self, token: Token, stream: Stream) -> None:
        name, kinds, body = stream.name(), stream.name().replace(" ", ""), stream.argument()
        plain = not kinds.strip("m")
        self._define(
            token,
            name,
            body if plain else _at(token, [Token(BROKEN, "", 0)]),
            delimiters=("",) * len(kinds) * plain,
        )

    def _def(self, token: Token, stream: Stream) -> None:
        name = stream.name()
        pattern: list[list[str]] = [[]]
        while stream.peek() not in ("{", "", PARAGRAPH):
            text = stream.pop().text
            if text == "#":
                pattern.append([])
            elif text != " ":
                pattern[-1].append(text)
        opener, *parameters = pattern
        body = stream.argument()
        if len(opener) > 1 or any(len(parameter) > 2 for parameter in parameters):
            body, opener, parameters = [token._replace(text=BROKEN)], [], []
        delimiters = tuple("".join(parameter[1:]) for parameter in parameters)
        self._define(token, name, body, delimiters=delimiters, opener="".join(opener))

    def _let(self, token: Token, stream: Stream) -> None:
        name = stream.name()
        stream.accept("=")
        stream.skip_spaces()
        if stream and name.startswith("\\"):
            meaning = stream.pop()
            self.macros[name] = self.macros.get(meaning.text, Macro([meaning], final=True))

    def _operator(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        name, word = stream.name(), stream.argument()
        self._define(token, name, word and [*_written("\\operatorname{"), *word, *_written("}")])

    def _delimiter(self, token: Token, stream: Stream) -> None:
        name, left, right = stream.name(), stream.name(), stream.name()
        self._define(token, name, _written(f"\\left{left} #1\\right{right}"), delimiters=("",), sized=True)

    def _environment(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        name, shape = stream.name(), self._signature(stream)
        opening, closing = stream.argument(), stream.argument()
        is_only_styled = not re.search(r"\$|\\\[|equation|align", spelled(opening or []))
        if not (is_only_styled and (PROOF.match(name) or name.rstrip("*") in _THEOREMS.split())):
            self._define(token, f"\\begin{{{name}}}", opening, **shape)
            self._define(token, f"\\end{{{name}}}", closing)

    def _alphabet(self, token: Token, stream: Stream) -> None:
        """Only a double-struck or a script font is known."""
        name = stream.braced() or (stream.name() if stream.peek()[1:].isalpha() else "")
        family = [stream.braced() for _ in range(4)][1]
        is_double = family in ("bbm", "bbold", "dsrom", "msb") or name.endswith("bb")
        if is_double or family == "pzc":
            self._define(token, name, _written("\\mathbb" if is_double else "\\mathscr"))

    def _theorem(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        stream.option()
        self.theorems.add(stream.name().rstrip("*"))

    def _boxed_theorem(self, token: Token, stream: Stream) -> None:
        """Its environment takes a title and a label, which gets the prefix that is declared last."""
        stream.option()
        name, _, _, prefix = (stream.braced() for _ in range(4))
        self.theorems.add(name)
        self._prefixes[name] = prefix

    def _skip(self, token: Token, stream: Stream) -> None:
        depth = 1
        while stream and depth:
            text = stream.pop().text
            depth += (text in (*_CONDITIONALS, "\\iffalse")) - (
                text == "\\fi" or (text, depth) == ("\\else", 1)
            )

    def _find(self, token: Token, *names: str) -> Path | None:
        folders = (self.root, Path(token.file).parent)
        try:
            return next((f / name for f in folders for name in names if (f / name).is_file()), None)
        except OSError:
            return None

    def _input(self, token: Token, stream: Stream) -> list[Token]:
        stream.skip_spaces()
        if stream.peek() == "{":
            name = spelled(self._plain(stream.argument([PARAGRAPH]) or []))
        else:
            name = ""
            while stream.peek() not in ("", " ", "}") and len(stream.peek()) == 1:
                name += stream.pop().text
        path = self._find(token, f"{name}.tex", name)
        if path is None:
            self._say(token, f"cannot find the input '{name}'")
            return [token._replace(text=BROKEN)]
        return self._follow(token, path)

    def _plain(self, tokens: list[Token]) -> list[Token]:
        """A file name, with the macros that name folders filled in."""
        return [part for t in tokens for part in (self.macros[t.text].body if t.text in self.macros else [t])]

    def _package(self, token: Token, stream: Stream) -> None:
        stream.skip_spaces()
        stream.option()
        for name in stream.name().split(","):
            path = self._find(token, f"{name.strip()}.sty")
            if path is not None and path.resolve() not in self._packages:
                self._packages.add(path.resolve())
                self._follow(token, path)
            elif path is None and name.strip() in PACKAGES:
                self.expand(_written(PACKAGES[name.strip()]))

    def _follow(self, token: Token, path: Path) -> list[Token]:
        if path.resolve() in self._open_files:
            self._say(token, f"{path} is not read again: it inputs itself")
        elif len(self._open_files) >= MAX_INPUT_DEPTH or self._total > MAX_TOKENS:
            self._say(
                token, f"{path} is not read: inputs stop at depth {MAX_INPUT_DEPTH} or {MAX_TOKENS:,} tokens"
            )
        else:
            self.inputs.add(path.resolve())
            self._total += 1_000  # so that even empty files cannot be input without end
            try:
                return self.file(path)
            except InputError as error:
                self._say(token, str(error))
        return [token._replace(text=BROKEN)]


def _overlay(token: Token, stream: Stream) -> list[Token]:
    """A slide is read as it ends up. A formula with a part that is later replaced is not read."""
    if token.text == "\\pause":
        stream.option()
        return []
    ahead = "".join(later.text for later in stream.pending[-1:-30:-1])
    slides = re.match(r"<[-+.,:|@()\w ]*>", ahead)
    if slides:
        stream.until(">")
    stays = token.text in ("\\alert", "\\structure") or not slides or slides[0].endswith("->")
    return [] if stays and token.text != "\\alt" else [token._replace(text=BROKEN)]


def _keyed(tokens: list[Token]) -> dict[int, list[Token]]:
    """The defaults of the package xargs, as in `1=x, 2={a, b}`."""
    entries: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if token.text == "," and not depth:
            entries.append([])
        elif entries[-1] or token.text != " ":
            entries[-1].append(token)
    return {
        int(entry[0].text): entry[2:] for entry in entries if entry and entry[0].text in list("123456789")
    }


def _written(latex: str) -> list[Token]:
    return tokenize(latex, "")


def _at(place: Token, tokens: list[Token]) -> list[Token]:
    return [Token(token.text, place.file, place.line) for token in tokens]
