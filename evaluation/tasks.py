"""The task that `inspect eval roomspace/spatial` runs.

Inspect imports this whenever it starts, so the work is imported late.
"""

from inspect_ai import Task, task


@task
def spatial(
    dataset: str,
    table: str | None = None,
    kinds: str | list[str] | None = None,
    split: str | None = None,
    limit: int | None = None,
    prompt: str = "bare",
    shots: int = 0,
    modality: str | None = None,
    breadth: int | None = None,
    depth: int | None = None,
    play: str | None = None,
    max_steps: int | None = None,
    plugin: str | None = None,
    where: str | list[str] | None = None,
    circular: bool = False,
) -> Task:
    """A table of a roomspace dataset. The arguments are those of `roomspace eval`."""
    given = dict(locals())
    if where:  # Inspect splits an argument at its commas.
        given["where"] = [where if isinstance(where, str) else ",".join(map(str, where))]
    from pathlib import Path

    from roomspace.evaluation.evaluation_set import EvaluationSet
    from roomspace.evaluation.running.task import task_of
    from roomspace.evaluation.settings import RowSelection, Settings, picked
    from roomspace.tasks.plugins import load_plugins
    from roomspace.tasks.stored import open_dataset

    load_plugins([Path(plugin)] if plugin else None)
    eval_set = EvaluationSet.of(
        open_dataset(str(dataset)), picked(RowSelection, given), picked(Settings, given)
    )
    return task_of(eval_set, eval_set.items())
