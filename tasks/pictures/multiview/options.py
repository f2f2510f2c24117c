"""What each level asks for, and the options that overrule it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from roomspace.core.ranges import Numbers, Words
from roomspace.tasks.answers.writing import PointUnits
from roomspace.tasks.options import among, within
from roomspace.tasks.pictures.levels import FrameOptions

MAX_LOOK_ALIKES = 100

CameraFacts = Literal["all", "heights", "first", "none"]
_ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


@dataclass(frozen=True, kw_only=True)
class MultiviewLevel:
    frames: int
    look_alikes: tuple[int, ...]
    overlap: float
    camera_facts: CameraFacts
    multiview_kinds: tuple[str, ...]
    """One that is listed twice is asked twice."""
    chain: int = 1
    """The fewest pictures that a metric answer should rest on, where a room has enough such."""
    turn_step: int = 20
    """The fewest degrees between two choices of `turn`."""
    height_ratio: float = 1.17
    """Between the two props of a pair, for `taller`."""
    across: bool = True
    """Whether every question needs more than one picture."""
    cannot_tell: bool = True


def _span(low: int, high: int) -> tuple[int, ...]:
    return tuple(range(low, high + 1))


def _kinds(*lines: str) -> tuple[str, ...]:
    return tuple(" ".join(lines).split())


MULTIVIEW_LEVELS = {
    1: MultiviewLevel(
        frames=2, look_alikes=(0,), overlap=0.5, camera_facts="all", turn_step=60,
        height_ratio=1.45, across=False, cannot_tell=False,
        multiview_kinds=_kinds(
            "locate distance moved point point_floor turn standpoint",
            "imagine closest taller higher hidden fit",
        ),
    ),
    2: MultiviewLevel(
        frames=3, look_alikes=_span(2, 6), overlap=0.35, camera_facts="all", turn_step=45,
        cannot_tell=False,
        multiview_kinds=_kinds(
            "locate map distance moved match point point_floor turn standpoint",
            "imagine closest taller higher hidden fit",
        ),
    ),
    3: MultiviewLevel(
        frames=6, look_alikes=_span(4, 14), overlap=0.25, camera_facts="heights",
        multiview_kinds=_kinds(
            "locate map distance locate_camera moved count match point point_floor turn",
            "standpoint imagine closest taller higher hidden fit",
        ),
    ),
    4: MultiviewLevel(
        frames=8, look_alikes=_span(7, 19), overlap=0.18, camera_facts="first",
        multiview_kinds=_kinds(
            "locate locate map distance locate_camera moved_to count match point point_floor",
            "turn imagine closest taller hidden fit",
        ),
    ),
    5: MultiviewLevel(
        frames=12, look_alikes=_span(12, 24), overlap=0.12, camera_facts="first", chain=3,
        multiview_kinds=_kinds(
            "locate locate locate map map distance locate_camera locate_camera moved_to count",
            "match point_floor imagine closest taller",
        ),
    ),
}  # fmt: skip
KIND_NAMES = tuple(
    sorted({kind for level in MULTIVIEW_LEVELS.values() for kind in level.multiview_kinds})
)

_OF_A_LEVEL = ("frames", "look_alikes", "overlap", "camera_facts", "multiview_kinds")


class MultiviewOptions(FrameOptions):
    per_split = ("level", *_OF_A_LEVEL)

    look_alikes: Annotated[Numbers, within(0, MAX_LOOK_ALIKES)] | None = Field(
        None, description="How many identical objects a room may be given; by default, the level's"
    )
    overlap: float | None = Field(
        None,
        ge=0,
        le=1,
        description="The share of their objects, from 0 to 1, that two pictures should have in "
        "common; by default, the level's",
    )
    camera_facts: Annotated[CameraFacts, _ANY_CASE] | None = Field(
        None,
        description="What a metric prompt says of the cameras: all, heights, first or none; "
        "by default, the level's",
    )
    multiview_kinds: Annotated[Words, among("kind", KIND_NAMES)] | None = Field(
        None, description=f"Any of {', '.join(KIND_NAMES)}; by default, the level's"
    )
    point_units: Annotated[PointUnits, _ANY_CASE] = Field(
        "shares", description="How a prompt asks for a point: shares, thousandths or pixels"
    )

    @property
    def most_frames(self) -> int:
        return max(self.settings_of(level).frames for level in self.level)

    def settings_of(self, level: int) -> MultiviewLevel:
        given = {name: getattr(self, name) for name in _OF_A_LEVEL}
        return replace(MULTIVIEW_LEVELS[level], **{k: v for k, v in given.items() if v is not None})
