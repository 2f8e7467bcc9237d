"""The definitions that a page needs: in full before a result, or in a few words after a lone statement."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable

from ..catalogue.index import is_library
from ..terms import BOOL, VECTOR, Op, Operator, Term, Var, op, rebuild, size_of, substitute, subterms
from ..terms.latex_looks import Look, parameter_looks, shapes
from ..terms.latex_shapes import is_alike
from ..terms.sorts import has_coordinates
from ..terms.text import written
from ..terms.views import definitions_used, named_sizes, unused
from ..theory import TheoremRecord
from ..theory.script import Definition
from ..theory.titles import in_words
from . import glossary
from .declarations import noun_of
from .document import Block, Display, Math, Paragraph, Part, Prose, listed
from .notation import Notation, equations
from .prose import with_names
from .writer import inline_width

_WIDEST_INLINE = 24.0  # em


def definitions(theorem: TheoremRecord, notation: Notation, defined: dict[Operator, Look]) -> list[Block]:
    """Those of what `notation` has printed that are not yet in `defined`, which they join.

    A definition is stated again if it now looks different, or if another has since taken its look.
    """
    declared, blocks = _declared(theorem), []
    for operator in _needed(list(notation.printed), notation, is_deep=True):
        look = notation.look(operator)
        if operator in declared and defined.get(operator) != look:
            shape = shapes(operator, look)[0]
            for other in [o for o in defined if is_alike(shapes(o, defined[o])[0], shape)]:
                del defined[other]
            defined[operator] = look
            blocks += _definition(declared[operator], notation)
    return blocks


def glosses(theorem: TheoremRecord, notation: Notation) -> list[Block]:
    """What the statement's own notation stands for, from the definitions' summaries."""
    declared, values, predicates = _declared(theorem), list[Prose](), list[Part]()
    for operator in _needed(list(notation.printed), notation, is_deep=False):
        if operator not in declared or glossary.is_well_known(operator):
            continue
        plain, summary = notation.for_definition(operator), declared[operator].summary
        use = plain.math(operator(*operator.variables), inline=True)
        if operator.result != BOOL and summary.startswith("The "):
            name = re.split(r"[:.](?: |$)", summary)[0].removeprefix("The")
            values.append([use, *_summary(f" is the{name}", operator), *_under(operator, plain)])
        elif summary:
            predicates += [" By “", use, "” we mean: ", *_summary(summary, operator)]
        else:
            predicates += [" Also, ", *listed([plain.math(e, True)] for e in equations(operator)), "."]
    if notation.is_typeset and notation.has_named_vectors:
        values.append([notation.space(VECTOR), " is a real inner-product space"])
    prose = [*(["Here ", *listed(values, ", and "), "."] if values else []), *predicates]
    return [Paragraph([str(prose[0]).lstrip(), *prose[1:]])] if prose else []


def _under(operator: Operator, plain: Notation) -> Prose:
    """The parameters that go unwritten, other than numbers, which the statement itself fixes."""
    numbers = {written(variable) for variable in operator.variables if variable.sort.is_number}
    unwritten = [[name] for name in plain.unwritten(operator) if name.text not in numbers]
    return [" under ", *listed(unwritten)] if unwritten else []


def _needed(operators: Iterable[Operator], notation: Notation, *, is_deep: bool) -> list[Operator]:
    """Each after those that it shows. Only text, which has no templates, explains standard notation."""
    found: dict[Operator, None] = {}
    for operator in operators:
        shown = glossary.shown_by_standard(operator)
        if shown is None and is_deep and not operator.hidden:
            shown = [o for each in equations(operator) for o in definitions_used(glossary.spelled_out(each))]
        elif not notation.is_typeset:
            shown = []
        found |= dict.fromkeys(_needed([o for o in shown or () if o != operator], notation, is_deep=is_deep))
        if not notation.is_typeset or glossary.shown_by_standard(operator) is None:
            found[operator] = None
    return list(found)


def _declared(theorem: TheoremRecord) -> dict[Operator, Definition]:
    """Those of the library, and of the file that holds `theorem`."""
    namespaces = [vars(module) for name, module in list(sys.modules.items()) if is_library(name)]
    namespaces += [] if is_library(theorem.module) else [theorem._body.__globals__]
    return {d.operator: d for names in namespaces for d in names.values() if isinstance(d, Definition)}


def _summary(text: str, operator: Operator) -> Prose:
    return with_names(text, parameter_looks(operator).get)


def _definition(declared: Definition, notation: Notation) -> list[Block]:
    operator = declared.operator
    plain, stated = notation.for_definition(operator), [_with_pairs(each) for each in equations(operator)]
    heading = "Definition." if notation.is_typeset else f"Definition ({in_words(plain.spelling(operator))})."
    summary = _summary(declared.summary, operator)
    if glossary.shown_by_standard(operator) is not None:
        return [Paragraph([plain.math(operator(*operator.variables)), ": ", *summary], heading)]
    if plain.look_alike(*map(plain.math, stated[0].args)):
        return []
    sentences: list[Prose] = [summary]
    if named_sizes(stated):
        sentences.append(["Here ", *_sized_parameters(operator, plain), "."])
    if unwritten := plain.unwritten(operator):
        left_out = listed([name] for name in unwritten)
        sentences.append(["We leave out ", *left_out, " unless another value is meant."])
    if operator.result == BOOL and notation.is_typeset:
        use, *stated = stated[0].args
        meaning = ["Formally,"] if summary else ["This means that"]
        heading, sentences = "Definition", [["(", plain.math(use, inline=True), ")."], *sentences, meaning]
    elif summary:
        sentences.append(["Formally,"])
    prose = listed(filter(None, sentences), " ", " ")
    is_simple = not stated[1:] and all(part.head != "if" for part in subterms(stated[0]))
    if is_simple and notation.is_typeset and inline_width(stated[0], plain) <= _WIDEST_INLINE:
        return [Paragraph([*prose, " " if prose else "", plain.math(stated[0], inline=True), "."], heading)]
    return [Paragraph(prose, heading), Display([plain.math(each) for each in stated], ".")]


def _with_pairs(equation: Term) -> Term:
    """With a parameter that is a pair written as `(x, y)`, so that its parts have names."""
    for pair in sorted((v for v in equation.free if v.sort.name == "pair"), key=lambda v: v.name):
        taken = set(map(written, equation.free))
        parts = (Var(f"{unused(n, taken)}#part", sort) for n, sort in zip("xy", pair.sort.args, strict=True))
        equation = _projected(substitute(equation, {pair: op("pair", *parts)}))
    return equation


def _projected(term: Term) -> Term:
    args = [_projected(arg) for arg in term.args]
    if isinstance(term, Op) and term.head in ("fst", "snd") and args[0].head == "pair":
        return args[0].args[term.head == "snd"]
    return rebuild(term, args)


def _sized_parameters(operator: Operator, notation: Notation) -> Prose:
    """What each size in a definition is the size of."""
    sized = [variable for variable in operator.variables if has_coordinates(variable.sort)]
    looks = parameter_looks(operator)
    phrases: list[Prose] = [
        [Math(written(v), looks[written(v)]), " is ", *noun_of(v.sort, False, notation)] for v in sized
    ]
    others = [size for size in named_sizes(equations(operator)) if size not in named_sizes(sized)]
    phrases += [[notation.as_written(size_of(size)), " is a size"] for size in others]
    return listed(phrases)
