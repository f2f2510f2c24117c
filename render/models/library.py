"""Which model draws which category."""

from functools import lru_cache

from roomspace.render.mesh import Mesh, Texture
from roomspace.render.models.asset import Asset, Model
from roomspace.render.models.parts import Finish, Parts, Vector, assemble
from roomspace.render.models.shapes import box

MODELS: dict[str, Model] = {}


@lru_cache(maxsize=2048)
def model_of(category: str, asset_id: str, size: Vector) -> Mesh:
    """The asset's triangles, which fill its box. They are shared, so leave them unchanged."""
    return assemble(MODELS.get(category, _block)(Asset(category, asset_id, size)), size)


def _block(asset: Asset) -> Parts:
    yield box(Finish((0.6, 0.6, 0.6), Texture.PLAIN), 1, 1, 1)
