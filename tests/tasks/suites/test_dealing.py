from collections import Counter
from itertools import islice

from roomspace.core.seeding import Seed
from roomspace.tasks.suites.dealing import dealt


def make(order, rng):
    answer, variety = order
    return {"prompt": f"{answer} {rng.integers(variety)}", "answer": answer}


def test_a_hand_stops_when_its_rarest_answer_runs_out():
    rows = list(dealt("test", Seed(), [[("a", 3), ("b", 99)], [("c", 5), ("d", 5)]], make))
    assert Counter(row["answer"] for row in rows) == {"a": 3, "b": 3, "c": 5, "d": 5}
    assert len({row["prompt"] for row in rows}) == len(rows)


def test_a_rows_place_does_not_tell_its_answer():
    rows = list(islice(dealt("test", Seed(), [[("a", 10**9), ("b", 10**9)]], make), 200))
    assert 35 < [row["answer"] for row in rows[::2]].count("a") < 65


def test_an_order_that_is_hard_to_fill_has_not_run_out():
    def seldom(order, rng):
        return make(order, rng) if rng.random() < 0.003 else None

    assert len(list(islice(dealt("test", Seed(), [[("a", 10**9)]], seldom), 30))) == 30
