"""Draws docs/images/environments.jpg: a solved puzzle, a failed one, and a walk."""

from pathlib import Path

import gymnasium
from PIL import Image

import roomspace.envs  # noqa: F401
from roomspace.core.seeding import generator
from roomspace.tasks.suites.puzzles.drawing import draw_puzzle
from roomspace.tasks.suites.puzzles.generator import generate
from roomspace.tasks.suites.puzzles.search import shortest_route

SIZE = 300

puzzle, solution = generate(4, generator("docs", 2))
env = gymnasium.make("roomspace/Room-v0", task="place")
print(env.reset(seed=2)[1]["task"])
walk = env.unwrapped.game
for action in walk.plan()[:-8]:
    walk.play(action)

sheet = Image.new("RGB", (4 * SIZE, SIZE))
sheet.paste(draw_puzzle(puzzle, solution, SIZE, judged=True))
sheet.paste(draw_puzzle(puzzle, shortest_route(puzzle), SIZE, judged=True), (SIZE, 0))
sheet.paste(walk.overview(SIZE), (2 * SIZE, 0))
sheet.save(Path(__file__).parents[1] / "images/environments.jpg", quality=90)
