"""`roomspace verify`."""

from json import dumps

from typer import Exit

from roomspace.cli.console import progress_bar, say
from roomspace.cli.options import DatasetArgument, JsonOption, PluginOption, WorkersOption
from roomspace.core.errors import printable


def command(
    dataset: DatasetArgument,
    plugin: PluginOption = None,
    workers: WorkersOption = None,
    json: JsonOption = False,
) -> None:
    """Check a dataset's files and prove every label again.

    Each fault is a line with the row's id, and the exit status is then 1.

    Example: roomspace verify out/rooms
    """
    from roomspace.api import verify

    with progress_bar("checked"):
        found = verify(dataset, plugin=plugin or (), workers=workers)
    if json:
        faults = [fault._asdict() for fault in found.faults]
        counts = {"ok": found.ok, "rows": found.rows, "fault_count": found.fault_count}
        print(dumps(counts | {"faults": faults}))
    else:
        for fault in found.faults:
            print(printable(f"{fault.id}: {fault.cause}"))
    checked = ", ".join(f"{count:,} {table}" for table, count in sorted(found.rows.items()))
    say(f"Rows checked: {checked or 'none'}. Faults: {found.fault_count or 'none'}.")
    if not found.ok:
        raise Exit(1)
