"""`symbound verify`: check derivations, once or on each save."""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from .exit_codes import exit_code

if TYPE_CHECKING:
    from ..decide.second_opinions import SecondOpinions
    from ..theory.outcome import Verification


def verify(
    targets: Annotated[list[str] | None, typer.Argument(metavar="[ID or FILE.py]...")] = None,
    timeout: Annotated[float, typer.Option(metavar="S", min=0.001, help="Seconds for each step.")] = 60,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Workers for the whole library.")
    ] = None,
    assume_lemmas: Annotated[
        bool,
        typer.Option("--assume-lemmas", help="Skip the proofs of lemmas: quicker, but only conditional."),
    ] = False,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Search afresh: replay no stored derivation, and store none.")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on each save, until Ctrl-C.")] = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Search afresh, and show what was used and where the time went.")
    ] = False,
    recheck: Annotated[
        bool, typer.Option("--recheck", help="Put each query that Z3 answered to cvc5 too.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check derivations; the whole library by default."""
    from ..decide.second_opinions import SecondOpinions
    from ..decide.verify import Verifier
    from ..decide.watching import rounds
    from ..terms import InputError

    opinions = SecondOpinions(timeout) if recheck else None
    verifier = Verifier(timeout, assume_lemmas, not (no_cache or trace), trace, opinions)
    if not watch:
        raise typer.Exit(_printed(verifier.verifications(targets or [], jobs), opinions, as_json))
    for results in rounds(verifier, targets or []):
        try:
            _printed(results, opinions, as_json)
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
        print("waiting for a save; Ctrl-C stops\n", file=sys.stderr, flush=True)


def _printed(
    verifications: Iterable["Verification"], opinions: "SecondOpinions | None", as_json: bool
) -> int:
    """Print each result as it comes, and give the exit code."""
    from ..decide.result import trace_text
    from ..decide.scope import SCOPES

    results = []
    for result in verifications:
        results.append(result)
        rests = f"  on {', '.join(result.assumed)}" if result.status == "conditional" else ""
        scope = f", {SCOPES[result.scope]}" if result.scope else ""
        steps = f"{result.steps} step{'s' * (result.steps != 1)}"
        lines = [f"{result.status:<12}{result.id}  ({steps}, {result.seconds:.1f} s{scope}){rests}"]
        lines += [f"  warning: {warning}" for warning in result.warnings]
        lines += [trace_text(result._trace)] if result._trace else []
        print(*lines, *result.problems, sep="\n", file=sys.stderr if as_json else sys.stdout, flush=True)
    if opinions:
        print(opinions.summary(), file=sys.stderr if as_json else sys.stdout)
    counts = Counter(result.status for result in results)
    if as_json:
        print(json.dumps([result.to_json() for result in results]), flush=True)
    else:
        print(", ".join(f"{count} {status}" for status, count in counts.most_common()), flush=True)
    return exit_code(any_false=counts["failed"] > 0, any_undecided=counts["unknown"] > 0)
