"""Build a dataset of rooms, or finish or extend one."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from itertools import compress, count
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from roomspace.core.errors import BadInput, quoted
from roomspace.core.progress import report
from roomspace.output.dataset import SCENES_TABLE
from roomspace.output.folder import Folder
from roomspace.output.manifest import PluginRecord, Receipt
from roomspace.pipeline.execution import cluster
from roomspace.pipeline.execution.draft import Draft, drafting
from roomspace.pipeline.execution.lease import holds
from roomspace.pipeline.execution.warming import warm_up
from roomspace.pipeline.plan import Plan, plan_build
from roomspace.pipeline.request import Request
from roomspace.pipeline.shard import Shard, StoredRooms, make_shard
from roomspace.pipeline.summary import Summary
from roomspace.render import renderers
from roomspace.scenes.scene import BUILTIN

_READERS = 8
_log = logging.getLogger(__name__)


def build(request: Request) -> Summary:
    started = time.monotonic()
    config, folder = request.config, Folder(request.run.out)
    if request.stored and request.stored.location == folder.location:
        raise BadInput(f"{folder.name}: --from and --out must be different folders")
    plugins = [PluginRecord(name=plugin.name, sha256=plugin.sha256) for plugin in request.plugins]
    with (
        drafting(
            folder,
            "build",
            config.as_row(),
            config.tasks,
            plugins=plugins,
            split_options=config.split_options,
            overwrite=request.run.overwrite,
        ) as draft,
        TemporaryDirectory(prefix="roomspace-") as scratch,
    ):
        _refuse_mixed_sources(draft, config.source)
        plan = plan_build(request, draft, Path(scratch))
        draft.refuse_smaller(plan.size)
        kept = _finished_shards(draft, plan)
        if draft.stored and len(kept) == len(plan.shards) and draft.is_finished(kept):
            manifest = draft.stored
        else:
            manifest = draft.finish(
                _make_the_rest(request, draft, plan, kept), request.run.processes
            )
    if not manifest.complete:
        _log.warning("This split is finished, but %s is not.", quoted(manifest.config.get("split")))
    return Summary.of(folder, manifest, time.monotonic() - started, kept=len(kept))


def _refuse_mixed_sources(draft: Draft, source: str) -> None:
    """Files may move or differ between splits: there, the rooms themselves are compared."""
    before = draft.stored.config.get("source") if draft.stored else source
    if before != source and BUILTIN in (before, source):
        raise draft.refusal(f"its --source is {before}, not {source}")


def _finished_shards(draft: Draft, plan: Plan) -> dict[str, Receipt]:
    earlier, whole = draft.earlier_shards(), {}
    for shard in plan.shards:
        if receipt := earlier.get(shard.name):
            if shard.inputs and not shard.inputs.startswith(receipt.inputs):
                raise draft.refusal(f"--source or --from gives other rooms for {shard.name}")
            if receipt.size == len(shard.ids):
                whole[shard.name] = receipt
    with ThreadPoolExecutor(_READERS) as readers:  # Reading and hashing free the interpreter.
        return dict(compress(whole.items(), readers.map(draft.is_sound, whole.values())))


def _make_the_rest(
    request: Request, draft: Draft, plan: Plan, kept: dict[str, Receipt]
) -> dict[str, Receipt]:
    todo = [shard for shard in plan.shards if shard.name not in kept]
    done, made = sum(receipt.size for receipt in kept.values()), {}
    if todo and not request.run.scheduler:
        _warm_up(request)

    with _runner(request, draft, todo) as run:
        draft.begin(plan.size, kept, plan.skips, plan.unreadable_houses)
        report(done, plan.size)  # Only now, or start-up would count toward the time left.
        rooms = count(done + 1)
        make = make_shard
        if run is cluster.run_here:
            make = partial(
                make_shard,
                # One shard is not worth a Unity for each core.
                processes=1 if request.config.renderer == "thor" else request.run.processes,
                room_done=lambda: report(next(rooms), plan.size),
            )

        def tasks() -> Iterator[tuple[str, Callable[[], Receipt]]]:
            settings = request.portable, draft.folder, draft.token
            return ((s.name, partial(make, plan.loaded(s), *settings)) for s in todo)

        for name, receipt in run(tasks()):
            made[name] = receipt
            done += receipt.size
            report(done, plan.size)

    receipts = (kept | made).values()
    if all(receipt.rows.keys() == {SCENES_TABLE} for receipt in receipts):
        reasons = "".join(sorted({f"; {reason}" for r in receipts for reason in r.skips}))
        nothing = f"these settings ask nothing about these rooms{reasons}"
        if request.stored or request.config.source == BUILTIN:
            draft.abandon()
            raise BadInput(nothing)
        # The user's own rooms are still worth their pictures, and can be asked with --from.
        _log.warning("Only the rooms were written: %s.", nothing)
    return made


def _warm_up(request: Request) -> None:
    drawing = [partial(renderers.warm_up, request.config)] * (request.stored is None)
    warm_up([*request.config.warm_ups, *drawing], request.run.processes)
    pa.array([])  # Its first call imports pandas, which each child process would do again.


def _runner(
    request: Request, draft: Draft, todo: list[Shard]
) -> AbstractContextManager[cluster.Runner]:
    if not request.run.scheduler:
        return cluster.local_runner(len(todo), request.run.processes)
    stored = todo[0].rooms if todo and isinstance(todo[0].rooms, StoredRooms) else None
    check = partial(_check_worker, draft.folder, draft.token, stored)
    return cluster.remote_runner(request.run.scheduler, check)


def _check_worker(folder: Folder, token: bytes, stored: StoredRooms | None) -> None:
    advice = "use a folder that every worker shares, or an s3:// URL"
    if not holds(folder, token):
        raise BadInput(f"{folder.name}: a worker cannot see this folder; {advice}")
    if stored and not all(map(stored.folder.exists, stored.checksums)):
        raise BadInput(f"--from {stored.folder.name}: a worker cannot see this folder; {advice}")
