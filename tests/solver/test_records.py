import json

import pytest

from roomspace.core.errors import BadInput
from roomspace.solver.records import solve_record

CHAIN = [["bed", "NE", "desk"], ["lamp", "CL2", "bed"], ["desk", "N", "sofa"]]


def stored(shared_data, name):
    lines = (shared_data / "roomspace2024" / f"networks_{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def test_the_stored_answers_under_the_original_rules(shared_data):
    networks = stored(shared_data, "original_rules")
    assert len(networks) == 344
    for network in networks:
        assert sorted(solve_record(network, "original")["gold"]) == sorted(network["answer"])


def test_the_stored_answers_under_ours(shared_data):
    shared = [n for n in stored(shared_data, "original_rules") if "+D" not in n["kind"]]
    for network in stored(shared_data, "walls") + shared:
        assert sorted(solve_record(network)["gold"]) == sorted(network["answer"])


def gold(story, a, b, **options):
    facts = [fact.split() for fact in story.split(",")]
    return solve_record({"facts": facts, "query": [a, b], **options})["gold"]


@pytest.mark.parametrize("d", [81, 144])
def test_the_worked_examples_of_the_thesis(d):
    for other in "345":  # Figure 5.12
        assert len(gold("1 NE 2, 2 SW 3, 3 NW 4, 4 NE 5", "1", other, d=d)) == 9
    kitchen = (
        "fridge NE counter, fridge NE table, counter NW stool, stool SE table, stool SE can,"
        "table NE can, fridge NW stool, counter SW table, counter NE can"
    )
    assert gold(kitchen, "fridge", "can", d=d) == ["NE"]  # Figure 5.21
    bathroom = "sink SW toilet, toilet NE plunger, plunger NW can, can NW painting"
    assert "S" in gold(bathroom, "sink", "painting", d=d)  # Figure 5.22
    bedroom = "bed NE dresser, dresser SW plant, plant SE table, table N chair"
    assert "SW" in gold(bedroom, "bed", "chair", d=d)  # Figure 5.25, where in front is north


def test_a_list_means_any_one_of_its_relations():
    facts = [["a", ["N", "e"], "b"], ["b", "O", "c"], ["c", ["NWR", "NER", "NR"], "room"]]
    assert solve_record({"facts": facts, "query": ["c", "a"]})["gold"] == ["S", "W"]
    asked = {"facts": facts, "query": ["a", "room"], "calculus": "layout"}
    assert solve_record(asked)["gold"] == ["NR", "NER", "NWR"]
    mixed = [["a", ["O", "FR3"], "b"], ["a", ["CL3", "MD3"], "b"]]
    assert solve_record({"facts": mixed, "query": ["a", "b"]})["gold"] == ["O"]


def test_regions_include_the_room():
    story = "cup rcc8:NTPP table, table rcc8:TPP room"
    assert gold(story, "room", "cup", calculus="rcc8") == ["rcc8:NTPPi"]


def test_without_a_query_there_is_only_consistency():
    assert solve_record({"id": 7, "facts": CHAIN, "note": 1}) == {"id": 7, "consistent": True}
    assert solve_record({"facts": []}) == {"consistent": True}
    regions = [["a", "rcc8:DC", "b"], ["b", "rcc8:EC", "a"]]
    assert solve_record({"facts": regions}) == {"consistent": False}


def test_a_row_of_a_dataset_can_be_given_as_it_is():
    facts = [{"subject": "a", "relation": "rcc8:TPP", "object": "b"}]
    record = {"Facts": facts, "d": None, "calculus": "rcc8", "query": ["b", "a"]}
    assert solve_record(record)["gold"] == ["rcc8:TPPi"]


def test_every_relation_gets_its_proof():
    proofs = solve_record({"facts": CHAIN, "query": ["bed", "sofa"]}, explain=True)["proofs"]
    assert [p["relation"] for p in proofs if p["possible"]] == ["NE"]
    assert len(proofs) == 9
    assert proofs[0]["core"] == [CHAIN[0], CHAIN[2]]
    assert proofs[0]["explanation"] == (
        "The bed cannot be to the north of the sofa, because the bed is to the north-east of the "
        "desk and the desk is to the north of the sofa."
    )
    bed, desk, sofa = (proofs[1]["witness"][name] for name in ("bed", "desk", "sofa"))
    assert bed[0] > desk[0] == sofa[0] and bed[1] > desk[1] > sofa[1]
    assert proofs[1]["explanation"].startswith(
        f"The bed can be to the north-east of the sofa: put the bed on {tuple(bed)}, "
    )
    assert proofs[1]["explanation"].endswith(", as (column, row) from 0 in the south-west.")


def test_a_contradiction_gets_one_proof():
    facts = [["a", "INR", "room"], ["a", ["N", "S"], "b"], ["b", "O", "a"]]
    answer = solve_record({"facts": facts, "query": ["a", "b"]}, explain=True)
    assert (answer["consistent"], answer["gold"]) == (False, [])
    assert [proof["explanation"] for proof in answer["proofs"]] == [
        "It cannot be both that the a is to the north of or to the south of the b "
        "and the b is on the same tile as the a."
    ]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([], "should be an object"),
        ({}, "facts is missing"),
        ({"facts": "a N b"}, "is not a list"),
        ({"facts": [["a", "N"]]}, r"fact 1: .* is not \[subject, relation, object\]"),
        ({"facts": [*CHAIN, ["a", "NEE", "b"]]}, "fact 4: unknown code 'NEE'; did you mean 'NE'"),
        ({"facts": [["a", [], "b"]]}, "list of relations is empty"),
        ({"facts": [["a", [1], "b"]]}, "not a code"),
        ({"facts": [[None, "N", "b"]]}, "None is not an object's name"),
        ({"facts": [*CHAIN, ["Desk", "N", "b"]]}, "'desk' and 'Desk' look like one object"),
        ({"facts": [["caf\u00e9", "N", "cafe\u0301."]]}, "look like one object"),
        ({"facts": [["a", "N", "a"]]}, "related to itself"),
        ({"facts": [["a", "N", "Room"]]}, "N relates two objects"),
        ({"facts": [["a", "TPP", "b"]]}, "TPP relates an object to 'room', not to 'b'"),
        ({"facts": [["a", "INR", "b"]]}, "INR relates an object to 'room'"),
        ({"facts": [*CHAIN, ["a", "rcc8:DC", "b"]]}, "cannot mix"),
        ({"facts": [["a", "INR", "room"], ["a", "rcc8:DC", "b"]]}, "INR is about points"),
        ({"facts": [["a", "rcc8:DC", "b"]], "query": ["a", "b"]}, "cardinal is about points"),
        ({"facts": CHAIN, "query": ["bed", "dsk"]}, "unknown object 'dsk'; did you mean 'desk'"),
        ({"facts": CHAIN, "query": ["bed", "bed"]}, "to itself"),
        ({"facts": CHAIN, "query": ["bed", "room"]}, "cardinal relates two objects"),
        ({"facts": CHAIN, "query": "bed"}, r"is not \[subject, object\]"),
        ({"facts": CHAIN, "d": 100}, "d is 100"),
        ({"facts": CHAIN, "calculus": "allen"}, "unknown calculus"),
        ({"facts": [[i, "N", i + 1] for i in range(100)]}, "101 objects, and the limit is 100"),
        ({"facts": CHAIN * 667}, "2,001 facts, and the limit is 2,000"),
    ],
)
def test_bad_records_name_the_cause(record, message):
    with pytest.raises(BadInput, match=message):
        solve_record(record)
