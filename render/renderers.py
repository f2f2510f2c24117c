"""Draw a room's two views with the renderer that the settings name."""

import numpy as np

from roomspace.core.seeding import generator
from roomspace.render.backends import thor, unity
from roomspace.render.cameras.viewpoints import cameras_of
from roomspace.render.picture import Picture, View
from roomspace.render.settings import MIN_IMAGE_SIZE, RenderSettings
from roomspace.scenes.scene import Scene

_BARE_ROOM = Scene(0, "bedroom", 3, 3, 3, ((0, 0), (0, 3), (3, 3), (3, 0)), (), ())


def render(scene: Scene, rng: np.random.Generator, settings: RenderSettings) -> dict[View, Picture]:
    if settings.renderer == "none":
        return {}
    if settings.renderer == "thor":
        return thor.render(scene, settings)
    from roomspace.render.backends.cpu.stage import Stage  # numba is slow to import.

    stage = Stage.of(scene, rng)
    cameras = cameras_of(scene, settings.image_size)
    return {view: stage.draw(camera, depth=settings.depth) for view, camera in cameras.items()}


def warm_up(settings: RenderSettings) -> None:
    """Compile the rasteriser, or raise `BadInput` if it is plain that Unity cannot start."""
    if settings.renderer == "cpu":
        render(_BARE_ROOM, generator(), RenderSettings(image_size=MIN_IMAGE_SIZE))
    elif settings.renderer == "thor":
        unity.choose_platform()
