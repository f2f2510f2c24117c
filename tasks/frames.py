"""A picture of a room from one camera, and its row in the table `frames`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomspace.core.records import Row
from roomspace.core.seeding import Seed, stable_hash
from roomspace.output.schemas.frames import camera_of
from roomspace.render.cameras.camera import Camera
from roomspace.render.encoding import contiguous, decode, encode
from roomspace.render.picture import Picture
from roomspace.scenes.scene import Scene, SceneObject

_FIELDS = [found.name for found in fields(SceneObject)]


@dataclass(frozen=True)
class Edit:
    """How a picture's room differs from its scene."""

    changes: tuple[SceneObject, ...] = ()
    """Objects that are added, or that replace the one with their id."""
    hidden: tuple[int, ...] = ()
    """The ids of objects that are left out."""

    @cached_property
    def change_rows(self) -> list[Row]:
        return [{name: getattr(thing, name) for name in _FIELDS} for thing in self.changes]

    def applied_to(self, scene: Scene) -> Scene:
        """Ids are kept, so where some are hidden they no longer count from 1."""
        things = {thing.id: thing for thing in (*scene.objects, *self.changes)}
        kept = (things[number] for number in sorted(things.keys() - set(self.hidden)))
        return replace(scene, objects=tuple(kept)) if self.changes or self.hidden else scene


def frame_id(seed: Seed, camera: Camera, edit: Edit) -> str:
    """The same picture gets the same id, whichever task asks for it."""
    lens = (camera.field_of_view, 0) if camera.span is None else (0, camera.span)
    numbers = *camera.eye, camera.yaw, camera.pitch, *lens, camera.columns, camera.rows
    changes = (
        value if value is None or isinstance(value, str) else float(value)
        for row in edit.change_rows
        for value in row.values()
    )
    digest = stable_hash(*map(float, numbers), *changes, "hidden", *map(int, edit.hidden))
    return seed.row_id("frame", f"{digest:032x}"[:12])


@dataclass(eq=False)
class Frame:
    """It is drawn when first looked at, and encoded when first stored."""

    id: str
    camera: Camera
    edit: Edit
    scene: Scene = field(repr=False)
    """The room as this picture has it."""
    _draw: Callable[[], Picture] = field(repr=False)

    @cached_property
    def picture(self) -> Picture:
        return self._draw()

    @property
    def mask(self) -> NDArray[Any]:
        """For each row and column, the id of the object there, or 0."""
        return self.picture.mask

    @property
    def colour(self) -> NDArray[np.uint8]:
        return contiguous(self.picture.colour)

    @cached_property
    def cells(self) -> Row:
        return encode(self.picture)

    def free_pixels(self) -> None:
        """Keep only its cells, a twentieth of the size. It is decoded if it is looked at again."""
        self._draw = partial(decode, self.cells)
        vars(self).pop("picture", None)

    def to_row(self) -> Row:
        camera = self.camera
        return {
            "frame_id": self.id,
            "scene_id": self.scene.scene_id,
            **self.cells,
            **dict(zip("xyz", camera.eye, strict=True)),
            "yaw": camera.yaw,
            "pitch": camera.pitch,
            "field_of_view": camera.field_of_view if camera.span is None else None,
            "span": camera.span,
            "changes": self.edit.change_rows,
            "hidden": list(self.edit.hidden),
        }

    @classmethod
    def from_row(cls, row: Row, scene: Scene) -> "Frame":
        picture = decode(row)
        camera = camera_of(row, picture.mask.shape)
        edit = edit_of([SceneObject(**thing) for thing in row["changes"]], row["hidden"])
        frame = cls(row["frame_id"], camera, edit, edit.applied_to(scene), lambda: picture)
        frame.cells = {name: row[name] for name in ("image", "mask", "depth", "camera")}
        return frame


def edit_of(changes: Sequence[SceneObject], hidden: Sequence[int]) -> Edit:
    """In one order, so that equal edits are equal."""
    return Edit(tuple(sorted(changes, key=lambda t: t.id)), tuple(sorted(set(map(int, hidden)))))
