from collections import Counter
from itertools import combinations
from random import Random

import pytest

from roomspace.core.records import read_records
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.guesser import WEIGHTS, Balanced, wrong_choice
from roomspace.tasks.pictures.visual.kinds import ABOVE, KINDS
from roomspace.tasks.pictures.visual.seats import facing

BY_NAME = {kind.name: kind for kind in KINDS}


@pytest.fixture(scope="module")
def views(asked):
    return [
        {v: VisibleScene(scene, p) for v, p in pictures.items()} for scene, pictures, _ in asked
    ]


def proposed(name, views):
    """Each room's candidates, over several draws."""
    kind, rng = BY_NAME[name], Random(0)
    for visible in [room[kind.view] for room in views] * 8:
        yield from ((visible, candidate) for candidate in kind.candidates(visible, rng))


def test_each_pair_of_choices_comes_as_often_either_way_round():
    rng, chance = Random(0), {"1": 0.6, "2": 0.25, "3": 0.14, "4": 0.01}
    answers = rng.choices(list(chance), list(chance.values()), k=20_000)
    pairs = Counter((answer, wrong_choice(rng, chance, answer)) for answer in answers)
    for a, b in combinations("123", 2):
        assert pairs[a, b] == pytest.approx(pairs[b, a], rel=0.12) and pairs[a, b] > 500
    assert not any("4" in pair and None not in pair for pair in pairs)


def test_the_weights_are_for_todays_cues(views):
    weighed = {(row["kind"], row["cue"]) for _, row in read_records(WEIGHTS)}
    for kind in KINDS:
        if isinstance(balanced := kind.candidates, Balanced):
            questions = (
                q for room in views for q in balanced.questions(room[kind.view], Random(0))
            )
            known = [(kind.name, cue) in weighed for q in questions for cue in q.options[q.answer]]
            assert sum(known) > 0.6 * len(known), kind.name


def test_the_lower_in_the_picture_is_usually_the_nearer_but_not_where_that_is_asked(views):
    kind = BY_NAME["nearer"]

    def share_right(pairs):
        right = [
            max(words, key=lambda word: visible.patches[visible.named[word].id].bottom)
            == kind.solve(visible, *words).answer
            for visible, words in pairs
        ]
        return sum(right) / len(right)

    pool = [
        (room[kind.view], tuple(question.options))
        for room in views
        for question in kind.candidates.questions(room[kind.view], Random(0))
    ]
    asked = [(visible, words) for visible, (words, _) in proposed("nearer", views)]
    assert all({v.named[word].placement for word in words} != {"floor"} for v, words in pool)
    assert len(asked) > 10 and share_right(asked) < 0.6 < 0.7 < share_right(pool)


def test_nearer_leaves_out_what_stands_on_hidden_furniture(staged):
    def pairs(*more):
        room = staged(
            ("table", 3, 4.5), ("laptop", 3, 4.5, 180, 1, 0.8249), ("bin", 5.2, 2.6), *more
        )
        visible = room.views["north_facing"]
        assert "laptop" in visible.named
        return [set(q.options) for q in BY_NAME["nearer"].candidates.questions(visible, Random(0))]

    assert {"laptop", "garbage can"} in pairs()
    assert {"laptop", "garbage can"} not in pairs(("sofa", 3, 2.9, 0))


def test_a_seat_with_its_back_to_the_only_near_wall_is_not_asked_about(staged):
    room = [staged(("toilet", 0.4, 3, 90), ("fridge", 3, 5.6)).views] * 10
    assert facing(room[0][ABOVE], "toilet").answer == "east"
    assert not [*proposed("facing", room), *proposed("seen_from", room)]


def test_a_seat_out_in_the_room_is_asked_about(staged):
    room = [staged(("armchair", 3, 3, 90), ("fridge", 5, 5.6), ("bin", 1, 5.6)).views]
    assert all("east" in choices for _, (_, choices) in proposed("facing", room))
    asked = {words for _, (words, _) in proposed("seen_from", room * 3)}
    assert asked == {("armchair", "fridge"), ("armchair", "garbage can")}


def test_a_count_is_balanced_within_each_type_of_room(views):
    lesser = Counter()
    for visible, (words, choices) in proposed("count", views):
        answer = BY_NAME["count"].solve(visible, *words).answer
        lesser[visible.scene.room_type, answer == min(choices)] += 1
    assert all(lesser[room, not was_lesser] > n / 4 for (room, was_lesser), n in lesser.items())
