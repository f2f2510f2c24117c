"""Bounds on how far apart objects can be along each axis.

Every relation confines a − b to a box, so a network implies a system of differences on each
axis, which shortest paths decide. That refutes most false claims at once. Where each relation
fills its box, as orders and zones do, it is the whole answer, whatever the size of the grid.

`most[axis, i, j]` is the most that i's coordinate can exceed j's. The last node is the room,
at (0, 0), which facts call −1.
"""

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import inner


@inner
def close_bounds(most: Integers, boxes: Integers, facts: Integers, side: int) -> bool:
    """Fill `most` from the facts. False if they contradict each other."""
    nodes = most.shape[1]
    for axis in range(2):
        for i in range(nodes):
            for j in range(nodes):
                most[axis, i, j] = 0 if i == j or i == nodes - 1 else side - 1
        for f in range(len(facts)):
            a, relation, b = facts[f, 0], facts[f, 1], facts[f, 2]
            most[axis, a, b] = min(most[axis, a, b], boxes[relation, 2 * axis + 1])
            most[axis, b, a] = min(most[axis, b, a], -boxes[relation, 2 * axis])
        for via in range(nodes):
            for i in range(nodes):
                first = most[axis, i, via]
                for j in range(nodes):
                    most[axis, i, j] = min(most[axis, i, j], first + most[axis, via, j])
                if most[axis, i, i] < 0:
                    return False
    return True


@inner
def confine(spans: Integers, most: Integers, box: Integers, a: int, b: int) -> bool:
    """Fill `spans[object, axis]` with the least and most coordinate, once a − b is in `box`.

    False if it cannot be. The least coordinates of all objects satisfy the bounds together.
    """
    room = most.shape[1] - 1
    for axis in range(2):
        low, high = box[2 * axis], box[2 * axis + 1]
        if max(low, -most[axis, b, a]) > min(high, most[axis, a, b]):
            return False
        for i in range(room):
            spans[i, axis, 0] = -min(
                most[axis, room, i],
                min(
                    most[axis, room, a] + high + most[axis, b, i],
                    most[axis, room, b] - low + most[axis, a, i],
                ),
            )
            spans[i, axis, 1] = min(
                most[axis, i, room],
                min(
                    most[axis, i, a] + high + most[axis, b, room],
                    most[axis, i, b] - low + most[axis, a, room],
                ),
            )
    return True
