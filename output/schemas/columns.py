"""The pieces that schemas are made of."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa

IMAGE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])
IMAGES = pa.list_(IMAGE)
STRINGS = pa.list_(pa.string())


def column(
    name: str,
    kind: pa.DataType,
    description: str,
    *,
    since: int = 1,
    optional: bool | Sequence[str] = False,
) -> pa.Field:
    """`since` is the version that added it: its task's, or the format's where no task owns it.

    `optional` says that it may be null, or lists those of its struct's fields that may.
    """
    parts = [name] * optional if isinstance(optional, bool) else [f"{name}.{p}" for p in optional]
    parts += [f"{name}.path"] * (kind in (IMAGE, IMAGES))
    facts = {"description": description, "since": str(since), "optional": " ".join(parts)}
    return pa.field(name, kind, metadata=facts)


def added_field(name: str, kind: pa.DataType) -> pa.Field:
    """A field of a struct that older files lack."""
    return pa.field(name, kind, metadata={"added": "true"})


def is_added(field: pa.Field) -> bool:
    return bool(_fact(field, "added"))


TASK = column("task", pa.string(), "The task that made it, and that marks it", since=2)


def description_of(field: pa.Field) -> str:
    return _fact(field, "description")


def first_version(field: pa.Field) -> int:
    return int(_fact(field, "since") or 1)


def optional_parts(field: pa.Field) -> list[str]:
    return _fact(field, "optional").split()


def _fact(field: pa.Field, key: str) -> str:
    return str((field.metadata or {}).get(key.encode(), b"").decode())


def picture_column_names(schema: pa.Schema) -> list[str]:
    return [field.name for field in schema if field.type in (IMAGE, IMAGES)]


def pictures_of(row: Mapping[str, Any]) -> list[Any]:
    """What a model is shown with a row's prompt, in order."""
    return list(row.get("images") or filter(None, [row.get("image")]))


def schema_of(columns: Iterable[pa.Field]) -> pa.Schema:
    """A schema whose pictures `datasets` decodes."""
    fields, image = list(columns), {"_type": "Image"}
    features = {IMAGE: image, IMAGES: [image]}
    pictures = {field.name: features[field.type] for field in fields if field.type in features}
    return pa.schema(fields, metadata={"huggingface": json.dumps({"info": {"features": pictures}})})


def question_schema(columns: Iterable[pa.Field]) -> pa.Schema:
    """The columns that every question table has, then the table's own."""
    return schema_of([
        column("id", pa.string(), "Unique, and the same in every build of the same settings"),
        TASK,
        column("kind", pa.string(), "The family of the question"),
        column("question_type", pa.string(), "The form of the answer"),
        column("prompt", pa.string(), "All the text that a model is sent"),
        column("choices", STRINGS, "The answers on offer; empty where the answer is free"),
        column("answer", STRINGS, "The right answer, in the words of `choices`"),
        *columns,
    ])  # fmt: skip


def markdown_table(fields: Iterable[pa.Field]) -> str:
    cells = [(f"`{f.name}`", _type_name(f.type), description_of(f)) for f in fields]
    lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in cells)
    return "| Column | Type | Content |\n|---|---|---|\n" + "\n".join(f"| {x} |" for x in lines)


def _type_name(kind: pa.DataType) -> str:
    if kind == IMAGE:
        return "image"
    if pa.types.is_list(kind):
        return f"list of {_type_name(kind.value_type)}"
    if pa.types.is_struct(kind):
        return f"({', '.join(field.name for field in kind)})"
    return str(kind)
