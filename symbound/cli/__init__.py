"""The `symbound` command."""

from __future__ import annotations

import os
import sys
import traceback

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports the two signals


def main() -> None:
    """Run a command. Bad input exits 2 with its message, and a fault of our own exits 4."""
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit
        sys.exit(PIPE_CLOSED)


def _run() -> int | str | None:
    from .app import app

    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="symbound")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # typer would exit 1, which means "false"
            raise stop.__context__ from None
        sys.stdout.flush()
        return stop.code
    except Exception as error:
        from ..terms import InputError

        if isinstance(error, InputError):
            print(f"error: {error}", file=sys.stderr)
            return 2
        traceback.print_exc()
        print("This is a fault in symbound, not in your input.", file=sys.stderr)
        return 4
    return 0
