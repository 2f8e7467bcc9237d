"""Mutation-test the kernel: remove each side condition, in a temporary copy, and require a test to fail.

Run `python benchmarks/mutants.py [WORD]` from a checkout. WORD keeps the mutants whose description has it.
"""

from __future__ import annotations

import ast
import io
import multiprocessing
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
MODULES = (
    "kernel/facts kernel/smt kernel/calculus kernel/enclosure kernel/definedness kernel/intervals terms/tree"
)
TESTS = ["tests/kernel/test_side_conditions.py", "tests/kernel/test_intervals.py"]
CHECKS = ("_require", "_require_same", "_check_argument", "_check_bound", "smooth.append")

Change = tuple[ast.AST, str]  # a node, and the text that replaces it


def _refuses(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Raise) or ast.unparse(statement) == "return None"


def _removals(node: ast.AST, function: str) -> Iterator[Change]:
    """The ways of dropping a condition at `node`, which stands in `function`."""
    if isinstance(node, ast.If) and _refuses(node.body[-1]) and function not in ("_fraction", "_root"):
        either = isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or)
        yield from ((part, "False") for part in (node.test.values if either else [node.test]))  # type: ignore[attr-defined]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if ast.unparse(node.value.func) in CHECKS:
            yield node, "pass"
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "_derived" and len(node.args) == 2:
        premises = node.args[1].elts if isinstance(node.args[1], ast.List) else []
        yield from [(premise, "*[]") for premise in premises] or [(node.args[1], "[]")]
    elif isinstance(node, ast.IfExp) and "_derived" in ast.unparse(node.body):
        yield node.test, "True"
    elif isinstance(node, ast.Return) and node.value is not None:
        if function == "establishes" and isinstance(node.value, ast.BoolOp):
            yield from ((part, "True") for part in node.value.values)
        elif function == "_conditions" and isinstance(node.value, ast.List):
            yield from ((part, "TRUE") for part in node.value.elts)
        elif function in ("_domain", "_steps") and ast.unparse(node.value) != "TRUE":
            yield node.value, "TRUE"


def mutants(module: str) -> Iterator[tuple[str, bytes]]:
    """A description and the changed source, for each condition in `module`."""
    source = (ROOT / "symbound" / f"{module}.py").read_bytes()
    lines = source.splitlines(keepends=True)
    for function in ast.walk(ast.parse(source)):
        if not isinstance(function, ast.FunctionDef):
            continue
        for node in ast.walk(function):
            for part, text in _removals(node, function.name):
                assert isinstance(part, ast.expr | ast.stmt) and part.end_lineno is not None
                before = b"".join(lines[: part.lineno - 1]) + lines[part.lineno - 1][: part.col_offset]
                after = lines[part.end_lineno - 1][part.end_col_offset :] + b"".join(lines[part.end_lineno :])
                yield f"{module}.py:{part.lineno}: {ast.unparse(part)[:80]}", before + text.encode() + after


def _run_tests(copy: Path) -> None:
    os.chdir(copy)
    sys.path.insert(0, str(copy))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with redirect_stdout(io.StringIO()):
        sys.exit(pytest.main(["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *TESTS]))


def passes(copy: Path) -> bool:
    """A forked child starts with the libraries loaded, and with nothing of symbound."""
    child = multiprocessing.get_context("fork").Process(target=_run_tests, args=(copy,))
    child.start()
    child.join()
    if child.exitcode not in (0, 1):
        raise SystemExit(f"the tests did not run: pytest's exit code was {child.exitcode}")
    return child.exitcode == 0


def rewrite(path: Path, source: bytes) -> None:
    path.write_bytes(source)
    Path(cache_from_source(str(path))).unlink(missing_ok=True)  # or a quick change could go unseen


def main(word: str = "") -> int:
    for library in ("flint", "lark", "mpmath", "z3"):
        import_module(library)
    killed, survivors = 0, 0
    with tempfile.TemporaryDirectory() as directory:
        copy = Path(directory)
        for name in ("symbound", "tests"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if not passes(copy):
            raise SystemExit("the tests fail with no mutation")
        for module in MODULES.split():
            path = copy / "symbound" / f"{module}.py"
            original = path.read_bytes()
            for description, source in mutants(module):
                if word in description:
                    rewrite(path, source)
                    survived = passes(copy)
                    killed, survivors = killed + (not survived), survivors + survived
                    print("SURVIVED" if survived else "killed  ", description, flush=True)
            rewrite(path, original)
    print(f"{killed} killed, {survivors} survived")
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
