"""What the agent sees, as a picture or in words, and the map that an onlooker sees."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PIL import Image, ImageDraw

from roomspace.core.compass import DIRECTIONS, compass_word
from roomspace.core.seeding import generator
from roomspace.envs.room.bearings import RANGES, directions_from, ranges_to
from roomspace.envs.room.floor import HEADINGS, STEP, Cell
from roomspace.envs.room.tasks import NavigationTask
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import plan_camera
from roomspace.render.encoding import image_of
from roomspace.render.picture import Picture
from roomspace.scenes.names import noun, with_article
from roomspace.scenes.scene import SceneObject

EYE_HEIGHT = 1.5
PITCH = 25.0

_TEXT_VIEW_SIZE = 96
_FEWEST_PIXELS = 4
_SIDES = (
    "straight ahead", "ahead to your right", "to your right", "back to your right",
    "at your back", "back to your left", "to your left", "ahead to your left",
)  # fmt: skip
_GOAL, _TRAIL, _AGENT = (30, 200, 90, 150), (0, 110, 255, 255), (255, 20, 147, 255)


def facing(heading: int) -> str:
    return compass_word(DIRECTIONS[2 * heading])


class RoomObserver:
    def __init__(self, task: NavigationTask) -> None:
        self._task, self._floor, self._scene = task, task.floor, task.floor.scene
        self._category_counts = Counter(thing.category for thing in self._scene.objects)
        self._maps: dict[int, Picture] = {}

    @cached_property
    def _stage(self) -> RasterStage:
        scene = self._scene
        return RasterStage.of(scene, generator("walk", scene.scene_id, scene.width, scene.height))

    def view(self, cell: Cell, heading: int, size: int) -> Picture:
        x, z = self._floor.point(cell)
        eye = x, min(EYE_HEIGHT, 0.9 * self._scene.height), z
        return self._stage.draw(Camera(eye, 90 * heading, PITCH, size, size))

    def in_words(self, cell: Cell, heading: int) -> str:
        """The furniture that shows in the picture, so nothing hidden is ever named."""
        mask = self.view(cell, heading, _TEXT_VIEW_SIZE).mask
        pixels = np.bincount(mask.ravel(), minlength=len(self._scene.objects) + 1)
        columns = np.bincount(mask.ravel(), np.indices(mask.shape)[1].ravel())
        seen = [thing for thing in self._scene.furniture if pixels[thing.id] >= _FEWEST_PIXELS]
        seen.sort(key=lambda thing: columns[thing.id] / pixels[thing.id])
        if not seen:
            return "You see no furniture."
        lines = (f"- {self.name(thing)}: {self._bearing(thing, cell, heading)}" for thing in seen)
        return "\n".join(["You see, from left to right:", *lines])

    def name(self, thing: SceneObject) -> str:
        if self._category_counts[thing.category] == 1:
            return f"the {thing.name}"
        return with_article(noun(thing.category))

    def _bearing(self, thing: SceneObject, cell: Cell, heading: int) -> str:
        point = np.array([self._floor.point(cell)])
        distance = RANGES[ranges_to(thing, point, self._floor.outline)[0]]
        from_thing = int(directions_from(thing, point)[0])
        if from_thing == len(DIRECTIONS):
            return f"where you stand, {distance}"
        direction = (from_thing + len(DIRECTIONS) // 2) % len(DIRECTIONS)
        side = _SIDES[(direction - 2 * heading) % len(DIRECTIONS)]
        return f"{side} ({compass_word(DIRECTIONS[direction])} of you), {distance}"

    def map(self, trail: Sequence[Cell], heading: int, size: int) -> Image.Image:
        """The room from above, with the goal in green."""
        if size not in self._maps:
            self._maps[size] = self._stage.draw(plan_camera(self._scene, size))
        image, camera = image_of(self._maps[size].colour), self._maps[size].camera
        draw = ImageDraw.Draw(image, "RGBA")

        def pixel(east: float, north: float) -> tuple[float, float]:
            x, z = np.add(self._floor.origin, (STEP * east, STEP * north))
            column, row, factor = camera @ (x, 0, z, 1)
            return column / factor, row / factor

        for east, north in self._task.goal:
            draw.rectangle([pixel(east - 0.4, north + 0.4), pixel(east + 0.4, north - 0.4)], _GOAL)
        draw.line([pixel(*cell) for cell in trail], _TRAIL, max(size // 120, 1), "curve")
        (x, y), (dx, dy) = trail[-1], HEADINGS[heading]
        arrow = ((0.8, 0.0), (-0.5, 0.6), (-0.2, 0.0), (-0.5, -0.6))
        draw.polygon([pixel(x + a * dx + b * dy, y + a * dy - b * dx) for a, b in arrow], _AGENT)
        return image
