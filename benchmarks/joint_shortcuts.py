"""How well `joint` can be answered without one of its two sources, or by a rule of thumb.

Usage: python benchmarks/joint_shortcuts.py DIR, for a build with `--tasks joint` in one built-in
calculus. Each guesser is given its source perfectly read.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from roomspace.api import load
from roomspace.calculi.calculus import RelationTable
from roomspace.calculi.grid import side_of, tile_numbers
from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.frames import edit_of
from roomspace.tasks.pictures.joint.options import point_calculus

_PRIOR_ROWS = 5


class Case(NamedTuple):
    row: Row
    table: RelationTable
    facts: list[tuple[str, int, str]]
    shown: Mapping[str, int]
    """By name, the tile of every object in the picture."""
    truth: int


def cases_in(location: str) -> Iterator[Case]:
    dataset = load(location)
    scenes = [Scene.from_row(row) for row in dataset.rows("scenes")]
    frames = {f["frame_id"]: f for f in dataset.rows("frames", ["frame_id", "changes", "hidden"])}
    for row in dataset.rows("joint"):
        calculus, side = point_calculus(row["calculus"]), side_of(row["d"])
        frame = frames[row["frame_ids"][0]]
        edit = edit_of([SceneObject(**thing) for thing in frame["changes"]], frame["hidden"])
        room, index = edit.applied_to(scenes[row["scene_id"]]), calculus.codes.index
        shown = dict(zip((t.name for t in room.objects), tile_numbers(room, side), strict=True))
        facts = [(f["subject"], index(f["relation"]), f["object"]) for f in row["facts"]]
        yield Case(row | {"images": None}, calculus.table(side), facts, shown, index(row["truth"]))


def likeliest(case: Case, shown: Mapping[str, int], links: bool = True) -> int:
    """The answer of most arrangements. Without `links`, facts between left-out objects are lost."""

    def weights(name: str) -> np.ndarray:
        found = np.ones(len(case.table))
        if name in shown:
            return found * (np.arange(len(found)) == shown[name])
        for a, relation, b in case.facts:
            if a == name and (links or b in shown):
                found *= ((case.table == relation) * weights(b)).sum(axis=1)
        return found

    pairs = np.outer(weights(case.row["subject"]), weights(case.row["object"]))
    return int(np.bincount(case.table.ravel(), pairs.ravel()).argmax())


def by_nearest_marks(case: Case) -> int:
    """Put each of the two at the mean of the shown objects that its chain mentions."""
    side = side_of(case.row["d"])

    def marks(name: str) -> list[int]:
        if name in case.shown:
            return [case.shown[name]]
        return [tile for a, _, b in case.facts if a == name for tile in marks(b)]

    places = (np.divmod(marks(case.row[end]), side) for end in ("subject", "object"))
    a, b = (side * round(rows.mean()) + round(columns.mean()) for rows, columns in places)
    return int(case.table[a, b])


def learnt(cases: Sequence[Case], clues: Callable[[Case], list[Hashable]]) -> list[int]:
    """Naive Bayes, taught on the other half of the rooms."""
    seen: dict[Hashable, Counter[int]] = defaultdict(Counter)
    halves = [stable_hash(case.row["scene_id"]) % 2 for case in cases]
    for case, half in zip(cases, halves, strict=True):
        for clue in None, *clues(case):
            seen[half, clue][case.truth] += 1

    def odds(case: Case, half: int, answer: int) -> float:
        prior = seen[half, None][answer] / seen[half, None].total()
        counts = (seen[half, clue] for clue in clues(case))
        lifts = [(c[answer] / prior + _PRIOR_ROWS) / (c.total() + _PRIOR_ROWS) for c in counts]
        return float(prior * np.prod(lifts))

    return [
        max(seen[1 - half, None], key=lambda answer: odds(case, 1 - half, answer))
        for case, half in zip(cases, halves, strict=True)
    ]


def story_clues(case: Case) -> list[Hashable]:
    ends = {case.row["subject"]: 0, case.row["object"]: 1}
    return [(ends[a], relation) for a, relation, _ in case.facts if a in ends]


def picture_clues(case: Case) -> list[Hashable]:
    """Which third of the grid each disc is in."""
    side, marked = side_of(case.row["d"]), [n for n in case.row["objects"] if n in case.shown]
    return [tuple(3 * at // side for at in divmod(case.shown[name], side)) for name in marked]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset")
    cases = list(cases_in(parser.parse_args().dataset))
    guesses = {
        "The commonest answer": learnt(cases, lambda case: []),
        "Picture alone, learnt": learnt(cases, picture_clues),
        "Story alone, learnt": learnt(cases, story_clues),
        "Story alone, the answer of most arrangements": [likeliest(case, {}) for case in cases],
        "Each object at the discs that its chain names": [*map(by_nearest_marks, cases)],
        "Both, but only the facts about the two": [likeliest(c, c.shown, False) for c in cases],
        "Both": [likeliest(case, case.shown) for case in cases],
    }
    levels = sorted({case.row["level"] for case in cases})
    print(f"| Guesser | {' | '.join(f'Level {n}' for n in levels)} | Rows | Both twins |")
    print("|---|" + "--:|" * (len(levels) + 2))
    for name, answers in guesses.items():
        by_level, by_group = defaultdict(list), defaultdict(list)
        for case, answer in zip(cases, answers, strict=True):
            by_level[case.row["level"]].append(answer == case.truth)
            by_group[case.row["group"]].append(answer == case.truth)
        shares = [fmean(by_level[level]) for level in levels]
        shares += [fmean(map(fmean, by_group.values())), fmean(map(all, by_group.values()))]
        print(f"| {name} | {' | '.join(f'{share:.0%}' for share in shares)} |")
    for level in levels:
        rows = [case.row for case in cases if case.row["level"] == level]
        means = (f"{fmean(len(r[key]) for r in rows):.1f} {key}" for key in ("facts", "landmarks"))
        print(f"Level {level}: {len(rows)} rows, {', '.join(means)}")


if __name__ == "__main__":
    main()
