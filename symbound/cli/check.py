"""`symbound check`: judge the steps of LaTeX and Markdown documents."""

import gc
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="LaTeX, Markdown, Quarto or MyST files.")
    ],
    macros: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Read macros from this file first; repeat for more."),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Exit 1 on a suspicious step too, and 3 on any other unproved one."),
    ] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="List only refuted and suspicious steps, and the summary.")
    ] = False,
    lines: Annotated[
        str | None, typer.Option(metavar="A-B", help="Judge only the steps on these lines of the first file.")
    ] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page of the steps.")] = None,
    encoding: Annotated[str, typer.Option(metavar="NAME", help="The encoding of the files.")] = "utf-8",
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for each step.")] = 10.0,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Workers; one a core by default.")
    ] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Search afresh, and neither read nor write the cache.")
    ] = False,
    form: Annotated[
        str, typer.Option("--format", metavar="NAME", help="text, json, or github for workflow annotations.")
    ] = "text",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check the derivations in LaTeX or Markdown documents."""
    from rich.console import Console
    from rich.progress import Progress

    from ..paper import output
    from ..paper.checking import FLAGS, Reading, as_written, exit_code, judged, on_lines, ranked
    from ..paper.displays import Step
    from ..terms import InputError

    if not timeout > 0:
        raise typer.BadParameter("--timeout must be a positive number of seconds")
    if form not in ("text", "json", "github"):
        raise typer.BadParameter(f"--format must be text, json or github, and not '{form}'")
    if as_json and form == "github":
        raise typer.BadParameter("--json and --format github cannot be used together")
    if html is not None and (html.suffix.lower() not in (".html", ".htm") or not html.parent.is_dir()):
        raise typer.BadParameter("--html must name an .html file in a folder that exists")
    chosen = None if lines is None else _line_range(lines)
    gc.set_threshold(100_000, 20, 20)  # a document is millions of tokens, which hold no cycles
    sys.setswitchinterval(0.0005)  # reading must not keep the workers' answers waiting
    reading, console = Reading(files, macros or [], encoding), Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("checking", total=None)

        def unjudged() -> Iterator[Step]:
            total = 0
            for step in reading if chosen is None else on_lines(reading, files[0], chosen):
                total += 1
                yield step
            progress.update(task, total=total)
            for message in reading.messages:
                print(output.as_warning(message), file=sys.stderr)

        steps = []
        with closing(
            judged(unjudged(), jobs or os.cpu_count() or 1, timeout, use_cache=not no_cache)
        ) as results:
            for step in results:
                steps.append(step)
                progress.advance(task)
    steps = ranked(as_written(steps))
    if as_json or form == "json":
        print(json.dumps([output.as_json(step) for step in steps]))
    else:
        for step in output.by_urgency(steps):
            is_routine = form == "text" and (not step.inline or chosen is not None)
            if step.status in FLAGS or (not quiet and (step.rank or is_routine)):
                print(output.as_text(step) if form == "text" else output.as_annotation(step, strict=strict))
        print(output.summary(steps))
    if html is not None:
        try:
            html.write_text(output.as_html(steps, reading.messages), encoding="utf-8")
        except OSError as error:
            raise InputError(f"cannot write {html}: {error.strerror}") from None
    raise typer.Exit(exit_code(steps, strict=strict))


def _line_range(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text.strip())
    if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise typer.BadParameter(f"--lines must be A-B with 1 <= A <= B, such as 40-90, and not '{text}'")
    return range(int(match[1]), int(match[2] or match[1]) + 1)
