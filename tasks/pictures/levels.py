"""The options that all tasks with levels share."""

import math
import re
from abc import abstractmethod
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from roomspace.core.errors import quoted
from roomspace.core.ranges import Numbers
from roomspace.tasks.options import TaskOptions, within
from roomspace.tasks.question import MAX_FRAMES

LEVELS = (1, 2, 3, 4, 5)
_LEAST_SIDE, _MOST_SIDE = 128, 2048
_DEFAULT_SIZE = 512, 384
_MOST_PIXELS = MAX_FRAMES * 1024 * 768  # In all the frames of one question.


def _frame_size(text: str) -> str:
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*[x×]\s*(\d{1,9})\s*", text.lower())):
        raise ValueError(f"{quoted(text)} is not a width and a height such as 512x384")
    sides = width, height = int(found[1]), int(found[2])
    if min(sides) < _LEAST_SIDE or max(sides) > _MOST_SIDE:
        raise ValueError(f"each side of a frame has {_LEAST_SIDE} to {_MOST_SIDE} pixels")
    if not height <= width <= 2 * height:
        raise ValueError("a frame's width is from one to two times its height")
    return f"{width}x{height}"


class LevelOptions(TaskOptions):
    per_split: ClassVar[tuple[str, ...]] = ("level",)

    level: Annotated[Numbers, within(LEVELS[0], LEVELS[-1])] = Field(
        LEVELS, description="Levels of difficulty, from 1 to 5, which rooms take in turn"
    )

    def level_of(self, room: int) -> int:
        """`room` is the room's index."""
        return self.level[room % len(self.level)]


class FrameOptions(LevelOptions):
    """For tasks that place cameras of their own."""

    per_split: ClassVar[tuple[str, ...]] = (*LevelOptions.per_split, "frames")

    frames: int | None = Field(
        None, ge=2, le=MAX_FRAMES, description="Pictures in a question; by default, the level's"
    )
    frame_size: Annotated[str, AfterValidator(_frame_size)] = Field(
        "{}x{}".format(*_DEFAULT_SIZE),
        description="The width and height of those pictures, in pixels",
    )

    @property
    def columns_and_rows(self) -> tuple[int, int]:
        columns, rows = map(int, self.frame_size.split("x"))
        return columns, rows

    @property
    @abstractmethod
    def most_frames(self) -> int:
        """In any one question."""

    def in_default_frames(self, frames: int) -> int:
        """How many frames of the default size take as much memory; never fewer than `frames`."""
        return math.ceil(
            frames * max(math.prod(self.columns_and_rows) / math.prod(_DEFAULT_SIZE), 1)
        )

    @model_validator(mode="after")
    def _within_memory(self) -> Self:
        if self.most_frames > (allowed := _MOST_PIXELS // math.prod(self.columns_and_rows)):
            raise ValueError(
                f"a question may have at most {allowed} frames of {self.frame_size}, not "
                f"{self.most_frames}; lower --frames or --frame-size"
            )
        return self
