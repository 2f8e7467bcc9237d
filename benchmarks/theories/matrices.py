"""Vectors and matrices, and functions of them, whose properties are tried at many points."""

from functools import cache, partial

import numpy as np
from mpmath_judge import NoValue, Unsure

from .numbers import Numbers, require
from .rules import Real

NORMS = {"norm": None, "frobenius": None, "opnorm": 2, "norm1": 1, "norminf": np.inf}
PLAIN = {"transpose": np.transpose, "outer": np.outer, "diag": np.diag}
NUMERIC = {"trace": np.trace, "det": np.linalg.det}


@cache
def pairs(dimension):
    """At several scales, close and far apart, and along the axes."""
    rng = np.random.default_rng(0)
    points = [scale * rng.normal(size=dimension) for scale in (0.02, 0.3, 1, 3, 40) for _ in range(3)]
    steps = [*np.eye(dimension), *(rng.normal(size=dimension) for _ in range(2))]
    close = [(x, x + 0.2 * np.linalg.norm(x) * steps[i % len(steps)]) for i, x in enumerate(points)]
    return [*close, *((x, -x) for x in points[::2]), *((0 * x, x) for x in points[1::2])]


class Matrices(Numbers):
    def read(self, name):
        data = self.point[name]
        if isinstance(data, list):
            return np.array([self._listed(row) for row in data], float)
        return partial(self._looked_up, data) if isinstance(data, dict) else self.of(data)

    def _looked_up(self, table, x):
        """A function that the witness gives by its values at some numbers."""
        for key, value in table.items():
            if np.size(x) == 1 and key[0] not in "[(" and abs(self.of(key) - x) < 1e-12:
                return self.of(value)
        raise Unsure

    def _listed(self, data):
        return [self.of(text) for text in data] if isinstance(data, list) else self.of(data)

    def entry(self, array, *indices):
        require([1 <= i <= size for i, size in zip(indices, array.shape, strict=True)])
        return Real(array[tuple(int(i) - 1 for i in indices)])

    def mult(self, a, b):
        return a @ b if np.ndim(a) and np.ndim(b) else _plain(a * b)

    def div(self, a, b):
        return _plain(super().div(a, b))

    def pow(self, base, exponent):
        if not np.ndim(base):
            return super().pow(base, exponent)
        return np.linalg.matrix_power(base if exponent >= 0 else self.call("inv", base), abs(int(exponent)))

    def compared(self, a, b, signs):
        return (
            super().compared(self._gap(a, b), 0, signs) if np.ndim(a - b) else super().compared(a, b, signs)
        )

    def _gap(self, a, b):
        self.size = max(self.size, np.max(np.abs(a)), np.max(np.abs(b)))
        return self.snapped(Real(np.max(np.abs(a - b))))

    def bind_fun(self, local, variable, body):
        return lambda x: self.value(body, local | {variable.id: x})

    def call(self, name, *args):
        x = args[0]
        if name in self.point:
            result = self.named(name)(x)
            return result + np.zeros_like(x) if name == "grad" else result
        if callable(x):
            return self._has(name, *args)
        if name in NORMS:
            return Real(np.linalg.norm(np.atleast_1d(np.asarray(x, float)), NORMS[name]))
        if name == "inner":
            return Real(np.sum(x * args[1]))
        if name in PLAIN or name in NUMERIC:
            return PLAIN[name](*args) if name in PLAIN else Real(NUMERIC[name](x))
        if name in ("eye", "zeros"):
            return np.eye(int(x)) if name == "eye" else np.zeros([int(size) for size in args])
        return self._spectral(name, x) if np.ndim(x) == 2 else super().call(name, *args)

    def _spectral(self, name, x):
        is_symmetric = self._gap(x, x.T) == 0
        if name == "inv":
            require(self.snapped(Real(np.linalg.svd(x, compute_uv=False)[-1])) != 0)
            self.slack += 1e-15 * np.linalg.cond(x)
            return np.linalg.inv(x)
        if name in ("symmetric", "orthogonal"):
            return is_symmetric if name == "symmetric" else self._gap(x.T @ x, np.eye(len(x))) == 0
        values, vectors = np.linalg.eigh(x)
        if name in ("psd", "pd"):
            return is_symmetric and self.compared(Real(values[0]), 0, "0+" if name == "psd" else "+")
        require(is_symmetric)
        if name in ("lambda_min", "lambda_max"):
            return Real(values[0 if name == "lambda_min" else -1])
        if name != "sqrt":
            raise Unsure
        return vectors @ np.diag([float(self.call("sqrt", Real(v))) for v in values]) @ vectors.T

    def _has(self, name, f, *args):
        """Whether no pair of points shows that the function lacks the property."""
        norm = np.linalg.norm

        def excess(x, y):
            match name, *args:
                case ("convex",):
                    return f((x + y) / 2) - (f(x) + f(y)) / 2
                case "strongly_convex", mu:
                    return f((x + y) / 2) - (f(x) + f(y)) / 2 + mu * norm(x - y) ** 2 / 8
                case "lipschitz", rho:
                    return abs(f(x) - f(y)) - rho * norm(x - y)
                case "smooth", grad, beta:
                    error = abs(f(y) - f(x) - np.sum(grad(x) * (y - x))) - beta * norm(x - y) ** 2 / 2
                    return max(error, norm(grad(x) - grad(y) + 0 * x) - beta * norm(x - y))
                case "subgradient", w, v:
                    return max(f(w) + np.sum(v * (z - w)) - f(z) for z in (w + x, w - x, y))
            raise NoValue

        size, is_fuzzy = self.size, self.is_fuzzy
        holds = all(excess(x, y) <= 1e-9 * (1 + x @ x) for x, y in pairs(self._dimension()))
        is_steep = self.size > 1e6  # then rounding alone may exceed that allowance
        self.size, self.is_fuzzy = size, is_fuzzy or (is_steep and not holds)
        return holds

    def _dimension(self):
        return max([1, *(len(data) for data in self.point.values() if isinstance(data, list))])


def _plain(x):
    """LAPACK takes no long floats."""
    return x.astype(float) if np.ndim(x) else x
