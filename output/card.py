"""The dataset card, `README.md`: what `datasets` and the Hub load by, and what people read."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from importlib.resources import files

import jinja2
import yaml

from roomspace.core.ranges import as_typed, flag_of
from roomspace.core.records import Row
from roomspace.output.dataset import FIXED_SCHEMAS, SCENES_TABLE, Dataset
from roomspace.output.manifest import Manifest, shard_pattern, split_of
from roomspace.output.schemas.columns import markdown_table

# It points `datasets` at a file that does not exist, so that half a dataset never loads.
UNFINISHED_CARD = """---
configs:
- config_name: unfinished
  data_files: this-dataset-is-unfinished.parquet
---
# Unfinished

To finish this dataset, run the command that began it again.
"""

_SAMPLE_CHARS = 4000


def card(dataset: Dataset, about: Mapping[str, tuple[str, str]]) -> str:
    """`about` gives each question table's summary, as plain text, and more in Markdown."""
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters |= {"text": _escaped, "fenced": _fenced, "share": _share}
    template = (files("roomspace.output") / "card.md.jinja").read_text(encoding="utf-8")
    tables = _tables(dataset)
    return environment.from_string(template).render(
        header=yaml.safe_dump(_header(dataset), sort_keys=False),
        manifest=dataset.manifest,
        about={table: about[table] for table in dataset.question_tables},
        title=_title(dataset.manifest),
        split=dataset.main_split,
        counts={table: _counts(dataset.manifest, table) for table in tables},
        columns={table: markdown_table(dataset.schema(table)) for table in tables},
        sample=_sample(dataset) if dataset.question_tables else None,
        commands="\n".join(rebuild_commands(dataset.manifest)),
    )


def rebuild_commands(manifest: Manifest) -> Iterator[str]:
    """One for each split, in the order that they were added."""
    for split in manifest.splits.values():
        options = manifest.config | split.options
        words = ["roomspace", manifest.origin]
        if manifest.origin == "suite":
            words.append(options.pop("suite"))
        if manifest.origin == "import":
            words += [options.pop("benchmark"), options.pop("source")]
            del options["size"]
        if parts := options.pop("parts", None):
            options["parts"] = None if options.get("preset") else json.dumps(parts)
        for name, value in options.items():
            words += _as_arguments(name, value)
        for plugin in manifest.plugins:
            words += ["--plugin", plugin.name] * plugin.name.endswith(".py")
        yield shlex.join([*words, "--out", "DIR"])


def _as_arguments(option: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag_of(option if value else f"no_{option}")]
    return [] if value in (None, []) else [flag_of(option), as_typed(value)]


def _tables(dataset: Dataset) -> list[str]:
    return [*dataset.question_tables, *(t for t in FIXED_SCHEMAS if t in dataset.tables)]


def _title(manifest: Manifest) -> str:
    name = next(filter(None, map(manifest.config.get, ("suite", "benchmark", "preset"))), None)
    return f"roomspace: {name}" if name else f"roomspace: {manifest.rows[SCENES_TABLE]:,} rooms"


def _header(dataset: Dataset) -> Row:
    configs = [
        {
            "config_name": table,
            # `datasets` keys its cache on this, and not on the files' contents.
            "description": f"content {dataset.manifest.fingerprint}",
            "data_files": [
                {"split": split, "path": shard_pattern(table, split)}
                for split in dataset.splits
                if dataset.paths(table, split)
            ],
        }
        | ({"default": True} if table == _tables(dataset)[0] else {})
        for table in _tables(dataset)
    ]
    licence = {} if dataset.manifest.origin == "import" else {"license": "apache-2.0"}
    return licence | {
        "pretty_name": _title(dataset.manifest),
        "language": ["en"],
        "task_categories": ["question-answering"],
        "tags": ["spatial-reasoning", "roomspace"],
        "configs": configs,
    }


def _counts(manifest: Manifest, table: str) -> dict[str, int]:
    counts = dict.fromkeys(manifest.splits, 0)
    for shard, receipt in manifest.shards.items():
        counts[split_of(shard)] += receipt.rows.get(table, 0)
    return counts


def _sample(dataset: Dataset) -> Row:
    table = dataset.question_tables[0]
    wanted = "id", "prompt", "answer", "explanation"
    columns = [name for name in wanted if name in dataset.schema(table).names]
    rows = next(dataset.batches(table, columns)).to_pylist()
    row: Row = min(rows, key=lambda row: len(row["prompt"]))
    cut = "…" * (len(row["prompt"]) > _SAMPLE_CHARS)
    return {"explanation": None} | row | {"prompt": row["prompt"][:_SAMPLE_CHARS] + cut}


def _escaped(value: object) -> str:
    """Text that stays text in Markdown, on one line."""
    text = " ".join(str(value).split())
    return re.sub(r"[&<>\\`*_{}\[\]|#!~$=@]|:(?=//)", lambda found: f"&#{ord(found[0])};", text)


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}{language}\n{text}\n{fence}"


def _share(value: float | None) -> str:
    return "" if value is None else f"{value:.0%}"
