"""What only arranges the rows of a display: an inner `align` or `array`, or words between two rows."""

from __future__ import annotations

import re

from .tokens import Stream, Token, spelled

_WRAPPER = re.compile(r"\\begin\{((?:equation|align|alignat|flalign|eqnarray|gather|multline|array)\*?)\}")
_RELATION = r"(?:[=<>]|\\(?:[lg]eq?|[lg]eqslant|approx)(?![a-zA-Z]))"
_BESIDE = re.compile(
    r"(?:\\(?:label|tag)\*?\{[^{}]*\}|\\(?:displaystyle|nonumber|notag|q?quad|[,;! ])|[\s.,;])*"
)
_GOES_ON = re.compile(
    rf"(?:\\(?:q?quad|[,;! ])|[\s&{{}}])*(?:{_RELATION}|[-+:]"
    r"|\\(?:overset|stackrel|underset|times|cdot|iff|Left|Longleft"
    r"|less|gtr|prec|succ|sim|equiv|in\b|subset|prop|ne|[hv]?phantom|hspace|label))"
)
_OPEN_END = re.compile(rf"(?:{_RELATION}|[-+])[\s&\\]*$")
_NO_DERIVATION = re.compile(r"\\hline|\\[vc]dots\s*&|(?i:m(?:in|ax)imi[sz]e|subject|s\. ?t\.|\bst\b)")


def unwrapped(tokens: list[Token], environment: str) -> tuple[list[Token], str]:
    """The rows of a display, and the innermost environment that holds them all."""
    start = next((k for k, token in enumerate(tokens) if token.text.startswith("\\begin{")), None)
    wrapper = None if start is None else _WRAPPER.fullmatch(tokens[start].text)
    if start is None or wrapper is None:
        return tokens, environment
    end = next((k for k, token in enumerate(tokens) if token.text == f"\\end{{{wrapper[1]}}}"), 0)
    before, inside, after = tokens[:start], Stream(tokens[start + 1 : end]), tokens[end + 1 :]
    if end < start or not _BESIDE.fullmatch(spelled(before + after)):
        return tokens, environment
    name = wrapper[1].rstrip("*")
    if name in ("array", "alignat"):
        inside.option()
        columns = inside.name()
        if name == "array" and ("|" in columns or not _is_derivation(spelled(inside.pending[::-1]))):
            return tokens, environment
    return unwrapped([*before, *inside.pending[::-1], *after], "eqnarray" if name == "array" else name)


def interrupted(tokens: list[Token]) -> tuple[list[Token], list[Token], list[Token]]:
    """The rows before the first `\\intertext` that ends a chain, its words, and the rows after it.

    Those words say how the next row follows, so an arrow before it adds nothing.
    """
    depth = 0
    for position, token in enumerate(tokens):
        depth += token.text.startswith("\\begin{") - token.text.startswith("\\end{")
        if token.text in ("\\intertext", "\\shortintertext") and position and not depth:
            rest = Stream(tokens[position + 1 :])
            words = rest.argument() or []
            while rest.peek() in (" ", "&", "\\implies", "\\Rightarrow", "\\Longrightarrow"):
                rest.pop()
            is_open = _OPEN_END.search(spelled(tokens[max(position - 8, 0) : position]))
            if rest and not (is_open or _GOES_ON.match(spelled(rest.pending[:-12:-1]))):
                return tokens[:position], words, rest.pending[::-1]
    return tokens, [], []


def _is_derivation(rows: str) -> bool:
    """Whether it is no table and no optimisation problem."""
    is_aligned = re.search(rf"&\s*{_RELATION}|{_RELATION}\s*&", rows) or "&" not in rows
    return bool(is_aligned) and not _NO_DERIVATION.search(rows)
