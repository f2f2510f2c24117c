"""Write the site: one page, its scripts, and the dataset's contents."""

import shutil
from importlib import resources
from pathlib import Path

import jinja2

from roomspace.core.errors import BadInput
from roomspace.core.seeding import stable_hash
from roomspace.core.writing import staged
from roomspace.output.dataset import Dataset
from roomspace.output.viewer.contents import Drawers, write_contents

PAGE, FILES = "index.html", "roomspace-viewer"
_STAMP = f"{FILES}/stamp.txt"
_SCRIPTS = (
    "dom.js",
    "data.js",
    "pictures.js",
    "network.js",
    "witnesses.js",
    "plan.js",
    "frames.js",
    "question.js",
    "address.js",
    "pages.js",
)
_STYLE = "viewer.css"


def usual_folder(dataset: Dataset) -> Path:
    beside = Path(dataset.location).parent if dataset.folder.is_local else Path()
    return beside / f"{Path(dataset.location).name}-viewer"


def write_site(
    dataset: Dataset,
    out: Path | None = None,
    *,
    overwrite: bool = False,
    drawers: Drawers | None = None,
) -> Path:
    """Returns the page to open. A site that is up to date is left as it is."""
    name = Path(dataset.location).name
    if out is None:
        out, overwrite = usual_folder(dataset), True
    out = out.expanduser()
    if Path(dataset.location) in (real := out.resolve(), *real.parents):
        raise BadInput(f"{out}: inside the dataset; choose another --out")
    static = {file: _source(f"static/{file}") for file in (*_SCRIPTS, _STYLE)}
    template = jinja2.Template(_source(f"{PAGE}.jinja"), autoescape=True)
    page = template.render(name=name, files=FILES, scripts=_SCRIPTS, style=_STYLE)
    stamp = f"{stable_hash(dataset.manifest.fingerprint, page, *static.values()):032x}"

    ours = (out / _STAMP).is_file()
    if ours and (out / PAGE).is_file() and (out / _STAMP).read_bytes() == stamp.encode():
        return out / PAGE
    if not ours and out.is_dir() and any(out.iterdir()):
        raise BadInput(f"{out}: holds something other than a viewer; choose another --out")
    with staged(out, overwrite=overwrite) as folder:
        write_contents(dataset, folder / FILES, drawers or {})
        for file, text in static.items():
            (folder / FILES / file).write_text(text, encoding="utf-8")
        (folder / PAGE).write_text(page, encoding="utf-8", errors="replace")
        if ours:
            shutil.rmtree(out / FILES)
        # Empty until every file is in place, so that a site cut short is known for what it is.
        (out / FILES).mkdir(parents=True)
        (out / _STAMP).touch()
    (out / _STAMP).write_text(stamp)
    return out / PAGE


def _source(path: str) -> str:
    return resources.files(__package__).joinpath(path).read_text(encoding="utf-8")
