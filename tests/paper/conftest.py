import json
import math

import pytest

from symbound.paper.checking import read_files, with_verdict
from symbound.paper.judge.verdict import judge


@pytest.fixture
def read(tmp_path):
    """The steps of a text, not yet judged, and its warnings."""

    def run(text, name="paper.tex", **others):
        for other, content in others.items():
            (tmp_path / other.replace("_", ".")).write_text(content, encoding="utf-8")
        (tmp_path / name).write_bytes(text.encode())
        return read_files([tmp_path / name])

    return run


@pytest.fixture
def check(read):
    """The steps of a text, judged in this process."""

    def run(text, name="paper.tex", timeout=math.inf):
        return [
            with_verdict(step, judge(json.loads(json.dumps(step.question.to_json())), timeout))
            if step.question
            else step
            for step in read(text, name)[0]
        ]

    return run
