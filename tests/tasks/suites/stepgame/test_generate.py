from collections import Counter

import pytest

from roomspace.core.errors import BadInput
from roomspace.core.records import validated
from roomspace.tasks.suites.stepgame.generate import NOISES, StepGameOptions
from roomspace.tasks.suites.stepgame.suite import SUITE
from roomspace.tasks.suites.stepgame.wording import worded


def steps_between(row):
    reached, steps = {row["object"]}, 0
    pairs = [{fact["subject"], fact["object"]} for fact in row["facts"]]
    while row["subject"] not in reached and steps <= len(pairs):
        reached, steps = reached.union(*(pair for pair in pairs if pair & reached)), steps + 1
    return steps


@pytest.mark.parametrize("noise", NOISES)
def test_hops_is_the_shortest_chain_under_every_noise(rows_of, noise):
    for row in rows_of("stepgame", 35, hops="1,2,7,30", noise=noise, distractors=4):
        assert row["hops"] == steps_between(row)
        assert len(row["facts"]) == row["hops"] + 4 * (noise != "none")
        assert not list(SUITE.check(row))


def test_a_supporting_detour_is_longer_than_what_it_bypasses(rows_of):
    for row in rows_of("stepgame", 30, hops=4, noise="supporting", distractors=4):
        facts = row["facts"]
        cuts = [row | {"facts": facts[:n] + facts[n + 1 :]} for n in range(len(facts))]
        assert sum(steps_between(cut) != 4 for cut in cuts) == 4


def test_the_largest_story_has_names_enough(rows_of):
    (row,) = rows_of("stepgame", 1, hops=100, noise="mixed", distractors=50)
    assert len(row["facts"]) == 150
    assert not list(SUITE.check(row))


def test_answers_are_level_at_each_length(rows_of):
    rows = rows_of("stepgame", 3 * 17, hops="1,4", noise="none")
    counts = Counter((row["hops"], *row["answer"]) for row in rows)
    assert set(counts.values()) == {3}
    assert (4, "overlap") in counts and (1, "overlap") not in counts


def test_the_prompt_states_the_offsets(rows_of):
    prompt = rows_of("stepgame", 1)[0]["prompt"]
    for offset in "above (0, 1)", "left (-1, 0)", "lower-right (1, -1)", "upper-left (-1, 1)":
        assert offset in prompt


@pytest.mark.parametrize(
    ("sentences", "fault"),
    [
        (["B is above C.", "B is below C."], "contradicts"),
        (["B is above D.", "C is above E."], "no chain"),
        (["B is near C."], "unknown word 'near'"),
    ],
)
def test_a_story_without_an_answer_is_a_fault(sentences, fault):
    (found,) = SUITE.check(worded(sentences, "Where is B relative to C?"))
    assert fault in found


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hops": "0-3"}, "0 is outside the limits of 1 to 100"),
        ({"hops": "101"}, "101 is outside"),
        ({"noise": "mixd"}, "did you mean 'mixed'"),
        ({"distractors": 3}, "greater than or equal to 4"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(BadInput, match=message):
        validated(StepGameOptions, options)
