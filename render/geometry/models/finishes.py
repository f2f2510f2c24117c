"""The materials that models share."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.parts import Finish


def finish(code: str, texture: Texture = Texture.PLAIN) -> Finish:
    """From six hexadecimal digits of sRGB."""
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code))
    return Finish((red, green, blue), texture)


def palette(codes: str, texture: Texture = Texture.PLAIN) -> tuple[Finish, ...]:
    return tuple(finish(code, texture) for code in codes.split())


def mix(first: Finish, second: Finish, share: float) -> Finish:
    red, green, blue = (
        a + share * (b - a) for a, b in zip(first.colour, second.colour, strict=True)
    )
    return Finish((red, green, blue), first.texture)


WOODS = palette("c89f6c b5824e 9a6a40 7c5033 5e3d29 d8b988 a5613a", Texture.WOOD)
PALE_WOOD, DARK_WOOD = WOODS[5], WOODS[4]
PAINTS = palette("f0ede6 e4ddcd 8fa5ad 93a58c 44566e")
FABRICS = palette("52739e 8c9096 b9a88e 4f7d6c a4463c cf9b3c 3e4a66 8a5a3c 76587a", Texture.FABRIC)
LINENS = palette("f4f1ea e9e4d8 e8ecf0", Texture.FABRIC)
BRIGHTS = palette("c8372d 2f66b3 3a9450 e8b02a e0702a 2a9ca0 7c4aa3", Texture.GLOSS)
GLAZES = palette("f5f4f0 3f6fae 3d9a94 c2553a e2c25a ece2cc", Texture.GLOSS)

STEEL = finish("aeb3b9", Texture.METAL)
CHROME = finish("c4c9d0", Texture.METAL)
IRON = finish("35373b", Texture.METAL)
BRASS = finish("c9a24b", Texture.METAL)
METALS = (STEEL, IRON, BRASS)

BLACK = finish("1c1d20")
GREY = finish("85888d")
WHITE = finish("f3f3f0")
PAPER = finish("f6f2e6")
PORCELAIN = finish("f8f9fa", Texture.GLOSS)
DARK_GLASS = finish("161b24", Texture.GLOSS)
GLASS = finish("bcd9e0", Texture.GLOSS)
SCREEN = finish("3f7fd0", Texture.GLOW)
LEAVES = palette("3f8a38 2e7032 58a043")
