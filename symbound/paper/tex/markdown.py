"""Markdown with math, as the tokens of the LaTeX document that says the same."""

from __future__ import annotations

import re

from .blocks import ENVIRONMENTS, RAW, flattened, front_matter
from .tokens import DIRECTIVE, PARAGRAPH, Token, tokenize

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".myst")
HEADINGS = ("\\part", "\\chapter", "\\section", "\\subsection", "\\subsubsection")
BLOCK = "\\%block"  # followed by {kind}{name}: a theorem or proof that lasts until the next one

_KINDS = "Theorem|Lemma|Proposition|Corollary|Claim|Definition|Remark|Example|Exercise|Motivation|Proof"
_DEFINERS = "(?:re)?newcommand|providecommand|def|let|Declare[a-zA-Z]+|usepackage|input"
_ENVIRONMENTS = "|".join(sorted(ENVIRONMENTS))
_PIECE = re.compile(
    rf"""{RAW}(?P<raw>[^{RAW}]*){RAW}
      |<!--\s*symbound\s*:(?P<directive>.*?)(?:-->|\Z)
      |(?:\{{(?:eq|ref|numref|prf:ref)\}}|:eqref:)`(?:[^`<\n]*<)?(?P<role>[^`\n>]+)>?`
      |\\?@ref\((?P<bookdown>[^()\s]+)\)|\\(?:eq|c|C|auto)?ref\{{(?P<reference>[^{{}}\n]+)\}}
      |(?<!\w)@(?P<quarto>(?i:eq|thm|lem|cor|prp|cnj|def|exm|exr)-[\w-]*\w)
      |\{{\{{<\s*include\s+"?(?P<included>[^\s">]+)"?\s*>\}}\}}
      |(?:\{{math\}}|\$(?=`[^`\n]+`\$))`(?P<quoted>[^`{RAW}]{{1,2000}})`\$?
      |<script\ type="math/tex(?P<mode>;\ *mode=display)?">
        (?:%\ <!\[CDATA\[)?(?P<script>.*?)(?:%\]\]>)?</script>
      |(?P<hidden><!--.*?(?:-->|\Z)|<(?P<tag>script|style|pre|code)\b.*?(?:</(?P=tag)>|\Z)
                 |\{{%\s*(?P<liquid>highlight|comment)\b.*?(?:end(?P=liquid)\s*%\}}|\Z)|\{{\{{<[^\n]*?>\}}\}}
                 |(?:\{{[\w:]+\}})?(?P<ticks>`{{1,3}})[^\n]*?(?P=ticks)
                 |\\\$|</?[a-z]+(?:\ [a-z-]+=[^<>\n$]*)?/?>
                 |\]\([^()\s]*\)|\[-?@(?!eq-|thm-|lem-)[^\]\n]*\]|https?://[^\s$)]*[^\s$).,])
      |(?P<definer>\\(?:{_DEFINERS})(?![a-zA-Z]))
      |(?P<heading>^\ufeff?\#{{1,6}}[ \t]|(?<=\n\n)\d+(?:\.\d+)*\ [A-Z](?=[^\n.$]*\n\n))
      |^(?:[-*•>\ \t_]|<[ub]>)*(?P<kind>{_KINDS})(?:\ of\ \w+)?
        (?:\ (?P<number>\d+(?:\.\d+)*))?(?=[*_]*(?:[.:<]|\ \(|\ out))
      |(?P<item>^[ \t]*(?:[-*•+]|\d+[.)])[ \t])
      |(?P<boundary>\\(?:begin|end)\{{(?:{_ENVIRONMENTS})\*?\}}(?:\[[^\]\n]*\])?
                   |\\label\{{[^{{}}\n]*\}})
      |\$\$(?P<doubled>(?:(?!\n[ \t]*\n(?![ \t]*(?:[\\&=+]|\$\$[ \t]*(?:\{{\#|\n[ \t]*\n))))[^{RAW}])*?)\$\$
        (?:\s{{0,9}}\{{\#(?P<id>[^\s}}]+)[^}}\n]*\}}|[ \t]*\((?P<name>[\w:.-]+)\)(?=[ \t]*$)
          |\s{{0,9}}:eqlabel:`(?P<eqlabel>[^`\n]+)`)?
      |\\\\(?:\((?P<escaped>[^\n]{{0,500}}?)\\\\\)
        |\[(?P<escaped_display>(?:(?!\n[ \t]*\n|\\\\\[)[^{RAW}])*?)\\\\\])
      |(?P<math>\\\[(?:(?!\\\[)[^{RAW}])*?\\\]|\\\([^\n]*?\\\)
               |\\begin\{{(?P<env>[a-zA-Z]+\*?)\}}(?:(?!\n[ \t]*\n(?![ \t]*[\\&=+]))[^{RAW}])*?
                \\end\{{(?P=env)\}})
      |\$(?!\d[^$]*\s\$)(?P<inline>(?:[^$\\\n{RAW}]|\\.|\n(?![ \t]*\n))+)\$(?!\d)
      |\$\$(?P<unclosed>(?:(?!\n[ \t]*\n)[^{RAW}])*)
      |(?P<paragraph>\n[ \t]*(?=\n))
      |(?P<text>[a-zA-Z]+|.)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_MARGIN = re.compile(r"\n(?![-*•+][ \t]|\d+[.)][ \t]|\$\$)\S")  # a paragraph that is no part of a list
_QUOTE_MARKS = re.compile(r"(?<=\n)[ \t]*>[ >]*(?=[^=\n]*[=\\&$]|\Z)")
_ESCAPE = re.compile(r"\\([_*]|\\(?!\s))")  # Markdown's own, which it takes out before the formula is typeset
# The same where it cannot be LaTeX's: an underscore in a name has a word on each side.
_NEEDLESS_ESCAPE = re.compile(r"(?<!\\)\\(\*|_(?![a-zA-Z0-9]{2}))")
_ESCAPED_BRACE = re.compile(r"(\\(?:left|right))\\(\\[{}])")
_BOOKDOWN_LABEL = re.compile(r"\(\\#([\w:/.-]+)\)")


def markdown_tokens(source: str, file: str) -> list[Token]:
    text = flattened(source)
    pieces = _pieces(text)
    is_kramdown = file.lower().endswith(SUFFIXES[:2]) and _is_kramdown(front_matter(source), pieces)
    tokens: list[Token] = []
    line, is_in_list, depth = 1, False, 0
    for match, whole in pieces:
        latex = whole if match["definer"] else _latex(match, is_kramdown=is_kramdown)
        boundary = re.match(r"\\(begin|end)\{", match["raw"] or match["boundary"] or "")
        depth = max(depth + (1 if boundary[1] == "begin" else -1), 0) if boundary else depth
        texts = [] if latex or (depth and match["kind"]) else _texts(match)
        is_margin = match["paragraph"] and _MARGIN.match(text, match.end())
        if match["item"] and not is_in_list:
            texts, is_in_list = ["\\begin{itemize}", *texts], True
        elif is_in_list and (is_margin or match["heading"] or boundary):
            texts, is_in_list = ["\\end{itemize}", *texts], False
        tokens += [Token(part, file, line) for part in texts]
        tokens += tokenize(latex, file, line) if latex else []
        line += whole.count("\n")
    return tokens


def _pieces(text: str) -> list[tuple[re.Match[str], str]]:
    """Each with all the text that it covers: a definition goes on to the line where its braces balance."""
    pieces, position = [], 0
    while match := _PIECE.match(text, position):
        position, depth = match.end(), 0
        for mark in (
            re.finditer(r"\\.|[{}]|\n[ \t]*\n|\n|\Z", text[position : position + 5000])
            if match["definer"]
            else ()
        ):
            depth += (mark[0] == "{") - (mark[0] == "}")
            if not mark[0] or mark[0].count("\n") > (depth > 0):
                position += mark.start()
                break
        pieces.append((match, text[match.start() : position]))
    return pieces


def _is_kramdown(head: str, pieces: list[tuple[re.Match[str], str]]) -> bool:
    """Whether `$$` also marks inline math, as on a Jekyll page. Nobody displays a lone name."""
    if re.search(r"^(layout|permalink):", head, re.MULTILINE):
        return True
    spans = [match["doubled"] for match, _ in pieces if match["doubled"] and _shares_its_line(match)]
    has_names = any(re.fullmatch(r"\s*\\?[a-zA-Z]+(_\w|\(\w\))?\s*", span) for span in spans)
    return has_names and len(spans) > sum(bool(match["inline"]) for match, _ in pieces)


def _shares_its_line(match: re.Match[str]) -> bool:
    text = match.string
    before = text[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
    after = text[match.end() : match.end() + 200].partition("\n")[0]
    is_set_off = match["doubled"].lstrip(" ").startswith("\n") or "\\begin{align" in match["doubled"]
    return not is_set_off and bool(re.search(r"[^\W\d_]", re.sub(r"<[^<>]*>", "", before + after)))


def _latex(match: re.Match[str], *, is_kramdown: bool) -> str:
    """The LaTeX that a piece holds or stands for, if any."""
    if match["doubled"] is not None:
        label = match["id"] or match["name"] or match["eqlabel"]
        is_inline = is_kramdown and not label and _shares_its_line(match)
        formula = match["doubled"] + (f"\\label{{{label}}}" if label else "")
        latex = f"\\({formula}\\)" if is_inline else f"\\[{formula}\\]"
    elif formula := match["escaped"] or match["escaped_display"]:
        latex = ("\\({}\\)" if match["escaped"] else "\\[{}\\]").format(_ESCAPE.sub(r"\1", formula))
    elif match["mode"]:
        latex = f"\\[{match['script']}\\]"
    elif formula := match["inline"] or match["quoted"] or match["script"]:
        latex = f"\\({formula}\\)"
    elif match["unclosed"] is not None:
        return f"\\[{match['unclosed']}"
    elif label := match["role"] or match["bookdown"] or match["reference"]:
        return f"\\ref{{{label}}}"
    elif label := match["quarto"]:
        return f"\\ref{{{label[0].lower()}{label[1:]}}}"
    elif match["included"]:
        return f"\\input{{{match['included']}}}"
    elif not match["math"]:
        return match["raw"] or match["boundary"] or ""
    else:
        latex = match["math"]
    latex = _QUOTE_MARKS.sub("", latex) if _is_quoted(match) else latex
    latex = _NEEDLESS_ESCAPE.sub(r"\1", latex)
    return _BOOKDOWN_LABEL.sub(r"\\label{\1}", _ESCAPED_BRACE.sub(r"\1\2", latex))


def _is_quoted(match: re.Match[str]) -> bool:
    """Elsewhere, a line of a formula that starts with `>` means "greater"."""
    start = match.string.rfind("\n", 0, match.start()) + 1
    return match.string[start : match.start()].lstrip().startswith(">")


def _texts(match: re.Match[str]) -> list[str]:
    if match["directive"] is not None:
        return [DIRECTIVE + " ".join(match["directive"].split())]
    if match["kind"]:
        return [BLOCK, "{", match["kind"].lower(), "}", "{", *(match["number"] or ""), "}"]
    if match["heading"]:
        depth = max(match["heading"].count("#"), match["heading"].count(".") + 1)
        title = re.findall("[a-zA-Z ]", match.string[match.end() : match.end() + 80].partition("\n")[0])
        return [HEADINGS[min(depth, len(HEADINGS)) - 1], "{", *title, "}"]
    if match["item"] or match["paragraph"]:
        return ["\\item" if match["item"] else PARAGRAPH]
    if match["text"]:
        return [" " if match["text"] in f"\\${{}}%\n*_{RAW}" else match["text"]]
    return []
