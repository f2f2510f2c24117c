"""Verify, and only then upload."""

from collections.abc import Sequence
from dataclasses import dataclass

from roomspace.core.errors import BadInput, require
from roomspace.core.reading import PathLike
from roomspace.output import hub
from roomspace.output.dataset import Dataset
from roomspace.pipeline.verify import Verification, verify


@dataclass(frozen=True)
class Publication:
    verification: Verification
    files: list[str]
    address: str | None
    """None where nothing was sent."""


def publish(
    location: PathLike,
    repository: str,
    *,
    public: bool = False,
    dry_run: bool = False,
    plugin_files: Sequence[PathLike] = (),
    workers: int | None = None,
) -> Publication:
    hub.check_repository_name(repository)
    dataset = Dataset.open(location)
    if not dataset.folder.is_local:
        raise BadInput(f"{dataset.folder.name}: only a local folder can be published; copy it here")
    if not dry_run:
        require("huggingface_hub", "hub")
    verification = verify(location, plugin=plugin_files, workers=workers)
    sending = verification.ok and not dry_run
    address = hub.upload(dataset, repository, public=public) if sending else None
    return Publication(verification, hub.files_to_send(dataset), address)
