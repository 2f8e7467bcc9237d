"""Which instances each theorem has."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from .model import Model

# A function takes a random generator, and parameters with defaults.
Instance = Model | Callable[..., Model]
Sweep = tuple[str, str, Sequence[int]]  # for a plot: what is observed, a parameter, and its values


@dataclass(frozen=True)
class Experiment:
    instances: Mapping[str, Instance]
    sweep: Sweep | None
    through: str | None = None


_declared: dict[str, Experiment] = {}


def experiment(ids: str, sweep: Sweep | None = None, **instances: Instance) -> None:
    """Give each of `ids` these instances. `worst` is the one built to come closest to the bound."""
    for id in ids.split():
        assert id not in _declared, f"{id} has two experiments"
        _declared[id] = Experiment(instances, sweep)


def checked_through(id: str, other: str) -> None:
    """A statement about all learners and sizes cannot be evaluated, so its quantitative form is."""
    _declared[id] = Experiment({}, None, other)


@cache
def experiments() -> Mapping[str, Experiment]:
    package = import_module(".instances", __package__)
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
    return _declared


def has_experiment(id: str) -> bool:
    return id in experiments()
