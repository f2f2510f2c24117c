"""What a run that wrote a dataset has to say."""

from dataclasses import dataclass

from roomspace.output.dataset import SCENES_TABLE
from roomspace.output.folder import Folder
from roomspace.output.manifest import Manifest


@dataclass(frozen=True)
class Summary:
    """The counts cover every split."""

    out: str
    rooms: int
    rows: dict[str, int]
    skips: dict[str, int]
    notes: dict[str, int]
    kept_shards: int
    seconds: float

    @classmethod
    def of(cls, folder: Folder, manifest: Manifest, seconds: float, kept: int = 0) -> "Summary":
        rooms = manifest.rows.get(SCENES_TABLE, 0)
        counts = manifest.rows, manifest.skips, manifest.notes
        return cls(folder.name, rooms, *counts, kept, round(seconds, 2))

    def lines(self) -> list[str]:
        tables = (f"{n:,} {table}" for table, n in self.rows.items() if table != SCENES_TABLE)
        skips = "; ".join(f"{n:,} × {reason}" for reason, n in self.skips.items())
        minutes, seconds = divmod(round(self.seconds), 60)
        time = f"{minutes} min {seconds} s" if minutes else f"{self.seconds:.1f} s"
        entries = {
            "Rooms": f"{self.rooms:,}" * bool(self.rooms),
            "Rows": ", ".join(tables),
            "Skips": skips or "none",
            "Notes": "; ".join(f"{n:,} × {note}" for note, n in self.notes.items()),
            "Time": time + f", finished shards kept: {self.kept_shards}" * bool(self.kept_shards),
            "Files": self.out,
        }
        return [f"{label:6} {value}" for label, value in entries.items() if value]
