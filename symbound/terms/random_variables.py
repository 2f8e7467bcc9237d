"""How `rv`s are encoded: functions of one outcome, drawn from one distribution."""

from .operators import forall, op
from .sorts import OUTCOME, dist
from .tree import Term, Var

MEASURE = Var("P", dist(OUTCOME))  # `P` is reserved, so no name of a user's can clash
OMEGA = Var("<outcome>", OUTCOME)


def almost_surely(statement: Term) -> Term:
    """`statement`, at every outcome of positive probability if it depends on the outcome."""
    if OMEGA not in statement.free:
        return statement
    return forall(OMEGA, op("implies", op("support", MEASURE, OMEGA), statement))
