"""Decide claims in this process, each within some CPU time.

A worker that overruns is replaced, which costs several times a short limit. Here the search is interrupted
instead, and the load on the machine changes nothing.
"""

import signal
import sys
import traceback
from contextlib import suppress

from symbound.decide import verdict
from symbound.decide.proving import library_checker
from symbound.decide.result import Result
from symbound.terms import InputError


class Overrun(BaseException):
    pass


def _interrupt(_, frame):
    """A lemma is proved and a module is imported once for all claims, so those may finish.

    So must Z3's wrappers: one that is stopped before it counts its reference still releases it, which
    corrupts the heap.
    """
    modules = {
        each.f_globals.get("__name__", "").partition(".")[0] for each, _ in traceback.walk_stack(frame)
    }
    if not library_checker()._open and modules.isdisjoint(("importlib", "z3")):
        raise Overrun


def answers(claims, seconds):
    """As `symbound prove --batch` gives them."""
    sys.setrecursionlimit(10_000)
    sys.unraisablehook = lambda _: None
    signal.signal(signal.SIGPROF, _interrupt)
    for claim in claims:
        told = [{"verdict": "unknown"}]
        verdict.report = lambda answer, limit=None, told=told: told.append(dict(answer))
        with suppress(Overrun):
            signal.setitimer(signal.ITIMER_PROF, seconds, 0.2)  # again, since a destructor may swallow it
            try:
                told.append(verdict.decide(claim | {"timeout": 1e6}))
            except InputError as error:
                told.append({"verdict": "error", "reason": str(error)})
            except Exception as error:
                told.append({"verdict": "unknown", "_fault": repr(error)})
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        answer = {key: value for key, value in told[-1].items() if key != "_replaying"}
        fault = answer.get("_fault") or ""
        if fault and "Overrun" not in fault:  # ctypes turns the interruption into an error of its own
            answer["reason"] = f"a fault in symbound: {fault[-600:]}"
        yield Result(**answer).to_json()
