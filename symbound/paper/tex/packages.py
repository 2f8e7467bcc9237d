"""The macros of common packages, for a document that loads one of them."""

_BRACKETS = r"""
\DeclarePairedDelimiter\abs{|}{|} \DeclarePairedDelimiter\norm{\|}{\|}
"""

PACKAGES = {
    "commath": _BRACKETS
    + r"""
\DeclarePairedDelimiter\del{(}{)} \DeclarePairedDelimiter\sbr{[}{]} \DeclarePairedDelimiter\cbr{\{}{\}}
\DeclarePairedDelimiter\envert{|}{|} \DeclarePairedDelimiter\enVert{\|}{\|} \def\dif{\mathrm{d}}
\newcommand\od[3][]{\frac{d^{#1} #2}{d #3^{#1}}}
\newcommand\pd[3][]{\frac{\partial^{#1} #2}{\partial #3^{#1}}}
""",
    "physics": _BRACKETS
    + r"""
\def\qty{\left} \def\dd{\mathrm{d}} \def\grad{\nabla} \def\vb{\mathbf} \def\vdot{\cdot}
\DeclarePairedDelimiter\pqty{(}{)} \DeclarePairedDelimiter\bqty{[}{]} \DeclarePairedDelimiter\vqty{|}{|}
""",
}
