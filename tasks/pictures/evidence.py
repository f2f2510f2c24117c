"""Which of a question's pictures its answer rests on. Pictures go by their indices."""

from collections.abc import Collection, Iterator, Sequence

Links = Sequence[Collection[int]]
"""For each picture, those that can be placed against it."""
Needs = Collection[Collection[int]]
"""Each need is met by any one of its pictures."""


def linked_evidence(pictures: Sequence[int], needs: Needs, links: Links) -> list[int] | None:
    """Some that meet every need and are linked into one whole, none of which can be spared."""

    def suffice(some: Collection[int]) -> bool:
        groups = _linked_groups(some, links) if _meet(set(some), needs) else ()
        return any(_meet(group, needs) for group in groups)

    if not suffice(kept := list(pictures)):
        return None
    if alone := next(([picture] for picture in kept if suffice([picture])), None):
        return alone
    for picture in reversed(pictures):
        if suffice(fewer := [other for other in kept if other != picture]):
            kept = fewer
    return kept


def shortest_chain(
    starts: Sequence[int], ends: Collection[int], links: Links, without: Collection[int] = ()
) -> list[int] | None:
    """The fewest linked pictures from one of `starts` to one of `ends`, both included."""
    chains, queue = {picture: [picture] for picture in starts}, list(starts)
    for picture in queue:
        if picture in ends:
            return chains[picture]
        found = sorted(set(links[picture]).difference(chains, without))
        chains |= {other: [*chains[picture], other] for other in found}
        queue += found
    return None


def _meet(pictures: set[int], needs: Needs) -> bool:
    return not any(map(pictures.isdisjoint, needs))


def _linked_groups(pictures: Collection[int], links: Links) -> Iterator[set[int]]:
    """Each group is linked through its own members."""
    left = set(pictures)
    while left:
        group = [left.pop()]
        for member in group:
            group += (reached := left.intersection(links[member]))
            left -= reached
        yield set(group)
