"""The table of questions about pictures."""

import pyarrow as pa

from roomspace.output.schemas.columns import IMAGE, STRINGS, column, question_schema

VISUAL = question_schema([
    column("scene_id", pa.int64(), "The room, in `scenes`"),
    column("view", pa.string(), "Which picture is asked about: `top_down` or `north_facing`"),
    column("image", IMAGE, "That picture"),
    column("question", pa.string(), "The bare question"),
    column("objects", STRINGS, "The scene's names for the objects that the question relies on"),
])  # fmt: skip
