"""Put small things on furniture, by ProcTHOR's odds for each receptacle."""

from collections.abc import Mapping
from functools import cache
from random import Random

from roomspace.scenes.catalogue import Asset, categories, receptacle_odds
from roomspace.scenes.sampling.pieces import Piece
from roomspace.scenes.sampling.stock import stock
from roomspace.scenes.scene import RoomType
from roomspace.scenes.surfaces import Surface, surfaces

_TRIES = 4
_FLUSH_CHANCE = 0.2
_SPACING = 0.04
_HIGHEST_REACH = 1.7
_PER_SQUARE_METRE = 3.5
_RECEPTACLE_BIAS = {"ArmChair": 0.0, "Bed": 0.05, "ShelvingUnit": 0.4, "Sofa": 0.1}
_USUAL_BIAS = 0.15
_CATEGORY_BIAS = {"CoffeeMachine": 0.3, "Microwave": 0.5, "Pot": 0.1, "SoapBottle": 0.2}
# These stand at the back and face the front.
_APPLIANCES = {"AlarmClock", "CoffeeMachine", "DeskLamp", "Microwave", "Toaster"}
_LEFT_OUT = {
    "BaseballBat", "Desktop", "Dumbbell", "Faucet", "Footstool", "HandTowel", "Safe",
    "TableTopDecor", "WateringCan",
}  # fmt: skip


def add_clutter(rng: Random, room_type: RoomType, furniture: list[Piece]) -> list[Piece]:
    tidiness = 0.4 * rng.betavariate(3.5, 1.9) - 0.3
    present = {thing.asset.category for piece in furniture for thing in (piece, *piece.carried)}
    return [_cluttered(rng, room_type, piece, tidiness, present) for piece in furniture]


@cache
def _odds_on(receptacle: str, room_type: RoomType) -> Mapping[str, float]:
    """The chance that each category is wanted on this one, before the room's own bias."""
    bias = _RECEPTACLE_BIAS.get(receptacle, _USUAL_BIAS)
    return {
        name: p + bias + _CATEGORY_BIAS.get(name, 0.0)
        for name, p in receptacle_odds().get(receptacle, {}).items()
        # The rarest sightings are accidents, such as an apple on a bed.
        if p >= 0.025 and name not in _LEFT_OUT and categories()[name].weights[room_type]
    }


def _cluttered(
    rng: Random, room_type: RoomType, piece: Piece, tidiness: float, present: set[str]
) -> Piece:
    """The piece with things on it. `present` gains their categories."""
    odds = _odds_on(piece.asset.category, room_type)
    tops = [top for top in surfaces(piece.asset) if top.height <= _HIGHEST_REACH] if odds else []
    if not tops:
        return piece
    area = sum((top.max_x - top.min_x) * (top.max_z - top.min_z) for top in tops)
    wanted = [name for name, chance in odds.items() if rng.random() < chance + tidiness]
    rng.shuffle(wanted)
    wanted.sort(key=lambda name: name not in _APPLIANCES)
    carried = list(piece.carried)
    for name in wanted:
        if len(carried) > area * _PER_SQUARE_METRE + 0.5:
            break
        if name in present and not categories()[name].repeats:
            continue
        asset = rng.choice(stock(name, height=(0.0, 0.6)))
        if thing := _set_down(rng, asset, tops, carried):
            carried.append(thing)
            present.add(name)
    return piece._replace(carried=tuple(carried))


def _set_down(rng: Random, asset: Asset, tops: list[Surface], others: list[Piece]) -> Piece | None:
    for _ in range(_TRIES):
        top = tops[0] if asset.category in _APPLIANCES else rng.choice(tops)
        thing = _posed(rng, asset, top)
        if thing and not any(
            other.base == thing.base and thing.bounds.meets(other.bounds, _SPACING)
            for other in others
        ):
            return thing
    return None


def _posed(rng: Random, asset: Asset, top: Surface) -> Piece | None:
    """Somewhere on the surface, now and then flush with its edge; None if it does not fit."""
    at_back, flush = asset.category in _APPLIANCES, rng.random() < _FLUSH_CHANCE
    yaw = 0.0 if at_back or flush else rng.gauss(0, 25) % 360
    _, x, _, z = Piece(asset, yaw=yaw).bounds
    spare_x, spare_z = top.max_x - top.min_x - 2 * x, top.max_z - top.min_z - 2 * z
    if min(spare_x, spare_z, top.headroom - asset.size_y) < 0:
        return None
    forward = 0.0 if at_back else 1.0 if flush else rng.uniform(0.2, 0.8)
    across = rng.uniform(0.05, 0.95)
    return Piece(
        asset, top.min_x + x + across * spare_x, top.min_z + z + forward * spare_z, yaw, top.height
    )
