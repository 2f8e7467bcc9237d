"""From files to verdicts. Each step is judged in a worker that can be killed."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..cache import cache_folder
from ..workers import Worker
from ..workers.pool import in_order
from .displays import Step
from .hints import Hint, Hints
from .reading import read_steps
from .tex.document import read_document
from .tex.tokens import NAME_THE_ENCODING, STRAY, Message

STATUSES = (
    "refuted",
    "suspicious",
    "needs-context",
    "unknown",
    "not-read",
    "proved-if",
    "proved",
    "definition",
)
FLAGS = STATUSES[:2]
FAULT = "a fault in symbound"
_NOT_RETRIED = " (in an earlier run: --no-cache or a longer --timeout tries again)"


class Reading:
    """The steps of some files, each as soon as it is read, so that workers can judge them meanwhile.

    A file that an earlier or later one inputs is read there, where its macros are known, and not again.
    """

    def __init__(self, files: Sequence[Path], macros: Sequence[Path] = (), encoding: str = "utf-8") -> None:
        documents = {path.resolve(): read_document(path, macros, encoding) for path in files}
        for path, document in list(documents.items()):
            if any(path in other.inputs for other in documents.values() if other is not document):
                del documents[path]
        self._documents = list(documents.values())

    def __iter__(self) -> Iterator[Step]:
        for number, document in enumerate(self._documents):
            for place, step in read_steps(document):
                yield replace(_unless_undecoded(step), order=(number, place))

    @property
    def messages(self) -> list[Message]:
        """Some are found only as the steps are read."""
        return list(dict.fromkeys(message for document in self._documents for message in document.messages))


def read_files(
    files: Sequence[Path], macros: Sequence[Path] = (), encoding: str = "utf-8"
) -> tuple[list[Step], list[Message]]:
    reading = Reading(files, macros, encoding)
    return as_written(reading), reading.messages


def as_written(steps: Iterable[Step]) -> list[Step]:
    return sorted(steps, key=lambda step: step.order)


def _unless_undecoded(step: Step) -> Step:
    if STRAY not in step.source:
        return step
    reason = f"it holds a byte that could not be decoded: {NAME_THE_ENCODING}"
    return Step(step.file, step.line, step.source, reason=reason, inline=step.inline)


def on_lines(steps: Iterable[Step], file: Path, lines: range) -> Iterator[Step]:
    return (step for step in steps if step.line in lines and Path(step.file).resolve() == file.resolve())


def judged(
    steps: Iterable[Step], jobs: int, timeout: float, *, use_cache: bool = True
) -> Generator[Step, None, None]:
    """The steps in order, each with its final status. `timeout` is for one step."""
    hints = Hints(cache_folder() if use_cache else None)

    def work(worker: Worker, step: Step) -> Step:
        if step.question is None:
            return step
        question = step.question.to_json()
        key = hints.key(question)
        hint = hints.recall(key)
        if hint is not None and 0 < hint.seconds < timeout:
            hint = None  # more time may find more
        verdict, new = _verdict(worker, question, hint or Hint(""), timeout, afresh=not use_cache)
        if new is not None:
            hints.keep(key, new)
        return replace(with_verdict(step, verdict), question=None)

    return in_order(work, steps, jobs)


def with_verdict(step: Step, verdict: dict[str, Any]) -> Step:
    """A step of which only the form was asked stays as it was read, unless it is flagged."""
    is_unmoved = step.question and step.question.is_formal and verdict["status"] not in FLAGS
    return step if is_unmoved else replace(step, **verdict)


class _NoFurther(Exception):
    """The search has come as far as it did before time ran out. The argument is its verdict so far."""


def _is_timeout(reason: str) -> bool:
    return reason == "timeout" or "time ran out" in reason


def _verdict(
    worker: Worker, question: dict[str, Any], hint: Hint, timeout: float, *, afresh: bool
) -> tuple[dict[str, Any], Hint | None]:
    """The fields of the step, and a better hint if there is one."""
    old_reason = hint.reason + _NOT_RETRIED * bool(hint.seconds and _is_timeout(hint.reason))
    remembered = {"reason": old_reason, "tested": hint.tested, "score": hint.score}
    if hint.outcome == "unknown":
        return {"status": "unknown", **remembered}, None

    def watch(verdict: dict[str, Any]) -> None:
        if hint.seconds and (verdict["status"], verdict.get("reason", "")) == (hint.outcome, hint.reason):
            raise _NoFurther(verdict)

    request = {"question": question, "afresh": afresh, "timeout": timeout, **hint._asdict()}
    try:
        outcome = worker.run("symbound.paper.judge.recalling:judge_again", request, timeout, watch)
    except _NoFurther as stop:
        return stop.args[0] | {"reason": old_reason}, None
    verdict = outcome.value
    if verdict is None:
        reason = outcome.reason.strip().splitlines()[-1]
        verdict = {
            "status": "unknown",
            "reason": f"{FAULT}: {reason}" if outcome.status == "fault" else reason,
        }
    if verdict.pop("is_recalled", False):
        return verdict | (remembered if verdict["status"] == "needs-context" else {}), None
    is_cut = outcome.status == "timeout" or _is_timeout(verdict.get("reason", ""))
    new = Hint(
        verdict["status"],
        verdict.get("reason", ""),
        verdict.get("tested", 0),
        float(verdict.get("score", 0)),
        float(timeout) if is_cut else 0.0,
        verdict.pop("grounds", ""),
    )
    return verdict, new if outcome.status in ("done", "timeout") else None


def ranked(steps: Sequence[Step]) -> list[Step]:
    """The steps in order. Refuted ones rank first, then suspicious ones, then any other with a score.

    An inline formula that claims nothing was only there to have its form checked.
    """
    steps = [step for step in steps if not (step.inline and step.status == "definition")]
    worthy = [step for step in steps if step.status in FLAGS or step.score > 0]
    worthy.sort(key=lambda step: (min(STATUSES.index(step.status), len(FLAGS)), -step.score, step.inline))
    ranks = {id(step): rank for rank, step in enumerate(worthy, 1)}
    return [replace(step, rank=ranks.get(id(step))) for step in steps]


def exit_code(steps: Sequence[Step], *, strict: bool) -> int:
    """An inline step counts only if it is flagged: `strict` does not ask for a proof of every aside."""
    statuses = {step.status for step in steps if step.status in FLAGS or not step.inline}
    if "refuted" in statuses or (strict and "suspicious" in statuses):
        return 1
    return 3 if strict and statuses - {"proved", "definition"} else 0
