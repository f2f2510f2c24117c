import json
import re
from collections import Counter

import pytest

from roomspace.core.compass import COMPASS_WORDS
from roomspace.tasks.suites.cardinal.generate import across
from roomspace.tasks.suites.cardinal.suite import SUITE
from roomspace.tasks.suites.cardinal.wording import LOCOMOTIONS, Journey, row_for

STEPS = {word: step for step, word in COMPASS_WORDS.items()}
PUBLISHED = re.compile(
    r"(\w+) \w+ (\w+) ([a-z-]+) along the (?:middle of the )?([a-z-]+) \w+ of \w+ (\w+)"
)


def lines_of(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def test_both_rules_give_all_the_published_answers(shared_data):
    folder = shared_data / "cardinal_cosit2024"
    answers = {one["id"]: one["absoluteAnswer"] for one in lines_of(folder / "large_answers.jsonl")}
    templates = Counter()
    for item in lines_of(folder / "large_questions.jsonl"):
        person, verb, heading, side, setting = PUBLISHED.match(item["question"]).groups()
        assert verb in LOCOMOTIONS
        answer = across(setting, STEPS[side])
        assert COMPASS_WORDS[answer] == answers[item["id"]]
        factors = setting, "side", int("around" in item["question"]), verb
        person = person if person == "I" else person.lower()
        outings = (
            Journey(*factors, person, h, STEPS[heading], STEPS[side]) for h in ("left", "right")
        )
        rows = [row_for(outing, answer) for outing in outings]
        (row,) = [row for row in rows if not list(SUITE.check(row))]
        templates[row["template"]] += 1
    assert templates.total() == 823
    assert sorted(templates) == ["T1", "T2", "T3", "T4", "T5", "T6"]


def test_the_stream_ends_with_every_item_once(rows_of):
    rows = rows_of("cardinal", 10**6)
    assert len({row["prompt"] for row in rows}) == len(rows) == 30_720
    assert sum(row["template"] != "new" for row in rows) == 5_760
    for size in 8, 800:
        assert set(Counter(row["answer"][0] for row in rows[:size]).values()) == {size // 8}


@pytest.mark.parametrize(
    ("story", "answer"),
    [
        ("I am walking north along the east bank of a river.", "west"),
        ("I am walking north along the east rim of a crater.", "west"),
        ("I am walking north along the east edge of a plateau.", "east"),
        ("I am walking north along the east edge of a clearing in a forest.", "east"),
        ("I am walking north along the shore of a lake, with the lake on my left.", "west"),
        ("He is riding east along the shore of an island, with the sea on his right.", "south"),
    ],
)
def test_new_settings_and_cues(rows_of, story, answer):
    setting = re.search("river|crater|plateau|clearing|lake|island", story)[0]
    rows = rows_of("cardinal", 10**6, settings=setting, diagonals=False)
    assert [row["answer"] for row in rows if row["story"].startswith(story)] == [[answer]] * 2


def test_a_heading_across_the_edge_is_a_fault(rows_of):
    row = rows_of("cardinal", 1, cues="side", turns=2)[0]
    assert not list(SUITE.check(row))
    prompt = row["prompt"].replace(f"ing {row['heading']} ", f"ing {row['side']} ")
    assert "going along it" in next(SUITE.check(row | {"prompt": prompt}))
