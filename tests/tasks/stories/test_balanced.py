import re
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest

from roomspace.calculi import PointCalculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.registry import find_calculus
from roomspace.solver.networks import ConstraintNetwork
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.kinds import find_kind
from roomspace.tasks.stories.proofs import facts_in
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.balanced import draw_balanced, searches
from roomspace.tasks.stories.search.link_tables import link_tables
from roomspace.tasks.stories.search.priors import priors_for
from roomspace.tasks.stories.settings import TextSettings


def gold_of(row, facts=None, d=None):
    """By the solver alone. Objects that no fact names are kept by the question's own pair."""
    calculus = find_calculus(row["calculus"])
    facts = facts_in(row["facts"]) if facts is None else facts
    either = row["subject"], list(calculus.codes), row["object"]
    network = ConstraintNetwork([*facts, either], calculus, d or row["d"] or 144)
    return network.gold(row["subject"], row["object"])


def noes(rows):
    return [row for row in rows if row["answer"] == ["No"]]


@pytest.mark.parametrize("kind", ["layout", "o2", "rcc8"])
def test_answers_are_balanced_and_varied(sampled_rooms, ask, kind):
    rows = ask(sampled_rooms, kinds=kind, views="top_down")
    finds, coulds = rows[::2], rows[1::2]
    assert len(coulds) == len(sampled_rooms)
    assert 0.38 < np.mean([row["answer"] == ["Yes"] for row in coulds]) < 0.62
    assert max(Counter(tuple(row["gold"]) for row in finds).values()) < 0.35 * len(finds)
    assert len({row["asked"] for row in coulds}) >= 6
    assert all(row["truth"] in row["gold"] and row["refutation"] for row in finds)


@pytest.mark.parametrize("kind", ["tpp", "o2+d2", "o2+layout", "cone", "rcc8", "one_cross"])
def test_the_story_is_chosen_before_the_answer(sampled_rooms, kind):
    class Loaded:
        """A generator whose first draw, which tosses the coin, is set."""

        def __init__(self, coin):
            self._rng, self._first = np.random.default_rng(0), [coin]

        def integers(self, *limits, **size):
            return self._first.pop() if self._first else self._rng.integers(*limits, **size)

        def __getattr__(self, name):
            return getattr(self._rng, name)

    (spec,) = TextSettings(kinds=kind).plan().specs
    for room in map(SceneRelations, sampled_rooms[:10]):
        yes, no = (draw_balanced(room, spec, Loaded(coin)) for coin in (0, 1))
        assert yes.network == no.network
        assert yes.asked in yes.solved.gold and no.asked not in no.solved.gold


@pytest.mark.parametrize("kind", ["layout", "cone"])
def test_the_fitted_weights_keep_one_fact_from_telling_the_answer(sampled_rooms, kind):
    """It fails if the cues or the search have changed since `make priors`."""
    (spec,) = TextSettings(kinds=kind).plan().specs

    def best_guess(weights):
        """From the subject's first fact, by counting the very rows that it is scored on."""
        seen, rng = defaultdict(Counter), np.random.default_rng(0)
        for room in [*map(SceneRelations, sampled_rooms)] * 3:
            search = next(searches(room, spec, rng, weights))
            if found := search.find():
                offer, _ = found
                subject, after = search.pool.chain(offer.row).things[:2]
                fact = room.table(spec.kind.stated[0], spec.side)[subject, after if spec.m else -1]
                seen[fact, offer.yes]["Yes"] += 1
                seen[fact, offer.no]["No"] += 1
        return sum(max(c.values()) for c in seen.values()) / sum(c.total() for c in seen.values())

    assert best_guess(priors_for(spec)) < best_guess(0 * priors_for(spec)) - 0.1


@pytest.mark.parametrize(
    ("kind", "least"), [("tpp", 0.8), ("o2+d2", 0.8), ("o2+d3", 0.8), ("o2+layout", 0.3)]
)
def test_each_calculus_is_needed(sampled_rooms, ask, kind, least):
    rows = ask(sampled_rooms[:80], kinds=kind, views="top_down")
    for calculus in find_kind(kind).stated:
        needed = []
        for row in rows:
            gold = gold_of(row, [f for f in facts_in(row["facts"]) if f[1] not in calculus.codes])
            changed = set(gold) - set(row["gold"])
            is_needed = row["asked"] in changed if row["asked"] else bool(changed)
            assert (calculus.name in row["needs"]) == is_needed
            needed += [is_needed] * (row["answer"] != ["Yes"])
        assert np.mean(needed) > least


@pytest.mark.parametrize("kind", ["o2", "o2+d3+layout", "rcc8"])
def test_proof_size_is_the_fewest_facts_that_refute(sampled_rooms, ask, kind):
    for row in noes(ask(sampled_rooms[:6], kinds=kind, n=4, views="top_down")):
        facts, size = facts_in(row["facts"]), row["proof_size"]
        assert any(row["asked"] not in gold_of(row, some) for some in combinations(facts, size))
        assert all(row["asked"] in gold_of(row, some) for some in combinations(facts, size - 1))


@pytest.mark.parametrize(
    ("kind", "hops", "sizes"),
    [
        ("o2", 2, {}),
        ("o2", 12, {}),
        ("o2+layout", 5, {}),
        ("o2+d2", 6, {}),
        ("o2", 4, {"n": 7, "m": 8}),
    ],
)
def test_a_no_on_a_ladder_needs_every_link(sampled_rooms, ask, kind, hops, sizes):
    rooms = [room for room in sampled_rooms if len(room.objects) > 18][:12]
    rows = ask(rooms, kinds=kind, hops=hops, views="top_down", **sizes)
    assert len(rows) >= 20 and all(row["hops"] == hops and row["stable"] for row in rows)
    for row in noes(rows):
        facts = facts_in(row["facts"])
        pairs = {fact[::2] for fact in facts if fact[2] != "room"}
        rests = ([fact for fact in facts if fact[::2] != pair] for pair in pairs)
        assert sum(row["asked"] in gold_of(row, rest) for rest in rests) >= hops
    settings, room = TextSettings(kinds=kind, hops=hops, views="top_down", **sizes), rooms[0]
    own = [row for row in rows if row["scene_id"] == room.scene_id]
    assert list(text_faults("text", own, room, settings)) == []


@pytest.mark.parametrize("kind", ["o2+d3", "cone", "one_cross", "tpcc"])
@pytest.mark.parametrize("protocol", ["balanced", "paired"])
def test_stable_is_what_a_search_of_the_finest_grid_finds(sampled_rooms, ask, kind, protocol):
    for row in ask(sampled_rooms[:4], kinds=kind, n=5, protocol=protocol):
        changed = set(gold_of(row, d=36**2)) ^ set(row["gold"])
        assert row["stable"] == (row["asked"] not in changed if row["asked"] else not changed)


def test_a_yes_about_regions_fits_the_sizes_of_things(sampled_rooms, ask):
    for row in ask(sampled_rooms[:100], kinds="rcc8"):
        if row["answer"] == ["Yes"] and "TPP" in row["asked"]:
            areas = {t.name: t.size_x * t.size_z for t in sampled_rooms[row["scene_id"]].objects}
            assert (areas[row["subject"]] > areas[row["object"]]) == row["asked"].endswith("i")


def test_no_story_has_a_second_chair_without_the_first(sampled_rooms, ask):
    stories = {row["story"] for row in ask(sampled_rooms[:30], kinds="layout,o2,rcc8")}
    seconds = [(s, noun) for s in stories for noun in re.findall(r"the second (\w+)", s)]
    assert seconds and all(f"the first {noun}" in story for story, noun in seconds)


def test_a_classic_row_has_the_same_gold_on_the_finest_grid(sampled_rooms, ask):
    for row in ask(sampled_rooms[:40], kinds="o2+d2", d=36, views="top_down")[::2]:
        finest = ConstraintNetwork(facts_in(row["facts"]), CARDINAL, 36**2)
        assert row["stable"]
        assert finest.gold(row["subject"], row["object"]) == row["gold"]


def test_every_size_is_drawn_as_asked(sampled_rooms, ask):
    rows = ask(sampled_rooms[:12], kinds="o2", n="4,6", m="3-7", views="top_down")
    assert {(row["n"], row["m"]) for row in rows} == {
        (4, 3),
        (4, 4),
        (4, 5),
        (6, 5),
        (6, 6),
        (6, 7),
    }
    assert all(len(row["facts"]) == row["m"] for row in rows)
    assert {row["hops"] for row in rows if (row["n"], row["m"]) == (6, 7)} <= {3, 4}


def test_half_of_the_stories_cannot_be_true(sampled_rooms, ask):
    rows = ask(sampled_rooms[:80], "consistency", kinds="o2+d2", views="top_down")
    false = [row for row in rows if row["answer"] == ["No"]]
    assert 0.33 < len(false) / len(rows) < 0.67
    for row in false:
        core = row["refutation"][0]["facts"]
        assert row["facts"][row["changed"]] in core
        assert len({(fact["subject"], fact["object"]) for fact in core}) > 1
    assert any(row["changed"] is not None for row in rows if row["answer"] == ["Yes"])


@pytest.mark.parametrize(("count", "is_composed"), [(62, True), (63, False)])
def test_more_relations_than_a_word_holds_are_left_to_the_solver(count, is_composed):
    calculus = PointCalculus(
        name="many",
        relate=lambda a, b, side: ((a - b) @ [1, side]) % count,
        relations={f"r{index}": f"at {index} from" for index in range(count)},
        convention="Tiles are counted row by row.",
    )
    assert (link_tables((calculus,), 6) is not None) == is_composed
