"""Every sentence that a story or a question can hold. Writing and reading both go by this file.

    story     ⇒ OPENING LISTING [VIEWER] STATEMENT*
    item      ⇒ a NAME [(facing HEADING)] [ZONE [, WALL]]
    tail      ⇒ [, DISTANCE]

The first form of each rule is the default. For the classic kinds it is that of Tables 5.1 and 5.2
of Li's thesis. The others come with `--wording varied`. A relation's own phrase is in its calculus.
These are the words of version 1: `wordings` has what later versions change.
"""

SQUARE_OPENING = "Imagine a square-shaped {room}, bordered by four walls."
OTHER_OPENING = "Imagine a {room} that is not square."
AREA = "square area"
SQUARE_AREA = f"Places are given within the {AREA} around it."

FURNITURE_LISTING = "This room contains a collection of furniture, including {items}."
THINGS_LISTING = "This room contains, among other things, {items}."

DOOR_VIEWER = "Imagine yourself at the southern wall's door, looking inwards."
WALL_VIEWER = "Imagine yourself at the {wall} wall, looking inwards."
AREA_VIEWER = "Imagine yourself on the {wall} side of that area, looking inwards."
VIEWER_WALLS = {
    "north_facing": "southern",
    "east_facing": "western",
    "south_facing": "northern",
    "west_facing": "eastern",
}
PERSPECTIVE = "From this perspective, "

STATEMENTS = (
    "the {a} is {phrase} the {b}{tail}.",
    "the {a} happens to be {phrase} the {b}{tail}.",
    "you notice that the {a} is {phrase} the {b}{tail}.",
)

FACINGS = ("(facing {choice})", "(which faces {choice})", "(with its front to the {choice})")
ZONES = (
    "placed in the {choice}",
    "located in the {choice}",
    "in the {choice} zone",
    "somewhere in the {choice}",
)
WALLS = {
    "TPP": ("against the wall", "up against a wall", "set against one of the walls"),
    "NTPP": ("away from walls", "away from every wall", "not against any wall"),
}
HANGING = "hanging on the wall"  # TPP, for a thing that hangs.
TAILS = (
    "at a {choice} distance",
    "at what counts as a {choice} distance",
    "with a {choice} distance between them",
)

COULD = (
    "Could the {a} be {phrase} the {b}?",
    "Is it possible that the {a} is {phrase} the {b}?",
    "Is there any way for the {a} to be {phrase} the {b}?",
)
_HOW_FAR = (
    "How far is the {a} from the {b}?",
    "How great is the distance from the {a} to the {b}?",
)
_HOW_SEEN = (
    "How is the {a} seen relative to the {b}?",
    "Relative to the {b}, how is the {a} seen?",
)
_WHICH_STRIPS = [
    (
        f"From {way}, which strips of the {{b}} is the {{a}} in?",
        f"Which strips of the {{b}}, from {way}, does the {{a}} cover part of?",
    )
    for way in ("west to east", "south to north")
]
WHERE = {
    "cardinal": (
        "Where is the {a} positioned in relation to the {b}?",
        "Where could the {a} be, relative to the {b}?",
    ),
    "cone": (
        "In which rough direction is the {a} from the {b}?",
        "Starting from the {b}, in which rough direction is the {a}?",
    ),
    "distance2": _HOW_FAR,
    "distance3": _HOW_FAR,
    "distance5": _HOW_FAR,
    "one_cross": _HOW_SEEN,
    "tpcc": _HOW_SEEN,
    "intrinsic": (
        "Going by the way that the {b} faces, where is the {a} from it?",
        "From the point of view of the {b}, where is the {a}?",
    ),
    "matrix_x": _WHICH_STRIPS[0],
    "matrix_z": _WHICH_STRIPS[1],
}
HOW_RELATED = ("How is the {a} related to the {b}?", "What relation does the {a} have to the {b}?")
CAN_BE_TRUE = "Can everything in this story be true at once?"

# By calculus: a pattern in a relation's phrase, and what may stand in its place. None says
# "directly", which can also mean "next to".
_SEEN = {
    "^seen": ("observed", "sighted"),
    "to the (left|right) of": (r"\1 of",),
    "straight": ("exactly",),
}
_DISTANCE: dict[str, tuple[str, ...]] = {
    "at a (.+) distance from": (r"a \1 distance from", r"a \1 distance away from")
}
REWORDINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "cardinal": {
        r"^to the (north|east|south|west) of": (r"due \1 of", r"exactly \1 of"),
        r"^to the (\w+-\w+) of": (r"\1 of", r"somewhere to the \1 of"),
        r"^(behind|in front of|to the (left|right) of)$": (r"exactly \1", r"straight \1"),
        r"^(.+) and (.+)": (r"\2 and \1", r"both \1 and \2"),
        "on the same tile as": ("sharing a tile with", "on the very same tile as"),
    },
    "cone": {
        "roughly": ("approximately", "more or less"),
        "in the same place as": ("in the very same place as", "at the same place as"),
    },
    "distance2": _DISTANCE,
    "distance3": _DISTANCE,
    "distance5": _DISTANCE,
    "one_cross": _SEEN,
    "tpcc": _SEEN,
    "intrinsic": {"^straight": ("exactly",), "to the rear of": ("to the back of",)},
    "matrix": {"^wholly": ("entirely",), "^spread": ("stretching",)},
    "vertical": {"^on top of": ("resting on",), "^directly": ("straight",)},
    "rcc8": {
        "apart from": ("wholly apart from", "separate from"),
        "touching": ("just touching", "in edge contact with"),
        "partly overlapping": ("partially overlapping", "in partial overlap with"),
        "inside": ("within", "contained in"),
        "enclosing": ("containing", "encompassing"),
        "coinciding with": ("coincident with", "the same region as"),
    },
}

NONSENSE_NAMES = (
    "blicket", "dax", "wug", "toma", "fep", "zib", "mipen", "glorp", "koba", "jick", "tulver",
    "speff", "gazzer", "pimwit", "sprock", "zav", "lorp", "vonk", "snarp", "thale", "dofa", "nirb",
    "plon", "teeg",
)  # fmt: skip
