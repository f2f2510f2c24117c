"""Draw a scene with the renderer that the settings name."""

from collections.abc import Iterable

import numpy as np

from roomspace.core.errors import BadInput
from roomspace.render.backends import RENDERERS
from roomspace.render.cameras.named import CAMERAS, camera_named
from roomspace.render.picture import Picture, Stage
from roomspace.render.settings import RenderSettings
from roomspace.scenes.scene import Scene


def stage(scene: Scene, rng: np.random.Generator, settings: RenderSettings) -> Stage:
    """The scene, ready to be drawn from any camera. `rng` chooses its decor."""
    if settings.renderer == "none":
        raise BadInput("a picture is needed, and --renderer none draws none")
    return RENDERERS[settings.renderer].backend.stage(scene, rng)


def render(
    scene: Scene, rng: np.random.Generator, settings: RenderSettings, names: Iterable[str] = CAMERAS
) -> dict[str, Picture]:
    """A picture from each of the named cameras, or none under `--renderer none`."""
    if settings.renderer == "none":
        return {}
    staged = stage(scene, rng, settings)
    cameras = {name: camera_named(name, scene, settings) for name in names}
    return {name: staged.draw(camera, depth=settings.depth) for name, camera in cameras.items()}


def warm_up(settings: RenderSettings) -> None:
    """Compile the rasteriser, or raise `BadInput` if it is plain that Unity cannot start."""
    if settings.renderer != "none":
        RENDERERS[settings.renderer].backend.warm_up()
