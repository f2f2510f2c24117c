"""Write docs/calculi.md and its diagrams from the calculi themselves.

With --plugin FILE --out FOLDER, it writes the same for a plug-in's calculi, in that folder.
"""

import argparse
import runpy
from pathlib import Path

from roomspace.calculi import poses, regions, scene_boxes, wall
from roomspace.calculi.calculus import phrase_about
from roomspace.calculi.grid import DEFAULT_TILES, side_of
from roomspace.calculi.registry import BUILT_IN, CALCULI
from roomspace.tasks.plugins import load_plugins

DOCS = Path(__file__).parents[1]
SIDE = side_of(DEFAULT_TILES)
MOST_ROWS = 40  # A longer table leaves out the relations that cannot occur.

OPENING = f"""\
# Calculi

<!-- Written by docs/generate/calculi.py. Edit that, and run it again. -->

This page defines every relation that a story can state. A *calculus* is a set of relations, of \
which exactly one holds between any two objects. A fact `(a, R, b)` reads "a is R of b", where R \
is a *code* from the tables below. A *choice* is the word for it in an answer. You can also \
[add a calculus](plugins.md), or [solve facts of your own](solve.md).

Each calculus has a domain, which is what it takes an object to be. Calculi of tiles and of poses \
mix freely in a story or a network, and the others mix only within their own domain.

| Domain | An object is | Calculi |
|---|---|---|
| Tile | A point on a grid | {{tile}} |
| Pose | A tile, and one of four headings | {{pose}} |
| Box | An upright box, with ends on the real line | {{box}} |
| Region | Its footprint, of any shape | {{region}} |

## The grid

Tiles and poses are defined on k × k square tiles, where d = k² and k is a multiple of 3 from 6 to \
36. The grid's side is the greater of the room's width and depth. It shares the floor's south side \
and is centred on it from east to west, so in a square room it is the floor. An object stands on \
the tile that holds the centre of its box, and objects may share a tile.

Below, q is the square of the distance between two tiles. *Tightness* is the share of \
tiles, or of pairs of tiles, that a relation forbids. Tightness and the prompts are shown for \
d = {DEFAULT_TILES}. In the diagrams north is up, and each tile shows what an object on it is to b.

## Poses

A heading is north, east, south or west. An object has one if it has a front, and stands within \
{poses.SQUARE_WITHIN:g}° of square to the room. Whatever hangs on a wall has a front, and so do \
these types: {", ".join(sorted(poses.WITH_A_FRONT))}. A story names an object with no heading only \
where its heading would make no difference.

## Boxes

An object's box is the smallest upright one around it whose sides face the compass points, so a \
turned object's box is wider than the object. Seen from above, it is the bounding box of the \
object's region, which is described under [rcc8](#rcc8). Then, largest object first, each end \
moves onto an end of a larger box on the same axis, if one is within {scene_boxes.TOLERANCE} m. \
All facts are read from those same boxes, so they always hold together. Small things on surfaces \
and things on walls take part. A pillow on a bed is within the bed's box, which the headboard \
makes tall, so it is level with the bed and not on top of it.
"""
DEFINITIONS = {
    "cardinal": "Projection-based directions (Frank 1991, Ligozat 1998): the signs of the "
    'differences in column and row. For a viewer, "in front of" is the nearer side.',
    "zone": "Thirds of the grid along each axis. b is `room`, and the words are the same in every "
    "view. `solve` also accepts `INR`, which always holds.",
    "wall": "Whether a tile is on the grid's border. b is `room`. A story states this only in a "
    f"square room, and only where the object's footprint agrees, to within {wall.TOLERANCE} m.",
    "distance2": "Short means 4q ≤ k².",
    "distance3": "Short means 9q ≤ 2k², and moderate means 2k² < 9q ≤ 8k².",
    "distance5": "Band i, for i from 1 to 4, ends at 25q = 2i²k², and includes its end.",
    "cone": "Cone-shaped directions (Frank 1991): sectors of 45° centred on the compass points. No "
    "tile lies on a boundary.",
    "one_cross": "Freksa's single cross (1992): where a is, as seen by a viewer who faces b. "
    "The first eight codes are the SparQ toolbox's 0 to 7. The diagram has k = 15.",
    "tpcc": "The ternary point configuration calculus (Moratz and Ragni 2008), with the "
    "viewer of `one_cross` and SparQ's names. A diagonal belongs to the sector nearer the line of "
    "sight. `tpcc:dsf` cannot occur and is never offered. The diagram has k = 15.",
    "heading": "Which way a faces. b is `room`.",
    "intrinsic": "Where a is from b's point of view: the signs of the differences in column and "
    "row, turned by b's heading. Only b needs a heading.",
    "opra2": "The oriented point algebra OPRA₂ (Moratz 2006). Around each object, regions 0 to 7 "
    "run anticlockwise from straight ahead, and the even ones are rays. In `I_J`, b lies in a's "
    "region I and a in b's region J. In `s_I` they share a tile, and b's heading lies in a's "
    "region I. With four headings, 36 of the 72 can occur. In the diagram, a faces north.",
    "allen_x": "Allen's interval relations (1983), of a's extent to b's from west to east. With "
    "`allen_z` it is the rectangle algebra, and with `allen_y` too the block algebra.",
    "allen_y": "Allen's relations from bottom to top.",
    "allen_z": "Allen's relations from south to north.",
    "matrix": "The direction matrix (Goyal and Egenhofer 2001): which of the nine areas around b's "
    "footprint a's footprint covers part of. Only these 36 of its relations can hold for boxes.",
    "matrix_x": "The columns of the direction matrix that a covers.",
    "matrix_z": "The rows of the direction matrix that a covers.",
    "vertical": "Height, and whether one footprint is over the other. It says nothing of weight, "
    "so a box may hang in the air.",
    "rcc8": "The region connection calculus (Randell, Cui and Cohn 1992), on rotated footprints. "
    "Either region may be `room`, the floor. Small gaps are closed first: largest footprint first, "
    f"each side moves onto a wall or a neighbour's side within {regions.TOLERANCE} m, if that runs "
    "along an axis. All relations are read from the moved outlines, so they always hold together.",
}


def page():
    links = {}
    for calculus in BUILT_IN:
        links.setdefault(calculus.domain.name, []).append(f"[{calculus.name}](#{calculus.name})")
    opening = OPENING.format_map({domain: ", ".join(each) for domain, each in links.items()})
    return "\n".join([opening, *map(section, BUILT_IN)])


def section(calculus):
    alias = f" `--kinds` calls it `{calculus.alias}`." if calculus.alias else ""
    definition = DEFINITIONS.get(calculus.name, f"A calculus of {calculus.domain.plural}.")
    return (
        f"## {calculus.name}\n\n{definition}{alias}\n\n"
        f"![The relations of {calculus.name}](images/calculi/{calculus.name}.png)\n\n"
        f"{table(calculus)}\n\nPrompts say:\n\n> {calculus.conventions(SIDE, calculus.view)}\n"
    )


def table(calculus):
    words = [calculus.words(code) for code in calculus.codes]
    columns = {
        "Code": [f"`{code}`" for code in calculus.codes],
        "Choice": [word.choice for word in words],
        "a is …": [phrase_about(word.phrase, "b") for word in words],
    }
    facing = [calculus.words(code, "north_facing") for code in calculus.codes]
    if facing != words:
        columns["Choice, facing north"] = [word.choice for word in facing]
    if tightness := calculus.tightness(SIDE):
        columns["Tightness"] = [f"{p:.4f}" for p in tightness]
    cells = zip(calculus.codes, zip(*columns.values(), strict=True), strict=True)
    if len(calculus.codes) > MOST_ROWS:
        cells = [(code, row) for code, row in cells if code in calculus.codes_on(SIDE)]
    rows = [columns, ["---"] * len(columns), *(row for _, row in cells)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", metavar="FILE")
    parser.add_argument("--out", metavar="FOLDER", type=Path, default=DOCS)
    options = parser.parse_args()
    if options.plugin and options.out == DOCS:
        parser.error("--plugin needs --out")
    calculi, text = BUILT_IN, page()
    if options.plugin:
        load_plugins([options.plugin])
        calculi = [calculus for calculus in CALCULI.values() if calculus not in BUILT_IN]
        text = "\n".join(map(section, calculi))
    images = options.out / "images" / "calculi"
    images.mkdir(parents=True, exist_ok=True)
    (options.out / "calculi.md").write_text(text, "utf-8")
    diagram = runpy.run_path(str(Path(__file__).with_name("diagrams.py")))["diagram"]
    for calculus in calculi:
        diagram(calculus).savefig(images / f"{calculus.name}.png", dpi=100)


if __name__ == "__main__":
    main()
