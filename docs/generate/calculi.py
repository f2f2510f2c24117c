"""Write docs/calculi.md and its diagrams from the calculi themselves.

Usage: python docs/generate/calculi.py
"""

from pathlib import Path

import numpy as np
import shapely

from roomspace.calculi import regions, wall
from roomspace.calculi.calculus import GridCalculus, PlaceCalculus
from roomspace.calculi.grid import DEFAULT_TILES, side_of
from roomspace.calculi.rcc8 import relate_regions
from roomspace.calculi.registry import BUILT_IN

DOCS = Path(__file__).parents[1]
SIDE = side_of(DEFAULT_TILES)

OPENING = f"""\
# Calculi

<!-- Written by docs/generate/calculi.py. Edit that, and run it again. -->

A calculus is a set of relations of which exactly one holds. A fact `(a, R, b)` reads "a is R of \
b". To add a calculus, see [plugins.md](plugins.md); to solve facts of your own, see \
[solve.md](solve.md).

## The grid

All but `rcc8` are defined on k × k square tiles, where d = k² and k is a multiple of 3 from 6 to \
36. The grid's side is the greater of the room's width and depth. It shares the floor's south side \
and is centred on it from east to west, so in a square room it is the floor. An object stands on \
the tile that holds the centre of its box, and objects may share a tile.

Below, q is the squared distance between two tiles. Tightness is the share of tiles, or of pairs \
of tiles, that a relation forbids. It and the prompts' wording are shown for d = {DEFAULT_TILES}. \
In the diagrams north is up, and each tile shows what an object on it is to b.
"""
DEFINITIONS = {
    "cardinal": "Projection-based directions (Frank 1991, Ligozat 1998): the signs of the "
    'differences in column and row. For a viewer, "in front of" is the nearer side.',
    "zone": "Thirds of the grid along each axis. b is `room`, and the words are the same in every "
    "view. `solve` also accepts `INR`, which always holds.",
    "wall": "Whether a tile is on the grid's border. b is `room`. A story states this only in a "
    f"square room, and only where the object's footprint agrees, to within {wall.TOLERANCE} m.",
    "distance2": "Short means 4q ≤ k².",
    "distance3": "Short means 9q ≤ 2k², and moderate, beyond that, 9q ≤ 8k².",
    "distance5": "Band i, for i from 1 to 4, ends at 25q = 2i²k², and includes its end.",
    "cone": "Cone-shaped directions (Frank 1991): sectors of 45° centred on the compass points. No "
    "tile lies on a boundary.",
    "one_cross": "Freksa's single cross (1992). The origin is the viewer, the relatum b and the "
    "referent a. The first eight codes are SparQ's 0 to 7. The diagram has k = 15.",
    "tpcc": "The ternary point configuration calculus (Moratz and Ragni 2008), with the three "
    "points of `one_cross` and SparQ's names. A diagonal belongs to the sector nearer the line of "
    "sight. `tpcc:dsf` cannot occur and is never offered. The diagram has k = 15.",
    "rcc8": "The region connection calculus (Randell, Cui and Cohn 1992), on rotated footprints. "
    "Either region may be `room`, the floor. First, largest footprint first, each side moves onto "
    f"a wall or a neighbour's side within {regions.TOLERANCE} m, where that wall or side runs "
    "along an axis. The relations are then read exactly from DE-9IM, so they always hold together.",
}


def page():
    return "\n".join([OPENING, *map(section, BUILT_IN)])


def section(calculus):
    alias = f" In a kind it is `{calculus.alias}`." if calculus.alias else ""
    return (
        f"## {calculus.name}\n\n{DEFINITIONS[calculus.name]}{alias}\n\n"
        f"![The relations of {calculus.name}](images/calculi/{calculus.name}.png)\n\n"
        f"{table(calculus)}\n\nPrompts say:\n\n> {calculus.conventions(SIDE, calculus.view)}\n"
    )


def table(calculus):
    words = [calculus.words(code) for code in calculus.codes]
    columns = {
        "Code": [f"`{code}`" for code in calculus.codes],
        "Choice": [word.choice for word in words],
        "a is … b": [word.phrase for word in words],
    }
    facing = [calculus.words(code, "north_facing") for code in calculus.codes]
    if facing != words:
        columns["Choice, facing north"] = [word.choice for word in facing]
    if isinstance(calculus, GridCalculus):
        columns["Tightness"] = [f"{p:.4f}" for p in calculus.tightness(SIDE)]
    rows = [columns, ["---"] * len(columns), *zip(*columns.values(), strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def draw_tiles(figure, calculus):
    from matplotlib import colormaps

    has_viewer = calculus.view != "top_down"
    side, relatum = (15, (7, 4)) if has_viewer else (SIDE, (5, 5))
    if calculus.name.startswith("distance"):
        relatum = 0, 0
    related = calculus.table(side)
    if isinstance(calculus, PlaceCalculus):
        relatum = None
    else:
        related = related[:, relatum[1] * side + relatum[0]]
    related = related.reshape(side, side)
    axes, names = figure.add_subplot(aspect="equal"), list(calculus.relations)
    shades = (related + 5 * (related // 12)) % 12
    axes.pcolormesh(np.array(colormaps["Set3"].colors)[shades], edgecolor="white", linewidth=0.4)
    for (row, column), index in np.ndenumerate(related):
        marked = (column, row) == relatum
        style = {"size": 12, "weight": "bold"} if marked else {"size": 7}
        text = "b" if marked else names[index]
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


def main():
    from matplotlib.figure import Figure

    (DOCS / "calculi.md").write_text(page(), "utf-8")
    (DOCS / "images" / "calculi").mkdir(parents=True, exist_ok=True)
    for calculus in BUILT_IN:
        figure = Figure(figsize=(4.2, 4.2), layout="constrained")
        (draw_tiles if isinstance(calculus, GridCalculus) else draw_regions)(figure, calculus)
        figure.savefig(DOCS / "images" / "calculi" / f"{calculus.name}.png", dpi=100)


if __name__ == "__main__":
    main()
