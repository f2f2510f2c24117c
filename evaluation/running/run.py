"""Run a model on an evaluation set, keeping each reply as it comes, so that a run can resume."""

import shlex
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import inspect_ai
from inspect_ai.model import Model

from roomspace.core.errors import BadInput, quoted
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.reading.replies import read_replies
from roomspace.evaluation.replies_file import append_line, prepare_to_append
from roomspace.evaluation.reply import DIGESTED, Reply, digest_of
from roomspace.evaluation.running.models import cause_of, open_model
from roomspace.evaluation.running.task import RunHooks, task_of
from roomspace.evaluation.scoring.assessment import Assessment, assess, grades_beside
from roomspace.evaluation.scoring.judge import check_judged
from roomspace.evaluation.settings import Repeats
from roomspace.evaluation.tables import rows_of

STEADY_MARGIN = 0.01
MIN_AUTO_REPEATS = 3  # Two runs of a few rows often tie by luck.
_BATCH_ITEMS = 1000  # Bounds the pictures that are held at once.
_FAILURES_A_BATCH = 10


@contextmanager
def _terminable() -> Iterator[None]:
    """Inspect winds up on Ctrl-C, but carries on past an exception raised by any other signal."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    terminate = signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, interrupt)
        signal.signal(signal.SIGTERM, terminate)


@dataclass
class Run:
    eval_set: EvaluationSet
    model: Model
    name: str
    """The model's, as the user gave it."""
    path: Path
    judge: str | None = None
    connections: int | None = None
    progress: Callable[[int, int], None] = lambda done, total: None
    replies: dict[tuple[str, int], Reply] = field(default_factory=dict)
    """Of this model and these settings to these rows, by id and repeat."""
    asked: int = 0

    def finish(self, repeats: Repeats, overwrite: bool = False) -> Assessment:
        if self.judge:
            check_judged([self.eval_set.table])
            open_model(self.judge)
        prepare_to_append(self.path, overwrite)
        self._resume()
        count = repeats.repeats or min(MIN_AUTO_REPEATS, repeats.max_repeats)
        while True:
            for repeat in range(count):
                self._ask_unanswered(repeat, count)
            assessment = self._assess(count)
            if repeats.repeats or count == repeats.max_repeats or is_steady(assessment):
                return assessment
            count += 1

    def summary(self, assessment: Assessment, repeats: Repeats) -> Iterator[str]:
        reused = len(self.replies) - self.asked
        yield f"{self.asked:,} new replies and {reused:,} earlier ones are in {self.path}"
        if not repeats.repeats and not is_steady(assessment):
            yield f"--max-repeats was reached before the margin came within ±{STEADY_MARGIN}"
        if ungraded := assessment.scores.unscored["ungraded"]:
            yield f"{ungraded:,} replies got no grade from the judge, and are left out"
        command = ["roomspace", "score", self.eval_set.dataset.folder.name, str(self.path)]
        judged = ["--judge", self.judge] if self.judge else []
        yield f"For a report: {shlex.join(command + judged)}"

    def _resume(self) -> None:
        eval_set, earlier = self.eval_set, list(read_replies(self.path))
        if not earlier:
            return
        rows = rows_of(
            eval_set.dataset, eval_set.table, eval_set.split, eval_set.method, ("id", *DIGESTED)
        )
        our_rows = islice((row for row in rows if row["id"] in eval_set.ids), len(eval_set.ids))
        digests = {row["id"]: digest_of(row) for row in our_rows}
        ours = self.name, eval_set.settings.model_dump()
        for reply in (reply for reply in earlier if reply.id in digests):
            if reply.digest not in (None, digests[reply.id]):
                raise BadInput(
                    f"{self.path}: the reply to {quoted(reply.id)} is to another dataset's "
                    "question; choose another --out, or add --overwrite"
                )
            if (reply.model, reply.settings) == ours:
                self.replies[reply.id, reply.repeat] = reply

    def _ask_unanswered(self, repeat: int, count: int) -> None:
        done = sum(number < count for _, number in self.replies)
        first, total = self.asked, count * len(self.eval_set.ids)

        def record(reply: Reply) -> None:
            whole = {"model": self.name, "settings": self.eval_set.settings.model_dump()}
            reply = self.replies[reply.id, repeat] = reply.model_copy(update=whole)
            append_line(self.path, reply.model_dump())
            self.asked += 1
            self.progress(done + self.asked - first, total)

        hooks = RunHooks(repeat, record)
        answered = {row_id for row_id, number in self.replies if number == repeat}
        for batch in _batches(self.eval_set.items(leaving_out=answered)):
            if not self._evaluate(batch, hooks):
                break
        if hooks.failures:
            raise self._failure(hooks.failures[0])

    @_terminable()
    def _evaluate(self, batch: list[Item], hooks: RunHooks) -> bool:
        logs = inspect_ai.eval(
            task_of(self.eval_set, batch, hooks),
            model=self.model,
            max_connections=self.connections,
            fail_on_error=_FAILURES_A_BATCH,
            display="none",
            log_dir=str(self.path.with_name(f"{self.path.stem}-logs")),
            log_level="critical",
            log_images=False,
            log_realtime=False,
            log_buffer=100,
            ctl_server=False,
        )
        if not logs or logs[0].status == "cancelled":
            raise KeyboardInterrupt
        if logs[0].error and not hooks.failures:
            raise BadInput(f"{self.name}: {logs[0].error.message}")
        return logs[0].status == "success"

    def _failure(self, error: Exception) -> BadInput:
        if isinstance(error, BadInput):
            return error
        return BadInput(
            f"the model {quoted(self.name)} failed: {cause_of(error).rstrip('.')}; "
            f"{len(self.replies):,} replies are kept in {self.path}, and the same command resumes"
        )

    def _assess(self, count: int) -> Assessment:
        replies = [reply for (_, repeat), reply in self.replies.items() if repeat < count]
        return assess(self.eval_set.dataset, replies, (), self.judge, grades_beside(self.path))


def usual_path(eval_set: EvaluationSet) -> Path:
    return Path(f"{Path(eval_set.dataset.location).name}-replies.jsonl")


def is_steady(assessment: Assessment) -> bool:
    margin = assessment.scores.models[0].prediction_margin
    return margin is not None and margin <= STEADY_MARGIN


def _batches(items: Iterator[Item]) -> Iterator[list[Item]]:
    while batch := list(islice(items, _BATCH_ITEMS)):
        yield batch
