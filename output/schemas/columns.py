"""The pieces that schemas are made of."""

import json
from collections.abc import Iterable

import pyarrow as pa

IMAGE = pa.struct([("bytes", pa.binary()), ("path", pa.string())])
STRINGS = pa.list_(pa.string())


def column(name: str, kind: pa.DataType, description: str) -> pa.Field:
    return pa.field(name, kind, metadata={"description": description})


def description_of(field: pa.Field) -> str:
    return str((field.metadata or {}).get(b"description", b"").decode())


def schema_of(columns: Iterable[pa.Field]) -> pa.Schema:
    """A schema whose pictures `datasets` decodes."""
    fields = list(columns)
    pictures = {field.name: {"_type": "Image"} for field in fields if field.type == IMAGE}
    return pa.schema(fields, metadata={"huggingface": json.dumps({"info": {"features": pictures}})})


def question_schema(columns: Iterable[pa.Field]) -> pa.Schema:
    """The columns that every question table has, then the table's own."""
    return schema_of([
        column("id", pa.string(), "Unique, and the same in every build of the same settings"),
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
