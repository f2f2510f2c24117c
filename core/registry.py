"""Things that users pick by name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from roomspace.core.errors import BadInput, unknown

T = TypeVar("T")


class Registry(Mapping[str, T], Generic[T]):
    """A mapping that refuses a name twice, and whose `find` forgives letter case."""

    def __init__(self, what: str, entries: Iterable[tuple[str, T]] = ()) -> None:
        self._what = what
        self._entries: dict[str, T] = {}
        for name, entry in entries:
            self.add(name, entry)

    def add(self, name: str, entry: T) -> None:
        if name.lower() in map(str.lower, self._entries):
            raise BadInput(f"there is already a {self._what} named {name!r}")
        self._entries[name] = entry

    def remove(self, name: str) -> None:
        del self._entries[name]

    def find(self, name: str) -> T:
        """The entry that a user means, or `BadInput` with a suggestion."""
        for known in self._entries:
            if known.lower() == name.strip().lower():
                return self[known]
        raise BadInput(unknown(self._what, name, self._entries))

    def __getitem__(self, name: str) -> T:
        return self._entries[name]

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
