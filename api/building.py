"""The commands that write a dataset: `build`, `suite` and `import`."""

from typing import Any

from roomspace.core.reading import PathLike
from roomspace.pipeline import build as building
from roomspace.pipeline.question_sets import build_suite, import_file
from roomspace.pipeline.request import resolve
from roomspace.pipeline.summary import Summary

__all__ = ["build", "build_suite", "import_file"]


def build(
    out: PathLike | None = None,
    *,
    size: int | str | None = None,
    config: PathLike | None = None,
    **options: Any,
) -> Summary:
    """Build, finish or extend a dataset of rooms.

    `options` are the flags of `roomspace build`, with `_` for `-`, and `from_` for `--from`.
    `config` is a TOML file of the same. Raises `BadInput` where the command would exit with 2.
    """
    return building.build(resolve({"out": out, "size": size} | options, config))
