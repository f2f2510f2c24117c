"""Upload a dataset to the Hugging Face Hub, or to any hub that speaks its protocol."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from roomspace.core.errors import BadInput, quoted, require
from roomspace.output.card import UNFINISHED_CARD
from roomspace.output.dataset import Dataset
from roomspace.output.folder import Folder
from roomspace.output.manifest import CARD, MANIFEST, SHARD_PATH, Manifest, shard_pattern

if TYPE_CHECKING:
    from huggingface_hub import HfApi

Change = tuple[str, Path | bytes | None]
"""A path in the repository and its new content, or None to delete it."""

_FILES_A_COMMIT = 250  # The hub times out on a large commit, and limits the commits an hour.
_AGAIN = "run the same command again; what has arrived is kept"
_CAUSES = {
    401: "the hub did not accept your token; log in with `hf auth login`, or set HF_TOKEN",
    403: "your token may not write there; check the owner, and that the token has write access",
    429: f"the hub is limiting requests; wait a few minutes and {_AGAIN}",
}


def check_repository_name(repository: str) -> None:
    part = r"\w(?:[\w.-]{0,94}\w)?"
    if not re.fullmatch(f"{part}/{part}", repository, re.ASCII) or re.search(
        r"--|\.\.", repository
    ):
        raise BadInput(f"{quoted(repository)} is not a repository's name of the form OWNER/NAME")


def files_to_send(dataset: Dataset) -> list[str]:
    return [CARD, MANIFEST, *dataset.manifest.files]


def upload(dataset: Dataset, repository: str, *, public: bool) -> str:
    """Returns the dataset's address. The folder must have passed `verify`."""
    hub = require("huggingface_hub", "hub")
    api: HfApi = hub.HfApi()
    if not sys.stderr.isatty():
        require("huggingface_hub.utils", "hub").disable_progress_bars()
    with _explained(repository, hub.get_token()):
        address = api.create_repo(
            repository, repo_type="dataset", private=not public, exist_ok=True
        )
        info = api.dataset_info(repository)
        if info.private is False and not public:
            raise BadInput(f"{repository} is already public; to publish there, add --public")
        patterns = [shard_pattern(t, split) for t in dataset.tables for split in dataset.splits]
        remote = [file.rfilename for file in info.siblings or ()]
        obsolete = _obsolete(api, repository, dataset, remote, patterns)
        for changes in _commits(dataset, obsolete):
            operations = [
                hub.CommitOperationAdd(path, content)
                if content
                else hub.CommitOperationDelete(path)
                for path, content in changes
            ]
            message = f"Publish content {dataset.manifest.fingerprint}"
            api.create_commit(repository, operations, commit_message=message, repo_type="dataset")
        if public and info.private:
            api.update_repo_settings(repository, private=False, repo_type="dataset")
    return str(address)


def _commits(dataset: Dataset, obsolete: list[str]) -> list[list[Change]]:
    """Between two commits, the card and the manifest say that the dataset is unfinished."""

    def copies(*paths: str) -> list[Change]:
        return [(path, Path(dataset.location, path)) for path in paths]

    removals: list[Change] = [(path, None) for path in obsolete]
    shards, ending = copies(*dataset.manifest.files), copies(MANIFEST, CARD)
    if len(whole := removals + shards + ending) <= _FILES_A_COMMIT:
        return [whole]
    unfinished = dataset.manifest.model_copy(update={"complete": False}).model_dump_json()
    # The old manifest stays until its shards are gone, since only it tells that they are ours.
    changes = [
        (CARD, UNFINISHED_CARD.encode()),
        *removals,
        (MANIFEST, unfinished.encode()),
        *shards,
    ]
    starts = range(0, len(changes), _FILES_A_COMMIT)
    return [*(changes[start : start + _FILES_A_COMMIT] for start in starts), ending]


def _obsolete(
    api: "HfApi", repository: str, dataset: Dataset, remote: list[str], patterns: list[str]
) -> list[str]:
    """Shards that an earlier manifest lists, or that the new card would load as its own."""
    extra = sorted(filter(SHARD_PATH.fullmatch, set(remote).difference(dataset.manifest.files)))
    listed: set[str] = set()
    if extra and MANIFEST in remote:
        with TemporaryDirectory(prefix="roomspace-") as scratch:
            api.hf_hub_download(repository, MANIFEST, repo_type="dataset", local_dir=scratch)
            with suppress(BadInput):  # Somebody else's manifest lists nothing of ours.
                listed = set(Manifest.read(Folder(scratch)).files)
    return [p for p in extra if p in listed or any(fnmatchcase(p, glob) for glob in patterns)]


@contextmanager
def _explained(repository: str, token: str | None) -> Iterator[None]:
    """The client raises many kinds of error, and any of them may quote the token."""
    try:
        yield
    except BadInput:
        raise
    except Exception as error:
        status = next(filter(None, map(_status, (error, error.__cause__))), None)
        detail = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
        cause = _CAUSES.get(status or 0) or f"the upload failed ({detail}); {_AGAIN}"
        cause = cause.replace(token, "***") if token else cause
        raise BadInput(f"{repository}: {f'HTTP {status}: ' * bool(status)}{cause}") from None


def _status(error: BaseException | None) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)
