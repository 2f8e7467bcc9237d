"""The bound and the observations, as the sample size or the number of steps grows."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any

from ..kernel.intervals import working_precision
from ..terms import InputError
from ..terms.latex_names import symbol
from ..theory import TheoremRecord
from ..theory.loading import by_id
from .arithmetic import PRECISION, ends, middle
from .findings import Finding
from .registry import experiments
from .runner import Progress, build, can_build, examine, experiment_of, generator, read_changes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BOUND = {"color": "#222222", "linewidth": 1.3, "label": "bound"}
_OBSERVED = {"color": "#0072b2", "marker": "o", "markersize": 4, "linestyle": "none", "label": "observed"}


def has_plot(id: str) -> bool:
    """Whether the result has an experiment with a size to grow."""
    return id in experiments() and experiments()[id].sweep is not None


def caption(id: str) -> str:
    """Plain text to go under `figure(id)`."""
    found = experiment_of(id)
    about = {name: build(x, generator(0, name), {}).about for name, x in found.instances.items()}
    instances = " ".join(f"{name.capitalize()}: {text}." for name, text in about.items())
    return f"The bound and what was observed. {instances}"


def figure(
    id: str,
    values: Mapping[str, Any] | None = None,
    *,
    seed: int = 0,
    progress: Progress = lambda name, share: None,
) -> Figure:
    """A panel for each instance, all on one scale. A value for the size that grows is where the plot ends."""
    from matplotlib.figure import Figure

    theorem, found = by_id(id), experiment_of(id)
    if found.sweep is None:
        raise InputError(f"{id} has no sample size or number of steps to plot against")
    changes, (quantity, size, sizes) = read_changes(theorem, found, values or {}), found.sweep
    if size in changes:
        sizes = sorted({max(1, x * changes[size] // sizes[-1]) for x in sizes})
    shown = {
        name: [x for x in sizes if can_build(instance, changes | {size: x})]
        for name, instance in found.instances.items()
    }
    drawing = Figure(figsize=(max(4.2, 3.3 * len(shown)), 3.4), layout="constrained")
    panels = drawing.subplots(1, len(shown), squeeze=False, sharex=True, sharey=True)[0]
    heights = []
    for panel, (name, own_sizes) in zip(panels, shown.items(), strict=True):
        findings = {}
        for position, x in enumerate(own_sizes):
            progress(name, position / len(own_sizes))
            findings[x] = examine(theorem, name, changes | {size: x}, seed)
        with working_precision(PRECISION):
            heights += _draw(panel, findings)
        heading = [f"{name} instance"] * (len(panels) > 1) + _parameters(theorem, findings.values(), size)
        panel.set_title("\n".join(heading), fontsize=9, math_fontfamily="cm")
        panel.set_xlabel(_symbol(theorem, size), math_fontfamily="cm", fontsize=11)
    if not heights:
        raise InputError(f"there is nothing to plot: at these values, no instance of {id} has a reading")
    _scale(panels[0], sizes, heights)
    drawing.suptitle(fill(f"{theorem.title} ({id})", 40 * len(panels)), fontsize=10)
    panels[0].set_ylabel(quantity, fontsize=9)
    max(panels, key=lambda panel: len(panel.lines) + len(panel.collections)).legend(frameon=False, fontsize=8)
    return drawing


def _symbol(theorem: TheoremRecord, name: str) -> str:
    return f"${theorem.symbols.get(name, symbol(name))}$"


def _parameters(theorem: TheoremRecord, findings: Collection[Finding], size: str) -> list[str]:
    """Lines that give the statement's numbers, and name those that change along the axis."""
    fixed, changing = [], []
    for name in (variable.name for variable in theorem.script.variables if variable.name != size):
        values = {finding.parameters.get(name) for finding in findings}
        if len(values - {None}) > 1:
            changing.append(_symbol(theorem, name))
        elif len(values) == 1 and (value := values.pop()) is not None:
            fixed.append(f"{_symbol(theorem, name)} = {value:.4g}")
    lines = [", ".join(fixed[start : start + 4]) for start in range(0, len(fixed), 4)]
    verb = "vary" if changing[1:] else "varies"
    return lines + ([f"{', '.join(changing)} {verb} with {_symbol(theorem, size)}"] if changing else [])


def _draw(panel: Axes, findings: Mapping[int, Finding]) -> list[float]:
    """Returns the heights of all that it drew."""
    panel.spines[["top", "right"]].set_visible(False)
    panel.tick_params(labelsize=8)
    claims = [finding.claim for finding in findings.values() if finding.reading]
    readings = {x: f.reading for x, f in findings.items() if f.reading and f.claim == claims[-1]}
    if not readings:
        text = "outside the theorem" if any(f.broken for f in findings.values()) else "too large to run"
        panel.text(0.5, 0.5, text, ha="center", transform=panel.transAxes)
        return []
    sizes = list(readings)
    bounds, seen = [middle(r.bound) for r in readings.values()], [r.seen for r in readings.values()]
    panel.plot(sizes, bounds, **_BOUND)  # type: ignore[arg-type]
    panel.plot(sizes, seen, **_OBSERVED)  # type: ignore[arg-type]
    if sampled := {x: ends(r.observed) for x, r in readings.items() if findings[x].trials}:
        lows, highs = zip(*sampled.values(), strict=True)
        panel.vlines(list(sampled), lows, highs, color="#0072b2", alpha=0.35, label="confidence interval")
    return bounds + seen


def _scale(panel: Axes, sizes: Sequence[int], heights: Sequence[float]) -> None:
    """The other panels share its axes."""
    from matplotlib.ticker import MaxNLocator, NullLocator

    if min(heights) > 0 and max(heights) > 30 * min(heights):
        panel.set_yscale("log")
    elif min(heights) >= 0:
        panel.set_ylim(bottom=-0.03 * max(heights))
    if len(sizes) > 2 and sizes[0] > 0 and sizes[-1] - sizes[-2] > 8 * (sizes[1] - sizes[0]):
        panel.set_xscale("log")
        panel.set_xticks(sizes, map(str, sizes))
        panel.xaxis.set_minor_locator(NullLocator())
    else:
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
