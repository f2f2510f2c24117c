"""The words of a walk, and of a question about a tree."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for, ask_for_one
from roomspace.tasks.suites.prompts import texts

THINGS = (
    "banjo", "barrel", "basket", "bell", "bicycle", "boot", "bottle", "broom", "bucket", "camera",
    "candle", "canoe", "clock", "comb", "crown", "drum", "feather", "flag", "flute", "glove",
    "hammer", "harp", "helmet", "jug", "kettle", "key", "kite", "ladder", "lantern", "lemon",
    "magnet", "mirror", "pillow", "pumpkin", "radio", "rope", "saddle", "scarf", "shovel", "sledge",
    "spoon", "stool", "teapot", "tent", "trumpet", "vase", "violin", "wallet", "wheel", "whistle",
)  # fmt: skip

RING, TREE = "ring", "tree"
_TILED = (
    "You walk on an endless floor tiled with {tiles} of one size. The places are the corners of "
    "the tiles, and a move goes along one side of a tile. Directions are as on a drawing of the "
    "floor, whichever way you face. {sides}"
)
MAPS = {
    "square": _TILED.format(tiles="squares", sides="Sides run up, down, left and right."),
    "hexagonal": _TILED.format(
        tiles="regular hexagons",
        sides="Sides run straight up and down, or slope at 30 degrees to the horizontal.",
    ),
    "triangular": _TILED.format(
        tiles="equilateral triangles",
        sides="Sides run straight left and right, or slope at 60 degrees to the horizontal.",
    ),
    RING: "You walk on a ring of places. The number in a move counts places, so a move of 1 goes "
    "to the next place round the ring.",
}
_ONE_EACH = "Each place holds one thing, and no two hold the same."


class Kinship(NamedTuple):
    up: int
    """Generations from the subject to the nearest ancestor that it shares with the relative."""
    down: int
    meaning: str


KINSHIPS = {
    "sibling": Kinship(1, 1, "another child of its parent"),
    "grandparent": Kinship(2, 0, "its parent's parent"),
    "grandchild": Kinship(0, 2, "a child of one of its children"),
    "uncle": Kinship(2, 1, "a child of its grandparent, other than its own parent"),
    "cousin": Kinship(2, 2, "another node with the same grandparent but a different parent"),
    "great-great-grandparent": Kinship(4, 0, "its ancestor four generations up"),
    "great-great-grandchild": Kinship(0, 4, "a descendant of it four generations down"),
    "second cousin": Kinship(
        3, 3, "another node with the same great-grandparent but a different grandparent"
    ),
}


class Walk(NamedTuple):
    map: str
    ring_size: int | None
    things: Sequence[str]
    """At the start, and after each of the first moves."""
    moves: Sequence[str]


def walk_row(walk: Walk, reached: int) -> Row:
    """`reached` is the index of the thing at the walk's end."""
    first, *later = walk.things
    lines = [f"The ring has {walk.ring_size} places."] if walk.map == RING else []
    lines.append(f"You start beside a {first}.")
    seen = zip(walk.moves, later, strict=False)
    lines += [f"You go {move} and see a {thing}." for move, thing in seen]
    lines.append(f"Without looking, you go {', then '.join(walk.moves[len(later) :])}.")
    conventions, choices = f"{MAPS[walk.map]} {_ONE_EACH}", sorted(walk.things)
    return {
        "answer": [walk.things[reached]],
        "kind": walk.map,
        "question_type": "place",
        "choices": choices,
        **texts(conventions, "\n".join(lines), "What is beside you now?", ask_for_one(choices)),
        "things": len(choices),
        "moves": len(walk.moves),
        "hops": len(walk.moves) - reached,
        "kinship": None,
    }


def tree_row(
    parents: Mapping[str, str], subject: str, kinship: str, relatives: Collection[str]
) -> Row:
    up, down, meaning = KINSHIPS[kinship]
    conventions = (
        "The nodes of a family tree are named after things. Every node but the root has one "
        f"parent, and the whole tree is given. A node's {kinship} is {meaning}."
    )
    links = (f"The {parent} is the parent of the {child}." for child, parent in parents.items())
    question = f"Name every {kinship} of the {subject}."
    ending = ask_for("the name of every such node, separated by commas")
    return {
        "answer": sorted(relatives),
        "kind": TREE,
        "question_type": "fr" if down else "ancestor",
        "choices": sorted({*parents, *parents.values()} - {subject}),
        **texts(conventions, "\n".join(links), question, ending),
        "things": len(parents) + 1,
        "moves": None,
        "hops": up + down,
        "kinship": kinship,
    }
