import pytest

from roomspace.core.errors import BadInput
from roomspace.core.seeding import Seed
from roomspace.pipeline.config import BuildConfig
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.kinds import find_kind
from roomspace.tasks.stories.settings import ConsistencySettings, TextSettings
from roomspace.tasks.stories.structures import structure_of
from roomspace.tasks.stories.text import ask_text

FACTS = [("a", "NE", "b"), ("b", "W", "c"), ("d", "S", "b"), ("a", "CR", "room")]


def test_names_order_and_the_way_round_change_nothing():
    same = [("x", "CR", "room"), ("y", "N", "w"), ("z", "E", "y"), ("y", "SW", "x")]
    kind = find_kind("o2+layout")
    assert structure_of(kind, FACTS, "ac") == structure_of(kind, same, "xz")


def test_every_fact_and_the_question_count():
    kind = find_kind("o2+layout")
    others = [
        (FACTS, "ca"),
        (FACTS, "ad"),
        (FACTS[:-1], "ac"),
        ([*FACTS[1:], ("b", "NE", "a")], "ac"),
    ]
    others += [([*FACTS[:2], ("d", "S", "c"), FACTS[3]], "ac"), (FACTS, "ac")]
    assert len({structure_of(kind, *other) for other in others}) == len(others)


def test_a_relation_with_no_converse_keeps_its_way_round():
    kind, last = find_kind("one_cross"), ("b", "one_cross:lb", "c")
    told = [("a", "one_cross:lb", "b"), last], [("b", "one_cross:rf", "a"), last]
    assert structure_of(kind, told[0], "ac") != structure_of(kind, told[1], "ac")


@pytest.mark.parametrize("options", [TextSettings, ConsistencySettings])
def test_disjoint_splits_share_no_structure(sampled_rooms, options):
    def structures(split, disjoint):
        settings, found = options(kinds="o2", n=4, views="top_down", disjoint=disjoint), []
        for room in sampled_rooms[:24]:
            rows = ask_text(room, Seed(0, split, room.scene_id), settings).rows[settings.table]
            assert list(text_faults(settings.table, rows, room, settings)) == []
            found += [row["structure"] for row in rows[:1]]
        assert len(found) > 16
        return set(found)

    assert structures("train", False) & structures("test", False)
    assert not structures("train", True) & structures("test", True)


def test_disjoint_knows_only_three_splits():
    with pytest.raises(BadInput, match="train, validation and test"):
        BuildConfig.of({"size": 1, "split": "hard", "disjoint": True})
