"""The tables that a build of rooms can have."""

from roomspace.output.schemas.scenes import SCENES
from roomspace.output.schemas.text import CONSISTENCY, TEXT
from roomspace.output.schemas.visual import VISUAL

SCENES_TABLE, VISUAL_TABLE = "scenes", "visual"
ROOM_TABLES = {SCENES_TABLE: SCENES, "text": TEXT, VISUAL_TABLE: VISUAL, "consistency": CONSISTENCY}
