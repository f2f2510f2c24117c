"""Things to eat."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import DARK_WOOD, LEAVES, finish, palette
from roomspace.render.geometry.models.parts import Parts, around
from roomspace.render.geometry.models.shapes import at, ellipsoid, lathe, middles, patch, rod

_FRUIT = ((0.3, 0), (0.82, 0.22), (1, 0.58), (0.8, 0.9), (0.4, 1), (0, 0.9))
_APPLES = palette("b81f24 8fbb35 a8232d", Texture.GLOSS)
_SHELLS = palette("f6efe0 e2b88c")


def apple(design: Design) -> Parts:
    yield lathe(design.pick(_APPLES), _FRUIT, 1, (0, 0.95), 1, sides=8)
    yield rod(DARK_WOOD, (0, 0.8, 0), (0.05, 1.15, 0), 0.035, sides=3)
    yield patch(LEAVES[0], (0.04, 0.34), 1.05, 0.16)


def tomato(design: Design) -> Parts:
    yield lathe(finish("e8381e", Texture.GLOSS), _FRUIT, 1, (0, 0.8), 1, sides=8)
    yield from around(5, patch(LEAVES[1], (0, 0.26), 0.81, 0.07))


def egg(design: Design) -> Parts:
    shell = ((0, 0), (0.75, 0.12), (1, 0.4), (0.7, 0.82), (0, 1))
    yield lathe(design.pick(_SHELLS), shell, 1, 1.4, 1, sides=8)


def potato(design: Design) -> Parts:
    peel = finish("b08a52", Texture.STONE)
    yield ellipsoid(peel, 1, 0.9, (-0.7, 0.5))
    yield ellipsoid(peel, 0.85, 0.8, (-0.3, 0.7), sides=6)


def lettuce(design: Design) -> Parts:
    yield ellipsoid(finish("b4d872"), 0.8, (0, 0.9), 0.8)
    leaf = ellipsoid(finish("6cb03f"), 0.62, (0, 0.75), (0.08, 0.42), sides=6)
    yield from around(4, leaf.pitched(-14))


def bread(design: Design) -> Parts:
    loaf = ((0, 0), (0.75, 0.06), (1, 0.25), (1, 0.75), (0.75, 0.94), (0, 1))
    yield lathe(finish("bd7d38"), loaf, 1, (0, 0.8), 2, sides=8, axis="z")
    for z in middles(1.2, 3):
        yield ellipsoid(finish("efd6a2"), 0.75, (0.55, 0.83), at(z, 0.16), sides=4)
