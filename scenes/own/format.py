"""What a user writes. Keys and words are read in any letter case, with or without spaces."""

from functools import cache
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from roomspace.core.compass import COMPASS_WORDS, DIRECTIONS, compass_word
from roomspace.core.errors import quoted, unknown
from roomspace.scenes.catalogue import ROOM_TYPES, assets, categories
from roomspace.scenes.names import noun
from roomspace.scenes.outlines import HEIGHT_LIMITS, MAX_CORNERS
from roomspace.scenes.scene import RoomType

MAX_ITEMS = 200
DOOR, WINDOW = "Doorway", "Window"

_OTHER_WORDS = {
    "bin": "GarbageCan",
    "bookcase": "ShelvingUnit",
    "bookshelf": "ShelvingUnit",
    "couch": "Sofa",
    "door": DOOR,
    "nightstand": "SideTable",
    "plant": "HousePlant",
    "refrigerator": "Fridge",
    "table": "DiningTable",
    "TV": "Television",
}
# The columns of `scenes` may be used for the keys.
_OTHER_KEYS = {"category": "type", "roomtype": "type", "yaw": "facing", "assetid": "asset"}


def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", text).lower()))


def is_own_room(value: Any) -> bool:
    """Whether parsed JSON is meant as a room in this form, and not as a ProcTHOR house."""
    keys = set(map(squeezed, value)) if isinstance(value, dict) else set()
    return "rooms" not in keys and ("floor" in keys or ("objects" in keys and "walls" not in keys))


@cache
def _type_words() -> dict[str, str]:
    return {noun(name): name for name in categories() if name != "Doorframe"} | _OTHER_WORDS


@cache
def _categories_by_spelling() -> dict[str, str]:
    return {squeezed(key): name for word, name in _type_words().items() for key in (word, name)}


def category_named(word: str) -> str | None:
    return _categories_by_spelling().get(squeezed(word))


def _category(word: str) -> str:
    if category := category_named(word):
        return category
    raise ValueError(unknown("type", word, _type_words()))


def _room_type(word: Any) -> Any:
    found = [name for name in ROOM_TYPES if squeezed(name) == squeezed(str(word))]
    if word is not None and not found:
        raise ValueError(unknown("room type", word, ROOM_TYPES))
    return found[0] if found else None


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"{quoted(value)} is not a number")
    return value


def _pair(value: Any) -> Any:
    if isinstance(value, dict):
        named = {squeezed(key): number for key, number in value.items()}
        value = [named["x"], named["z"]] if named.keys() == {"x", "z"} else value
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(f"{quoted(value)} is not a place such as [1.5, 2], metres east and north")
    return value


def _degrees(value: Any) -> Any:
    if not isinstance(value, str) or any(map(str.isdigit, value)):
        return value
    for steps, code in enumerate(DIRECTIONS):
        if squeezed(value) in (squeezed(compass_word(code)), code.lower()):
            return 45.0 * steps
    raise ValueError(unknown("direction", value, COMPASS_WORDS.values()))


Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e6, le=1e6), BeforeValidator(_not_a_flag)]
Place = Annotated[tuple[Number, Number], BeforeValidator(_pair)]


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_tidy_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        tidy = {_OTHER_KEYS.get(squeezed(key), squeezed(key)): item for key, item in value.items()}
        if len(tidy) < len(value):
            raise ValueError("two of its keys mean the same")
        if {"x", "z"} <= tidy.keys() and "at" not in tidy:
            tidy["at"] = [tidy.pop("x"), tidy.pop("z")]
        return tidy


class OwnObject(_Form):
    """An object, a door or a window. `y` is the height of the middle of something on a wall."""

    type: Annotated[str, AfterValidator(_category)]
    at: Place | None = None
    facing: Annotated[Number | None, BeforeValidator(_degrees)] = None
    on: str | None = None
    y: Number | None = None
    asset: str | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> "OwnObject":
        if self.at is None and (self.on is None or squeezed(self.on) in ("floor", "wall")):
            raise ValueError('it needs a place, such as "at": [1.5, 2] or "on": "desk"')
        if self.asset is not None and self.asset not in assets():
            raise ValueError(unknown("asset", self.asset, assets()))
        if self.asset is not None and assets()[self.asset].category != self.type:
            raise ValueError(f"the asset {quoted(self.asset)} is no {noun(self.type)}")
        return self


class OwnRoom(_Form):
    floor: Annotated[list[Place], Field(min_length=3, max_length=MAX_CORNERS)]
    objects: Annotated[list[Any], Field(max_length=MAX_ITEMS)]
    type: Annotated[RoomType | None, BeforeValidator(_room_type)] = None
    height: Annotated[Number, Field(ge=HEIGHT_LIMITS[0], le=HEIGHT_LIMITS[1])] = 2.7
