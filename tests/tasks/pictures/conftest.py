import pytest

from roomspace.core.seeding import Seed, generator
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.catalogue import assets
from roomspace.scenes.names import unique_names
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Opening, Scene, SceneObject
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.asking import ask_visual
from roomspace.tasks.pictures.visual.kinds import KINDS

ASSETS = {
    "armchair": "Armchair_220_1",
    "bed": "Bed_1",
    "bin": "bin_22",
    "chair": "Chair_303_1",
    "desk": "Desk_311_1",
    "dresser": "Dresser_224_1",
    "fridge": "Fridge_1",
    "laptop": "Laptop_1",
    "L": "Countertop_L_10x6",
    "safe": "Safe_18_1",
    "sofa": "RoboTHOR_sofa_vreta",
    "table": "Dining_Table_16_1",
    "toilet": "Toilet_1",
}


@pytest.fixture(scope="session")
def asked():
    """(scene, pictures, rows) for some built-in rooms."""
    rooms = []
    for index in range(60):
        scene = sample_room(index, generator("visual", index))
        pictures = render(scene, generator(index), RenderSettings())
        rooms.append((scene, pictures, ask_visual(scene, pictures, Seed(index=index))))
    return rooms


class Staged:
    """A 6 m square room holding things given as (what, x, z[, yaw[, parent, height]])."""

    def __init__(self, *things):
        chosen = [assets()[ASSETS[thing[0]]] for thing in things]
        names = unique_names([asset.category for asset in chosen])
        objects = tuple(
            self._object(number + 1, names[number], chosen[number], *thing[1:])
            for number, thing in enumerate(things)
        )
        floor, door = ((0, 0), (0, 6), (6, 6), (6, 0)), Opening("door", 3, 1, 0, 1, 2, 0)
        scene = Scene(0, "bedroom", 6, 6, 3, floor, objects, (door,))
        pictures = render(scene, generator(), RenderSettings(image_size=384))
        self.scene, self.pictures = scene, pictures
        self.views = {view: VisibleScene(scene, picture) for view, picture in pictures.items()}

    @staticmethod
    def _object(number, name, asset, x, z, yaw=180, parent=None, base=0):
        place = "surface" if parent else "floor", parent, x, base + asset.size_y / 2, z
        sizes = asset.size_x, asset.size_y, asset.size_z
        return SceneObject(number, name, asset.category, asset.asset_id, *place, *sizes, yaw)

    def answer(self, name, *words):
        kind = next(kind for kind in KINDS if kind.name == name)
        solution = kind.solve(self.views[kind.view], *words)
        return solution and solution.answer


@pytest.fixture(scope="session")
def staged():
    return Staged
