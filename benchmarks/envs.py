"""Steps a second on one core, the time to make puzzles, and with --baselines their scores.

The peer is the `spatial-gym` package, where it is installed (`pip install spatial-gym`) and a file
of SPaRC's native records is at hand. It reads that file and downloads nothing.
"""

import argparse
import importlib.util
import os
import shutil
import tempfile
from collections import defaultdict
from functools import partial
from itertools import islice, repeat
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import gymnasium

import roomspace.envs  # noqa: F401
from roomspace.core.seeding import Seed, generator
from roomspace.envs.puzzle.game import PuzzleGame
from roomspace.envs.room.game import RoomGame
from roomspace.envs.room.tasks import STOP, draw_task
from roomspace.evaluation.extensions.episodes.baselines import play_randomly, play_shortest
from roomspace.evaluation.extensions.episodes.games import measures_of
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.suites.puzzles.prompt import puzzle_in
from roomspace.tasks.suites.puzzles.sparc import SPARC
from roomspace.tasks.suites.puzzles.suite import PUZZLES, PuzzleOptions

SPARC_FOLDER = Path(__file__).parents[2] / "shared/data/sparc"
OBSERVATIONS = ("array", "text", "picture")
WALK_STEPS = 100
RANDOM_TRIES = 20


def masked(info):
    return [action for action, legal in enumerate(info["action_mask"]) if legal]


def walking_on(info):
    return [action for action in masked(info) if action != STOP]


def speed(envs, legal_actions, seconds):
    """Steps a second under random legal actions: without the time of resets, and with it."""
    rng, steps, resetting, stepping = Random(0), 0, 0.0, 0.0
    while resetting + stepping < seconds:
        env, over = next(envs), False
        start = process_time()
        info = env.reset()[1]
        resetting += (begun := process_time()) - start
        while not over:
            _, _, terminated, truncated, info = env.step(rng.choice(legal_actions(info)))
            steps, over = steps + 1, terminated or truncated
        stepping += process_time() - begun
    return steps / stepping, steps / (resetting + stepping)


def peer_envs(folder, observation):
    """Its reset leaves a puzzle's old path in place, so each pass needs a new environment."""
    local = {"df_name": str(folder), "df_split": "default", "disable_env_checker": True}
    while True:
        env = gymnasium.make("Spatial-Gym", observation=observation, **local)
        yield from repeat(env, len(env.unwrapped.puzzles))


def peer_speeds(records, seconds):
    if not importlib.util.find_spec("Spatial_Gym"):
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HF_HUB_OFFLINE="1", HF_HOME=scratch, PYGAME_HIDE_SUPPORT_PROMPT="1")
        os.environ.update(HF_DATASETS_DISABLE_PROGRESS_BARS="1")
        importlib.import_module("Spatial_Gym")
        (folder := Path(scratch, "puzzles")).mkdir()
        shutil.copy(records, folder / "test.jsonl")
        return {
            ours: speed(peer_envs(folder, theirs), lambda info: info["legal_actions"], seconds)
            for ours, theirs in (("array", "new"), ("text", "SPaRC"))
        }


def print_speeds(records, seconds):
    cases = [
        ("Puzzle-v0, generated", "Puzzle-v0", {}, masked),
        ("Room-v0, sampled", "Room-v0", {"max_steps": WALK_STEPS}, walking_on),
    ]
    peer = {}
    if records.is_file():
        cases.insert(0, ("Puzzle-v0, SPaRC", "Puzzle-v0", {"source": records}, masked))
        peer = peer_speeds(records, seconds)
    print(
        "| Environment | Observation | Steps/s | With resets | spatial-gym, with resets | Ratio |"
    )
    print("|---|---|--:|--:|--:|--:|")
    for label, name, settings, legal_actions in cases:
        for observation in OBSERVATIONS:
            env = gymnasium.make(f"roomspace/{name}", observation=observation, **settings)
            env.reset(seed=0)  # Compiles the renderer.
            alone, whole = speed(repeat(env), legal_actions, seconds)
            theirs = "source" in settings and peer.get(observation)
            beside = f"{theirs[1]:,.0f} | {whole / theirs[1]:.1f}×" if theirs else "– | –"
            print(f"| {label} | {observation} | {alone:,.0f} | {whole:,.0f} | {beside} |")
    if not peer:
        print("\nspatial-gym was not run: it needs the package and SPaRC's native records.")


def print_baselines(sets):
    """`sets` gives, by name, a function for each item that starts its game."""
    names = "solve rate", "completion rate", "backtracking ratio", "SPL"
    print(f"\n| Games | Player | {' | '.join(names)} |\n|---|---|--:|--:|--:|--:|")
    rng = generator("baselines")
    for label, starts in sets.items():
        players = {
            "random": (play_randomly(start(), rng) for start in starts * RANDOM_TRIES),
            "A*": (play_shortest(start()) for start in starts),
        }
        for player, games in players.items():
            figures = defaultdict(list)
            for game in games:
                for name, value in (measures_of(game) | {names[0]: game.solved}).items():
                    figures[name].append(value)
            cells = (f"{fmean(figures[name]):.3f}" if figures[name] else "–" for name in names)
            print(f"| {label} | {player} | {' | '.join(cells)} |")


def baseline_games(generated, published, rooms):
    def starts(rows, backtracking=False):
        return [partial(PuzzleGame, puzzle_in(row["prompt"]), backtracking) for row in rows]

    sets = {"Generated": starts(generated), "Generated, backtracking": starts(generated, True)}
    for level in PuzzleOptions().level:
        sets[f"Generated, level {level}"] = starts(r for r in generated if r["level"] == level)
    if published.is_file():
        rows = list(SPARC.generate(published))
        sets |= {"SPaRC": starts(rows), "SPaRC, backtracking": starts(rows, True)}
    tasks = (draw_task(sample_room(i, rng := generator(i)), rng) for i in range(rooms))
    return sets | {"Rooms": [partial(RoomGame, task) for task in tasks if task]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--baselines", action="store_true")
    parser.add_argument("--sparc", type=Path, default=SPARC_FOLDER, metavar="FOLDER")
    arguments = parser.parse_args()
    size, seconds = (25, 0.3) if arguments.quick else (500, 2.0)
    if not arguments.baselines:
        print_speeds(arguments.sparc / "native_records.jsonl", seconds)
    start = process_time()
    generated = list(islice(PUZZLES.generate(PuzzleOptions(), Seed()), size))
    print(f"\n{size} puzzles were generated in {process_time() - start:.1f} s.")
    if arguments.baselines:
        print_baselines(baseline_games(generated, arguments.sparc / "puzzles.jsonl", size))


if __name__ == "__main__":
    main()
