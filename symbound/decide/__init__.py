"""Verdicts on claims, and the killable worker processes that keep every search within its time limit."""

from .pool import in_order
from .result import EXIT_CODES, Result
from .serving import report
from .worker import Outcome, Worker, warm_worker

__all__ = ["EXIT_CODES", "Outcome", "Result", "Worker", "in_order", "report", "warm_worker"]
