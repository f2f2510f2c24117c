"""An evaluation set as an Inspect task."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import GenerateConfig, ModelOutput, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from roomspace.core.seeding import stable_hash
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.methods.method import Item, Message
from roomspace.evaluation.reply import TRUNCATED, Reply, digest_of
from roomspace.evaluation.running.models import MAX_RETRIES, ModelChat, as_chat_message
from roomspace.evaluation.tables import mark_reply, room_of

_DETAILS = "roomspace:details"


@dataclass
class RunHooks:
    """What `roomspace eval` adds to a plain task."""

    repeat: int = 0
    record: Callable[[Reply], None] = lambda reply: None
    failures: list[Exception] = field(default_factory=list)


def task_of(eval_set: EvaluationSet, items: Iterable[Item], hooks: RunHooks) -> Task:
    by_id = {item.row["id"]: item for item in items}
    settings = eval_set.settings
    return Task(
        dataset=MemoryDataset(list(map(_sample, by_id.values())), name=eval_set.table),
        solver=_solver(eval_set, by_id, hooks),
        scorer=_scorer(eval_set, by_id),
        config=GenerateConfig(
            temperature=settings.temperature,
            top_p=settings.top_p,
            max_tokens=settings.max_tokens,
            seed=settings.seed,
            max_retries=MAX_RETRIES,
        ),
        metadata={"fingerprint": eval_set.dataset.manifest.fingerprint},
        version=1,
    )


def _sample(item: Item) -> Sample:
    row = item.row
    return Sample(
        id=row["id"],
        input=[as_chat_message(Message("user", item.prompt, item.images))],
        target=", ".join(row["answer"]),
        metadata={"kind": row["kind"], "room": f"{stable_hash(room_of(row)):x}"},
    )


def _solver(eval_set: EvaluationSet, items: dict[str, Item], hooks: RunHooks) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        item, repeat = items[str(state.sample_id)], hooks.repeat + state.epoch - 1
        chat = ModelChat(get_model(), eval_set.settings.seed, repeat)
        try:
            attempt = await eval_set.method.attempt(item, chat, eval_set.settings)
            reply = Reply(
                id=item.row["id"],
                reply=attempt.reply,
                repeat=repeat,
                digest=digest_of(item.row),
                measures=attempt.measures | {TRUNCATED: float(chat.truncated)},
                details=attempt.details,
            )
            hooks.record(reply)
        except Exception as error:
            hooks.failures.append(error)
            raise
        state.messages = chat.transcript or state.messages
        state.output = ModelOutput.from_content(str(state.model), attempt.reply)
        state.store.set(_DETAILS, reply.model_dump(include={"measures", "details"}))
        return state

    # Inspect would log a solver's arguments, and these hold the whole table.
    return solver(name="ask")(lambda: solve)()


def _scorer(eval_set: EvaluationSet, items: dict[str, Item]) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        row = items[str(state.sample_id)].row
        reply = Reply(id=row["id"], reply=state.output.completion, **state.store.get(_DETAILS, {}))
        mark = mark_reply(eval_set.dataset, eval_set.table, eval_set.method, row, reply)
        value = {"accuracy": float(mark.score == 1), "unparsed": float(mark.answer is None)}
        return Score(value=value, answer=", ".join(mark.answer or ()))

    metrics = {"accuracy": [mean(), stderr(cluster="room")], "unparsed": [mean()]}
    return scorer(metrics, name="mark")(lambda: score)()
