"""A quick seeded share of benchmarks/soundness.py."""

from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def soundness(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return import_module("soundness")


def test_no_verdict_is_wrong(soundness):
    tally = soundness.run(40, seed=1, timeout=0.5)
    assert not [key for key in tally if key[1].isupper()]
    assert tally["refuted", "agrees"] and tally["proved", "agrees"]


@pytest.mark.parametrize(
    ("claim", "answer"),
    [
        ("x^2 > 0", {"verdict": "proved"}),
        ("sqrt(x - 1)^2 >= 0", {"verdict": "proved"}),
        ("x^2 >= 0", {"verdict": "vacuous"}),
        ("x^2 >= 0", {"verdict": "refuted", "witness": {"x": "1"}}),
        ("x^2 > 1", {"verdict": "refuted", "witness": {"x": "-1"}}),
        ("log(x) > 1", {"verdict": "undefined", "witness": {"x": "1"}}),
    ],
)
def test_the_judge_catches_wrong_verdicts(soundness, claim, answer):
    assert soundness.check({"vars": {"x": "real"}, "assume": ["x >= 0"], "claim": claim}, answer) == "WRONG"
