"""The usual formulas behind notation that a text uses without defining it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..formula.entries import entry_of
from ..formula.naming import LOG_GRADIENT
from ..formula.nodes import (
    RANDOM,
    SLOT,
    Node,
    factors,
    is_capital,
    is_unrestricted,
    letter,
    names,
    node,
    number,
    spelling,
    stem,
    walk,
)
from .glossary import GRADIENT, filled
from .scope import key

_DIVERGENCE = re.compile(
    rf"(\\math\w+\{{KL\}}|D_\{{(\\mathrm\{{KL\}}|{SLOT} {SLOT})\}})\({SLOT}( \\\| |,){SLOT}\)"
)
_BINARY_DIVERGENCE = re.compile(rf"\\math\w+\{{kl\}}\({SLOT}( \\\| |,){SLOT}\)")
_SAMPLED = re.compile(rf"((?:\\nabla )?(?:[fFL]|\\ell))(?:(_\{{{SLOT}\}}\({SLOT}\))|\({SLOT}[,;]{SLOT}\))")
_WEIGHT = re.compile(rf"([pq]|\\pi)([_^]\{{\(?{SLOT}(,{SLOT})?\)?\}})+(\({SLOT}\))?")
_BREGMAN = re.compile(rf"[BD]_\{{{SLOT}\}}\({SLOT}(,| \\\| ){SLOT}\)")
_POTENTIAL = re.compile(r"[fhFR]|\\(psi|phi|varphi|Phi|Psi|omega)")
_GAP = "sub(sub(at(it, a), at(it, b)), inner(at(grad(it), b), sub(a, b)))"
_KRONECKER = re.compile(rf"\\delta_\{{{SLOT}[ ,]{SLOT}\}}")
_TERMS = {"inner": "mul", "norm1": "abs"}
_OF_VARIABLE = re.compile(rf"([MF])_\{{{SLOT}\}}\({SLOT}\)")


def usual_values(claim: Node) -> Iterator[tuple[Node, Node, str]]:
    """Each call, its value, and the words for that. The step must spell out something of that kind too."""
    kinds = {part.op for part in walk(claim)}
    for call in dict.fromkeys(part for part in walk(claim) if part.op == "name"):
        if (found := _OF_VARIABLE.fullmatch(call.text)) and is_capital(call.args[0].text):
            variable, point = call.args
            if found[1] == "M" and "expectation" in kinds:
                value = node("expectation", node("exp", node("mul", point, variable)), Node("measure"))
                yield call, value, f"M_{{{spelling(variable)}}} is the moment generating function"
            elif found[1] == "F" and "probability" in kinds:
                value = node("probability", node("le", variable, point), Node("measure"))
                yield call, value, f"F_{{{spelling(variable)}}} is the distribution function"
        elif _KRONECKER.fullmatch(call.text) and _is_contracted(call, claim):
            yield call, node("indicator", node("eq", *call.args)), f"{spelling(call)} is Kronecker's delta"
        elif _BINARY_DIVERGENCE.fullmatch(call.text):
            others = (node("sub", number(1), arg) for arg in call.args)
            yield call, node("add", _weighed(*call.args), _weighed(*others)), "kl is the binary divergence"
        elif _BREGMAN.fullmatch(call.text) and _POTENTIAL.fullmatch(call.args[0].text):
            potential, x, y = call.args
            if any(key(name) == potential.text for name in names(claim)):
                value = filled(_GAP, {"it": potential, "a": x, "b": y})
                yield call, value, f"{stem(call.text)} is the Bregman divergence"
        elif is_divergence(call) and "log" in kinds:
            yield from ((call, own, "KL is the usual divergence") for own in _spelled_out(call, claim)[:1])


def _is_contracted(delta: Node, claim: Node) -> bool:
    """Whether one of its indices is summed over, or is that of a derivative's entry."""
    used = {Node("name", own.text) for own in walk(claim) if own.op == "sum" and delta in walk(own)}
    used.update(*(own.args[1].args for own in walk(claim) if own.op == "partial"))
    return not used.isdisjoint(delta.args)


def named_means(claim: Node) -> Iterator[tuple[Node, Node]]:
    """`\\mu_X` or `\\mu_x`, beside a mean or a variance of `X`."""
    plain = Node("measure")
    averaged = (
        own for part in walk(claim) if part.op in RANDOM and part.args[1] == plain for own in walk(part)
    )
    variables = [own for own in dict.fromkeys(averaged) if own.op == "name" and own.text in list("UVWXYZ")]
    for variable in variables:
        for label in (variable, Node("name", variable.text.lower())):
            if (mean := Node("name", f"\\mu_{{{SLOT}}}", (label,))) in walk(claim):
                yield mean, node("expectation", variable, plain)


def unbiased(claim: Node, valued: set[str]) -> Iterator[tuple[Node, str]]:
    """A mean that says what it draws takes `f(w, z)` or `f_i(w)` to the step's `f(w)`. So for gradients."""
    for mean in (own for own in walk(claim) if own.op == "expectation" and own.args[1].text):
        for call in (own for own in walk(mean) if own.op == "name" and len(own.args) == 2):
            found = _SAMPLED.fullmatch(call.text)
            whole = Node("name", f"{found[1]}({SLOT})", (call.args[bool(found[2])],)) if found else None
            if whole and call.text not in valued and whole in walk(claim) and whole not in walk(mean):
                yield (
                    node("eq", mean._replace(args=(call, mean.args[1])), whole),
                    f"{spelling(call)} is unbiased",
                )


def weights(claim: Node, valued: set[str]) -> Iterator[tuple[Node, str]]:
    """Summed over i from 1, `p_i`, `p_t(i)` and `p_{t,i}` are probabilities."""
    totals = [own for own in walk(claim) if own.op == "sum" and own.args[1:2] == (number(1),)]
    for total in totals if len({own.args[2] for own in totals if own.text not in "tsn"}) == 1 else ():
        index = Node("name", total.text)
        for weight in dict.fromkeys(own for own in factors(total.args[0]) if _WEIGHT.fullmatch(own.text)):
            is_last = weight.args[-1] == index and all(index not in walk(arg) for arg in weight.args[:-1])
            if is_last and total.text not in "tsn" and weight.text not in valued and total.args[0] != weight:
                whole = total._replace(args=(weight, *total.args[1:]))
                yield node("eq", whole, number(1)), f"the {spelling(weight)} add up to 1"


def labels(claim: Node, valued: set[str]) -> Iterator[tuple[Node, str]]:
    """The y of `\\|w + y x\\|`, as in the perceptron."""
    products = (own for part in walk(claim) if part.op == "norm" for own in walk(part) if own.op == "mul")
    for label, point in dict.fromkeys(own.args for own in products):
        if (letter(label.text), letter(point.text)) == ("y", "x") and label.text not in valued:
            yield node("eq", node("pow", label, number(2)), number(1)), f"{spelling(label)} is 1 or -1"


def binary_cases(claim: Node, valued: set[str]) -> Iterator[tuple[Node, str]]:
    """Cases for two values of a name, and for no others, leave none out."""
    for outer in dict.fromkeys(own for own in walk(claim) if own.op == "if" == own.args[2].op):
        first, second = outer.args[0], outer.args[2].args[0]
        is_open = outer.args[2].args[2].text.startswith("no case")
        is_alike = first.op == second.op == "eq" and first.args[0] == second.args[0]
        if is_open and is_alike and first.args[0].text not in valued:
            yield node("or", first, second), f"{spelling(first)} or {spelling(second)}"


def dual_norms(claim: Node, valued: set[str]) -> Iterator[tuple[Node, str]]:
    """`\\|g\\|_*` times the plain norm of x bounds their inner product."""
    norms = [own for own in walk(claim) if own.op in ("norm", "size")]
    for product in dict.fromkeys(own for own in walk(claim) if own.op == "inner"):
        for slope, point in (product.args, product.args[::-1]):
            sides = [point, point._replace(args=point.args[::-1])][: 1 + (point.op == "sub")]
            duals = [own for own in norms if _compact(own) == f"{_compact(node('norm', slope))}_*"]
            plain = [own for own in norms if any(_compact(own) == _compact(node("norm", s)) for s in sides)]
            if duals and plain:
                bound = node("le", node("abs", product), node("mul", duals[0], plain[0]))
                yield bound, "\\|\\cdot\\|_* is the dual norm"


def _compact(value: Node) -> str:
    return re.sub(r"[\s{}]", "", spelling(value).replace("\\star", "*"))


def logarithmic_slopes(claim: Node) -> Iterator[Node]:
    """That of `\\log p` is that of `p` over `p`, where the step has both."""
    for slope in dict.fromkeys(walk(claim)):
        if slope.op == "derivative" and slope.args[0].op == "log" and len(slope.args) == 2:
            value = slope.args[0].args[0]
            plain = slope._replace(args=(value, slope.args[1]))
        elif slope.op == "name" and slope.text.startswith(LOG_GRADIENT):
            value = slope._replace(text=slope.text.removeprefix(LOG_GRADIENT))
            plain = value._replace(text=GRADIENT + value.text)
        else:
            continue
        if value.op == "name" and value.args and plain in walk(claim):
            yield node("eq", slope, node("div", plain, value))


def by_entries(claim: Node) -> Iterator[tuple[Node, Node]]:
    """A norm or an inner product, as a sum like one of the step's own over the entries of its vectors."""
    totals = [
        own for own in walk(claim) if own.op == "sum" and (_is_whole_range(own) or is_unrestricted(own))
    ]
    for part in dict.fromkeys(own for own in walk(claim) if own.op in ("inner", "norm", "norm1")):
        values = {
            total._replace(args=(term, *total.args[1:]))
            for total in totals
            if total.text not in names(part) and part not in walk(total)
            if (term := _entrywise(part, total)) and not _is_sized(part, total)
            if not _has_other_entries(claim, term)
        }
        if len(values) == 1 and part.op == "norm":
            square = node("pow", part, number(2))
            yield (square, min(values)) if square in walk(claim) else (part, node("sqrt", min(values)))
        elif len(values) == 1:
            yield part, min(values)


def _is_whole_range(total: Node) -> bool:
    """From 1 to a name, or from 0."""
    ends = total.args[1:]
    return len(ends) == 2 and (ends[0] == number(0) or (ends[0] == number(1) and ends[1].op != "sub"))


def _has_other_entries(claim: Node, term: Node) -> bool:
    """Whether one such as `x_0` stands by itself, so that the sum leaves it out."""
    families = {own.text for own in walk(term) if own.op == "name" and own.args}
    return any(own.text in families and own.args[-1].op == "number" for own in walk(claim) if own.args)


def _entrywise(product: Node, total: Node) -> Node | None:
    entries = [own for arg in product.args if (own := entry_of(arg, Node("name", total.text), total))]
    if len(entries) < len(product.args):
        return None
    return node("pow", entries[0], number(2)) if product.op == "norm" else node(_TERMS[product.op], *entries)


def _is_sized(product: Node, total: Node) -> bool:
    """Plain vectors beside a sum from 1 get its size, and so have entries of their own."""
    parts = [own for arg in product.args for own in walk(arg)]
    is_plain = all(own.op != "mul" and re.fullmatch(r"\\?[a-zA-Z]*", own.text) for own in parts)
    return is_plain and total.args[1] == number(1)


def is_divergence(call: Node) -> bool:
    return bool(_DIVERGENCE.fullmatch(call.text)) and [arg.text for arg in call.args[:-2]] in ([], ["K", "L"])


def _weighed(first: Node, second: Node) -> Node:
    return node("mul", first, node("log", node("div", first, second)))


def _spelled_out(call: Node, claim: Node) -> list[Node]:
    """As the step's own sum or integral, or else as its own mean under the first law."""
    found = []
    for total in (own for own in walk(claim) if own.op in ("sum", "integral") and is_unrestricted(own)):
        laws = [_at(law, total) for law in call.args[-2:]]
        if laws[0] in walk(total):
            found.append(total._replace(args=(_weighed(*laws), *total.args[1:])))
    first, second = call.args[-2:]
    for mean in (own for own in walk(claim) if own.op == "expectation" and first.args and second.args):
        law = mean.args[1].text.replace("\\mid", "|").replace(" ", "")
        whole = spelling(first).replace(" ", "")
        if law in (f"_{{{whole}}}", f"_{{{whole.rpartition('(')[0]}}}"):
            found.append(mean._replace(args=(node("log", node("div", first, second)), mean.args[1])))
    return found


def _at(law: Node, total: Node) -> Node:
    """`p` is `p(x)` or `p_x`, as the total has it."""
    point = (Node("name", total.text),)
    forms = (Node("name", law.text + end, point) for end in (f"({SLOT})", f"_{{{SLOT}}}"))
    return law if law.args else next((own for own in forms if own in walk(total)), law)
