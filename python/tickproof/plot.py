"""Pictures of studies and runs. Needs matplotlib: `pip install "tickproof[plot]"`.

Each function draws on `ax`, or on a new figure, and returns the axes.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from tickproof._core import InputError

try:
    import matplotlib.pyplot as plt
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.colors import ListedColormap
    from matplotlib.ticker import MaxNLocator, PercentFormatter
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('tp.plot needs matplotlib: pip install "tickproof[plot]"') from error

if TYPE_CHECKING:
    import xarray as xr
    from matplotlib.axes import Axes

    from tickproof._level import Level
    from tickproof._run import Run

__all__ = ["heat_map", "hits_by_sector", "terrain", "trade_off", "trajectories"]

_SECTOR_YAWS = {"front": 0, "right": 90, "back": 180, "left": 270}
_MOST_NAMED = 10  # Lines in a legend.
_FLAG_COLOURS = {"cmap": ListedColormap(["#d1495b", "#cfe3f3"]), "vmin": -0.5, "vmax": 1.5}


def heat_map(
    study: xr.Dataset, value: str | None = None, *, ax: Axes | None = None, **select: Any
) -> Axes:
    """One variable of a cone study or a sweep, over its two dimensions that vary.

    `value` defaults to `hit_rate`, `lock_rate` or `passed`. Fix other dimensions with keywords, as
    in `range=1024`, or with `study.sel` first.
    """
    value = value or next((one for one in ("hit_rate", "lock_rate") if one in study), "passed")
    data = _varying(_variables(study, value)[value].sel(select), most=2)
    if data.ndim == 0:
        raise InputError("a heat map needs a dimension with more than one value")
    ax = ax or _new_axes()
    cells = np.atleast_2d(data.to_numpy().T).astype(float)
    is_flag = data.dtype == bool
    colours: dict[str, Any] = _FLAG_COLOURS if is_flag else {}
    image = ax.imshow(cells, origin="lower", aspect="auto", interpolation="nearest", **colours)
    ax.set_yticks([])
    for dim, axis in zip(data.dims, (ax.xaxis, ax.yaxis), strict=False):
        labels = data[dim].to_numpy()
        shown = range(0, len(labels), -(-len(labels) // 12))
        axis.set_ticks(shown, [_text(labels[i]) for i in shown])
        axis.set_label_text(_label(data[dim]))
    shares = PercentFormatter(1) if value.endswith("_rate") else None
    bar = ax.figure.colorbar(image, ax=ax, label=_label(data), format=shares)
    if is_flag:
        bar.set_ticks([0, 1], labels=["no", "yes"])
    ax.set_title(_fixed(data, study))
    return ax


def trade_off(study: xr.Dataset, *, ax: Axes | None = None, **select: Any) -> Axes:
    """Each cone of a study by the shots that it rescues and harms, coloured by its width.

    A ring marks the cone with the most hits. Keywords fix dimensions, as in `heat_map`.
    """
    rates = _variables(study, "rescue_rate", "harm_rate", "hit_rate").sel(select)
    cones = rates.expand_dims("cone").to_dataframe().reset_index()
    ax = ax or _new_axes()
    dots = ax.scatter(cones.harm_rate, cones.rescue_rate, c=cones.width, s=14)
    best = cones.iloc[int(cones.hit_rate.to_numpy().argmax())]
    name = ", ".join(f"{dim} {_text(best[str(dim)])}" for dim in rates.dims if rates.sizes[dim] > 1)
    ring: dict[str, Any] = {"marker": "o", "ms": 11, "mfc": "none", "c": "crimson", "ls": ""}
    ax.plot(best.harm_rate, best.rescue_rate, label=_text(f"most hits: {name}"), **ring)
    ax.figure.colorbar(dots, ax=ax, label="width (deg)")
    ax.set(xlabel="harm: shots that hit only without the assist", title=_fixed(rates, study))
    ax.set(ylabel="rescue: shots that hit only with it")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")
    return ax


def trajectories(
    run: Run,
    level: Level | None = None,
    *,
    actors: Iterable[str] | None = None,
    view: Literal["top", "side"] = "top",
    ax: Axes | None = None,
) -> Axes:
    """The actors' paths over the level, each ending in a dot, with a cross for each hit.

    A run read from a file has no level of its own, so pass one. A pixel world shows its terrain.
    """
    if view not in ("top", "side"):
        raise InputError(f'view must be "top" or "side", not {view!r}')
    if "terrain" in run.groups:
        return terrain(run, actors=actors, ax=ax)
    ax = ax or _new_axes()
    upward = "y" if view == "top" else "z"
    _draw_paths(ax, run, actors, upward)
    # Frame the paths, which may cover only a corner of the level.
    box = ax.dataLim.padded(64 + 0.1 * max(ax.dataLim.size))
    if level := level or run.level:
        _draw_level(ax, level, view)
    ax.ignore_existing_data_limits = True
    ax.update_datalim(box.get_points())
    ax.set_aspect("equal", adjustable="datalim")
    ax.autoscale_view()
    return ax


def hits_by_sector(run: Run, *, victim: str | None = None, ax: Axes | None = None) -> Axes:
    """How many hits came from each side, seen from above with the victim facing up the page.

    `ax`, if given, must be polar.
    """
    hits = run.hits
    if victim is not None:
        hits = hits[hits.victim == _known_actors(run, [victim])[0]]
    polar: Any = ax or _new_axes(projection="polar")
    counts = [int((hits.sector == sector).sum()) for sector in _SECTOR_YAWS]
    angles = np.radians(list(_SECTOR_YAWS.values()))
    polar.set(theta_zero_location="N", theta_direction=-1, ylim=(0, max(*counts, 1) * 1.05))
    polar.bar(angles, counts, width=np.pi / 2, edgecolor="white")
    polar.set_xticks(angles, [f"{s}\n{n}" for s, n in zip(_SECTOR_YAWS, counts, strict=True)])
    polar.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    polar.xaxis.grid(False)
    polar.set_yticklabels([])  # Each side's label has its count.
    polar.tick_params(axis="x", pad=10)
    polar.set_title(_text(f"hits on {victim or 'anyone'}"))
    drawn: Axes = polar
    return drawn


def terrain(run: Run, *, actors: Iterable[str] | None = None, ax: Axes | None = None) -> Axes:
    """A pixel world at the end of a run: what was dug out and built, flights, and actors' paths."""
    maps = run.terrain
    before, after = (maps[name].to_numpy() != 0 for name in ("initial", "final"))
    ax = ax or _new_axes()
    colours = ListedColormap(["#eaf4fb", "#f6cfa8", "#d1495b", "#8a7a66"])  # air, dug, built, kept
    height, width = before.shape
    cells = before + 2 * after.astype(np.uint8)
    ax.imshow(cells, colours, vmin=0, vmax=3, extent=(0, width, height, 0), interpolation="nearest")
    flights = [body[["x", "y"]].to_numpy() for _, body in run.bodies.groupby("name")]
    ax.add_collection(LineCollection(flights, colors="0.3", linewidths=0.6), autolim=False)
    _draw_paths(ax, run, actors, "y")
    ax.set(xlim=(0, width), ylim=(height, 0))
    return ax


def _new_axes(**options: Any) -> Axes:
    ax: Axes = plt.figure(layout="constrained").add_subplot(**options)
    return ax


def _text(value: object) -> str:
    """Matplotlib would read text between two dollar signs as a formula."""
    return f"{value:g}" if isinstance(value, float) else str(value).replace("$", r"\$")


def _label(data: xr.DataArray) -> str:
    unit = data.attrs.get("units", "1")
    return _text(data.name if unit == "1" else f"{data.name} ({unit})")


def _fixed(data: xr.Dataset | xr.DataArray, study: xr.Dataset) -> str:
    """A title: the coordinates that do not vary, and a warning if intent was only inferred."""
    parts = [f"{_text(k)} {_text(one.item())}" for k, one in data.coords.items() if one.size == 1]
    inferred = str(study.attrs.get("intended")).startswith("inferred")
    return ", ".join(parts) + (" (intended targets inferred)" if inferred else "")


def _variables(study: xr.Dataset, *names: str) -> xr.Dataset:
    for name in names:
        if name not in study:
            raise InputError(f"this study has no '{name}'; it has {', '.join(map(str, study))}")
    return study[list(names)]


def _varying(data: xr.DataArray, most: int) -> xr.DataArray:
    data = data.squeeze()
    if data.ndim > most:
        dims = ", ".join(map(str, data.dims))
        raise InputError(f"{dims} all vary; select a value, or take a mean, of all but {most}")
    return data


def _known_actors(run: Run, names: Iterable[str] | None) -> list[str]:
    known: list[str] = run.trajectory.actor.to_numpy().tolist()
    wanted = known if names is None else [names] if isinstance(names, str) else list(names)
    if unknown := [name for name in wanted if name not in known]:
        raise InputError(f"this run has no actor '{unknown[0]}'")
    return wanted


def _draw_paths(ax: Axes, run: Run, actors: Iterable[str] | None, upward: str) -> None:
    names = _known_actors(run, actors)
    paths = run.trajectory.sel(actor=names)
    lines = ax.plot(paths.x, paths[upward], marker="o", markevery=[-1], linewidth=1.2, zorder=3)
    hits = run.hits[run.hits.victim.isin(names)]
    ax.scatter(hits.x, hits[upward], marker="x", c="black", zorder=4)
    ax.set(xlabel=_label(paths.x), ylabel=_label(paths[upward]))
    if 0 < len(names) <= _MOST_NAMED:
        # Beside the axes, where it hides no path.
        ax.legend(lines, [_text(name) for name in names], loc="upper left", bbox_to_anchor=(1, 1))


def _draw_level(ax: Axes, level: Level, view: str) -> None:
    """From above, floors are lighter the lower they are, and walls are lines."""
    triangles = level.triangles
    if view == "side":
        outlines = list(triangles[:, :, ::2])
        ax.add_collection(PolyCollection(outlines, facecolors="0.85", edgecolors="0.85"))
        return
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    slope = normals[:, 2] / np.maximum(np.linalg.norm(normals, axis=1), 1e-30)
    floors, walls = triangles[slope > 0.1], triangles[np.abs(slope) <= 0.1]
    heights = floors[:, :, 2].min(axis=1) / 2 + floors[:, :, 2].max(axis=1) / 2
    order = np.argsort(heights)
    rise = (heights[order] - heights.min()) / (np.ptp(heights) or 1) if len(floors) else heights
    greys = [str(grey) for grey in 0.95 - 0.3 * rise]
    ax.add_collection(
        PolyCollection(list(floors[order, :, :2]), facecolors=greys, antialiaseds=False, lw=0)
    )
    ax.add_collection(LineCollection(list(walls[:, :, :2]), colors="0.35", linewidths=0.7))
