import json
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def symbound(*args):
    return subprocess.run([sys.executable, "-m", "symbound", *map(str, args)], capture_output=True, text=True)


def test_a_proof_in_sympy_verifies():
    run = symbound("verify", EXAMPLES / "sympy_proof.py", "--json")
    (result,) = json.loads(run.stdout)
    assert (run.returncode, result["status"], result["assumed"], result["steps"]) == (0, "proved", [], 4)


def test_a_spoiled_constant_gets_file_line_step_and_counterexample(tmp_path):
    lines = (EXAMPLES / "sympy_proof.py").read_text().splitlines()
    number = lines.index("        le(eps),")
    lines[number] = "        le(eps / 2),"
    spoiled = tmp_path / "spoiled.py"
    spoiled.write_text("\n".join(lines))
    run = symbound("verify", spoiled)
    assert run.returncode == 1
    assert f"{spoiled}:{number + 1}: refuted: B*rho/sqrt(T) <= eps/2\n  at " in run.stdout


def test_assuming_lemmas_is_only_conditional():
    (result,) = json.loads(symbound("verify", "chebyshev", "--assume-lemmas", "--json").stdout)
    assert result["status"] == "conditional"
    assert "markov" in result["assumed"]


def test_list_searches_titles_and_summaries():
    found = {row["id"] for row in json.loads(symbound("list", "Perceptron", "--json").stdout)}
    assert {"perceptron", "perceptron-scale"} <= found
    assert "hoeffding" not in found


@pytest.mark.parametrize("name", ["induction", "modus", "Z3", "Arb"])
def test_axioms_names_what_is_trusted(name):
    assert name in symbound("axioms").stdout
