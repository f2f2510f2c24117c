"""The columns of the tables whose questions are told as stories: `text` and `consistency`."""

import pyarrow as pa

from roomspace.output.schemas.columns import STRINGS, added_field, column
from roomspace.solver.witnesses import FACES

_FACTS = pa.list_(
    pa.struct([("subject", pa.string()), ("relation", pa.string()), ("object", pa.string())])
)
_ALIASES = pa.list_(pa.struct([("name", pa.string()), ("alias", pa.string())]))
_TILES = pa.list_(pa.struct([("name", pa.string()), ("column", pa.int32()), ("row", pa.int32())]))
_POSES = pa.list_(pa.struct([*_TILES.value_type, ("heading", pa.int32())]))
_BOXES = pa.list_(pa.struct([("name", pa.string()), *((face, pa.int32()) for face in FACES)]))
_WITNESSES = pa.list_(
    pa.struct([
        ("relation", pa.string()), ("tiles", _TILES), ("scenario", _FACTS),
        added_field("poses", _POSES), added_field("boxes", _BOXES),
    ])
)  # fmt: skip
_REFUTATIONS = pa.list_(pa.struct([("relation", pa.string()), ("facts", _FACTS)]))

_NETWORK = [
    column("scene_id", pa.int64(), "The room, in `scenes`"),
    column("view", pa.string(), "Where the story is told from: `top_down`, `north_facing` …"),
    column("n", pa.int32(), "The number of objects"),
    column("d", pa.int32(), "The number of tiles; null for boxes and regions", optional=True),
    column("m", pa.int32(), "The number of pairs of objects that the story relates"),
    column(
        "p",
        pa.float64(),
        "Tightness: the mean share of tiles, or pairs of tiles, that a fact forbids; "
        "null for boxes and regions",
        optional=True,
    ),
    column("facts", _FACTS, "What the story says, in its order and under the scene's names"),
    column("aliases", _ALIASES, "The text's name for each object, where it is not the scene's"),
]
_STABLE = column(
    "stable",
    pa.bool_(),
    "Whether the answer is the same on a 36×36 grid. It may still differ with no grid",
)
_TEXTS = [
    column("story", pa.string(), "The bare story"),
    column("question", pa.string(), "The bare question"),
]
_EXPLANATION = column("explanation", pa.string(), "The proof, in English")
_STRUCTURE = column(
    "structure",
    pa.string(),
    "A hash of the facts and any pair that is asked about. It ignores the objects' names, the "
    "order of the facts and the way round that a pair is stated",
    since=2,
)

TEXT = (
    *_NETWORK,
    column("subject", pa.string(), "The object whose place is asked"),
    column("object", pa.string(), "The object that it is placed against; no fact joins the two"),
    column("calculus", pa.string(), "The calculus that the question is in"),
    column(
        "hops",
        pa.int32(),
        "The shortest chain of stated pairs between the two, or null",
        optional=True,
    ),
    column("asked", pa.string(), "The code that a `yn` row asks about, else null", optional=True),
    column("choice_codes", STRINGS, "In an `fr` row, the code of each choice; else empty"),
    column("gold", STRINGS, "Every code that the facts allow"),
    column("truth", pa.string(), "The code that holds in the room"),
    _STABLE,
    *_TEXTS,
    column(
        "witness",
        _WITNESSES,
        "For each relation asked about that is possible, an arrangement that shows it. One list is "
        "filled: `tiles` (from 0, at the south-west), `poses` (the same, with a heading from 0 for "
        "north to 3 for west), `boxes` (each face's place in the order on its axis), or for "
        "regions a `scenario` that relates every pair",
    ),
    column(
        "refutation",
        _REFUTATIONS,
        "For each relation asked about that is impossible, a minimal set of facts that rules "
        "it out",
    ),
    _EXPLANATION,
    _STRUCTURE,
    column(
        "needs",
        STRINGS,
        "The calculi whose facts cannot all be dropped without changing this row's answer",
        since=2,
    ),
    column(
        "proof_size",
        pa.int32(),
        "The fewest facts that rule out `asked` in a No row; in an `fr` row, the most that any "
        "impossible choice needs; else null. Where the least cannot be found quickly, the size of "
        "the stored refutation",
        since=2,
        optional=True,
    ),
    column(
        "reasoning",
        pa.string(),
        "With `--reasoning`, a derivation in English whose last line is the answer line; else null",
        since=2,
        optional=True,
    ),
)

CONSISTENCY = (
    *_NETWORK,
    column(
        "changed",
        pa.int32(),
        "The index of the one fact that is false in the room, or null",
        optional=True,
    ),
    _STABLE,
    *_TEXTS,
    column(
        "witness",
        _WITNESSES,
        "For a Yes, one placement, as in `text`; `relation` is null",
        optional=["relation"],
    ),
    column(
        "refutation",
        _REFUTATIONS,
        "For a No, one minimal set of facts that cannot all hold; `relation` is null",
        optional=["relation"],
    ),
    _EXPLANATION,
    _STRUCTURE,
)
