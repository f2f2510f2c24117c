"""What a dataset's card says of stories."""

from roomspace.core.records import Row

_PROTOCOLS = {
    "original": """\
**This dataset follows the `original` protocol, faults included.** It is for reproducing RoomSpace
(2024). Its facts come from exact coordinates and its labels from a grid, so some stories have no
solution and some labels leave out the room's true relation. Do not rank models on it.

""",
    "paired": """\
This dataset follows the `paired` protocol, for comparing kinds. Its labels are sound, but its
answers are not balanced: read scores beside the baselines below.

""",
}
_CONVENTIONS = """\
- A fact `(a, R, b)` reads "a is R of b".
- Stories treat an object as a point on a square grid of `d` tiles: the tile that holds its centre.
  Objects may share a tile. "North" means the same column, further north. RCC-8 stories speak of
  footprints, with no grid. Other kinds may give an object a heading or a box, as their
  prompts explain.
- "In front of" means nearer the viewer.
- A find-relation (`fr`) answer is every relation that the story allows. A yes/no (`yn`) question
  asks whether one is possible, which is not the same as whether it holds in the room.
- `stable` says that the answer is the same on a 36×36 grid as on the one that the prompt states.
  That is not a proof for points that may be anywhere: a few stable answers differ with no grid.
- A story is asked about in each view, so there are fewer distinct problems than rows. Rows with the
  same `structure` differ only in names, order and view."""


def about_text(config: Row) -> str:
    return _PROTOCOLS.get(str(config.get("protocol")), "") + _CONVENTIONS
