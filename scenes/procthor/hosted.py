"""ProcTHOR-10K through the `prior` package, whose failures say little by themselves."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from roomspace.core.errors import BadInput, quoted, require, unknown

PROCTHOR_10K = "procthor-10k"
REVISION = "439193522244720b86d8c81cde2e51e3a4d150cf"  # The houses for AI2-THOR 5.0.
REQUEST_SECONDS = 30.0

_REFUSED = "GitHub refused the request, perhaps for its rate limit; wait, or set GITHUB_TOKEN"
_REFUSALS = "Could not find dataset", "Unknown GitHub API status code: 429"
_SPLITS = {"train": "train", "validation": "val", "val": "val", "test": "test"}


def hosted_lines(split: str) -> list[bytes | str]:
    """A split's houses, each a line of JSON. `prior` would keep every house that it parsed."""
    if split not in _SPLITS:
        raise BadInput(f"{PROCTHOR_10K}: {unknown('split', split, _SPLITS)}")
    if "HOME" not in os.environ:
        raise _refusal("prior needs the HOME variable for its cache", split)
    prior = require("prior", "thor")
    try:
        # It prints to standard output, and on failure stays in its own directory.
        with chdir(Path.cwd()), redirect_stdout(sys.stderr), _timed(prior):
            return list(prior.load_dataset(PROCTHOR_10K, revision=REVISION)[_SPLITS[split]].data)
    except Exception as error:
        raise _refusal(_cause(error, prior.DATASET_DIR), split) from error


@contextmanager
def _timed(prior: Any) -> Iterator[None]:
    """Left to itself, `prior` would wait for ever for GitHub to answer."""
    requests = prior.requests
    prior.requests = SimpleNamespace(get=partial(requests.get, timeout=REQUEST_SECONDS))
    try:
        yield
    finally:
        prior.requests = requests


def _cause(error: Exception, cache: str) -> str:
    match error:
        case gzip.BadGzipFile() | EOFError():
            return f"its files are Git LFS pointers or cut off; remove {cache} and try again"
        case FileNotFoundError(filename="git" | "wget"):
            return f"prior needs the program {error.filename}"
        # When GitHub refuses, prior looks for a token in this file, and may find none.
        case FileNotFoundError(filename=str(name)) if name.endswith(".git-credentials"):
            return _REFUSED
        case StopIteration():
            return _REFUSED
        case FileNotFoundError():
            return f"git could not clone it into {cache}"
        case AssertionError() | IndexError():
            return "Git LFS could not be installed or could not fetch the files"
        case OSError() if type(error).__module__.startswith("requests"):
            return "GitHub cannot be reached"
        case Exception(args=(str(text),)) if text.startswith(_REFUSALS):
            return _REFUSED
        case _ if type(error).__module__.startswith("github"):
            return "GitHub refused it, even with the token in GITHUB_TOKEN or ~/.git-credentials"
    return f"prior failed with {quoted(error)}"


def _refusal(cause: str, split: str) -> BadInput:
    name = f"{_SPLITS[split]}.jsonl.gz"
    return BadInput(
        f"{PROCTHOR_10K}: {cause}. Or fetch {name} from "
        f"https://github.com/allenai/{PROCTHOR_10K} yourself and pass --source {name}"
    )
