import pytest

from roomspace.tasks.answers.final import final_answer, final_block


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Go up.\n**Answer:** (0, 0), (0, -1).\nDone.", "(0, 0), (0, -1)"),
        ("Answer: up\nAnswer:\nup\nleft\n\nThat is all.", "up, left"),
        (r"\boxed{\text{tree frog}}", "tree frog"),
        ("Answer: 7\nI hope the answer is clear.", "7"),
        ("Counting.\nSo the answer is 7.", "7"),
        ("tree frog", "tree frog"),
        ("First I go up.\nThen I go", None),
        ("Answer:", None),
        ("<think>Answer: 7", None),
    ],
)
def test_final_answer(reply, answer):
    assert final_answer(reply) == answer


@pytest.mark.parametrize(
    "reply",
    [
        "Answer:\n. A *\n_ . B",
        "**Answer:**\n```text\n. A *\n_ . B\n```\nDone.",
        "```\nA\n```\nNo:\n```\n. A *\n_ . B\n```",
    ],
)
def test_a_block_is_kept_as_typed(reply):
    assert final_block(reply) == ". A *\n_ . B"


def test_no_block():
    assert final_block("I would put A first.") is None


def test_an_open_fence_before_many_spaces_does_not_hang(monkeypatch):
    monkeypatch.setattr("roomspace.tasks.answers.final.MAX_ANSWER_CHARS", 10**7)
    assert final_block("```\n" + " " * 10**6 + "x") is None
