"""What LaTeX's commands mean in a formula, as tables."""

from __future__ import annotations

import re
from functools import cache

from latex2mathml.symbols_parser import convert_symbol

from ... import terms
from ...terms.operators import LATEX_WORDS


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {command: meaning for meaning, names in table.items() for command in _commands(names)}


SPACE, QUAD, ROW, DOTS = "\\,", "\\quad", "\\\\", "\\dots"
DEFINES, DEFINED_AS = ":=", "=:"

ALIASES = {"~": SPACE, "\\ ": SPACE} | _spellings(
    {
        "\\le": "leq leqslant leqq",
        "\\ge": "geq geqslant geqq",
        "\\ne": "neq",
        "<": "lt",
        ">": "gt",
        DEFINES: "coloneqq coloneq triangleq eqdef defeq doteq",
        DEFINED_AS: "eqqcolon eqcolon",
        ":": "colon vcentcolon",
        "*": "ast",
        "\\cdot": "cdotp",
        "|": "vert",
        "\\|": "Vert",
        "\\{": "lbrace",
        "\\}": "rbrace",
        "[": "lbrack",
        "]": "rbrack",
        "\\to": "rightarrow longrightarrow rarr",
        "\\infty": "infin",
        "\\langle": "lang",
        "\\rangle": "rang",
        "\\mapsto": "longmapsto",
        "\\implies": "Rightarrow Longrightarrow Rarr",
        "\\impliedby": "Leftarrow Longleftarrow",
        "\\iff": "Leftrightarrow Longleftrightarrow",
        "\\land": "wedge",
        "\\lor": "vee",
        "\\neg": "lnot",
        "\\top": "intercal",
        # What nearly every author defines alike, for a file whose preamble is elsewhere.
        "\\mathbb{E}": "E EE",
        "\\mathbb{R}": "R RR",
        "\\mathbb{1}": "Ind",
        "\\mathrm{Var}": "Var VAR",
        "\\mathrm{Cov}": "Cov COV",
        "\\Pr": "Prob",
        "\\mathrm{tr}": "tr Tr",
        "\\preceq": "preccurlyeq",
        "\\succeq": "succcurlyeq",
        "\\frac": "dfrac tfrac cfrac nicefrac sfrac",
        "\\binom": "dbinom tbinom",
        "\\hat": "widehat",
        "\\tilde": "widetilde",
        "\\bar": "overline",
        "\\mathbf": "bm boldsymbol pmb bold symbf symbfit symbfup mathbfit",
        "\\mathbb": "mathbbm mathds Bbb symbb",
        "\\operatorname": "operatornamewithlimits",
        "\\mathcal": "symcal",
        "\\mathrm": "symup symrm mathup",
        "\\text": "textrm textnormal textit textbf textsf texttt textup textmd textsc mbox hbox emph",
        DOTS: "ldots cdots hdots dotsc dotsb dotsm",
        SPACE: "; : > thinspace enspace medspace thickspace space",
        QUAD: "qquad hfill",
        ROW: "cr newline",
    }
)
IGNORED = _commands(
    "! displaystyle textstyle scriptstyle limits nolimits nonumber notag qedhere allowbreak nobreak relax "
    "mathstrut strut xspace protect small footnotesize normalsize qed Box square blacksquare displaybreak "
    "par middle big Big bigg Bigg bigm Bigm biggm Biggm IEEEnonumber begingroup endgroup"
)
IGNORED_WITH_ARGUMENT = _commands("tag vspace phantom vphantom hphantom color noalign footnote")
TRANSPARENT = _commands(
    "ensuremath mathop mathrel mathbin mathord mathopen mathclose mathinner boxed smash lefteqn substack "
    "mathclap mathllap mathrlap mathmbox shoveleft shoveright"
)
OPENING = _commands("left bigl Bigl biggl Biggl mleft")
CLOSING = _commands("right bigr Bigr biggr Biggr mright")
SIDED_BARS = {"\\lvert": "\\left|", "\\rvert": "\\right|", "\\lVert": "\\left\\|", "\\rVert": "\\right\\|"}
BRACKETS = {
    "(": ")", "[": "]", "\\{": "\\}", "\\langle": "\\rangle", "\\lfloor": "\\rfloor", "\\lceil": "\\rceil",
    "\\left|": "\\right|", "\\left\\|": "\\right\\|",
}  # fmt: skip

UPRIGHT = _commands("mathrm operatorname mathsf mathit mathtt")
FONTS = _commands("mathbf mathbb mathcal mathscr mathfrak")
ACCENTS = _commands("hat tilde bar vec dot ddot check breve underline")
FONT_SWITCHES = {
    "\\rm": "\\mathrm",
    "\\bf": "\\mathbf",
    "\\cal": "\\mathcal",
    "\\it": "\\mathit",
    "\\sf": "\\mathsf",
}
GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi "
    "pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi "
    "Sigma Upsilon Phi Psi Omega ell"
)

COMPARISONS = {"=": "eq", "\\ne": "ne", "<": "lt", "\\le": "le", ">": "gt", "\\ge": "ge"}
OTHER_RELATIONS = _commands(
    "in notin ni subset subseteq subsetneq supset supseteq sim simeq approx asymp propto equiv cong ll gg "
    "lesssim gtrsim preceq succeq prec succ to xrightarrow leftarrow gets nleq ngeq Perp"
)
RELATIONS = frozenset([*COMPARISONS, *OTHER_RELATIONS, DEFINES, DEFINED_AS])
ARROWS = _commands("implies impliedby iff")
SIGNS = ("+", "-")
PRODUCTS = ("\\cdot", "\\times", "*", "/", "\\div")

FUNCTIONS = {"\\ln": "log"} | {
    traits.latex: head for head, traits in terms.FUNCTIONS.items() if traits.latex[1:] in LATEX_WORDS
}
UNINTERPRETED = _commands("cot sec csc det dim deg ker gcd lg")
BIG_OPERATORS = _commands(
    "sum prod sup inf max min lim limsup liminf arg argmin argmax int iint oint "
    "bigcup bigcap bigsqcup bigotimes bigoplus"
)
WORDS = {command[1:]: command for command in (*FUNCTIONS, *UNINTERPRETED, *BIG_OPERATORS, "\\Pr")} | {
    "e": "e"
}
_STRUCTURAL = _commands(
    "frac binom sqrt Pr mod bmod pmod mid forall exists not ref eqref xrightarrow { } | # % &"
)


@cache
def is_known(text: str) -> bool:
    """Whether `text` is a symbol of LaTeX or its usual packages, and so cannot hide anything."""
    if not re.fullmatch(r"\\([a-zA-Z@]+|.)", text):
        return True
    tables = (
        _STRUCTURAL,
        RELATIONS,
        ARROWS,
        FUNCTIONS,
        UNINTERPRETED,
        BIG_OPERATORS,
        FONTS,
        ACCENTS,
        UPRIGHT,
    )
    return any(text in table for table in (*tables, ALIASES.values(), GREEK)) or bool(convert_symbol(text))
