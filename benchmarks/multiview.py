"""What a `multiview` room costs and gives, and how much of it can be guessed.

The peer for the cost is a `visual` room, which has the two fixed pictures and no others.

The guessers are those of `tasks/pictures/blind.py`. "Text" reads the prompt. "One picture" is also
told, without error, all that one of the row's pictures shows: where each marked or named object
lies, how large it is, the gap between two, how many look-alikes show, and how far off the walls
are. It is tried on the rows that need several pictures, with the first picture, with the last, and
with one at random.
"""

import argparse
import math
import time
from collections import Counter, defaultdict

import numpy as np

from roomspace.core.records import Row
from roomspace.pipeline.config import BuildConfig
from roomspace.pipeline.rooms import room_rows
from roomspace.scenes.footprints import footprint
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.blind import guessed_credit, likeness_in_words, with_maps_apart
from roomspace.tasks.pictures.frame_view import FrameView
from roomspace.tasks.pictures.multiview.query import CANNOT_TELL

SLOTS = 6  # Objects that a row is about.
LEAST_ROWS, PEER_ROOMS = 30, 40


def room_clues(view: FrameView, floor: FreeFloor) -> list[float]:
    camera, added = view.camera, Counter(t.category for t in view.things.values())
    walls = floor.to_walls([view.viewpoint.place], camera.yaw + np.array([-25, 0, 25]))[0]
    column = np.mean([patch.left + patch.right for patch in view.patches.values()])
    area = view.scene.width * view.scene.depth
    return [*walls, camera.pitch, camera.field_of_view, column, max(added.values()), area]


def object_clues(row: Row, picture: int, view: FrameView) -> list[list[float]]:
    """For each of the row's objects or numbered choices; zeros where it cannot be picked out."""
    names = [mark["object"] for mark in row["marks"] if mark["label"].isdigit()] or row["objects"]
    marked_in = {mark["object"]: mark["picture"] for mark in reversed(row["marks"])}
    is_secret = row["kind"] in ("count", "moved_to")
    things = {thing.name: thing for thing in view.things.values()}
    clues = [[0.0] * 6 for _ in range(SLOTS)]
    for slot, name in enumerate(names[:SLOTS]):
        if name in things and marked_in.get(name, picture) == picture and not is_secret:
            thing = things[name]
            place = view.viewpoint.locate(thing.x, thing.z)
            centre = math.hypot(thing.x - view.scene.width / 2, thing.z - view.scene.depth / 2)
            clues[slot] = [
                1,
                *place,
                centre,
                thing.y + thing.size_y / 2,
                max(thing.size_x, thing.size_z),
            ]
    return clues


def picture_clues(row: Row, picture: int, view: FrameView, of_room: list[float]) -> list[float]:
    objects = object_clues(row, picture, view)
    between = []
    for a, b in (objects[0], objects[1]), (objects[0], objects[2]), (objects[1], objects[2]):
        right, ahead = (a[0] * b[0] * (b[axis] - a[axis]) for axis in (1, 2))
        between += [a[0] * b[0], right, ahead, math.hypot(right, ahead)]
    named = {thing.name: thing for thing in view.things.values()}
    ends = [
        footprint(named[name])
        for name, own in zip(row["objects"][:2], objects, strict=False)
        if own[0] and name in named
    ]
    between.append(math.log(0.1 + ends[0].distance(ends[1])) if len(ends) == 2 else 0)
    role = [picture == 0, picture == len(row["frame_ids"]) - 1, len(row["frame_ids"])]
    return [*np.ravel(objects), *between, *role, *of_room]


def likeness_in_pictures(rows: list[Row], which: str) -> np.ndarray:
    clues = np.array([row["clues"][which] for row in rows], float)
    if "index" in rows[0]:  # Of a map, only the object in question matters.
        own = [line[6 * row["index"] :][:6] for line, row in zip(clues, rows, strict=True)]
        clues = np.hstack([own, clues[:, 6 * SLOTS + 13 :]])
    clues = clues[:, clues.std(axis=0) > 0]
    clues = (clues - clues.mean(axis=0)) / clues.std(axis=0)
    linear = clues @ clues.T / clues.shape[1]
    squared = linear.diagonal()[:, None] + linear.diagonal() - 2 * linear
    return linear + 2 * np.exp(-squared) + 0.5 * likeness_in_words(rows)


def make(rooms: int, options: Row) -> tuple[list[Row], list[Row]]:
    config, peer = (
        BuildConfig.of({"tasks": "multiview", **options}),
        BuildConfig.of({"tasks": "visual"}),
    )
    for warm in config, peer:
        room_rows(warm, rooms)
    rows, costs, rng = [], [], np.random.default_rng(0)
    for index in range(rooms):
        start = time.process_time()
        tables, sample = room_rows(config, index)
        cost = {"own": time.process_time() - start, "rows": len(tables["multiview"])}
        if index < PEER_ROOMS:
            start = time.process_time()
            room_rows(peer, rooms + 1 + index)
            cost["peer"] = time.process_time() - start
        costs.append(cost | {"level": config.parts[0].options["multiview"].level_of(index)})
        floor = FreeFloor(sample.scene)
        views = {
            f["frame_id"]: FrameView.of(sample.frames[f["frame_id"]]) for f in tables["frames"]
        }
        of_room = {name: room_clues(view, floor) for name, view in views.items()}
        for row in tables["multiview"]:
            ids = row["frame_ids"]
            pictures = {"first": 0, "last": len(ids) - 1, "random": int(rng.integers(len(ids)))}
            clues = {
                which: picture_clues(row, i, views[ids[i]], of_room[ids[i]])
                for which, i in pictures.items()
            }
            rows.append(row | {"images": None, "clues": clues})
    return rows, costs


def print_costs(rows: list[Row], costs: list[Row]) -> None:
    print(
        "| Level | CPU ms a room | Rows a room | Fewest | Pictures | Evidence "
        "| Need several | Look-alikes | Overlap |"
    )
    print("|---|" + "--:|" * 8)
    for level in [*sorted({cost["level"] for cost in costs}), "All"]:
        rooms, own = (
            [one for one in some if level in (one["level"], "All")] for some in (costs, rows)
        )
        counts = [room["rows"] for room in rooms]
        figures = [
            (
                len(r["frame_ids"]),
                len(r["evidence"]),
                len(r["evidence"]) > 1,
                r["look_alikes"],
                r["overlap"],
            )
            for r in own
        ]
        print(
            f"| {level} | {1000 * np.mean([room['own'] for room in rooms]):.0f} "
            f"| {np.mean(counts):.1f} | {min(counts)} "
            + "| {:.1f} | {:.1f} | {:.0%} | {:.1f} | {:.2f} |".format(*np.mean(figures, axis=0))
        )
    peer = np.mean([cost["peer"] for cost in costs if "peer" in cost])
    ratio = np.mean([cost["own"] for cost in costs]) / peer
    print(
        f"\nA room costs {ratio:.1f} times as much as one of `visual`, at {1000 * peer:.0f} ms.\n"
    )


def guesses(rows: list[Row]) -> list[float]:
    """Chance or the best constant, and the gain from the text. Then those for one picture."""

    def floor_of(some: list[Row]) -> float:
        return (
            np.mean([1 / len(r["choices"]) for r in some])
            if some[0]["choices"]
            else guessed_credit(some)
        )

    rows = with_maps_apart(rows)
    figures = [floor := floor_of(rows), guessed_credit(rows, likeness_in_words(rows)) - floor]
    several = [row for row in rows if len(row["evidence"]) > 1]
    return figures + [
        guessed_credit(several, likeness_in_pictures(several, which)) - floor_of(several)
        for which in ("first", "last", "random")
    ]


def print_guesses(rows: list[Row]) -> None:
    print("| Kind | Rows | Chance or best constant | Text | First picture | Last | Random |")
    print("|---|" + "--:|" * 6)
    kinds, table = defaultdict(list), {}
    for row in rows:
        kinds[row["kind"]].append(row)
    for kind, own in sorted(kinds.items()):
        if sum(len(row["evidence"]) > 1 for row in own) >= LEAST_ROWS:
            table[f"`{kind}`"] = len(own), guesses(own)
    sizes, figures = zip(*table.values(), strict=True)
    table["All"] = sum(sizes), np.average(figures, axis=0, weights=sizes)
    for kind, (size, (floor, *gains)) in table.items():
        print(
            f"| {kind} | {size} | {100 * floor:.0f} |", *(f"{100 * gain:+.0f} |" for gain in gains)
        )
    offered = [row for row in rows if CANNOT_TELL in row["choices"]]
    right = np.mean([row["answer"] == [CANNOT_TELL] for row in offered])
    chance = np.mean([1 / len(row["choices"]) for row in offered])
    print(
        f'\n"Cannot tell" is right in {right:.0%} of {len(offered)} rows; chance is {chance:.0%}.'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=80, help="500 give guesses worth reading")
    parser.add_argument("--level", default="1-5")
    arguments = parser.parse_args()
    rows, costs = make(arguments.rooms, {"level": arguments.level})
    print_costs(rows, costs)
    print_guesses(rows)


if __name__ == "__main__":
    main()
