"""Write a set of files so that a failure leaves nothing behind, and nothing lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from roomspace.core.errors import BadInput


@contextmanager
def staged(out: Path, *, overwrite: bool, beside: bool = False) -> Iterator[Path]:
    """Yields a folder whose files move into `out` at the end, or `beside` it where it is a file.

    `overwrite` replaces files of the same names, and never deletes any other.
    """
    out = out.expanduser()
    home = out.parent if beside else out
    if out.exists() and out.is_dir() == beside:
        found, needed = ("folder", "file") if beside else ("file", "folder")
        raise BadInput(f"{out}: a {found}, where a {needed} is needed")
    if not overwrite and out.exists() and (beside or any(out.iterdir())):
        raise BadInput(f"{out}: already there; choose another --out, or add --overwrite")
    nearest = next(folder for folder in (home, *home.absolute().parents) if folder.exists())
    with TemporaryDirectory(prefix=".roomspace-", dir=nearest) as scratch:
        yield Path(scratch)
        for file in Path(scratch).rglob("*"):
            if file.is_file():
                final = home / file.relative_to(scratch)
                final.parent.mkdir(parents=True, exist_ok=True)
                file.replace(final)
