"""Draw the sheets that docs/gallery.md shows, and the room at the top of docs/pictures.md.

Usage: python docs/generate/gallery.py
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from roomspace.core.seeding import Seed
from roomspace.render.backends.cpu.portrait import portrait
from roomspace.render.geometry.models.library import MODELS, model_of
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.catalogue import ROOM_TYPES, Asset, assets_of
from roomspace.scenes.names import noun
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene

IMAGES = Path(__file__).parents[1] / "images"
STYLED = ("Sofa", "Chair", "Bed", "DiningTable", "Desk", "Dresser", "CounterTop", "Painting")
TURNED = (
    "WashingMachine", "ClothesDryer", "Fridge", "Safe", "Desk", "TVStand", "SideTable",
    "LaundryHamper", "Sofa", "ArmChair",
)  # fmt: skip
BEDROOM = 5
COLUMNS = 8
TILE = 150
CAPTION = 20


def tile(asset: Asset, yaw: float = 25, pitch: float = 20) -> Image.Image:
    mesh = model_of(asset.category, asset.asset_id, (asset.size_x, asset.size_y, asset.size_z))
    picture = portrait(mesh, TILE, yaw, pitch)
    image = Image.new("RGB", (TILE, TILE + CAPTION), "white")
    image.paste(Image.fromarray(picture.colour))
    place = TILE / 2, TILE + CAPTION / 2
    ImageDraw.Draw(image).text(place, noun(asset.category), "black", anchor="mm", font_size=13)
    return image


def both_views(scene: Scene, height: int = COLUMNS * TILE // 3) -> Image.Image:
    rng = Seed(index=scene.scene_id).generator("render")
    pictures = render(scene, rng, RenderSettings(image_size=height))
    return Image.fromarray(np.hstack([picture.colour for picture in pictures.values()]))


def save(name: str, tiles: Sequence[Image.Image], columns: int = COLUMNS) -> None:
    width, height = tiles[0].size
    sheet = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * height), "white")
    for index, image in enumerate(tiles):
        sheet.paste(image, (index % columns * width, index // columns * height))
    sheet.save(IMAGES / f"gallery-{name}.jpg", quality=82, optimize=True)


def spread(category: str, count: int) -> Sequence[Asset]:
    assets = assets_of(category)
    return assets[:: len(assets) // count][:count]


def typical(category: str, placed: set[str]) -> Asset:
    """The asset of middle height, among those that the sampler places if it places any."""
    assets = [asset for asset in assets_of(category) if asset.asset_id in placed]
    assets = sorted(assets or assets_of(category), key=lambda asset: asset.size_y)
    return assets[len(assets) // 2]


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    scenes = [sample_room(index, Seed(index=index).generator("sample")) for index in range(1000)]
    placed = {thing.asset_id for scene in scenes for thing in scene.furniture}
    types = [typical(name, placed) for name in sorted(MODELS, key=lambda c: noun(c).lower())]
    furniture = [asset for asset in types if asset.asset_id in placed]
    save("rooms", [both_views(scene) for scene in scenes[: len(ROOM_TYPES)]], columns=1)
    both_views(scenes[BEDROOM], 512).save(IMAGES / "views.jpg", quality=88, optimize=True)
    save("furniture", [image for a in furniture for image in (tile(a), tile(a, 0, 90))])
    turned = (typical(category, placed) for category in TURNED)
    save("sides", [tile(asset, yaw) for asset in turned for yaw in (20, 110, 200, 290)])
    save("small-things", [tile(asset) for asset in types if asset.asset_id not in placed])
    save("styles", [tile(asset) for category in STYLED for asset in spread(category, COLUMNS)])


if __name__ == "__main__":
    main()
