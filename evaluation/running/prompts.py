"""Send a model some plain prompts, outside any Inspect task."""

import asyncio
from collections.abc import Callable, Sequence

from inspect_ai.model import GenerateConfig

from roomspace.core.errors import BadInput, quoted
from roomspace.evaluation.running.chat import NoReply, generate
from roomspace.evaluation.running.models import cause_of, open_model, patience
from roomspace.evaluation.running.notices import Notices


def ask_each(
    name: str,
    prompts: Sequence[str],
    record: Callable[[int, str], None],
    notify: Callable[[str], None],
) -> None:
    """At temperature 0. Calls `record` with each prompt's index and its reply, as they arrive."""
    config = patience(name, None).merge(GenerateConfig(temperature=0, seed=0))
    model, notices = open_model(name, temperature=0), Notices(name, notify)

    async def ask(index: int) -> None:
        try:
            record(index, (await generate(model, prompts[index], config)).completion)
        except NoReply as error:
            notices.say(str(error), once_for=str(error).partition(":")[0])
        notices.replied()

    async def ask_all() -> None:
        await asyncio.gather(*map(ask, range(len(prompts))))

    try:
        with notices.listening():
            asyncio.run(ask_all())
    except BadInput:
        raise
    except Exception as error:
        raise BadInput(f"the model {quoted(name)} failed: {cause_of(error)}") from error
