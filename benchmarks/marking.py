"""How many replies of each type are marked in a second of CPU, beside a bare regular expression.

Each reply is 600 characters of working and an answer line. The working and the numbers differ
from reply to reply.
"""

import re
import time
from collections.abc import Callable
from random import Random

import numpy as np

from roomspace.calculi.compass import CHOICES
from roomspace.core.records import Row
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.answers.regions import stored_region
from roomspace.tasks.answers.writing import right_reply, stored_map, stored_numbers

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


def per_second(mark: Callable[[Row, str], object], cases: list[tuple[Row, str]]) -> float:
    start = time.process_time()
    marks = [mark(row, reply) for row, reply in cases]
    elapsed = time.process_time() - start
    if not all(marks):
        raise AssertionError("a right reply was not marked as right")
    return len(cases) / elapsed


def main() -> None:
    rng = Random(0)
    print("| Type | Marks a second | A bare regular expression |\n|---|---|---|")
    for question_type, make in rows(rng).items():
        made = ({"question_type": question_type, **make()} for _ in range(REPLIES))
        cases = [(row, f"{working(rng)}\n{right_reply(row)}") for row in made]
        ours = per_second(lambda row, reply: mark_answer(row, reply).right, cases)
        bare = per_second(lambda _, reply: re.findall(r"(?i)answer: *(.+)", reply), cases)
        print(f"| {question_type} | {ours:,.0f} | {bare:,.0f} |")


if __name__ == "__main__":
    main()
