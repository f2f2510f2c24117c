"""An evaluation set as an Inspect task."""

from collections.abc import Iterable

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import GenerateConfig, ModelOutput, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.evaluation.circular import ROTATIONS
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.methods.method import Item, Message
from roomspace.evaluation.reply import TRUNCATED, Reply, digest_of
from roomspace.evaluation.running.chat import ModelChat, NoReply, as_chat_message
from roomspace.evaluation.running.hooks import RunHooks
from roomspace.evaluation.running.sent import MODEL_SETTINGS, as_sent
from roomspace.evaluation.tables import mark_reply, room_of

_REPLY = "roomspace:reply"


def task_of(eval_set: EvaluationSet, items: Iterable[Item], hooks: RunHooks | None = None) -> Task:
    by_id = {item.row["id"]: item for item in items}
    config = eval_set.settings.model_dump(include=set(MODEL_SETTINGS))
    return Task(
        dataset=MemoryDataset(list(map(_sample, by_id.values())), name=eval_set.table),
        solver=_solver(eval_set, by_id, hooks),
        scorer=_scorer(eval_set, by_id),
        config=GenerateConfig(reasoning_tokens=config.pop("thinking_budget"), **config),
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


def _solver(eval_set: EvaluationSet, items: dict[str, Item], run: RunHooks | None) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        hooks = run or RunHooks()
        repeat = hooks.repeat + state.epoch - 1
        chat = ModelChat(get_model(), eval_set.settings.seed, repeat, hooks.check)
        async with hooks.attempting():
            reply = await _reply(eval_set, items[str(state.sample_id)], chat)
            hooks.record(reply)
        state.messages = chat.transcript or state.messages
        state.output = ModelOutput.from_content(str(state.model), reply.reply)
        state.store.set(_REPLY, reply.model_dump(include={"error", "measures", "details"}))
        return state

    # Inspect would log a solver's arguments, and these hold the whole table.
    return solver(name="ask")(lambda: solve)()


async def _reply(eval_set: EvaluationSet, item: Item, chat: ModelChat) -> Reply:
    try:
        attempt, *later = [
            await eval_set.method.attempt(variant, chat, eval_set.settings)
            for variant in eval_set.variants(item)
        ]
        rotated = {ROTATIONS: [one.reply for one in later]} if eval_set.settings.circular else {}
        measures = attempt.measures | {TRUNCATED: float(chat.truncated)}
        outcome: Row = {
            "reply": attempt.reply,
            "measures": measures,
            "details": attempt.details | rotated,
        }
    except NoReply as error:
        outcome = {"reply": "", "error": str(error)}
    requested = eval_set.recorded_settings
    sent = as_sent(requested, chat.last_request) if chat.last_request else requested
    return Reply(
        id=item.row["id"],
        repeat=chat.repeat,
        digest=digest_of(item.row),
        tokens=dict(chat.tokens),
        reasoning="\n\n".join(chat.reasoning),
        settings=sent,
        requested={name: value for name, value in requested.items() if sent[name] != value},
        **outcome,
    )


def _scorer(eval_set: EvaluationSet, items: dict[str, Item]) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score | None:
        row = items[str(state.sample_id)].row
        reply = Reply(id=row["id"], reply=state.output.completion, **state.store.get(_REPLY, {}))
        if reply.error:
            return None
        _, mark = mark_reply(eval_set.dataset, eval_set.table, eval_set.method, row, reply)
        value = {
            "accuracy": float(mark.right),
            "credit": mark.credit,
            "unparsed": float(mark.answer is None),
        }
        return Score(value=value, answer=", ".join(mark.answer or ()))

    metrics = {name: [mean(), stderr(cluster="room")] for name in ("accuracy", "credit")}
    return scorer(metrics | {"unparsed": [mean()]}, name="mark")(lambda: score)()
