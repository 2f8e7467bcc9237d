"""What the grammar can tell of a part's sort from its looks, before sorts are inferred."""

from __future__ import annotations

import re

from .cursor import NOT_NUMBERS, Cursor
from .layout import ANGLE, DOUBLE_BARS, Item, everything, split, visible, written
from .nodes import Node, carriers, is_capital, is_variate, letter, number, script_slots, stem, walk
from .symbols import SIGNS

_NUMBER_VALUED = re.compile(r"\\mathrm\{(tr|Tr|trace|rank|Re|Im)\}|\\(det|dim|lambda|kappa|ell|mathcal\{L\})")
_USUALLY_ARRAYS = re.compile(r"[abdghsu-zA-Z]|\\(theta|beta|mu|phi|varphi|psi|xi|Sigma|Lambda|Phi|Psi|Theta)")


class Looks(Cursor):
    def is_matrix(self, value: Node) -> bool:
        """Whether it may be a matrix, or anything else of which only sums and multiples are understood."""
        if value.op == "name":
            is_applied = value.text.endswith(")") and not _NUMBER_VALUED.fullmatch(stem(value.text))
            is_applied &= self.habits.sorts.get(value.text) not in ("int", "real")
            is_applied &= not (
                value.text.startswith("\\nabla") or len(value.args) > 1 + script_slots(value.text)
            )
            return self.habits.sort(value.text) in NOT_NUMBERS or (
                is_applied and any(self.is_matrix(arg) and not self.is_set(arg) for arg in value.args)
            )
        if value.op in ("sum", "expectation", "variance", "integral"):
            return self.is_matrix(value.args[0])
        if value.op == "mul" and self.is_matrix(value.args[0]) and not self.is_alien(value):
            last = value.args[1]  # a small letter after a matrix is a vector
            return self.is_matrix(last) or last.op in ("number", "div") or self.may_be_matrix(last)
        is_linear = value.op in ("add", "sub", "neg", "mul", "div", "pow", "sqrt")
        return value.op in ("matrix", "transposed", "diag") or (
            is_linear and any(map(self.is_matrix, value.args))
        )

    def is_alien(self, value: Node) -> bool:
        """Whether its arithmetic may not even be that of real matrices."""
        if value.op == "name":
            return self.is_matrix(value) and self.habits.sort(value.text) != "matrix"
        is_linear = value.op in ("add", "sub", "neg", "mul", "div", "sum", "expectation", "transposed", "pow")
        return value.op == "matrix" or (is_linear and any(map(self.is_alien, value.args)))

    def is_vector(self, name: Node) -> bool:
        return self.habits.is_vector(name.text) or name.text.startswith("\\nabla")

    def has_integral_norms(self, value: Node) -> bool:
        """Whether it is a function or a random variable, whose p-norms are not those of a vector."""
        usual = "function" if value.text == "f" else ""
        return self.habits.sorts.get(value.text, usual) in ("function", "random")

    def is_set(self, value: Node) -> bool:
        return self.habits.sorts.get(value.text) == "set"

    def is_ranged_over(self, name: str) -> bool:
        return bool(re.search(rf"\\in {re.escape(name)}(\}}| :)", written(self.notes.whole)))

    def may_be_matrix(self, value: Node) -> bool:
        """In a norm or beside a transpose, a capital is a matrix unless declared otherwise."""
        return any(
            part.op in ("transposed", "matrix")
            or (part.op == "pow" and self.may_be_matrix(part.args[0]))
            or part.text.startswith("\\nabla^{2}")
            or part.op == "name"
            and (is_capital(part.text) or self.habits.sort(part.text) in NOT_NUMBERS)
            and not part.text.endswith(")")
            and self.habits.sort(part.text) != "vector"
            for part in carriers(value)
        )

    def is_random_vector(self, value: Node) -> bool:
        return is_variate(value) and any(item.text == "\\mathbb{E}" for item in everything(self.notes.whole))

    def is_weight(self, script: Node) -> bool:
        """Whether what stands below a norm is a matrix, and not the name of a space."""
        is_inverse = script.op == "pow" and script.args[1] == number(-1) and self.may_be_matrix(script)
        is_named = script.op == "name" and (self.is_matrix(script) or script.text.startswith("\\nabla^{2}"))
        return (is_inverse or is_named) and not self.is_alien(script)

    def is_round_product(self, group: Item) -> bool:
        """Whether `(u, v)` pairs two vectors, as a term or a factor of a formula that has a norm."""
        parts = [visible(part) for part in split(group.parts[0], [","])[0]]
        is_term = any(own is group for own in self.notes.whole)
        if len(parts) != 2 or not (is_term and all(parts)) or self.habits.is_redefined(DOUBLE_BARS):
            return False
        normed = {
            own.text
            for item in everything(self.notes.whole)
            if item.text == DOUBLE_BARS
            for own in item.parts[0]
        }
        firsts = {part[0].text for part in parts if part[0].is_name}
        are_vectors = all(part[0].text in normed or self.habits.is_vector(part[0].text) for part in parts)
        return are_vectors and not firsts.isdisjoint(normed)

    def is_primed_array(self, value: Node, start: int) -> bool:
        """A name has left its prime only if that is a transpose. A bracket cannot make another name."""
        is_name = value.op == "name" and self.items[start].is_name and value.text[-1] not in ")]"
        parts = [part for part in walk(value) if part.op == "name"]
        has_matrix = any(self.habits.sort(part.text) == "matrix" for part in parts)
        has_matrix |= self.habits.is_redefined("'") and any(map(self.is_vector, carriers(value)))
        return (is_name or (has_matrix and self.items[start].is_group)) and not self.is_alien(value)

    def is_transpose(self, base: Node) -> bool:
        """Whether `^T` is one. It is a power only where T is also a number."""
        parts = [part for part in carriers(base) if part.op == "name"]
        if self.is_matrix(base) or any(map(self.is_vector, parts)):
            return True
        if any(part.op == "number" for part in carriers(base)):
            return False  # as in (1 - q)^T
        followed = self.peek() not in ("", *SIGNS, "/")
        is_number = "T" in self.habits.usage or self.habits.sorts.get("T") in ("int", "real")
        is_usual = len(parts) == len(list(carriers(base))) and all(
            _USUALLY_ARRAYS.fullmatch(letter(part.text))
            and self.habits.sorts.get(part.text) not in ("int", "real")
            for part in parts
        )
        is_form = base.op in ("add", "sub") and written(self.items[self.position + 1 :][:1]) == "^{- 1}"
        if (is_usual and (followed or not is_number)) or is_form:
            self.notes.guess("^T is a transpose")
            return True
        if parts and (followed or not is_number):
            self.notes.doubt("^T is a power" if is_number else "^T is a transpose")
        return bool(parts) and not is_number

    def is_array(self, value: Node) -> bool:
        """Whether it is surely no number. With a transpose it may be one, which its sorts will show."""
        has_transpose = any(part.op == "transposed" for part in walk(value))
        return self.is_alien(value) or (self.is_matrix(value) and not has_transpose)

    def shows_sort(self, value: Node) -> bool:
        """Whether a small letter beside its capitals, or a product in the formula, tells what they are."""
        has_product = any(item.text in (ANGLE, "\\top") for item in everything(self.notes.whole))
        return has_product or not all(map(self.may_be_matrix, carriers(value)))
