"""What notation customarily means where the text does not define it. A proof lists it as a condition."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..formula.nodes import (
    ANY_POINT,
    BINDERS,
    GIVEN,
    SLOT,
    WEIGHTED_NORM,
    Node,
    factors,
    is_unrestricted,
    letter,
    names,
    node,
    number,
    spelling,
    stem,
    walk,
)
from .densities import densities, marginals, quotients
from .glossary import Unfit, density, filled
from .instances import can_bind, substituted, unguarded
from .notations import (
    binary_cases,
    by_entries,
    dual_norms,
    is_divergence,
    labels,
    logarithmic_slopes,
    named_means,
    unbiased,
    usual_values,
    weights,
)
from .scope import EARLIER, LAW, Fact

_PROJECTION = re.compile(rf"(\\Pi|\\mathrm\{{[Pp]roj\}})_\{{{SLOT}\}}\({SLOT}\)")
_OPTIMUM = re.compile(r"([wx]|\\theta|\\mathbf\{[wx]\})\^\{\*\}")
_SOMEWHERE = Node("name", "\\mathsf{u}^{*}")
_ANY_MATRIX = Node("name", "\\mathsf{A}")
_MINIMISES = ("forall(x, le(at(a, it), at(a, x)))", "eq(at(grad(a), it), 0)")
_LAW = re.compile(rf"([pqP]|\\pi(?=\(. \|)|\\mathcal\{{N\}})\({SLOT}((;| \| ){SLOT}(,{SLOT})*)?\)")
_GIVEN_NAME = re.compile(rf"{GIVEN}([X-Z]|[wx]|\\theta)(_\{{\w\}})?")
_SPACE = re.compile(r"\\mathbb\{R\}\^\{([a-zA-Z])\}")
_ACTIVATIONS = {"tanh", "relu", "softplus", "softmax", "hyperbolic", "probit"}
_SHAPES = ("convex", "strongly_convex", "smooth")  # said of a function that is to be minimised


class _Custom(NamedTuple):
    formula: Node
    source: str
    defined: str = ""  # the name, if it gives one a value
    parameters: tuple[str, ...] = ()
    is_law: bool = False  # whether it says more than what a name stands for, so a step may repeat it
    firm: bool = False
    terms: tuple[str, ...] = ()  # one of which the text must use, if it speaks of the name at all
    is_surmised: bool = False

    def as_fact(self, line: int) -> Fact:
        origin = LAW if self.is_law else "said"
        fact = Fact(self.formula, self.source, line, origin, firm=self.firm, parameters=self.parameters)
        fact = replace(fact, is_surmised=self.is_surmised)
        return replace(fact, subjects=frozenset([self.defined]), is_definition=True) if self.defined else fact


class Wording(NamedTuple):
    unread: set[str]  # the names of which the text may say something that was not read
    terms: set[str]  # words that it has used
    sentence: Sequence[str]


def customs(
    used: Sequence[Node], facts: Sequence[Fact], in_scope: Sequence[Fact], line: int, wording: Wording
) -> list[Fact]:
    """`used` are the step and what its names stand for. `facts` are those that it has, of all `in_scope`."""
    valued = {side.text for fact in facts if fact.formula.op == "eq" for side in fact.formula.args[:1]}
    bounds = (fact for fact in (*facts, *in_scope) if fact.origin != EARLIER and not _is_sign(fact.formula))
    spoken = valued.union(
        *(fact.subjects for fact in bounds)
    )  # no custom may contradict what is said of them
    parts = list(dict.fromkeys(part for formula in used for part in walk(formula)))
    found = [
        *_sample_means(used[0], valued),
        *_sample_size(used[0], valued, spoken),
        *_dropped_arguments(used, valued),
        *_densities(used[0], facts),
        *_total_masses([used[0], *(fact.formula for fact in facts if fact.origin == EARLIER)], valued),
        *_towers(used[0], facts),
        *_divergences(parts, valued),
        *_usual_values(used[0], valued),
        *(
            _Custom(*found)
            for kind in (unbiased, weights, labels, binary_cases, dual_norms)
            for found in kind(used[0], spoken)
        ),
        *(_Custom(own, "the chain rule", is_law=True, firm=True) for own in logarithmic_slopes(used[0])),
        *_weighted_norms(parts),
        *_hessians(used[0]),
        *_entries(used[0], facts),
        *_named_means(used[0], spoken),
        *_sigmoids(parts, spoken, wording.sentence),
        *_observations(used[0], facts),
        *_variances(used[0], facts, in_scope),
        *_conditionals(used[0], valued),
        *_projections(parts, facts, spoken),
        *_tangents(parts, facts),
        *_minima(parts, facts, in_scope),
    ]
    return [own.as_fact(line) for custom in dict.fromkeys(found) for own in _borne_out(custom, wording)]


def _borne_out(custom: _Custom, wording: Wording) -> Iterator[_Custom]:
    """Where the text says nothing of the name, the custom leads to no flag."""
    if not custom.terms or wording.terms.intersection(custom.terms):
        yield custom
    elif letter(custom.defined) not in map(letter, wording.unread):
        yield custom._replace(is_surmised=True)


def _is_sign(formula: Node) -> bool:
    return unguarded(formula.args[0] if formula.op == "forall" else formula)[1].args[1:] == (number(0),)


def _dropped_arguments(used: Sequence[Node], valued: set[str]) -> Iterator[_Custom]:
    """In a step with `\\sigma`, whose names stand for something in `\\sigma(s, w)`, the two are the same."""
    if any(part.op in BINDERS for formula in used for part in walk(formula)):
        return
    written = {part for part in walk(used[0]) if part.op == "name"}
    meant = {part for formula in used[1:] for part in walk(formula.args[1]) if part.op == "name"}
    for name in sorted(own for own in written - meant if not own.args and own.text not in valued):
        calls = [own for own in meant | written if own.text.startswith(f"{name.text}({SLOT}")]
        if len(calls) == 1 and calls[0] not in written and name.text not in names(calls[0]):
            yield _Custom(node("eq", name, calls[0]), f"{name.text} is {spelling(calls[0])}", name.text)


def _densities(claim: Node, facts: Sequence[Fact]) -> Iterator[_Custom]:
    """Under a sum or an integral, it is for every value of the first argument."""
    defined = {fact.formula.args[0].text for fact in facts if fact.is_definition}
    sizes = {found[1] for part in walk(claim) if part.op == "set" and (found := _SPACE.fullmatch(part.text))}
    size = Node("name", sizes.pop()) if len(sizes) == 1 else None
    for call in dict.fromkeys(part for part in walk(claim) if part.op == "name" and part.text not in defined):
        general = call._replace(args=(ANY_POINT, *call.args[1:]))
        with suppress(Unfit):
            value, source = density(general, size), f"{stem(call.text)} is the usual density"
            yield _Custom(node("eq", general, value), source, call.text, (ANY_POINT.text,))


def _total_masses(formulas: Sequence[Node], valued: set[str]) -> Iterator[_Custom]:
    """A normal density, or a `p` or `q` of one variable, adds up to 1 over all of that variable's values."""
    totals = (part for formula in formulas for part in walk(formula) if part.op in ("sum", "integral"))
    for total in (own for own in totals if is_unrestricted(own) or _SPACE.fullmatch(own.args[-1].text)):
        variable = Node("name", total.text)
        for mass in (own for own in walk(total) if _LAW.fullmatch(own.text) and own.text not in valued):
            if mass.args[0] == variable and all(variable not in walk(arg) for arg in mass.args[1:]):
                whole = total._replace(args=(mass, *total.args[1:]))
                source = f"{spelling(mass)} is a density in {total.text}"
                yield _Custom(node("eq", whole, number(1)), source)


def _towers(claim: Node, facts: Sequence[Fact]) -> Iterator[_Custom]:
    """A plain mean is that of a conditional one, given what a hypothesis on the same variable is given."""
    known = (part for fact in facts if fact.origin != EARLIER for part in walk(fact.formula))
    conditional = [
        own for own in known if own.op == "expectation" and _GIVEN_NAME.fullmatch(own.args[1].text)
    ]
    plain = Node("measure")
    for mean in dict.fromkeys(
        part for part in walk(claim) if part.op == "expectation" and part.args[1] == plain
    ):
        for law in (own.args[1] for own in conditional if own.args[0] in walk(mean)[2:]):
            inner = node("expectation", node("expectation", mean.args[0], law), plain)
            yield _Custom(node("eq", mean, inner), "the tower rule", is_law=True, firm=True)


def _divergences(parts: Sequence[Node], valued: set[str]) -> Iterator[_Custom]:
    for part in (own for own in parts if is_divergence(own) and own.text not in valued):
        yield _Custom(node("ge", part, number(0)), f"{stem(part.text)} is a divergence")


def _usual_values(claim: Node, valued: set[str]) -> Iterator[_Custom]:
    for call, value, source in usual_values(claim):
        if call.text not in valued:
            terms = ("kronecker",) * (letter(call.text) == "\\delta")
            yield _Custom(node("eq", call, value), source, call.text, is_law=True, terms=terms)


def _weighted_norms(parts: Sequence[Node]) -> Iterator[_Custom]:
    if any(part.text == WEIGHTED_NORM for part in parts):
        norm = Node("name", WEIGHTED_NORM, (ANY_POINT, _ANY_MATRIX))
        value = node("sqrt", node("inner", ANY_POINT, node("mul", _ANY_MATRIX, ANY_POINT)))
        source = "\\|x\\|_A is \\sqrt{x^\\top A x}"
        yield _Custom(node("eq", norm, value), source, WEIGHTED_NORM, (ANY_POINT.text, _ANY_MATRIX.text))


def _hessians(claim: Node) -> Iterator[_Custom]:
    """Only where it matters: in a form that has different vectors on its two sides."""
    for *_, row, call, column in (own for part in walk(claim) if len(own := factors(part)) > 2):
        if call.text.startswith("\\nabla^{2} ") and row.op == "transposed" and row.args != (column,):
            yield _Custom(filled("symmetric(it)", {"it": call}), f"{spelling(call)} is symmetric")


def _entries(claim: Node, facts: Sequence[Fact]) -> Iterator[_Custom]:
    """Not where the sum stops at a number that is said to be below another."""
    lesser = {fact.formula.args[0] for fact in facts if fact.formula.op in ("lt", "le")} - {
        number(0),
        number(1),
    }
    for part, total in by_entries(claim):
        if any(own.op == "sum" and own.args[-1] in lesser for own in walk(total)):
            continue
        source = f"{spelling(part)} is {spelling(total)}"
        yield _Custom(node("eq", part, total), source, spelling(part), is_law=True)


def _named_means(claim: Node, spoken: set[str]) -> Iterator[_Custom]:
    for name, mean in named_means(claim):
        if name.text not in spoken:
            source = f"{spelling(name)} is the mean of {spelling(mean.args[0])}"
            yield _Custom(
                node("eq", name, mean), source, spelling(name), is_law=True, terms=("mean", "means")
            )


def _sigmoids(parts: Sequence[Node], spoken: set[str], sentence: Sequence[str]) -> Iterator[_Custom]:
    """Beside an exponential or `1 - \\sigma(z)`, `\\sigma` is the logistic function."""
    call = Node("name", f"\\sigma({SLOT})", (ANY_POINT,))
    is_shown = any(
        own.op == "exp" or (own.op == "sub" and own.args[0] == number(1) and own.args[1].text == call.text)
        for own in parts
    )
    is_shown &= _ACTIVATIONS.isdisjoint(sentence)
    if is_shown and any(own.text == call.text for own in parts) and spoken.isdisjoint((call.text, "\\sigma")):
        formula = filled("eq(it, div(1, add(1, exp(neg(a)))))", {"it": call, "a": ANY_POINT})
        yield _Custom(
            formula,
            "\\sigma is the logistic function",
            call.text,
            (ANY_POINT.text,),
            terms=("sigmoid", "logistic"),
        )


def _observations(claim: Node, facts: Sequence[Fact]) -> Iterator[_Custom]:
    """The formula for `p(x | y)` is also that of `p(x_n | y)`."""
    for name, value in (fact.formula.args for fact in facts if fact.is_definition):
        for call in dict.fromkeys(own for own in walk(claim) if own[:2] == name[:2] and " | " in own.text):
            changed = {old: new for old, new in zip(name.args, call.args, strict=True) if old != new}
            binding = {old.text: new for old, new in changed.items()}
            are_members = all(not old.args and stem(new.text) == old.text for old, new in changed.items())
            if (
                changed
                and are_members
                and all(own.args for own in changed.values())
                and can_bind(value, binding)
            ):
                source = f"{spelling(call)} has the formula of {spelling(name)}"
                yield _Custom(
                    node("eq", call, substituted(value, binding)),
                    source,
                    call.text,
                    is_law=True,
                    is_surmised=True,
                )


def _variances(claim: Node, facts: Sequence[Fact], in_scope: Sequence[Fact]) -> Iterator[_Custom]:
    """`\\sigma_X^2` is the variance of X. `\\sigma^2` is the one that several variables share."""
    unsigned = (fact for fact in (*facts, *in_scope) if fact.formula.args[1:] != (number(0),))
    said = {name for fact in unsigned for name in names(fact.formula)}
    varied = {part.args[0] for part in walk(claim) if part.op == "variance" and not part.args[1].text}
    cores = (unguarded(fact.formula.args[0])[1] for fact in (*facts, *in_scope) if fact.index)
    values = [core.args[1] for core in cores if core.op == "eq" and core.args[0].op == "variance"]
    shared = list({value.args[0] for value in values if all(own.op == "variance" for own in values)})
    for sigma in dict.fromkeys(part for part in walk(claim) if stem(part.text) == "\\sigma"):
        if sigma.text == f"\\sigma_{{{SLOT}}}":
            owners = [own for own in varied if own == sigma.args[0]]
        else:
            owners = shared if sigma.text == "\\sigma" and len(varied) == 1 else []
        if len(owners) == 1 and sigma.text not in said:
            source = f"{spelling(sigma)} is the standard deviation of {spelling(owners[0])}"
            for statement in ("eq(Var(it), pow(a, 2))", "ge(a, 0)"):
                yield _Custom(filled(statement, {"it": owners[0], "a": sigma}), source)


def _conditionals(claim: Node, valued: set[str]) -> Iterator[_Custom]:
    calls = densities(claim, valued)
    for total, value in marginals(claim, calls):
        letter = stem(next(call.text for call in calls if call in walk(total)))
        yield _Custom(node("eq", total, value), f"{letter} is one joint density", is_law=True)
    for call, value in quotients(calls):
        yield _Custom(
            node("eq", call, value), f"{stem(call.text)} is one joint density", call.text, is_law=True
        )


def _projections(parts: Sequence[Node], facts: Sequence[Fact], spoken: set[str]) -> Iterator[_Custom]:
    """`\\Pi_C(y)` is the point of `C` that is nearest to `y`, and a set that is projected on is convex."""
    known = [fact.formula for fact in facts]
    nearest = [formula for formula in known if formula[:2] == ("property", "nearest")]
    defined = {fact.formula.args[0].text for fact in facts if fact.is_definition}
    for part in parts:
        is_usual = part.op == "name" and _PROJECTION.fullmatch(part.text) and part.text not in defined
        is_growth = is_usual and part.args[-1].text in ("m", "n")
        if is_usual and not is_growth and all(formula.args[2] != part for formula in nearest):
            nearest.append(Node("property", "nearest", (*part.args, part)))
            yield _Custom(nearest[-1], f"{stem(part.text)} is the Euclidean projection")
    for place in dict.fromkeys(formula.args[0] for formula in nearest):
        if (convex := Node("property", "convex_set", (place,))) not in known:
            yield _Custom(convex, f"{spelling(place)} is convex")
        for point in (own for own in parts if _OPTIMUM.fullmatch(own.text) and own.text not in spoken):
            if (member := Node("property", "member", (point, place))) not in known:
                yield _Custom(member, f"{point.text} \\in {spelling(place)}")


def _tangents(parts: Sequence[Node], facts: Sequence[Fact]) -> Iterator[_Custom]:
    """A strongly convex function is convex, unless the text gives it a negative modulus."""
    curved = (fact.formula.args for fact in facts if fact.formula[:2] == ("property", "strongly_convex"))
    for function, modulus in curved:
        name, signs = function._replace(op="name"), {node(own, modulus, number(0)) for own in ("lt", "le")}
        if any(part.op == "neg" for part in walk(modulus)) or any(fact.formula in signs for fact in facts):
            continue
        for point in dict.fromkeys(part.args[-1] for part in parts if part.op == "name" and part.args):
            tangent = filled("subgradient(fn(it), a, at(grad(it), a))", {"it": name, "a": point})
            if tangent.args[-1] in parts:
                yield _Custom(tangent, f"{spelling(modulus)} \\ge 0")


def _minima(parts: Sequence[Node], facts: Sequence[Fact], in_scope: Sequence[Fact]) -> Iterator[_Custom]:
    """Of a convex or smooth `f`, `x^*` is a minimiser and `f^*` the minimum, unless the text says more."""
    said = {name for fact in (*facts, *in_scope) for name in fact.subjects}
    shaped = [
        own.formula.args[0] for own in facts if own.formula.op == "property" and own.formula.text in _SHAPES
    ]
    is_constrained = any(own.formula.text in ("member", "nearest") or "Pi" in own.source for own in facts)
    if len(set(shaped)) != 1 or shaped[0].args or is_constrained:
        return
    starred = [part for part in parts if part.op == "name" and part.text.endswith("^{*}") and not part.args]
    function = Node("name", shaped[0].text)
    points = [own for own in starred if _OPTIMUM.fullmatch(own.text)]
    points = points * (len(points) == 1)
    for point in (own for own in points if own.text not in said):
        for statement in _MINIMISES:
            source = f"{point.text} minimises {function.text} over the whole space"
            yield _Custom(filled(statement, {"it": point, "a": function}), source)
    for least in (own for own in starred if own.text == f"{function.text}^{{*}}" and own.text not in said):
        given = {"it": least, "a": function}
        source = f"{least.text} is the minimum of {function.text}"
        yield _Custom(filled("forall(x, le(it, at(a, x)))", given), source)
        for statement in () if points else _MINIMISES:
            yield _Custom(filled(statement, {"it": _SOMEWHERE, "a": function}), source)
        for point in points or [_SOMEWHERE]:
            yield _Custom(filled("eq(it, at(a, b))", given | {"b": point}), source, least.text)


def _sample_means(claim: Node, valued: set[str]) -> Iterator[_Custom]:
    """Beside a sum of `x_i` over a sample, `\\bar x` or `\\bar x_n` is their mean, unless it has a value."""
    found: dict[Node, set[Node]] = {}
    for total in (part for part in walk(claim) if part.op == "sum"):
        body, *ends = total.args
        size = _count(total) if is_unrestricted(total) else ends[-1] if ends[0] == number(1) else None
        for entry in (own for own in walk(body) if own[::2] == ("name", (Node("name", total.text),))):
            bar = rf"\bar{{{entry.text.removesuffix(f'_{{{SLOT}}}')}}}"
            for name in (Node("name", bar), Node("name", f"{bar}_{{{SLOT}}}", (size,))) if size else ():
                if size and name in walk(claim) and name.text not in valued:
                    found.setdefault(name, set()).add(node("div", total._replace(args=(entry, *ends)), size))
    for name, means in found.items():
        if len({mean.args[1] for mean in means}) == 1:
            source = f"{spelling(name)} is the mean of the {stem(min(means).args[0].args[0].text)}_i"
            yield _Custom(node("eq", name, min(means)), source, name.text)


def _sample_size(claim: Node, valued: set[str], spoken: set[str]) -> Iterator[_Custom]:
    """A sum over `i` with no range has n terms, in a step that has an n."""
    counts = {
        _count(own) for own in walk(claim) if own.op == "sum" and is_unrestricted(own) and own.text == "i"
    }
    sizes = names(claim) & {"n", "N"}
    if counts and len(sizes) == 1 and not sizes & valued and "i" not in spoken:
        yield _Custom(node("eq", Node("name", min(sizes)), min(counts)), f"i takes {min(sizes)} values")


def _count(total: Node) -> Node:
    return Node("count", f"| {total.args[-1].text} |")
