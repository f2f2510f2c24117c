"""Ask once, after any worked examples."""

from collections.abc import Iterator
from functools import partial

from roomspace.evaluation.methods.method import Attempt, Chat, Item, Message, Method
from roomspace.evaluation.settings import Settings
from roomspace.tasks.answers.writing import right_reply

_GUIDANCE = (
    "This is a spatial reasoning problem. Use only what is stated or shown, and follow any "
    "conventions exactly. Mind which thing is placed against which: reversing a pair reverses "
    "its relation. Where the question asks what is possible, count every arrangement that the "
    "facts allow, and not only the likeliest one."
)
_STEP_BY_STEP = (
    "Reason step by step first: pick out what bears on the question, combine it one step at a "
    "time, and check the result. Then give the answer in the form that was asked for."
)


def worked_answer(example: Item) -> str:
    """The row's derivation, which ends with its answer. Failing that, any proof and the answer."""
    if derivation := example.row.get("reasoning"):
        return str(derivation)
    proof = example.row.get("explanation")
    return f"{proof}\n" * bool(proof) + right_reply(example.row)


def conversation(item: Item, before: str = "", after: str = "") -> Iterator[Message]:
    def question(asked: Item) -> Message:
        return Message(
            "user", "\n\n".join(filter(None, [before, asked.prompt, after])), asked.images
        )

    for example in item.examples:
        yield question(example)
        yield Message("assistant", worked_answer(example))
    yield question(item)


async def _ask(before: str, after: str, item: Item, chat: Chat, settings: Settings) -> Attempt:
    return Attempt(await chat(list(conversation(item, before, after))))


def _method(name: str, before: str = "", after: str = "") -> Method:
    return Method(name, partial(_ask, before, after), options=("shots", "modality", "circular"))


BARE = _method("bare")
GUIDED = _method("guided", _GUIDANCE)
COT = _method("cot", _GUIDANCE, _STEP_BY_STEP)
