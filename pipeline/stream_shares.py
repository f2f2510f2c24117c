"""Share a stream's rooms between the processes that read it."""

import sys
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from roomspace.core.seeding import stable_hash


class Share(NamedTuple):
    """One of `total` equal shares, such as a rank's or a worker's."""

    number: int = 0
    total: int = 1

    def nth(self, n: int) -> int:
        """One number from each run of `total`.

        Rooms take levels in turn, so a fixed place in the run could mean a single level.
        """
        return n * self.total + (self.number + stable_hash(n, self.total)) % self.total


def shared_rooms(start: int, rank: Share, worker: Share) -> Iterator[int]:
    """In rising order. A rank's rooms are the same, however many workers it has."""
    rooms = (rank.nth(worker.nth(n)) for n in count(start // (rank.total * worker.total)))
    return (room for room in rooms if room >= start)


def torch_rank() -> Share | None:
    """None outside a process group."""
    group = sys.modules.get("torch.distributed")
    if group and group.is_available() and group.is_initialized():
        return Share(group.get_rank(), group.get_world_size())
    return None


def torch_worker() -> Share | None:
    """None outside a `DataLoader`'s worker."""
    worker = (data := sys.modules.get("torch.utils.data")) and data.get_worker_info()
    return Share(worker.id, worker.num_workers) if worker else None
