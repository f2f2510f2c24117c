"""A default room, stage by stage, against the last release and against python-constraint.

Usage: python benchmarks/room.py [--rooms 50] [--rounds 6] [--peer-rooms 1]
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from unittest.mock import patch

import versions

OTHER, WHOLE = "Checksums, files and the rest", "**A whole room**"
# Each stage's functions, in this version and in the release.
STAGES = {
    "Sample": ("pipeline.rooms.sample_house", "pipeline.shard.sample_room"),
    "Stage, and draw both views": ("tasks.sample._Stages.draw", "pipeline.shard.render"),
    "Encode JPEG and PNG": ("tasks.frames.encode", "pipeline.shard.encode"),
    "Ask and prove `text`": ("tasks.stories.task.ask_text", "pipeline.shard.ask_text"),
    "Ask `visual`": ("tasks.pictures.visual.task.ask_visual", "pipeline.shard.ask_visual"),
    "Write Parquet": ("pipeline.shard.parquet_bytes",) * 2,
    OTHER: ("pipeline.build.make_shard",) * 2,
}


def serve(is_release, rooms, out):
    """For each seed that is read, build a shard and print each stage's own CPU time."""
    from roomspace.api import build

    seconds, within = Counter(), [0.0]

    def timed(label, function):
        def run(*arguments, **options):
            within.append(0.0)
            started = time.process_time()
            result = function(*arguments, **options)
            taken = time.process_time() - started
            seconds[label] += taken - within.pop()
            within[-1] += taken
            return result

        return run

    build(out, size=100, seed=1000, workers=1, overwrite=True)  # So it is as warm as a worker.
    with ExitStack() as stack:
        for label, functions in STAGES.items():
            target = f"roomspace.{functions[is_release]}"
            stack.enter_context(patch(target, timed(label, resolve_name(target))))
        # The warm-up calls some of the stages, and is no part of a room.
        make_shard = resolve_name(target := "roomspace.pipeline.build.make_shard")
        stack.enter_context(patch(target, lambda *a, **k: seconds.clear() or make_shard(*a, **k)))
        for seed in sys.stdin:
            build(out, size=rooms, seed=int(seed), workers=1, overwrite=True)
            print(json.dumps(seconds), flush=True)


def milliseconds(versions_timed, rooms, rounds, scratch):
    """The versions take turns, since a shared machine's speed drifts from minute to minute."""
    totals = [Counter() for _ in versions_timed]
    with ExitStack() as stack:
        servers = []
        for version in versions_timed:
            role = "--rooms", str(rooms), "--serve", version.name, str(Path(scratch, version.name))
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            server = subprocess.Popen(
                [sys.executable, __file__, *role], env=version.environment, **pipes
            )
            servers.append(stack.enter_context(server))
        for seed in range(rounds):
            for server, total in zip(servers, totals, strict=True):
                print(seed, file=server.stdin, flush=True)
                total.update(json.loads(server.stdout.readline()))
    for version, total in zip(versions_timed, totals, strict=True):
        if missed := STAGES.keys() - total.keys():
            raise SystemExit(f"{version.name} never called the function of {min(missed)!r}")
        found = {label: 1000 * total[label] / (rooms * rounds) for label in STAGES}
        yield found | {WHOLE: sum(found.values())}


def peer_milliseconds(dataset, rooms):
    """For one find-relation question on each classic story; and how many reached the cap."""
    from peers import CLASSIC_KINDS, python_constraint_gold

    from roomspace.api import load

    asked = {"view": "top_down", "question_type": "fr"}
    rows = (row for row in load(dataset).rows("text") if row["scene_id"] < rooms)
    stories = [r for r in rows if r["kind"] in CLASSIC_KINDS and asked.items() <= r.items()]
    started, capped = time.process_time(), 0
    for row in stories:
        gold = python_constraint_gold(row)
        capped += gold is None
        assert gold is None or set(gold) == set(row["gold"]), row["id"]
    return 1000 * (time.process_time() - started) / rooms, capped, len(stories)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=50, help="in a round, up to one shard's 100")
    parser.add_argument("--rounds", type=int, default=6, help="the mean of all counts")
    parser.add_argument("--peer-rooms", type=int, default=1, help="for python-constraint")
    parser.add_argument("--serve", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not 1 <= options.rooms <= 100:
        parser.error("--rooms must be from 1 to 100")
    if options.serve:
        name, out = options.serve
        if name == "current":
            resolve_name("roomspace.core.garbage.collect_seldom")()  # As its workers do.
        serve(name == "release", options.rooms, out)
        return

    both = versions.release(), versions.current()
    with TemporaryDirectory() as scratch:
        theirs, ours = milliseconds(both, options.rooms, options.rounds, scratch)
        print(f"| CPU ms a room | {versions.RELEASE} | This version | Release ÷ this |")
        print("|---|--:|--:|--:|")
        for label, ms in ours.items():
            print(f"| {label} | {theirs[label]:.1f} | {ms:.1f} | {theirs[label] / ms:.2f} |")
        if rooms := min(options.peer_rooms, options.rooms):
            peer, capped, stories = peer_milliseconds(Path(scratch, "current"), rooms)
            print(
                f"\npython-constraint takes {peer:,.0f} ms for a room's classic labels alone, "
                f"{peer / ours[WHOLE]:.0f} times a whole room. "
                f"It was stopped at its cap on {capped} of {stories} stories."
            )


if __name__ == "__main__":
    main()
