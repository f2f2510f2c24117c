"""Tasks' own options as flags. They reach a command unparsed, since plug-ins add to them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from roomspace.core.errors import BadInput, quoted

if TYPE_CHECKING:
    from roomspace.tasks.task import Task

CONTEXT = {"allow_extra_args": True, "ignore_unknown_options": True}


def parsed(arguments: list[str]) -> Iterator[tuple[str, str | bool]]:
    """`--key value`, `--key=value`, `--key` and `--no-key`."""
    rest = list(arguments)
    while rest:
        flag, equals, value = rest.pop(0).partition("=")
        if not flag.startswith("--"):
            raise BadInput(f"expected an option such as --hops, not {quoted(flag)}")
        key = flag[2:].replace("-", "_")
        if equals:
            yield key, value
        elif rest and not rest[0].startswith("--"):
            yield key, rest.pop(0)
        else:
            yield key.removeprefix("no_"), not key.startswith("no_")


def described(task: "Task[Any]") -> list[tuple[str, str]]:
    """Each flag, and its description with its default."""
    from roomspace.core.ranges import as_typed, flag_of

    lines = []
    for key, field in task.options.model_fields.items():
        default = "" if field.default is None else f" [{as_typed(field.default)}]"
        lines.append((flag_of(key), f"{field.description}{default}"))
    return lines
