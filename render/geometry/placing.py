"""A scene as meshes in their places."""

import numpy as np

from roomspace.render.geometry.decor import choose_decor
from roomspace.render.geometry.mesh import Placed
from roomspace.render.geometry.models import model_of
from roomspace.render.geometry.shell import shell_of
from roomspace.scenes.scene import Scene, SceneObject


def building_of(scene: Scene, rng: np.random.Generator) -> list[Placed]:
    """All but the objects. `rng` chooses the decor."""
    shell, scales = shell_of(scene, choose_decor(scene.rooms[0].room_type, rng))
    return [Placed(shell, pattern_scale=scales, name="room")]


def placed(thing: SceneObject) -> Placed:
    size = thing.size_x, thing.size_y, thing.size_z
    model = model_of(thing.category, thing.asset_id, size, thing.placement == "wall")
    return Placed(model, thing.id, (thing.x, thing.y, thing.z), thing.yaw, name=thing.name)
