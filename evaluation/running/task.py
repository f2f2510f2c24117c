"""A paper as an Inspect task."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import GenerateConfig, ModelOutput, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from roomspace.core.seeding import stable_hash
from roomspace.evaluation.methods.method import Item, Message
from roomspace.evaluation.paper import Paper
from roomspace.evaluation.reply import Reply, digest_of
from roomspace.evaluation.running.models import MAX_RETRIES, Session, as_chat_message
from roomspace.evaluation.tables import mark_reply, room_of

TRUNCATED = "truncated"
_DETAILS = "roomspace:details"


@dataclass
class Sitting:
    """What `roomspace eval` adds to a plain task."""

    repeat: int = 0
    record: Callable[[Reply], None] = lambda reply: None
    failures: list[Exception] = field(default_factory=list)


def task_of(paper: Paper, items: Iterable[Item], sitting: Sitting) -> Task:
    by_id = {item.row["id"]: item for item in items}
    settings = paper.settings
    return Task(
        dataset=MemoryDataset(list(map(_sample, by_id.values())), name=paper.table),
        solver=_solver(paper, by_id, sitting),
        scorer=_scorer(paper, by_id),
        config=GenerateConfig(
            temperature=settings.temperature,
            top_p=settings.top_p,
            max_tokens=settings.max_tokens,
            seed=settings.seed,
            max_retries=MAX_RETRIES,
        ),
        metadata={"fingerprint": paper.dataset.manifest.fingerprint},
        version=1,
    )


def _sample(item: Item) -> Sample:
    row = item.row
    return Sample(
        id=row["id"],
        input=[as_chat_message(Message("user", item.prompt, item.image))],
        target=", ".join(row["answer"]),
        metadata={"kind": row["kind"], "room": f"{stable_hash(room_of(row)):x}"},
    )


def _solver(paper: Paper, items: dict[str, Item], sitting: Sitting) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        item, repeat = items[str(state.sample_id)], sitting.repeat + state.epoch - 1
        chat = Session(get_model(), paper.settings.seed, repeat)
        try:
            attempt = await paper.method.attempt(item, chat, paper.settings)
            reply = Reply(
                id=item.row["id"],
                reply=attempt.reply,
                repeat=repeat,
                digest=digest_of(item.row),
                measures=attempt.measures | {TRUNCATED: float(chat.truncated)},
                details=attempt.details,
            )
            sitting.record(reply)
        except Exception as error:
            sitting.failures.append(error)
            raise
        state.messages = chat.transcript or state.messages
        state.output = ModelOutput.from_content(str(state.model), attempt.reply)
        state.store.set(_DETAILS, reply.model_dump(include={"measures", "details"}))
        return state

    # Inspect would log a solver's arguments, and these hold the whole table.
    return solver(name="ask")(lambda: solve)()


def _scorer(paper: Paper, items: dict[str, Item]) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        row = items[str(state.sample_id)].row
        reply = Reply(id=row["id"], reply=state.output.completion, **state.store.get(_DETAILS, {}))
        mark = mark_reply(paper.dataset.manifest.origin, paper.table, paper.method, row, reply)
        value = {"accuracy": float(mark.score == 1), "unparsed": float(mark.answer is None)}
        return Score(value=value, answer=", ".join(mark.answer or ()))

    metrics = {"accuracy": [mean(), stderr(cluster="room")], "unparsed": [mean()]}
    return scorer(metrics, name="mark")(lambda: score)()
