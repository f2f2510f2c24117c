import json
import re
from collections import Counter

import pytest

from roomspace.tasks.suites.walks.check import relatives_of, visits
from roomspace.tasks.suites.walks.suite import SUITE
from roomspace.tasks.suites.walks.wording import KINSHIPS, Walk, tree_row, walk_row

MAPS = {"square": "square", "hexagon": "hexagonal", "triangle": "triangular", "ring": "ring"}


@pytest.fixture
def published(shared_data):
    def read(name):
        lines = (shared_data / "yamada" / f"{name}.jsonl").read_text().splitlines()
        assert len(lines) == 30
        return [(one["question"], one["answer"].rstrip(".")) for one in map(json.loads, lines)]

    return read


def moves_in(text):
    jumps = re.findall(r"by (\d+) steps? in a (counter-)?clockwise", text)
    rounds = [f"{count} {'anti' * bool(anti)}clockwise" for count, anti in jumps]
    return rounds or re.findall(r"([\w-]+) by one step", text)


def ring_size(text):
    found = re.search(r"(\d+) connected dots", text)
    return found and int(found[1])


def listed(text):
    return re.split(r"(?:,|, and| and) an? ", re.sub("^an? ", "", text))


@pytest.mark.parametrize("name", MAPS)
def test_the_walker_closes_the_published_loops(published, name):
    for text, answer in published(f"local_{name}"):
        things = re.findall(r"where you find an? (.+?)\. You", text)
        assert things[visits(MAPS[name], moves_in(text), ring_size(text))[-1]] == answer


def test_the_walker_goes_round_the_published_rings(published):
    for text, answer in published("global_ring"):
        pattern = r"you find an? (.+?)\. Moving.* path are (.+)\. Starting from the (.+?), you"
        top, others, start = re.search(pattern, text).groups()
        things = [top, *listed(others)]
        tour = ["1 clockwise"] * (len(things) + things.index(start))
        assert things[visits("ring", tour + moves_in(text), ring_size(text))[-1]] == answer


def test_the_walker_crosses_the_published_grids(published):
    snake = ["right", "right", "down", "left", "left", "down", "right", "right"]
    for text, answer in published("global_square"):
        top, middle, bottom = map(listed, re.findall(r"we have (.+?)\. (?:In|You)", text))
        things = top + middle[::-1] + bottom
        start = things.index(re.search("where the (.+) is located", text)[1])
        tour = [*snake, "up", "up", "left", "left", *snake[:start]]
        assert things[visits("square", tour + moves_in(text))[-1]] == answer


def test_kinship_gives_the_published_answers(published):
    for text, answer in published("global_tree"):
        families = re.findall(
            r"The ((?:(?!The ).)+?) has (?:a child|\d+ children): (.+?)\. The",
            text.replace(". The", ". The The"),
        )
        parents = {child: parent for parent, children in families for child in listed(children)}
        kinship, subject = re.search(r"What \S+ the ([\w-]+)\S* of the (.+)\?", text).groups()
        assert relatives_of(parents, subject, kinship) == set(answer.split(", "))


def test_each_kinship_means_what_it_says():
    # A node's name is its line of descent.
    nodes = ["r", "ra", "rb", "raa", "rab", "rba", "raaa", "raab", "raba", "rbaa", "raaaa"]
    parents = {node: node[:-1] for node in nodes[1:]}
    expected = {
        "sibling": ("raaa", "raab"),
        "grandparent": ("raaa", "ra"),
        "grandchild": ("rb", "rbaa"),
        "uncle": ("raaa", "rab"),
        "cousin": ("raaa", "raba"),
        "great-great-grandparent": ("raaaa", "r"),
        "great-great-grandchild": ("r", "raaaa"),
        "second cousin": ("raaa", "rbaa"),
    }
    for kinship in KINSHIPS:
        subject, relative = expected[kinship]
        assert not list(SUITE.check(tree_row(parents, subject, kinship, [relative])))


def test_the_answer_is_as_often_early_in_the_story_as_late(rows_of):
    rows = rows_of("walks", 4 * 12 * 3, maps="square,hexagonal,triangular,ring", places=14)
    counts = Counter((row["kind"], row["moves"] - row["hops"]) for row in rows)
    assert (len(counts), set(counts.values())) == (4 * 12, {3})
    assert not [fault for row in rows for fault in SUITE.check(row)]


@pytest.mark.parametrize(
    ("name", "moves", "fault"),
    [
        ("square", "up right down up-left", "does not fit"),
        ("square", "up right up", "not seen"),
        ("square", "up down up", "two things at one place"),
        ("hexagonal", "up up down down", "crosses a hexagon"),
    ],
)
def test_an_impossible_walk_is_a_fault(name, moves, fault):
    row = walk_row(Walk(name, None, ["jug", "key", "bell"], moves.split()), 0)
    assert fault in next(SUITE.check(row))


def test_a_tree_with_a_cycle_is_a_fault():
    row = tree_row({"jug": "key", "key": "jug", "bell": "key"}, "jug", "sibling", ["bell"])
    assert "not one tree" in next(SUITE.check(row))


def test_every_size_is_made_and_few_counts_of_blind_moves(rows_of):
    rows = rows_of("walks", 4 * (2 + 3 + 5), maps=",".join(MAPS.values()), places="4,5,7")
    assert len({(row["kind"], row["things"]) for row in rows}) == 4 * 3
    for name, counts in {"square": {3, 4}, "hexagonal": {7, 8}, "triangular": {3}}.items():
        assert {row["moves"] - row["things"] + 1 for row in rows if row["kind"] == name} == counts
