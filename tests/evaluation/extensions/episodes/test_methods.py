import asyncio
import io
from itertools import cycle

import pytest
from PIL import Image

from roomspace.core.errors import BadInput
from roomspace.core.seeding import Seed
from roomspace.evaluation.extensions.episodes.games import room_rows
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.methods.registry import method_for
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.settings import Settings
from roomspace.output.dataset import Dataset
from roomspace.tasks.registry import find_task
from roomspace.tasks.suites.puzzles.suite import PUZZLES, PuzzleOptions

BACK = {"left": "right", "right": "left", "up": "down", "down": "up"}


@pytest.fixture(scope="module")
def puzzle():
    return next(PUZZLES.generate(PuzzleOptions(level=3), Seed()))


def played(table, row, replies, play="steps", **settings):
    """The attempt, its mark, and each conversation that the model was sent."""
    replies, sent, settings = iter(replies), [], Settings(play=play, **settings)

    async def chat(messages):
        sent.append(messages)
        return next(replies)

    method = method_for(settings, table)
    attempt = asyncio.run(method.attempt(Item(table, row, row["prompt"]), chat, settings))
    reply = Reply(id="1", reply=attempt.reply)
    mark = method.mark(row, reply) if method.mark else find_task(table).mark(row, reply.reply)
    return attempt, mark, sent


def test_a_model_that_knows_the_way(puzzle, right_actions):
    actions = right_actions(puzzle)
    dress = cycle(["Not up, I think.\nAnswer: {}", "**Answer:** move {}.", "{}", "Answer: {:.1}"])
    attempt, mark, sent = played("puzzles", puzzle, map(str.format, dress, actions))
    assert (mark.credit, attempt.details["actions"]) == (1, actions)
    assert attempt.measures == {"completion rate": 1, "backtracking ratio": 1, "illegal steps": 0}
    assert "cannot be taken back" in sent[0][0].text
    assert max(map(len, sent)) == 1 + 2 * 8 + 1
    assert f"so far: {', '.join(actions[:-1])}." in sent[-1][-1].text


@pytest.mark.parametrize(("play", "score"), [("backtracking", 1), ("steps", 0)])
def test_a_model_that_errs(puzzle, right_actions, play, score):
    first, *rest = right_actions(puzzle)
    script = ["hmm", "Answer: left or right", first, BACK[first], first, *rest]
    attempt, mark, sent = played("puzzles", puzzle, script, play, max_steps=len(script))
    assert mark.credit == score
    assert sent[2][-1].text.startswith("Your reply named no single action")
    if play == "steps":
        assert sent[4][-1].text.startswith(f'"{BACK[first]}" was illegal')
    else:
        assert attempt.measures["backtracking ratio"] == len(script) / (len(script) - 4)
        assert attempt.measures["illegal steps"] == 2 / len(script)


def test_a_model_that_never_finishes(puzzle, right_actions):
    first = right_actions(puzzle)[0]
    attempt, mark, sent = played("puzzles", puzzle, cycle([first, BACK[first]]), "backtracking")
    assert (len(sent), mark.credit, attempt.measures["completion rate"]) == (200, 0, 0)
    _, mark, sent = played("puzzles", puzzle, cycle([""]), max_steps=3)
    assert (len(sent), mark.answer) == (3, None)
    assert all(message.text for message in sent[-1])


@pytest.mark.parametrize("modality", ["text", "image", "both"])
def test_what_the_model_is_shown(puzzle, modality):
    system, earlier, _, turn = played(
        "puzzles", puzzle, cycle(["up"]), modality=modality, max_steps=2
    )[2][-1]
    assert ("y=0" in turn.text) == (modality != "image")
    assert ("The picture shows" in system.text) == bool(turn.images) == (modality != "text")
    assert not earlier.images
    assert not turn.images or Image.open(io.BytesIO(turn.images[0])).size == (448, 448)


def test_there_is_no_wrong_image(puzzle):
    with pytest.raises(BadInput, match="wrong-image"):
        played("puzzles", puzzle, [], modality="wrong-image")


def test_walks(small_dataset, right_actions):
    rows = list(room_rows(Dataset.open(small_dataset), "test"))
    assert [row["id"] for row in rows[:2]] == ["s0/test/0/walk/object", "s0/test/0/walk/place"]
    for row in rows[:2]:
        attempt, mark, _ = played("scenes", row, ["pardon?", *right_actions(row)])
        assert (mark.credit, attempt.measures["SPL"]) == (1, 1)
    attempt, mark, _ = played("scenes", rows[0], ["forward", "stop"])
    assert (mark.credit, attempt.measures["SPL"], attempt.measures["completion rate"]) == (0, 0, 1)
    attempt, mark, _ = played("scenes", rows[0], cycle(["left"]), max_steps=5)
    assert (mark.credit, attempt.measures["completion rate"]) == (0, 0)
