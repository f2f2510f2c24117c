"""Some replies in full, each with the pictures that it answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.evaluation.extensions.registry import extension_of
from roomspace.evaluation.report.drawings import against_truth, pointed_at, thumbnail
from roomspace.evaluation.report.section import Figure
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.settings import Modality
from roomspace.output.dataset import Dataset, read_batches, read_rows
from roomspace.output.manifest import task_key
from roomspace.output.schemas.columns import pictures_of
from roomspace.output.viewer.files import png_of
from roomspace.tasks.registry import find_task

MOST_PICTURES = 6


@dataclass(frozen=True, slots=True)
class Example:
    marked: Marked
    figures: Sequence[Figure]
    note: str
    is_stored: bool
    """False for a row that a game made, which the viewer does not have."""


def outcome(marked: Marked) -> str:
    if marked.mark.answer is None:
        return "unparsed"
    return "right" if marked.mark.right else "partly right" if marked.mark.credit else "wrong"


def sampled_replies(marked: Iterable[Marked], count: int) -> list[Marked]:
    """From all over the run, taking turns over its tables, models, outcomes and types of answer."""
    groups: dict[str, dict[object, list[Marked]]] = defaultdict(lambda: defaultdict(list))
    for one in sorted(marked, key=lambda m: stable_hash(m.row["id"], m.model, m.reply.repeat)):
        groups[one.table][one.model, outcome(one), one.row["question_type"]].append(one)
    return list(islice(_in_turn(_in_turn(table.values()) for table in groups.values()), count))


def _in_turn(groups: Iterable[Iterable[Marked]]) -> Iterator[Marked]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))


def examples_of(dataset: Dataset, chosen: Sequence[Marked]) -> list[Example]:
    stored: dict[str, Row] = {}
    for table, split in {(one.table, one.row["split"]) for one in chosen}:
        stored |= _whole_rows(dataset, table, split, {one.row["id"] for one in chosen})
    return [_example(dataset, one, stored.get(one.row["id"])) for one in chosen]


def _whole_rows(dataset: Dataset, table: str, split: str, ids: set[str]) -> dict[str, Row]:
    """Only the files that hold them are read in full."""
    found: dict[str, Row] = {}
    for path in dataset.paths(table, split) if table in dataset.question_tables else ():
        if any(row["id"] in ids for row in read_rows(dataset.folder, path, ["id"])):
            for batch in read_batches(dataset.folder, path):
                rows = batch.filter(pc.is_in(batch["id"], pa.array(ids))).to_pylist()
                found |= {row["id"]: row for row in rows}
    return found


def _example(dataset: Dataset, one: Marked, stored: Row | None) -> Example:
    pictures = _pictures(dataset, one, stored) if stored else []
    evidence = one.row.get("evidence") or []
    figures = list(_drawings(dataset, one))
    shown = _shown(len(pictures), evidence, MOST_PICTURES - len(figures))
    for index in shown:
        caption = f"Picture {index + 1}" + " (evidence)" * (index in evidence)
        if index == 0 and one.row.get("region"):
            marked = pointed_at(pictures[0], one.row["region"], one.mark.answer)
            figures.append(Figure(f"{caption}. Right is green, and the reply a cross", marked))
        else:
            figures.append(Figure(caption, thumbnail(pictures[index])))
    notes = [f"{len(shown)} of its {len(pictures)} pictures."] * (len(shown) < len(pictures))
    if pictures and one.reply.settings.get("modality") == "text":
        notes.append("The model was not shown the pictures.")
    return Example(one, figures, " ".join(notes), stored is not None)


def _pictures(dataset: Dataset, one: Marked, stored: Row) -> list[bytes]:
    modalities, modality = extension_of(one.table).modalities, one.reply.settings.get("modality")
    if modalities and one.reply.digest and modality in ("image", "both", "wrong-image"):
        sent: Modality = "wrong-image" if modality == "wrong-image" else "both"
        return list(next(modalities.items(dataset, one.row["split"], [stored], sent)).images)
    return [cell["bytes"] for cell in pictures_of(stored)]


def _shown(count: int, evidence: Sequence[int], most: int) -> list[int]:
    """The first picture and the evidence, and then others at even steps."""
    spread = (round(n * (count - 1) / (most - 1)) for n in reversed(range(most)))
    wanted = (index for index in dict.fromkeys([0, *evidence, *spread]) if 0 <= index < count)
    return sorted(islice(wanted, most))


def _drawings(dataset: Dataset, one: Marked) -> Iterator[Figure]:
    if (task := find_task(task_key(dataset.manifest.origin, one.table))) and task.draw:
        yield Figure("The reply, drawn", png_of(task.draw(one.row, one.reply.reply)))
    if drawing := against_truth(one.row, one.mark.answer):
        yield Figure("From above. The truth is a dot, and the reply a cross", drawing)
