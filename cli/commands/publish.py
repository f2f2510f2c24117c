"""`roomspace publish`."""

from typing import Annotated

from typer import Argument, Exit, Option

from roomspace.cli.console import progress_bar, say
from roomspace.cli.options import DatasetArgument, PluginOption, WorkersOption


def command(
    dataset: DatasetArgument,
    repository: Annotated[str, Argument(metavar="OWNER/NAME", help="Where on the hub.")],
    public: Annotated[bool, Option("--public", help="Let everyone see it.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="List the files, and send none.")] = False,
    plugin: PluginOption = None,
    workers: WorkersOption = None,
) -> None:
    """Verify a dataset, then upload it to the Hugging Face Hub, privately unless told.

    The token comes from `hf auth login` or HF_TOKEN, and another hub from HF_ENDPOINT.

    Example: roomspace publish out/rooms me/rooms --dry-run
    """
    from roomspace.api.publishing import publish

    with progress_bar("checked"):
        done = publish(
            dataset,
            repository,
            public=public,
            dry_run=dry_run,
            plugin_files=plugin or (),
            workers=workers,
        )
    if not done.verification.ok:
        first, count = done.verification.faults[0], done.verification.fault_count
        say(f"Nothing was sent. Faults found by verify: {count}. The first: {': '.join(first)}")
        raise Exit(1)
    sent = f"{len(done.files)} files to {repository}, {'public' if public else 'private'}"
    print(*(done.files if dry_run else [done.address]), sep="\n")
    say(f"Verified. Would send {sent}." if dry_run else f"Verified, and sent {sent}.")
