"""Lays out the tokens of a formula. Sizes and invisible braces go, and each symbol gets one spelling.

Nothing fails here: what is not understood stays as a bare symbol, and the grammar declines it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..tex.macros import BROKEN
from ..tex.tokens import Stream, Token, spelled
from . import symbols
from .brackets import bracketed
from .layout import (
    LABEL,
    MAX_NESTING,
    ROUND,
    TEXT,
    UNBALANCED,
    Item,
    Items,
    split,
    visible,
    written,
)
from .symbols import BRACKETS, DEFINED_AS, DEFINES, DOTS, QUAD, ROW, SPACE

_ROWS = ("aligned", "alignedat", "split", "gathered", "multlined", "align", "align*", "equation", "equation*")
_ABBREVIATIONS = re.compile(r"(s\.t|a\.s|a\.e|w\.p|i\.e)\.")
# Words that are typed as if their letters multiplied.
_CALLED = re.compile(
    "KL|kl|[Vv]ar|[Cc]ov|[Cc]orr|sign|sgn|[Tt]r|diag|Pr|rank|dist|bias|SD|SE|VAR|Gamma|Beta|Bin"
)
_QUANTITIES = re.compile("Reg|Bias|Risk|Loss|[Ee]rr|MSE|[RT]SS|SS[ERT]|EPE|ELBO|OPT|prox")
_BOLD_PRODUCT = re.compile("[A-Z]{1,3}[bcu-z]|[A-Z]{2,3}")  # as in `\mathbf{Ax}`
_BOLD_WORDS = re.compile(f"{_CALLED.pattern}|{_QUANTITIES.pattern}|Ex|VC|COV|MLE?|MAP|OLS|PCA|SVD|PSD|N?P|TV")
_AFTER_GRADIENT = re.compile(
    r"_\{[kst]( [-+] 1)?\}(\^\{(T|\\top)\}| ?([-+=,)|]|:=|\\(cdot|\||right|rangle).*))?"
)
_TRANSPOSED_MARK = re.compile(r"(\*|\\star|\([^()]*\)) (T|\\top)")


def lay_out(tokens: Iterable[Token], depth: int = 0) -> tuple[Item, ...]:
    return bracketed(_with_names(_joined(list(_flat(Stream(tokens), depth)))))


def _flat(stream: Stream, depth: int) -> Iterator[Item]:
    while stream:
        token = stream.pop()
        text = symbols.ALIASES.get(token.text, token.text)
        if depth > MAX_NESTING:
            yield Item(BROKEN, token)
            return
        if text == " " or text in symbols.IGNORED or text in symbols.TRANSPARENT:
            continue
        if text == "{":
            stream.push([token])
            yield from _braced(_argument(stream, token), token, depth + 1)
        elif text == "}":
            yield Item(UNBALANCED, token)
        elif text in symbols.OPENING or text in symbols.CLOSING:
            stream.skip_spaces()
            bracket = stream.pop().text if stream else "."
            bracket = symbols.ALIASES.get(bracket, bracket)
            bracket = {"<": "\\langle", ">": "\\rangle"}.get(
                bracket, symbols.SIDED_BARS.get(bracket, bracket)
            )
            side = "\\left" if text in symbols.OPENING else "\\right"
            if bracket not in (*BRACKETS, *BRACKETS.values(), "|", "\\|", "/", "."):
                yield Item(UNBALANCED, token)
            elif bracket != ".":
                yield Item(side + bracket if bracket in ("|", "\\|") else bracket, token)
        elif text.startswith("\\begin{"):
            yield from _environment(token, stream, depth + 1)
        elif text.isalpha() and text.isascii():
            yield from _letters(token, stream)
        else:
            yield from _command(symbols.SIDED_BARS.get(text, text), token, stream, depth + 1)


def _letters(token: Token, stream: Stream) -> Iterator[Item]:
    """Adjacent letters multiply, unless they spell a word."""
    run = token.text
    while stream.peek().isalpha() and stream.peek().isascii():
        run += stream.pop().text
    ahead = run + "".join(later.text for later in stream.pending[-1:-7:-1])
    if short := _ABBREVIATIONS.match(ahead):
        del stream.pending[len(stream.pending) - len(short[0]) + len(run) :]
        yield Item(TEXT, token, word=f" {short[0]} ")
    elif run in symbols.WORDS:
        yield Item(symbols.WORDS[run], token)
    elif len(run) == 4 and run[1:] in ("sin", "cos", "tan") and run[0] != "a":
        yield from (Item(run[0], token), Item(symbols.WORDS[run[1:]], token))
    elif re.search("[a-z]{5}|log|exp|sqrt", run) or run in ("and", "for", "all", "with", "then", "if", "or"):
        yield (
            Item(TEXT, token, word=run)
            if run.isalpha() and stream.peek() != "("
            else Item(f"\\mathrm{{{run}}}", token)
        )
    elif _QUANTITIES.fullmatch(run) or (
        _CALLED.fullmatch(run) and stream.peek() in ("(", "[", "\\{", "\\left")
    ):
        yield Item(f"\\mathrm{{{run}}}", token)
    else:
        yield from (Item(letter, token) for letter in run)


def _argument(stream: Stream, token: Token) -> list[Token]:
    """A command that takes arguments brings them along, as in `x_\\mathrm{max}`."""
    tokens = stream.argument()
    if tokens is None:
        if stream.peek() == "{":
            stream.pop()
        return [token._replace(text=UNBALANCED)]
    text = symbols.ALIASES.get(tokens[0].text, tokens[0].text) if len(tokens) == 1 else ""
    is_styled = any(text in table for table in ((TEXT,), symbols.FONTS, symbols.UPRIGHT, symbols.ACCENTS))
    for _ in range(2 if text == "\\frac" else is_styled):
        inner = stream.argument() or [token._replace(text=UNBALANCED)]
        tokens += [token._replace(text="{"), *inner, token._replace(text="}")]
    return tokens


def _braced(tokens: list[Token], token: Token, depth: int) -> Iterator[Item]:
    items = list(_flat(Stream(tokens), depth))
    for infix, command in (("\\over", "\\frac"), ("\\choose", "\\binom")):
        halves, _ = split(items, [infix])
        if len(halves) == 2:
            items = [Item(command, token, tuple(bracketed(_joined(half)) for half in halves))]
    yield from (Item("{,}", token) if len(items) == 1 and item.text == "," else item for item in items)


def _environment(token: Token, stream: Stream, depth: int) -> Iterator[Item]:
    name = token.text[7:-1]
    if name in ("array", "alignedat", "subarray"):
        stream.name()
    inside: list[Token] = []
    level = 1
    while stream and level:
        inside.append(stream.pop())
        level += (inside[-1].text == token.text) - (inside[-1].text == f"\\end{{{name}}}")
    inside[-1:] = inside[-1:] + [token._replace(text=BROKEN)] if level else []
    if name in _ROWS:
        yield from _flat(Stream(inside), depth)
    else:
        yield Item(token.text, token, (lay_out(inside, depth),))


def _command(text: str, token: Token, stream: Stream, depth: int) -> Iterator[Item]:
    def part() -> tuple[Item, ...]:
        return lay_out(_argument(stream, token), depth)

    if text in ("_", "^", "\\pmod"):
        inside = part()
        if text == "^" and inside and all(item.text == "\\prime" for item in inside):
            yield from (Item("'", token) for _ in inside)
        elif text == "^" and _TRANSPOSED_MARK.fullmatch(written(inside)):
            yield from (Item(text, token, (run,)) for run in (inside[:-1], inside[-1:]))
        elif inside:  # a macro's optional script may be empty
            yield Item(text, token, (inside,))
    elif text in ("\\frac", "\\binom"):
        yield Item(text, token, (part(), part()))
    elif text == "\\genfrac":
        left, right, rule, _ = (spelled(_argument(stream, token)).strip() for _ in range(4))
        yield from _general_fraction(token, left + right, rule, (part(), part()))
    elif text in ("\\sqrt", "\\xrightarrow"):
        degree = stream.option()
        yield Item(text, token, (part(), lay_out(degree, depth)) if degree else (part(),))
    elif text in symbols.FONT_SWITCHES:
        rest, stream.pending = stream.pending[::-1], []
        yield from _styled(symbols.FONT_SWITCHES[text], token, rest, depth)
    elif text in symbols.UPRIGHT or text in symbols.FONTS or text in symbols.ACCENTS:
        stream.accept("*")
        yield from _styled(text, token, _argument(stream, token), depth)
    elif text == TEXT:
        yield from _text(token, _argument(stream, token), depth)
    elif text in ("\\stackrel", "\\overset", "\\underset"):
        yield from _stacked(text, token, part(), part())
    elif text in ("\\underbrace", "\\overbrace"):
        inside = part()
        if stream.accept("_" if text == "\\underbrace" else "^"):
            part()
        # The brace shows the reader a unit; without it `a - \\underbrace{b + c}` would read differently.
        yield Item("\\underbrace", token, (inside,))
    elif text in ("\\mkern", "\\mskip"):
        length = re.match(r" ?-?[\d.]+ ?mu", "".join(later.text for later in stream.pending[:-12:-1]))
        del stream.pending[len(stream.pending) - len(length[0] if length else "") :]
    elif text in ("\\cancel", "\\bcancel", "\\xcancel", "\\cancelto"):
        yield from [part() for _ in range(1 + text.endswith("to"))][-1]
        if stream.peek() in ("^", "_"):  # it may be what is left after cancelling
            yield Item(text, token)
    elif text == "\\mathchoice":  # the first is for displays
        yield from [part() for _ in range(4)][0]
    elif text == "\\textcolor":
        stream.name()
    elif text in (LABEL, "\\ref", "\\eqref"):
        name = stream.name()
        yield Item(LABEL, token, word=name) if text == LABEL else Item(TEXT, token, word=f" ({name})")
    elif text in ("\\intertext", "\\shortintertext", "\\hspace") or text in symbols.IGNORED_WITH_ARGUMENT:
        stream.accept("*")
        stream.argument()
        if text not in symbols.IGNORED_WITH_ARGUMENT:
            yield Item(QUAD if text == "\\hspace" else ROW, token)
    elif text == ROW:
        stream.accept("*")
        option = stream.option()
        if option is not None and not re.fullmatch(r"[-+.\d ]*(pt|ex|em|mm|cm|in|\\\w+)", spelled(option)):
            stream.push([token._replace(text="["), *option, token._replace(text="]")])
        yield Item(ROW, token)
    else:
        yield Item(text, token)


def _general_fraction(
    token: Token, brackets: str, rule: str, parts: tuple[tuple[Item, ...], tuple[Item, ...]]
) -> Iterator[Item]:
    """A fraction, a binomial coefficient, or a function of two numbers such as Stirling's."""
    known = {("", ""): "\\frac", ("()", "0pt"): "\\binom"}.get((brackets, rule))
    named = {"\\{\\}": "braces", "[]": "brackets"}.get(brackets) if rule == "0pt" else None
    if named:
        yield Item(f"\\mathrm{{{named}}}", token)
        yield Item(ROUND, token, ((*parts[0], Item(",", token), *parts[1]),))
    else:
        yield Item(known, token, parts) if known else Item(token.text, token)


def _styled(style: str, token: Token, tokens: list[Token], depth: int) -> Iterator[Item]:
    """Fonts and accents are part of a name."""
    word = re.sub(r"\\[,;! ]|\s|[{}]", "", spelled(tokens))
    if style in symbols.UPRIGHT and word in symbols.WORDS:
        yield Item(symbols.WORDS[word], token)
    elif style == "\\mathbf" and _BOLD_PRODUCT.fullmatch(word) and not _BOLD_WORDS.fullmatch(word):
        yield from (Item(f"{style}{{{own}}}", token) for own in word)
    elif style not in symbols.ACCENTS and re.fullmatch(r"[a-zA-Z][a-zA-Z0-9-]*|\d+", word):
        font = "\\mathrm" if style in symbols.UPRIGHT else style
        yield Item(word if style == "\\mathit" and len(word) == 1 else f"{font}{{{word}}}", token)
    else:
        inside = lay_out(tokens, depth)
        head, *scripts = inside or [Item("", token)]
        name = f"\\mathrm{{{head.word}}}" if head.word.isalpha() else head.text * head.is_name
        # An accent over a power is not the power of the accented name.
        powers = [item for item in scripts if item.text == "^" and written(item.parts[0])[0] != "("]
        is_scripted = all(item.text in ("_", "^") for item in scripts)
        is_scripted &= not (powers and style in symbols.ACCENTS)
        if style == "\\operatorname" and head.text.startswith("\\mathbb") and is_scripted:
            yield from inside  # it only spaces the letter as an operator
        elif style == "\\mathbf" and head.text == "\\nabla" and is_scripted:
            yield from inside
        elif name and is_scripted:
            font = "\\mathrm" if style in symbols.UPRIGHT and scripts else style
            yield from (
                Item(
                    name if name.startswith("\\mathrm") and font == "\\mathrm" else f"{font}{{{name}}}", token
                ),
                *scripts,
            )
        elif style in symbols.UPRIGHT and head.text in symbols.BIG_OPERATORS and is_scripted:
            yield from inside
        elif style == "\\mathbf" and all(own.is_name or own.text in ("^", "_", "+", "-") for own in inside):
            yield from (own._replace(text=f"{style}{{{own.text}}}") if own.is_name else own for own in inside)
        else:
            yield Item(style, token, (inside,))


def _text(token: Token, tokens: list[Token], depth: int) -> Iterator[Item]:
    if re.fullmatch(r"\s*\\boldmath\s*\{?\$[^$]+\$\}?\s*", spelled(tokens)):
        start, end = (k for k, part in enumerate(tokens) if part.text == "$")
        yield from _styled("\\mathbf", token, tokens[start + 1 : end], depth)
        return
    run: list[Token] = []
    is_math = False
    for part in [*tokens, token._replace(text="$")]:
        if part.text not in ("$", "\\(", "\\)"):
            run.append(part)
            continue
        word = "".join(" " if t.text in ("~", "\\ ", "\\,", "\\;") else t.text for t in run)
        if is_math:
            yield from _flat(Stream(run), depth)
        elif word.replace(" ", "") in symbols.WORDS and word.strip() != "e":
            yield Item(symbols.WORDS[word.replace(" ", "")], token)
        elif word.strip():
            yield Item(TEXT, token, word=word)
        run, is_math = [], not is_math


def _stacked(command: str, token: Token, note: Items, base: Items) -> Iterator[Item]:
    if len(base) == 1 and (base[0].text in symbols.RELATIONS or base[0].text in symbols.ARROWS):
        label = re.sub(r"\\text|\\mathrm|[\s{}.]", "", written(note)).lower()
        if base[0].text == "=" and label in ("def", "\\triangle", "\\delta"):
            yield Item(DEFINES, token)
        elif base[0].text == "=" and label in ("d", "law", "\\mathcald", "\\mathcall"):
            yield Item("\\sim", token)  # equal in distribution
        elif base[0].text == "\\sim" and not re.fullmatch("iid|ind|indep(endent)?", label):
            yield Item("\\approx", token)  # approximately, asymptotically, or under some hypothesis
        elif label in ("?", "!"):
            yield base[0]._replace(word=label)
        elif base[0].text == "\\to" and note and note[0].text != ROUND:
            yield Item("\\xrightarrow", token, (tuple(note),))
        else:
            yield base[0]
    else:
        yield from base
        yield Item("_" if command == "\\underset" else "^", token, (tuple(note),))


_DIGRAPHS = {
    (":", "="): DEFINES, ("=", ":"): DEFINED_AS, ("<", "="): "\\le", (">", "="): "\\ge", ("<", "<"): "\\ll",
    (">", ">"): "\\gg", ("\\not", "="): "\\ne", ("\\not", "\\in"): "\\notin", (".", "."): DOTS,
    (DOTS, "."): DOTS,
    (":", "\\in"): "\\in", ("\\arg", "\\min"): "\\argmin", ("\\arg", "\\max"): "\\argmax",
    ("\\lim", "\\inf"): "\\liminf", ("\\lim", "\\sup"): "\\limsup", ("\\perp", "\\perp"): "\\Perp",
    ("\\mid", "\\mid"): "\\|",
}  # fmt: skip


def _joined(items: list[Item]) -> list[Item]:
    """Symbols typed in two pieces, and the digits of a number, as one item."""
    result: list[Item] = []
    for position, item in enumerate(items):
        last = result[-1].text if result else ""
        ahead = "".join(
            i.text if i.text in list("0123456789") else "x" for i in items[position + 1 : position + 5]
        )
        in_number = bool(re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]*", last))
        if (last, item.text) == ("\\{", "\\begin{array}") and _opens_cases(result, items[position + 1 :]):
            result[-1] = item._replace(text="\\begin{cases}")
        elif (last, item.text) in _DIGRAPHS:
            result[-1] = result[-1]._replace(text=_DIGRAPHS[last, item.text])
        elif in_number and (
            item.text in list("0123456789") or (item.text == "." and ahead[:1].isdigit() and "." not in last)
        ):
            result[-1] = result[-1]._replace(text=last + item.text)
        elif not (in_number and item.text in (SPACE, "{,}") and re.fullmatch(r"\d{3}x?", ahead)):
            result.append(item)
    return result


def _with_names(items: list[Item]) -> list[Item]:
    """`\\sum^{-1}` is `\\Sigma^{-1}`, `D^2 f(x)` a Hessian, and `\\nabla_t` alone the gradient of round t."""
    for position in (k for k, item in enumerate(items) if item.text == "\\sum"):
        if written(items[position + 1 : position + 2]) in ("^{- 1}", ")", "|", "\\right|", "="):
            items[position] = items[position]._replace(text="\\Sigma")
    for position in (k for k, item in enumerate(items) if item.text == "D"):
        if re.fullmatch(r"\^\{2\} [fg] ?\(", written(items[position + 1 : position + 4])):
            items[position] = items[position]._replace(text="\\nabla")
    for position in (k for k, item in enumerate(items) if item.text == "\\nabla"):
        if _AFTER_GRADIENT.fullmatch(written(items[position + 1 : position + 3])):
            items[position] = items[position]._replace(text="\\mathbf{\\nabla}")
    return items


def _opens_cases(before: Items, after: Items) -> bool:
    """Whether the brace that ends `before` gives a value, and is never closed."""
    is_value = [item.text for item in visible(before)[-2:-1]] in (["="], [DEFINES])
    return is_value and all(item.text != "\\}" for item in after)
