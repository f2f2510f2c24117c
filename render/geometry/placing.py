"""An object's model, in its place."""

from roomspace.render.geometry.mesh import Placed
from roomspace.render.geometry.models import model_of
from roomspace.scenes.scene import SceneObject


def placed(thing: SceneObject) -> Placed:
    size = thing.size_x, thing.size_y, thing.size_z
    model = model_of(thing.category, thing.asset_id, size, thing.placement == "wall")
    return Placed(model, thing.id, (thing.x, thing.y, thing.z), thing.yaw, name=thing.name)
