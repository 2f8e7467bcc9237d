"""Measure `symbound check` on documents that you supply.

    python benchmarks/papers.py coverage paper.tex,macros.sty notes.md

Each argument is a document, followed after commas by the files that hold its macros.

coverage   how many steps are read, proved and held in models, and every flag
audit      the same, and 100 proved steps drawn at random, to be compared with the source by eye
sample     steps drawn at random, beside their readings, to be compared by eye
plant      one wrong constant, sign and direction in each proved step, and what becomes of it
scale      the time for each document, and for several copies of its text
again      the time of the command, and of a second run after a line and a step are put in
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from symbound.paper.checking import FAULT, FLAGS, judged, ranked, read_files
from symbound.paper.displays import Step
from symbound.paper.elaborate.meaning import Translator, fits
from symbound.paper.elaborate.showing import shown
from symbound.paper.formula.nodes import Node
from symbound.paper.output import as_text, by_urgency, summary

TIMEOUT = 10.0
NEW_STEP = b"\n\n\\[ (p + q)^2 \\le 2p^2 + 2q^2 \\]\n"
PROVED = ("proved", "proved-if")
OPPOSITES = {"add": "sub", "sub": "add", "le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}


def processor_seconds() -> float:
    """Of this process and its finished workers. Unlike the clock, it hardly depends on other load."""
    return sum(os.times()[:4])


def read(documents: list[list[Path]]) -> list[Step]:
    return [step for document, *macros in documents for step in read_files([document], macros)[0]]


def proved(steps: list[Step], jobs: int) -> tuple[list[Step], list[Step]]:
    """Every verdict, and the unjudged form of each proved step whose sides differ."""
    verdicts = list(judged(steps, jobs, TIMEOUT, use_cache=False))
    return verdicts, [
        step
        for step, verdict in zip(steps, verdicts, strict=True)
        if verdict.status in PROVED and step.question and len(set(step.question.claim.args)) > 1
    ]


def coverage(documents: list[list[Path]], jobs: int) -> tuple[list[Step], list[Step]]:
    """As `proved`, for all the documents. The shares are of displayed steps."""
    everything: list[Step] = []
    good: list[Step] = []
    for document in documents:
        start = time.monotonic()
        verdicts, own = proved(read([document]), jobs)
        print(f"{document[0].name} ({time.monotonic() - start:.0f} s)\n{summary(verdicts)}", flush=True)
        everything, good = everything + verdicts, good + own
    print(f"all\n{summary(everything)}")
    displayed = [step for step in everything if not step.inline]
    claims = [step for step in displayed if step.status != "definition"]
    for label, among, count in (
        ("displayed steps read", displayed, sum(step.status != "not-read" for step in displayed)),
        ("proved, of those that are no definition", claims, sum(step.status in PROVED for step in claims)),
        ("proved or held in models", claims, sum(s.status in PROVED or s.tested > 0 for s in claims)),
        ("flagged, inline steps too", everything, sum(step.status in FLAGS for step in everything)),
        (
            "timed out",
            everything,
            sum(s.reason == "timeout" or "time ran out" in s.reason for s in everything),
        ),
    ):
        print(f"{label}: {count} of {len(among)} ({count / max(len(among), 1):.1%})")
    for step in by_urgency(ranked(everything)):
        if step.status in FLAGS or FAULT in step.reason:
            print(as_text(step))
    return everything, good


def slips(value: Node, kind: str) -> Iterator[Node]:
    """`value` with one slip of that kind, in every possible place."""
    if kind == "constant" and value.op == "number" and value.text.isdigit():
        yield from (Node("number", str(wrong)) for wrong in (int(value.text) + 1, 2 * int(value.text) or 2))
    elif value.op in (("add", "sub") if kind == "sign" else ()):
        yield value._replace(op=OPPOSITES[value.op])
    for position, arg in enumerate(value.args):
        for slip in slips(arg, kind):
            yield value._replace(args=(*value.args[:position], slip, *value.args[position + 1 :]))


def plant(steps: list[Step], jobs: int, rng: random.Random) -> None:
    kinds, mutants = [], []
    for step in steps:
        assert step.question is not None
        claim = step.question.claim
        turned = [claim._replace(op=OPPOSITES[claim.op])] if claim.op in OPPOSITES else []
        choices = {
            "constant": [*slips(claim, "constant")],
            "sign": [*slips(claim, "sign")],
            "direction": turned,
        }
        for kind, options in choices.items():
            if fitting := [wrong for wrong in options if fits(wrong, step.question.sorts)]:
                wrong = rng.choice(fitting)
                reading = shown(Translator(step.question.sorts).terms([wrong])[0])
                kinds.append(kind)
                mutants.append(replace(step, read_as=reading, question=replace(step.question, claim=wrong)))
    verdicts = list(judged(mutants, jobs, TIMEOUT, use_cache=False))
    print("\nPlanted slips. One that is still proved may be true: judge it by eye.")
    for kind in dict.fromkeys(kinds):
        print(kind, dict(Counter(step.status for k, step in zip(kinds, verdicts, strict=True) if k == kind)))
    wrong_steps = [step for step in verdicts if step.status not in PROVED]
    flagged = sum(step.status in FLAGS for step in wrong_steps)
    print(f"flagged: {flagged} of the {len(wrong_steps)} that are no longer proved")
    for step in verdicts:
        if step.status not in FLAGS:
            print(as_text(step))


@contextmanager
def copied(document: Path) -> Iterator[Path]:
    """A copy that may be edited, among links to the files beside the document, which it may input."""
    with tempfile.TemporaryDirectory() as folder:
        for other in document.resolve().parent.iterdir():
            if other.name != document.name:
                Path(folder, other.name).symlink_to(other)
        yield Path(shutil.copyfile(document, Path(folder, document.name)))


def around_body(text: bytes) -> tuple[bytes, bytes, bytes]:
    start = found.end() if (found := re.search(rb"\\begin\{document\}|\A---\n(?s:.*?)\n---\n", text)) else 0
    body, end, rest = text[start:].partition(b"\\end{document}")
    return text[:start], body, end + rest


def scale(documents: list[list[Path]], jobs: int, most: int) -> None:
    for document, *macros in documents:
        for copies in (1, most):
            with copied(document) as path:
                head, body, tail = around_body(path.read_bytes())
                path.write_bytes(head + b"\n\n".join([body] * copies) + tail)
                start, used = time.monotonic(), processor_seconds()
                steps = read([[path, *macros]])
                reading = processor_seconds() - used
                list(judged(steps, jobs, TIMEOUT, use_cache=False))
            print(
                f"{document.name} x{copies}: {len(steps)} steps, {time.monotonic() - start:.1f} s; "
                f"{processor_seconds() - used:.1f} s of CPU, {reading:.1f} of them to read"
            )


def again(documents: list[list[Path]], jobs: int) -> None:
    for document, *macros in documents:
        with copied(document) as path, tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-m", "symbound", "check", str(path), "--json", f"--jobs={jobs}"]
            command += [f"--macros={file}" for file in macros]
            runs = []
            for label in ("first", "second"):
                start, used = time.monotonic(), processor_seconds()
                done = subprocess.run(
                    command, capture_output=True, env=os.environ | {"SYMBOUND_CACHE": cache}
                )
                seconds, cpu = time.monotonic() - start, processor_seconds() - used
                print(f"{document.name}, {label} run: {seconds:.1f} s; {cpu:.1f} s of CPU", flush=True)
                runs.append(Counter((step["source"], step["status"]) for step in json.loads(done.stdout)))
                head, body, tail = around_body(path.read_bytes())
                path.write_bytes(head + b"\n\n" + body + NEW_STEP + tail)
            print(f"statuses that changed: {list(runs[0] - runs[1])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["coverage", "audit", "sample", "plant", "scale", "again"])
    parser.add_argument("documents", nargs="+", type=lambda text: [Path(part) for part in text.split(",")])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    if options.measure == "sample":
        steps = [step for step in read(options.documents) if step.read_as]
        for step in rng.sample(steps, min(60, len(steps))):
            print(f"{Path(step.file).name}:{step.line}\n    {step.source}\n    {step.read_as}  {step.sorts}")
    elif options.measure == "scale":
        scale(options.documents, options.jobs, options.copies)
    elif options.measure == "again":
        again(options.documents, options.jobs)
    else:
        verdicts, good = coverage(options.documents, options.jobs)
        if options.measure == "audit":
            steps = [step for step in verdicts if step.status in PROVED]
            for step in rng.sample(steps, min(100, len(steps))):
                print(f"{as_text(step)}\n    source: {step.source}")
        elif options.measure == "plant":
            plant(good, options.jobs, rng)


if __name__ == "__main__":
    main()
