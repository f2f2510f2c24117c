from itertools import pairwise


def pairs(row):
    return {(f["subject"], f["object"]) for f in row["facts"] if f["object"] != "room"}


def test_paired_kinds_share_objects_and_question(sampled_rooms, ask):
    rows = ask(sampled_rooms[:1], protocol="paired", n=5)
    assert len({(row["subject"], row["object"]) for row in rows}) == 1
    assert len({frozenset(pairs(row)) for row in rows if row["m"]}) == 1
    assert len({row["asked"] for row in rows if row["calculus"] == "cardinal"} - {None}) == 1


def test_a_larger_paired_m_adds_pairs(sampled_rooms, ask):
    rows = ask(sampled_rooms[:1], protocol="paired", kinds="o2", m="4-9", views="top_down")[::2]
    assert [row["m"] for row in rows] == [4, 5, 6, 7, 8, 9]
    assert all(pairs(small) < pairs(large) for small, large in pairwise(rows))


def test_the_original_takes_the_first_objects_in_order(study, ask):
    find, _, facing, could = ask([study], protocol="original", kinds="o2", n=4, m=4)
    assert [tuple(fact.values()) for fact in find["facts"]] == [
        ("armchair", "SW", "desk"),
        ("desk", "SW", "painting"),  # By coordinates. The two share a column of tiles.
        ("painting", "NW", "second bed"),
        ("armchair", "SW", "painting"),
    ]
    assert (find["subject"], find["object"]) == ("armchair", "second bed")
    assert find["prompt"].startswith(find["story"])
    assert "the armchair is behind and to the left of the desk" in facing["story"]
    assert facing["answer"] == ["behind-left", "left", "front-left"]
    assert could["question"].endswith(" of the second bed?")


def test_the_original_keeps_its_faults(sampled_rooms, ask):
    rows = ask(sampled_rooms[:40], protocol="original", kinds="o2+d3+layout", m=9, d=81)
    assert any(not row["gold"] for row in rows)
    assert any("of of" in row["question"] for row in rows)
