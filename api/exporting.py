"""Pick the writer for a format: plain files from `output`, task files from `evaluation`."""

from pathlib import Path

from roomspace.core.errors import BadInput, unknown
from roomspace.core.ranges import flag_of
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.core.writing import staged
from roomspace.evaluation.trainers.exports import TRAINER_WRITERS
from roomspace.evaluation.vlmevalkit import write_vlmevalkit
from roomspace.output.export import WRITERS, Selection, Target, target
from roomspace.tasks.stored import open_dataset

_HARNESSES = ("lm-eval", "lmms-eval")
_BATCHES = ("openai-batch", "anthropic-batch")


def _write_videos(selection: Selection, out: Target) -> None:
    from roomspace.tasks.pictures.tour.video import write_videos  # It loads numba.

    write_videos(selection, out)


_WRITERS = WRITERS | TRAINER_WRITERS | {"vlmevalkit": write_vlmevalkit, "mp4": _write_videos}


def export(
    location: PathLike,
    file_format: str,
    out: Path,
    *,
    table: str | None = None,
    split: str | None = None,
    overwrite: bool = False,
    batch: Row | None = None,
) -> None:
    """`batch` holds the flags that only a batch of requests takes."""
    file_format = file_format.strip().lower()
    if file_format not in (known := (*_WRITERS, *_HARNESSES, *_BATCHES)):
        raise BadInput(unknown("format", file_format, known))
    dataset = open_dataset(location)
    if Path(dataset.location) in (real := out.expanduser().resolve(), *real.parents):
        raise BadInput(f"{out}: inside the dataset; choose another --out")
    flags = {name: value for name, value in (batch or {}).items() if value not in (None, [])}
    if file_format in _BATCHES:
        from roomspace.evaluation.batches import export_batches

        with target(out, overwrite) as files:
            export_batches(dataset, file_format, flags | {"table": table, "split": split}, files)
        return
    if flags:
        raise BadInput(f"{flag_of(next(iter(flags)))} goes with {' or '.join(_BATCHES)} only")
    if file_format in _HARNESSES:
        from roomspace.evaluation.harnesses import write_task_files

        if table or split:
            raise BadInput(
                f"{file_format} gets a task for each table; leave out --table and --split"
            )
        with staged(out, overwrite=overwrite) as folder:
            write_task_files(dataset, folder, file_format)
        return
    named = [name.strip() for name in table.split(",")] if table else []
    if strays := [name for name in named if name not in dataset.tables]:
        raise BadInput(f"{dataset.folder.name}: {unknown('table', strays[0], dataset.tables)}")
    tables = list(dict.fromkeys(named or [*dataset.question_tables, *dataset.tables]))
    selection = Selection(dataset, tables, [split] if split else dataset.splits)
    with target(out, overwrite) as files:
        _WRITERS[file_format](selection, files)
        if not any(files.folder.iterdir()):
            raise BadInput(f"{dataset.folder.name}: these options leave nothing to export")
