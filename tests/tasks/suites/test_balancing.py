from collections import Counter
from itertools import islice

from roomspace.core.seeding import Seed
from roomspace.tasks.suites.balancing import balanced_rows


def make(spec, rng):
    answer, variety = spec
    return {"prompt": f"{answer} {rng.integers(variety)}", "answer": answer}


def test_a_group_stops_when_its_rarest_answer_runs_out():
    rows = list(balanced_rows("test", Seed(), [[("a", 3), ("b", 99)], [("c", 5), ("d", 5)]], make))
    assert Counter(row["answer"] for row in rows) == {"a": 3, "b": 3, "c": 5, "d": 5}
    assert len({row["prompt"] for row in rows}) == len(rows)


def test_a_rows_place_does_not_tell_its_answer():
    rows = list(islice(balanced_rows("test", Seed(), [[("a", 10**9), ("b", 10**9)]], make), 200))
    assert 35 < [row["answer"] for row in rows[::2]].count("a") < 65


def test_a_specification_that_is_hard_to_meet_has_not_run_out():
    def seldom(spec, rng):
        return make(spec, rng) if rng.random() < 0.003 else None

    assert len(list(islice(balanced_rows("test", Seed(), [[("a", 10**9)]], seldom), 30))) == 30
