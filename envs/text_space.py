"""A space for text observations."""

import string
from collections.abc import Sequence
from typing import Any

from gymnasium.spaces import Text
from gymnasium.vector.utils import read_from_shared_memory

_MAX_LENGTH = 16_384


class TextSpace(Text):
    """Gymnasium's `Text`, mended for asynchronous vector environments.

    They read their shared memory once and expect a live view, but `Text` gives them a copy, so
    every observation would be the blank that was there at the start.
    """

    def __init__(self, max_length: int = _MAX_LENGTH) -> None:
        super().__init__(max_length, charset=string.printable)

    def fit(self, text: str) -> str:
        """Names in a stored room may hold any character."""
        return text.encode("ascii", "backslashreplace").decode()[: self.max_length]


class _SharedTexts(Sequence[str]):
    def __init__(self, space: TextSpace, memory: Any, n: int = 1) -> None:
        self._space, self._memory, self._count = space, memory, n

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __deepcopy__(self, memo: object) -> Any:
        return self._read()

    def _read(self) -> Any:
        return read_from_shared_memory.dispatch(Text)(self._space, self._memory, self._count)


read_from_shared_memory.register(TextSpace, _SharedTexts)  # type: ignore[arg-type]
