"""How fast a stream makes items and `reward` marks replies, in seconds of CPU on one core.

Beside them stands `shortest_path`, the nearest spatial task of reasoning-gym, if that is installed.
Each reply is 600 characters of working and an answer line, and no two are alike.
"""

import argparse
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from itertools import chain, islice
from random import Random

import numpy as np
import psutil

from roomspace.api import reward, stream
from roomspace.calculi.compass import CHOICES
from roomspace.core.records import Row
from roomspace.tasks.answers.regions import stored_region
from roomspace.tasks.answers.writing import right_reply, stored_map, stored_numbers
from roomspace.tasks.rewards import answer_key

STREAMS = {
    "`text`": {"tasks": "text"},
    "`text`, one row a room": {"tasks": "text", "kinds": "o2", "per_room": 1},
    "`visual`": {"tasks": "visual"},
    "`multiview`": {"tasks": "multiview"},
    "`stepgame`": {"tasks": "stepgame"},
}
PEER = "shortest_path"
REPLIES = 3000
WORKING_CHARS = 600
NAMES = ("bed", "desk", "floor lamp", "sofa")
DIRECTIONS = list(CHOICES.values())


def rows(rng: Random) -> dict[str, Callable[[], Row]]:
    def pair() -> tuple[float, float]:
        return rng.uniform(-4, 4), rng.uniform(-4, 4)

    mask = np.zeros((384, 512), bool)
    mask[150:250, 200:300] = True
    region = stored_region(mask)
    return {
        "yn": lambda: {"choices": ["Yes", "No"], "answer": [rng.choice(["Yes", "No"])]},
        "fr": lambda: {"choices": DIRECTIONS, "answer": rng.sample(DIRECTIONS, rng.randint(1, 3))},
        "count": lambda: {"answer": [str(rng.randrange(25))]},
        "number": lambda: {"answer": stored_numbers(rng.uniform(1, 6))},
        "position": lambda: {"answer": stored_numbers(*pair())},
        "map": lambda: {"answer": stored_map({name: pair() for name in NAMES})},
        "point": lambda: {
            "answer": stored_numbers(rng.uniform(0.42, 0.56), rng.uniform(0.42, 0.62)),
            "region": region,
        },
    }


def working(rng: Random) -> str:
    text = ""
    while len(text) < WORKING_CHARS:
        a, b = rng.sample(NAMES, 2)
        text += (
            f"- The **{a}** is {rng.choice(DIRECTIONS)} of the {b}, about {rng.random():.1f} m.\n"
        )
    return text


def items_per_second(items: Iterable[Row], seconds: float) -> float:
    iterator = iter(items)
    next(iterator)  # Compiles whatever needs it.
    started, count = time.process_time(), 0
    while (elapsed := time.process_time() - started) < seconds:
        next(iterator)
        count += 1
    return count / elapsed


def rewards_per_second(mark: Callable[..., float], cases: list[tuple[object, object]]) -> float:
    started = time.process_time()
    credits = [mark(*case) for case in cases]
    elapsed = time.process_time() - started
    if min(credits) < 1:
        raise SystemExit("a right reply did not earn full credit")
    return len(cases) / elapsed


def import_seconds(statement: str) -> float:
    """On the clock, in a fresh process, and the least of three."""
    program = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(3))


def peer_dataset() -> Iterable[Row] | None:
    if not find_spec("reasoning_gym"):
        return None
    import reasoning_gym

    return reasoning_gym.create_dataset(PEER, size=10**9, seed=0)


def speeds(seconds: float, replies: int) -> Iterator[str]:
    peer, rng = peer_dataset(), Random(0)
    yield "| Stream | Items a second |\n|---|--:|"
    for name, options in STREAMS.items():
        yield f"| {name} | {items_per_second(stream(split='train', **options), seconds):,.0f} |"
    if peer:
        yield f"| reasoning-gym's `{PEER}` | {items_per_second(peer, seconds):,.0f} |"

    yield "\n| Answer | Rewards a second | From an answer key |\n|---|--:|--:|"
    for question_type, make in rows(rng).items():
        blank = {"task": "text", "question_type": question_type, "choices": []}
        made = [blank | make() for _ in range(replies)]
        cases = [(row, f"{working(rng)}\n{right_reply(row)}") for row in made]
        keyed = [(answer_key(row), reply) for row, reply in cases]
        rates = (f"{rewards_per_second(reward, given):,.0f}" for given in (cases, keyed))
        yield f"| `{question_type}` | {' | '.join(rates)} |"
    if peer:
        from reasoning_gym.utils import extract_answer

        entries = islice(peer, replies)
        cases = [(e, f"{working(rng)}\n<answer>{e['answer']}</answer>") for e in entries]
        rate = rewards_per_second(lambda e, text: peer.score_answer(extract_answer(text), e), cases)
        yield f"| reasoning-gym's `{PEER}` | {rate:,.0f} | |"

    yield "\n| Import | Seconds |\n|---|--:|"
    yield f"| `reward` | {import_seconds('from roomspace.api import reward'):.3f} |"
    if peer:
        yield f"| `reasoning_gym` | {import_seconds('import reasoning_gym'):.3f} |"


def memory(count: int) -> Iterator[str]:
    items, step = iter(stream(tasks="text", split="train")), max(count // 5, 1)
    yield "\n| `text` items read | Resident memory, MB |\n|--:|--:|"
    for read in range(step, count + 1, step):
        deque(islice(items, step), maxlen=0)
        yield f"| {read:,} | {psutil.Process().memory_info().rss / 1e6:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--items", type=int, help="How many text items to watch memory over.")
    arguments = parser.parse_args()
    seconds, replies, items = (1, 300, 1000) if arguments.quick else (3, REPLIES, 5000)
    for line in chain(speeds(seconds, replies), memory(arguments.items or items)):
        print(line, flush=True)


if __name__ == "__main__":
    main()
