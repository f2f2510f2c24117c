import pytest

from roomspace.tasks.suites.puzzles.marking import mark
from roomspace.tasks.suites.puzzles.rows import row_for

DOWN = "(2,0), (2,1), (2,2), (2,3), (2,4)"


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        (f"Answer: {DOWN}", 1),
        (f"I tried (0,0) first.\n**Answer:** [{DOWN.replace(',', ', ')}]", 1),
        (f"Answer:\n```\n{DOWN.replace(', ', ' -> ')}\n```", 1),
        (f"Thinking.\n#### {DOWN}", 1),
        ("Answer: [[2,0],[2,1],[2,2],[2,3],[2,4]]", 1),
        (f"Answer: {DOWN}, (3,4)", 1),
        ("Answer: DDDD", 1),
        ("Answer: down, down, right, right, down, down, left, left", 1),
        ("Answer: LLDDDDRR", 0),
        ("Answer: (2,0), (2,2), (2,4)", 0),
        (f"Answer: {DOWN}\nNo, wait.\nAnswer: (2,0), (1,0)", 0),
        ("Answer: (2,0), (999999,-5)", 0),
        ("Answer: there is no path", None),
        (f"<think>Answer: {DOWN}", None),
        (f"Perhaps {DOWN}\nor perhaps not.", None),
        ("", None),
    ],
)
def test_any_valid_path_is_right(board, reply, score):
    found = mark(row_for(board("o-R o-B N N"), 1, []), reply)
    assert (None if found.answer is None else found.credit) == score
