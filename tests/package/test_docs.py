"""The Python examples in the manual run, their theorems verify, and its commands print what it shows."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import symbound

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TRANSCRIPTS = re.findall(
    r"^\$ (symbound .*)\n((?:[^$`\n].*\n)+)", "".join(page.read_text() for page in PAGES), re.MULTILINE
)


def code_of(page):
    return "\n\n".join(re.findall(r"^```python\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(code_of, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    script = tmp_path / "page.py"
    script.write_text(code_of(page))
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    if "@theorem" in code_of(page):
        assert {result.status for result in symbound.verify(script)} == {"proved"}


@pytest.mark.slow
@pytest.mark.parametrize(("command", "shown"), TRANSCRIPTS, ids=[command for command, _ in TRANSCRIPTS])
def test_a_command_prints_what_the_manual_shows(command, shown):
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)], cwd=ROOT, capture_output=True, text=True
    )
    printed = " ".join((done.stdout + done.stderr).split())
    pieces = [" ".join(piece.split()) for line in shown.splitlines() for piece in line.split("...")]
    assert [piece for piece in pieces if piece not in printed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+\.(?:md|py|png|svg|tex|ipynb))[#)]", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_table_of_the_library_is_current():
    script = runpy.run_path(str(ROOT / "docs/library.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run python docs/library.py"
    assert script["index_file"]().read_text(encoding="utf-8") == script["index"](), (
        "run python docs/library.py"
    )
