"""Entries as LaTeX: a fragment for someone's paper, or a whole document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..terms.latex_layout import width
from ..terms.latex_names import escape
from .document import (
    APPENDIX,
    Block,
    Chain,
    Citation,
    Display,
    Document,
    Entry,
    Equation,
    Math,
    Paragraph,
    Part,
    Prose,
    anchor,
)
from .lines import ARTICLE, aligned, chain_rows, display_lines, row_latex

_PAGE = 45.0  # em: the text of a report, less a margin
_NESTING, _DEEPEST = 1.2, 4  # em for each level of a proof; LaTeX allows six levels of lists
_WIDEST_PLOT = 5.2  # inches
_FEWEST_LINES = 3
_LONGEST_TAG = 45  # characters of a reason on one line
_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,amsthm,graphicx,color}
\usepackage[textwidth=470pt,vmargin=2.4cm]{geometry}
\definecolor{link}{rgb}{0.1,0.25,0.55}
\usepackage[colorlinks,allcolors=link]{hyperref}
\newtheorem{theorem}{Theorem}[section]
\newtheorem{lemma}[theorem]{Lemma}
\allowdisplaybreaks
\AtBeginDocument{\abovedisplayskip=6pt plus 2pt \belowdisplayskip=6pt plus 2pt}
\binoppenalty=10000 \relpenalty=2000
\raggedbottom
\sloppy
\makeatletter\@beginparpenalty=9999 \@endparpenalty=10000\makeatother
\date{}
\author{}"""


def entry_latex(entry: Entry, lemmas: Sequence[Entry] = ()) -> str:
    """With the `lemmas` that its proof cites. It needs amsmath, amssymb and amsthm, and nothing else."""
    lemmas = [replace(lemma, kind="lemma") for lemma in lemmas]
    # Two fragments may bring the same lemma, so each has labels of its own.
    labels = {entry.id: anchor(entry.id)} | {e.id: f"{anchor(entry.id)}:{anchor(e.id)}" for e in lemmas}
    writer = _Writer(ARTICLE, {each.id: "lemma" for each in lemmas}, labels)
    declarations = [r"\ifdefined\theorem\else\newtheorem{theorem}{Theorem}\fi"]
    declarations += [r"\ifdefined\lemma\else\newtheorem{lemma}{Lemma}\fi"] if lemmas else []
    entries = [
        writer.entry(each, is_titled=True) for each in (replace(entry, kind="theorem", summary=()), *lemmas)
    ]
    return "\n".join([*declarations, "\n\n".join(entries)])


def document_latex(document: Document, plots: Mapping[str, str]) -> str:
    """`plots` has the file of each entry's plot, by id."""
    kinds = {entry.id: entry.kind for entry in document.entries}
    writer = _Writer(_PAGE, kinds, {id: anchor(id) for id in kinds}, is_report=True)
    parts = [_PREAMBLE, rf"\title{{{escape(document.title)}}}", r"\begin{document}"]
    parts.append(r"\maketitle\vspace{-4em}")  # there is no author or date
    parts.append(writer.blocks(document.preface))
    if len(document.chapters) > 2:
        parts.append(r"\tableofcontents")
    for heading, entries in document.sections.items():
        parts += [r"\appendix"] if heading == APPENDIX else []
        parts.append(rf"\section{{{escape(heading)}}}")
        for entry in entries:
            parts.append(writer.entry(entry, is_titled=entry.kind == "theorem"))
            if entry.plot:
                size = min(entry.plot.inches, _WIDEST_PLOT)
                picture = rf"\includegraphics[width={size:.2f}in]{{{plots[entry.id]}}}"
                caption = rf"{{\footnotesize {writer.prose(entry.plot.caption)}\par}}"
                opening = r"\medskip\noindent\begin{minipage}{\linewidth}\centering"
                parts.append("\n".join([opening, rf"{picture}\par", caption, r"\end{minipage}"]))
            parts.append(r"\bigskip" if entry.proof else r"\smallskip")
    for heading, blocks in document.closing.items():
        parts += [rf"\section*{{{heading}}}\addcontentsline{{toc}}{{section}}{{{heading}}}"]
        parts += [r"\parskip=6pt \parindent=0pt", writer.blocks(blocks)]
    return "\n\n".join([*parts, "\\end{document}\n"])


def _label(equation: Equation) -> str:
    return f"eq:{anchor(equation.id)}:{equation.number}"


@dataclass(frozen=True)
class _Writer:
    limit: float
    kinds: Mapping[str, str]  # of the entries that can be referred to
    labels: Mapping[str, str]
    is_report: bool = False
    depth: int = 0

    def entry(self, entry: Entry, is_titled: bool) -> str:
        """In a report a lemma has no title, which would only repeat its id."""
        parts = [f"{{\\sloppy {self.blocks(entry.definitions)}\\par}}"] if entry.definitions else []
        title = [escape(entry.title)] * is_titled + [r"$\bigstar$"] * entry.is_marked
        named = f"[{{{' '.join(title)}}}]" if title else ""
        opening = rf"\begin{{{entry.kind}}}{named}\label{{thm:{self.labels[entry.id]}}}\sloppy"
        summary = (
            [rf"\textup{{{self.prose(entry.summary)}}}\par\nopagebreak\noindent"] if entry.summary else []
        )
        parts.append("\n".join([opening, *summary, self.blocks(entry.statement), rf"\end{{{entry.kind}}}"]))
        parts += [f"{{\\sloppy {self.blocks(entry.interlude)}\\par}}"] if entry.interlude else []
        if entry.proof:
            parts.append(f"\\begin{{proof}}\\sloppy\n{self.blocks(entry.proof)}\n\\end{{proof}}")
        notes = [rf"\emph{{{label}:}} {self.prose(prose)}" for label, prose in entry.notes]
        if self.is_report:
            notes.insert(0, rf"\texttt{{{escape(entry.id)}}}.")
        if notes:
            parts.append("\\nopagebreak{\\sloppy\\noindent\\footnotesize\n" + "\n".join(notes) + r"\par}")
        return "\n\n".join(parts)

    def prose(self, prose: Prose) -> str:
        def written(part: Part) -> str:
            if isinstance(part, str):
                return escape(part)
            if isinstance(part, Equation):
                return rf"\eqref{{{_label(part)}}}"
            return self.inline(part) if isinstance(part, Math) else self.cite(part.id)

        return "".join(map(written, prose))

    def inline(self, formula: Math) -> str:
        """Words inside a formula become text again, where the line can break."""
        before, words, after = formula.latex.partition(r" \text{ for all } ")
        if not words or before.count("{") != before.count("}"):
            return f"${formula.latex}$"
        return f"${before}$ for all ${after}$"

    def cite(self, id: str) -> str:
        if id not in self.kinds:
            return rf"\texttt{{{escape(id)}}}"
        return rf"{self.kinds[id].capitalize()}~\ref{{thm:{self.labels[id]}}}"

    def blocks(self, blocks: Sequence[Block]) -> str:
        parts = []
        for previous, block in zip([None, *blocks], blocks, strict=False):
            if isinstance(block, Paragraph):
                heading = rf"\smallskip\noindent\textbf{{{escape(block.heading)}}} " if block.heading else ""
                is_new = isinstance(previous, Paragraph) or bool(previous and heading)
                parts.append(("\n" if is_new else "") + heading + self.prose(block.prose))
            elif isinstance(block, Display):
                parts.append(self.display(block))
            elif isinstance(block, Chain):
                parts.append(self.chain(block))
            elif self.depth == _DEEPEST:
                parts.append(self.blocks(block.blocks))
            else:
                inner = replace(self, limit=self.limit - _NESTING, depth=self.depth + 1).blocks(block.blocks)
                opening = (
                    rf"\begin{{list}}{{}}{{\leftmargin={_NESTING}em \topsep=2pt \parsep=0pt}}\item\relax"
                )
                if previous is None:
                    parts.append(r"\leavevmode")
                parts += [opening, inner, r"\end{list}"]
        return "\n".join(parts)

    def display(self, display: Display) -> str:
        formulas = [(aligned(lines), number) for lines, number in display_lines(display, self.limit)]
        if not any(display.numbers):
            body = " \\\\*\n".join(formula for formula, _ in formulas)
            return f"\\begin{{gather*}}\n{body}\n\\end{{gather*}}" if formulas[1:] else f"\\[\n{body}\n\\]"
        rows = [formula + (rf" \label{{{_label(n)}}}" if n else r" \notag") for formula, n in formulas]
        environment, body = "gather" if rows[1:] else "equation", " \\\\*\n".join(rows)
        return f"\\begin{{{environment}}}\n{body}\n\\end{{{environment}}}"

    def chain(self, chain: Chain) -> str:
        """Reasons are tags, which amsmath moves down a line where they do not fit."""
        *rows, last = chain_rows(chain, self.limit)
        lines = [*(row_latex(row) + self.tag(row.reason) for row in rows)]
        lines.append(row_latex(last) + self.tag(last.reason, is_numbered=chain.number is not None))
        body = lines[0]
        for before, line in enumerate(lines[1:], 1):
            # A report lets pages break inside a chain, but leaves a few lines on either side.
            is_tied = self.is_report and min(before, len(lines) - before) < _FEWEST_LINES
            body += f" \\\\{'*' * is_tied}\n  {line}"
        stepped = (
            rf"\refstepcounter{{equation}}\label{{{_label(chain.number)}}}%" + "\n" if chain.number else ""
        )
        return f"{stepped}\\begin{{align*}}\n  {body}\n\\end{{align*}}"

    def tag(self, reason: Prose, is_numbered: bool = False) -> str:
        text = rf"\footnotesize({self.prose(reason)})" if reason else ""
        if sum(map(_characters, reason)) > _LONGEST_TAG:
            text = rf"\parbox[t]{{0.6\linewidth}}{{\raggedleft{text}}}"
        if is_numbered:
            text = (rf"{{{text}}}\quad" if text else "") + r"(\theequation)"
        return rf" \tag*{{{text}}}" if text else ""


def _characters(part: Part) -> float:
    """About how much room it takes."""
    if isinstance(part, Math):
        return 2 * width(part.latex)
    return len("Theorem 10.10" if isinstance(part, Citation) else str(part))
