import re
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.settings import TextSettings

OPTIONS = {"kinds": "tpp,o2+d2+layout,rcc8", "views": "top_down"}


@pytest.fixture(scope="module")
def room(sampled_rooms):
    return sampled_rooms[1]


@pytest.fixture(scope="module")
def tables(room, ask):
    return {table: ask([room], table, **OPTIONS) for table in ("text", "consistency")}


@pytest.fixture(scope="module")
def faults_after(room, tables):
    """The faults found once one row has been edited. All must be that row's."""

    def faults(edit, index=2, table="text"):
        rows = deepcopy(tables[table])
        rows[index] = row = deepcopy(rows[index])
        edit(row)
        found = list(text_faults(table, rows, room, TextSettings(**OPTIONS)))
        assert {row_id for row_id, _ in found} <= {row["id"]}
        return " ".join(fault for _, fault in found)

    return faults


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"protocol": "original", "m": "4,9", "d": 81},
        {"protocol": "paired", "kinds": "o2+tpp,d5+o2,rcc8", "n": 4, "m": 5},
        {"views": "all", "names": "anonymous", "wording": "varied"},
    ],
)
def test_sound_rows_have_no_faults(sampled_rooms, ask, options):
    settings = TextSettings(**options)
    for scene in sampled_rooms[:2]:
        for table in ["text", "consistency"][: 1 + (settings.protocol == "balanced")]:
            rows = ask([scene], table, **options)
            assert rows
            assert list(text_faults(table, rows, scene, settings)) == []


def altered(value):
    if isinstance(value, list):
        return value[1:] if value else ["N"]
    if isinstance(value, bool):
        return not value
    return 1 if value is None else value + type(value)(1)


@pytest.mark.parametrize("table", ["text", "consistency"])
def test_every_column_is_checked(tables, faults_after, table):
    for index, row in enumerate(tables[table]):
        for key in sorted(row.keys() - {"id"}):
            change = {key: altered(row[key])}
            assert faults_after(lambda r, change=change: r.update(change), index, table), key


def test_an_edited_sentence_is_caught_though_prompt_and_facts_were_made_to_match(faults_after):
    def edit(row):
        fact = row["facts"][-1]
        words = {"CL2": "short", "FR2": "far"}
        old, fact["relation"] = fact["relation"], "FR2" if fact["relation"] == "CL2" else "CL2"
        story = row["story"].removesuffix(f"{words[old]} distance.")
        story += f"{words[fact['relation']]} distance."
        row.update(story=story, prompt=row["prompt"].replace(row["story"], story))

    assert "but the room has" in faults_after(edit)


def test_an_edit_that_changes_no_fact_is_caught(faults_after):
    def edit(row):
        for column in ("story", "prompt"):
            row[column] = re.sub("including (an?|the) ", _other_article, row[column])

    assert "story is not the text" in faults_after(edit)


def _other_article(found):
    return "including a " if found[1] == "the" else "including the "


def test_a_flipped_label_is_caught(faults_after):
    def flip(row):
        row["answer"] = ["No" if row["answer"] == ["Yes"] else "Yes"]

    assert "answer is" in faults_after(flip, 3)


def test_false_proofs_are_caught(faults_after):
    def heap(row):
        for tile in row["witness"][0]["tiles"]:
            tile.update(column=0, row=0)

    def pad(row):
        row["refutation"][0]["facts"] = row["facts"]

    assert "witness for" in faults_after(heap)
    assert "witness for" in faults_after(lambda row: row["witness"][0]["tiles"][0].update(row=-1))
    assert "witness for" in faults_after(lambda row: row["witness"][0]["scenario"].pop(), 4)
    assert "minimal" in faults_after(pad)
    assert "minimal" in faults_after(lambda row: row["refutation"][0]["facts"].pop())


def test_a_moved_object_and_a_lost_row_are_caught(room, tables):
    mirrored = replace(room, objects=tuple(replace(t, x=room.width - t.x) for t in room.objects))
    rows, settings = tables["text"], TextSettings(**OPTIONS)
    assert rows[2]["id"] in dict(text_faults("text", rows, mirrored, settings))
    assert dict(text_faults("text", rows[1:], room, settings)) == {
        rows[0]["id"]: "the row is missing"
    }


JUNK = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["relation", "tiles", "facts", "scenario"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=100)
@given(st.data(), st.sampled_from(["text", "consistency"]), JUNK)
def test_a_malformed_row_is_a_fault_and_never_a_crash(tables, faults_after, data, table, junk):
    index = data.draw(st.integers(0, len(tables[table]) - 1))
    key = data.draw(st.sampled_from(sorted(tables[table][index].keys() - {"id"})))
    found = faults_after(lambda row: row.update({key: junk}), index, table)
    assert bool(found) == (junk != tables[table][index][key])
