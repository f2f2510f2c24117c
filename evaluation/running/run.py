"""Run a model on an evaluation set, keeping each reply as it comes, so that a run can resume."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import inspect_ai
from inspect_ai.model import Model

from roomspace.core.errors import BadInput, quoted
from roomspace.evaluation.appending import Appender, appending
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.reading.replies import read_replies
from roomspace.evaluation.reply import Reply, given
from roomspace.evaluation.resuming import Replies, earlier_replies
from roomspace.evaluation.running.hooks import MAX_FAILURES, RunHooks
from roomspace.evaluation.running.models import cause_of, open_model, patience, seed_sampler
from roomspace.evaluation.running.notices import Notices
from roomspace.evaluation.running.task import task_of
from roomspace.evaluation.scoring.assessment import Assessment, assess
from roomspace.evaluation.scoring.judge import Judge, check_judged
from roomspace.evaluation.scoring.matching import describe_unscored
from roomspace.evaluation.settings import Repeats, Requests
from roomspace.tasks.stored import marking_task_of

STEADY_MARGIN = 0.01
_BATCH_ITEMS, _BATCH_BYTES = 1000, 50 * 2**20  # These bound the pictures that are held at once.


@dataclass
class Run:
    eval_sets: Sequence[EvaluationSet]
    model: Model
    name: str
    """The model's, as the user gave it."""
    path: Path
    requests: Requests
    judge: Judge | None
    notices: Notices
    progress: Callable[[int, int], None]
    replies: Replies = field(default_factory=dict)
    """Of this model and these settings to these rows. All are in the file."""
    _earlier: int = 0

    def finish(self, repeats: Repeats, overwrite: bool = False) -> Assessment:
        for eval_set in self.eval_sets:  # A missing plug-in is refused before anything is paid for.
            marking_task_of(eval_set.dataset, eval_set.table)
        if self.judge:
            check_judged(eval_set.table for eval_set in self.eval_sets)
            open_model(self.judge.model, temperature=0)
        with appending(self.path, overwrite) as file:
            lines = read_replies(self.path)
            self.replies = earlier_replies(lines, self.path, self.eval_sets, self.name)
            self._earlier, count = len(self.replies), repeats.at_least
            while True:
                for repeat in range(count):
                    self._ask_unanswered(repeat, count, file)
                assessment = self._assess(count)
                if repeats.repeats or count == repeats.max_repeats or is_steady(assessment):
                    return assessment
                count += 1

    def summary(self, assessment: Assessment, repeats: Repeats) -> Iterator[str]:
        new = self._kept - self._earlier
        yield f"{new:,} new replies and {self._earlier:,} earlier ones are in {self.path}"
        if tokens := sum((Counter(reply.tokens) for reply in self.replies.values()), Counter()):
            yield f"Their tokens: {', '.join(f'{n:,} {part}' for part, n in tokens.items())}"
        if not repeats.repeats and not is_steady(assessment):
            yield f"--max-repeats was reached before the margin came within ±{STEADY_MARGIN}"
        left_out = {why: assessment.matching.unscored[why] for why in ("ungraded", "failed")}
        for line in describe_unscored(left_out):
            yield f"{line}; the same command asks for them again"
        command = ["roomspace", "score", self.eval_sets[0].dataset.folder.name, str(self.path)]
        judged = ["--judge", self.judge.model] if self.judge else []
        yield f"For a report: {shlex.join(command + judged)}"

    @property
    def _kept(self) -> int:
        return sum(not reply.error for reply in self.replies.values())

    def _ask_unanswered(self, repeat: int, count: int, file: Appender) -> None:
        done = sum(number < count for _, number in self.replies)
        total = count * sum(len(eval_set.ids) for eval_set in self.eval_sets)

        def record(reply: Reply) -> None:
            nonlocal done
            reply = reply.model_copy(update={"model": self.name})
            file.add(reply.as_line())
            self.replies[reply.id, repeat] = reply
            self._tell_of(reply)
            done += 1
            self.progress(done, total)

        hooks = RunHooks(repeat, record)
        answered = {row_id for row_id, number in self.replies if number == repeat}
        seed_sampler(self.name, self.eval_sets[0].settings.seed + repeat)
        try:
            for eval_set, batch in _batches(self.eval_sets, answered):
                self._evaluate(eval_set, batch, hooks)
                if hooks.is_halted:
                    break
        except OSError as error:  # Of Inspect's own log.
            hooks.failures.append(error)
        if hooks.failures:
            raise self._failure(hooks.failures[0], file)

    def _tell_of(self, reply: Reply) -> None:
        self.notices.replied()
        for name, value in given(reply.requested).items():
            sent = reply.settings[name]
            fate = "was not sent" if sent is None else f"was sent as {sent}"
            self.notices.say(f"{name} {value} {fate}, as the replies record")
        if reply.error:
            kind, _, message = reply.error.partition(": ")
            self.notices.say(f"{kind}, first at {reply.id}: {message}", once_for=kind)

    def _evaluate(self, eval_set: EvaluationSet, batch: list[Item], hooks: RunHooks) -> None:
        with hooks.interruptible(), self.notices.listening():
            logs = inspect_ai.eval(
                task_of(eval_set, batch, hooks),
                model=self.model,
                max_connections=self.requests.connections,
                fail_on_error=MAX_FAILURES,
                display="none",
                log_dir=str(self.path.with_name(f"{self.path.stem}-logs")),
                log_level="critical",
                log_images=False,
                log_model_api=True,  # Or Inspect forgets what it sent.
                log_realtime=False,
                log_buffer=100,
                ctl_server=False,
                **patience(self.name, self.requests.timeout).model_dump(exclude_none=True),
            )
        if not logs or logs[0].status == "cancelled":
            raise KeyboardInterrupt
        if logs[0].error and not hooks.failures:
            raise OSError(logs[0].error.message)

    def _failure(self, error: Exception, file: Appender) -> BadInput:
        kept = f"{self._kept:,} replies are kept in {self.path}"
        if file.failure:
            rescued = file.rescue()
            fate = f"are in {rescued}, to be added to its end" if rescued else "are lost"
            return BadInput(
                f"{file.failure}; {kept}, and {len(file.unwritten):,} that came later {fate}; "
                "make room, and the same command resumes"
            )
        if isinstance(error, BadInput):
            return error
        cause = f"the run of {quoted(self.name)} failed: {cause_of(error).rstrip('.')}"
        return BadInput(f"{cause}; {kept}, and the same command resumes")

    def _assess(self, count: int) -> Assessment:
        replies = [reply for (_, repeat), reply in self.replies.items() if repeat < count]
        return assess(self.eval_sets[0].dataset, replies, (), self.judge)


def is_steady(assessment: Assessment) -> bool:
    margin = assessment.scores.models[0].prediction_margin
    return margin is not None and margin <= STEADY_MARGIN


def _batches(
    eval_sets: Sequence[EvaluationSet], answered: set[str]
) -> Iterator[tuple[EvaluationSet, list[Item]]]:
    for eval_set in eval_sets:
        batch: list[Item] = []
        size = 0
        for item in eval_set.items(leaving_out=answered):
            batch.append(item)
            size += sum(map(len, item.images))
            if len(batch) == _BATCH_ITEMS or size >= _BATCH_BYTES:
                yield eval_set, batch
                batch, size = [], 0
        if batch:
            yield eval_set, batch
