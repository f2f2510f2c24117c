"""A diagram of a calculus's relations, drawn from its own table."""

import math

import numpy as np
import shapely
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from roomspace.calculi.boxes import ORDERS, every_order
from roomspace.calculi.domains import BOX, POSE, REGION, TILE
from roomspace.calculi.grid import DEFAULT_TILES, side_of
from roomspace.calculi.rcc8 import relate_regions

SIDE = side_of(DEFAULT_TILES)
# An example is plainest where its boxes overlap and no two ends meet.
ODDNESS = np.array([{"d": 0, "o": 1, "oi": 1, "b": 2, "bi": 2, "di": 2}.get(o, 3) for o in ORDERS])


def diagram(calculus):
    figure = Figure(figsize=(4.2, 4.2), layout="constrained")
    draw = {TILE: draw_tiles, POSE: draw_poses, BOX: draw_boxes, REGION: draw_regions}
    draw[calculus.domain](figure, calculus)
    return figure


def draw_tiles(figure, calculus):
    has_viewer = calculus.view != "top_down"
    side, relatum = (15, (7, 4)) if has_viewer else (SIDE, (5, 5))
    if calculus.name.startswith("distance"):
        relatum = 0, 0
    related, mark = calculus.table(side), "b"
    if calculus.domain is POSE:
        side, relatum, mark = 9, (4, 4), "b→"
        related = calculus.table(side)[0, 1]
    if not calculus.between_objects:
        relatum = None
    else:
        related = related[:, relatum[1] * side + relatum[0]]
    related = related.reshape(side, side)
    axes, names = figure.add_subplot(aspect="equal"), list(calculus.relations)
    shades = (related + 5 * (related // 12)) % 12
    axes.pcolormesh(np.array(colormaps["Set3"].colors)[shades], edgecolor="white", linewidth=0.4)
    for (row, column), index in np.ndenumerate(related):
        marked = (column, row) == relatum
        style = (
            {"size": 12, "weight": "bold"}
            if marked
            else {"size": min(7, 330 / side / max(map(len, names)))}
        )
        text = mark if marked else names[index]
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", **style)
    if has_viewer:
        axes.text(side / 2, -0.05, "▲\nviewer", ha="center", va="top", size=8)
    axes.axis("off")


def draw_regions(figure, calculus):
    figure.set_size_inches(6, 3.2)
    b = shapely.box(0, 0, 4, 4)
    examples = [
        (5, 1, 7, 3), (4, 1, 6, 3), (3, 1, 5, 3), (2, 1, 4, 3),
        (1, 1, 3, 3), (0, -1, 6, 5), (-1, -1, 5, 5), (0, 0, 4, 4),
    ]  # fmt: skip
    for axes, bounds in zip(figure.subplots(2, 4).flat, examples, strict=True):
        a = shapely.box(*bounds)
        axes.fill(*b.exterior.xy, color="#80b1d3")
        axes.fill(*a.exterior.xy, facecolor="#fdb46280", edgecolor="black")
        axes.text(bounds[2] - 0.2, bounds[3] - 0.2, "a", ha="right", va="top")
        axes.text(0.2, 0.2, "b")
        name = list(calculus.relations)[relate_regions([a, b])[0, 1]]
        axes.set(title=name, xlim=(-1.2, 7.2), ylim=(-1.2, 5.2), aspect="equal")
        axes.axis("off")


def draw_poses(figure, calculus):
    """With a facing north and b east, or else each heading."""
    if calculus.between_objects:
        draw_tiles(figure, calculus)
        return
    figure.set_size_inches(4.2, 1.2)
    names = list(calculus.relations)
    for axes, arrow, index in zip(figure.subplots(1, 4), "↑→↓←", calculus.table(SIDE), strict=True):
        axes.text(0.5, 0.5, f"a{arrow}", ha="center", va="center", size=16)
        axes.set(title=names[index[0]], xticks=[], yticks=[], aspect="equal", facecolor="#fdb46280")


def draw_boxes(figure, calculus):
    """An example of each relation: from the south if heights matter, and from above if not all."""
    table, (a, b), names = calculus.table, every_order(), list(calculus.relations)
    x, y, z = ((table != table.take([0], axis)).any() for axis in range(3))
    views = [(1, "from the south")] * int(y) + [(2, "from above")] * int(x or z)
    oddness = ODDNESS[:, None, None] + ODDNESS[:, None] + ODDNESS
    shown = np.unique(table)
    columns = min(len(shown), 7 if len(shown) < 30 else 6)
    rows = math.ceil(len(shown) / columns) * len(views)
    figure.set_size_inches(1.25 * columns, 1.3 * rows)
    panels = figure.subplots(rows, columns, squeeze=False)
    for axes in panels.flat:
        axes.set(xlim=(-0.3, 7.3), ylim=(-0.3, 7.3), aspect="equal")
        axes.axis("off")
    for number, index in enumerate(shown):
        cell = np.unravel_index(np.where(table == index, oddness, 99).argmin(), table.shape)
        row, column = divmod(number, columns)
        panels[row * len(views), column].set_title(
            names[index], size=min(10, 130 / len(names[index]))
        )
        for step, (axis, view) in enumerate(views):
            axes = panels[row * len(views) + step, column]
            for box, style in ((b, {"color": "#80b1d3"}), (a, {"fc": "#fdb46280", "ec": "black"})):
                (left, right), (low, high) = box[cell][[0, axis]]
                axes.add_patch(Rectangle((left, low), right - left, high - low, **style))
            if not column:
                axes.text(-0.6, 3.5, view, rotation=90, ha="right", va="center", size=8)
    figure.supxlabel("a is orange and b is blue. East is to the right.", size=8)
