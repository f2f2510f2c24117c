import io

import pytest


@pytest.fixture
def typed(roomspace, monkeypatch):
    def run(text, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        return roomspace("play", *arguments)

    return run


def test_a_person_can_win(typed, make):
    env = make("Room")
    env.reset(seed=4)
    game = env.unwrapped.game
    names = [game.actions[action] for action in game.plan()]
    text = "".join(name[0] for name in names[:2]) + "\nwhat?\n" + ", ".join(names[2:]).upper()
    result = typed(text, "Room", "--seed", 4)
    assert result.returncode == 0
    assert "'what?' is not a list of moves" in result.stdout
    assert f"Reached in {game.task.shortest} moves" in result.stdout


@pytest.mark.parametrize("ending", ["", "quit\nr\n"])
def test_an_illegal_move_ends_the_line_and_a_person_can_leave(typed, ending):
    result = typed("u" * 9 + "\n" + ending, "puzzle", "--level", 1, "--backtracking")
    assert "The move 'u' is illegal here." in result.stdout
    assert "Not finished" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["puzle"], "did you mean 'puzzle'"),
        (["room", "--level", "2"], "level"),
        (["puzzle", "--seed", "-1"], "0 or more"),
    ],
)
def test_bad_arguments(typed, arguments, cause):
    result = typed("", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr
