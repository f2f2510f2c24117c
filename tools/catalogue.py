"""Derive the tables in scenes/data from the `procthor` wheel, which is read and never run.

Usage: python tools/catalogue.py FOLDER_WITH_THE_WHEEL
"""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

TABLES = Path(__file__).parents[1] / "scenes" / "data"
ROOMS = {
    "kitchen": "inKitchens",
    "living_room": "inLivingRooms",
    "bedroom": "inBedrooms",
    "bathroom": "inBathrooms",
}
FLAGS = {"on_floor": "onFloor", "on_wall": "onWall", "repeats": "multiplePerRoom"}
Rows = Iterator[Iterable[object]]


def assets(database: dict[str, Any]) -> Rows:
    yield "asset_id", "category", "size_x", "size_y", "size_z"
    for category, members in database.items():
        for asset in members:
            sizes = (round(asset["boundingBox"][axis], 4) for axis in "xyz")
            yield asset["assetId"], category, *sizes


def categories(annotations: dict[str, Any]) -> Rows:
    columns = ROOMS | FLAGS
    yield "category", *columns
    for category in annotations["instances"]:
        yield category, *(int(annotations[key][category] or 0) for key in columns.values())


def receptacles(odds: dict[str, Any]) -> Rows:
    yield "receptacle", "category", "p"
    for receptacle, held in odds.items():
        yield from ((receptacle, name, round(seen["p"], 3)) for name, seen in held.items())


def holes(cuts: dict[str, Any]) -> Rows:
    yield "asset_id", "width", "height", "offset_x", "offset_y"
    for asset_id, cut in cuts.items():
        figures = (cut[key][axis] for key in ("max", "offset") for axis in "xy")
        yield asset_id, *(round(figure, 4) + 0.0 for figure in figures)


def main(folder: Path) -> None:
    sources = {
        "asset-database": assets,
        "placement-annotations": categories,
        "receptacles": receptacles,
        "wall-holes": holes,
    }
    with ZipFile(max(folder.glob("procthor-*.whl"))) as wheel:
        for source, rows in sources.items():
            figures = json.loads(wheel.read(f"procthor/databases/{source}.json"))
            with (TABLES / f"{rows.__name__}.csv").open("w", newline="") as table:
                csv.writer(table, lineterminator="\n").writerows(rows(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
