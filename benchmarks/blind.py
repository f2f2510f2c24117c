"""How well each kind of picture question can be guessed from its text, or by a rule of thumb.

The guesser is a softmax regression over a row's choices. It sees each choice's place, its words,
and those words with the room's type and each word of the question, so it learns that beds are
large. It is trained on four fifths of the rooms and scored on the rest, in turn.
"""

import argparse
import math
import time
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import combinations

from roomspace.core.compass import CARDINALS
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.asking import MIN_ROWS, ask_visual
from roomspace.tasks.pictures.visual.versions import CURRENT

FOLDS, EPOCHS, RATE = 5, 3, 0.05
TABLES = "CoffeeTable", "Desk", "DiningTable", "TVStand"
Clues = list[list[Hashable]]


def clues_of(row: Row) -> Clues:
    words = list(enumerate(CURRENT.words_of(row["kind"], row["question"]) or ()))
    words.append((-1, row["room_type"]))
    return [
        [
            place,
            choice,
            *((choice, word) for word in words),
            *((choice, *pair) for pair in combinations(words, 2)),
            *((choice, "among", other) for other in row["choices"] if other != choice),
            *(("named at", slot) for slot, word in words if word == choice),
        ]
        for place, choice in enumerate(row["choices"])
    ]


def scores(weights: dict[Hashable, float], clues: Clues) -> list[float]:
    return [sum(weights[clue] for clue in choice) for choice in clues]


def trained(examples: list[tuple[Clues, int]]) -> dict[Hashable, float]:
    weights: dict[Hashable, float] = defaultdict(float)
    for clues, right in examples * EPOCHS:
        odds = [math.exp(score) for score in scores(weights, clues)]
        for place, choice in enumerate(clues):
            for clue in choice:
                weights[clue] += RATE * ((place == right) - odds[place] / sum(odds))
    return weights


def blind_accuracy(rows: list[Row]) -> float:
    folds = defaultdict(list)
    for row in rows:
        example = clues_of(row), row["choices"].index(row["answer"][0])
        folds[row["scene_id"] % FOLDS].append(example)
    hits = 0
    for fold, held_out in folds.items():
        weights = trained([e for other in folds if other != fold for e in folds[other]])
        for clues, right in held_out:
            guesses = scores(weights, clues)
            hits += guesses.index(max(guesses)) == right
    return hits / len(rows)


def rules_of_thumb(row: Row, visible: VisibleScene) -> dict[str, str]:
    """Each rule that bears on the row, and its answer."""
    words, scene = CURRENT.words_of(row["kind"], row["question"]) or (), visible.scene
    if row["kind"] == "nearer":
        patches = {word: visible.patches[visible.named[word].id] for word in words}
        return {
            "The lower in the picture": max(words, key=lambda word: patches[word].bottom),
            "The one with more pixels": max(words, key=lambda word: patches[word].pixels),
        }
    if row["kind"] == "walk":
        door, goal = next(o for o in scene.openings if o.type == "door"), visible.named[words[1]]
        near = math.dist((door.x, door.z), (goal.x, goal.z)) < 3
        return {"Yes within 3 m of the door": "Yes" if near else "No"}
    if row["kind"] not in ("facing", "seen_from"):
        return {}
    seat = visible.named[words[0]]
    tables = [t for t in scene.furniture if t.category in TABLES] or [seat]
    table = min(tables, key=lambda thing: math.dist((thing.x, thing.z), (seat.x, seat.z)))
    aims = {"middle": (scene.width / 2, scene.depth / 2), "nearest table": (table.x, table.z)}
    sitters = {way: Viewpoint(seat.x, seat.y, seat.z, 90 * n) for n, way in enumerate(CARDINALS)}
    guesses = {}
    for name, aim in aims.items():
        ways = row["choices"] if row["kind"] == "facing" else CARDINALS
        guess = max(ways, key=lambda way: sitters[way].locate(*aim)[1])
        if row["kind"] == "seen_from":
            other = visible.named[words[1]]
            guess = "right" if sitters[guess].locate(other.x, other.z)[0] > 0 else "left"
        guesses[f"The seat faces the {name}"] = guess
    return guesses


def with_clues(rows: list[Row], views: dict[str, VisibleScene]) -> list[Row]:
    return [
        row | {"room_type": seen.scene.room_type, "rules": rules_of_thumb(row, seen)}
        for row in rows
        for seen in [views[row["view"]]]
    ]


def report(rooms: Iterable[list[Row]]) -> None:
    by_kind, counts = defaultdict(list), []
    for rows in rooms:
        counts.append(len(rows))
        for row in rows:
            by_kind[row["kind"]].append(row)
    print("| Kind | Rooms asked | Rows | Chance | Blind | Standard error |")
    print("|---|--:|--:|--:|--:|--:|")
    for kind, rows in sorted(by_kind.items()):
        asked = len({row["scene_id"] for row in rows}) / len(counts)
        chance = sum(1 / len(row["choices"]) for row in rows) / len(rows)
        error = math.sqrt(chance * (1 - chance) / len(rows))
        figures = f"{chance:.1%} | {blind_accuracy(rows):.1%} | {error:.1%}"
        print(f"| `{kind}` | {asked:.0%} | {len(rows)} | {figures} |")
    print("\n| Kind | Rule of thumb | Right |\n|---|---|--:|")
    for kind, rows in sorted(by_kind.items()):
        for rule in rows[0]["rules"]:
            right = sum(row["rules"][rule] in row["answer"] for row in rows) / len(rows)
            print(f"| `{kind}` | {rule} | {right:.0%} |")
    short = sum(count < MIN_ROWS for count in counts)
    print(f"\n{sum(counts) / len(counts):.1f} rows a room, and at least {min(counts)}.")
    print(f"{short} of {len(counts)} rooms have fewer than {MIN_ROWS}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--rooms", type=int, default=1000)
    options = parser.parse_args()
    rooms, spent = [], 0.0
    for index in range(20 if options.quick else options.rooms):
        seed = Seed(index=index)
        scene = sample_room(index, seed.generator("sample"))
        pictures = render(scene, seed.generator("render"), RenderSettings())
        start = time.process_time()
        rows = ask_visual(scene, pictures, seed)
        spent += time.process_time() - start
        rooms.append(with_clues(rows, {v: VisibleScene(scene, p) for v, p in pictures.items()}))
    report(rooms)
    print(f"Asking takes {1000 * spent / len(rooms):.1f} ms of CPU a room.")


if __name__ == "__main__":
    main()
