"""Where each id's row is. Ids are spread over chunks by a checksum, so a search loads only one."""

import zlib
from collections import defaultdict

from roomspace.output.viewer.files import SiteFiles

IDS_PER_CHUNK = 5000
_MOST_HELD = 200_000


class IdIndex:
    def __init__(self, files: SiteFiles, rows: int) -> None:
        self.chunks = rows // IDS_PER_CHUNK + 1
        self._files, self._held = files, 0
        self._pairs: dict[int, list[tuple[str, int]]] = defaultdict(list)

    def add(self, row_id: str, entry: int) -> None:
        self._pairs[zlib.crc32(row_id.encode()) % self.chunks].append((row_id, entry))
        self._held += 1
        if self._held >= _MOST_HELD:
            self.write()

    def write(self) -> None:
        for number in range(self.chunks):
            self._files.append(f"ids.{number}", self._pairs.pop(number, []))
        self._held = 0
