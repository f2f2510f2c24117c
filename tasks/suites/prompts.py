"""Put a suite's prompt together, and take it apart again to check a stored row."""

import re
from collections.abc import Callable, Iterator

import pyarrow as pa

from roomspace.core.errors import quoted
from roomspace.core.records import Row
from roomspace.output.schemas.columns import column
from roomspace.tasks.task import Verdict

FACTS = pa.list_(pa.struct([(key, pa.string()) for key in ("subject", "relation", "object")]))
TEXT_COLUMNS = (
    column("story", pa.string(), "The bare story"),
    column("question", pa.string(), "The bare question"),
)


class Unsolvable(Exception):
    """A prompt cannot be read, or has no single answer."""

    def __init__(self, message: str, verdict: Verdict = "unreadable") -> None:
        super().__init__(message)
        self.verdict = verdict


def texts(conventions: str, story: str, question: str, ending: str) -> Row:
    """The columns `prompt`, `story` and `question`."""
    prompt = "\n\n".join((conventions, story, question, ending))
    return {"prompt": prompt, "story": story, "question": question}


def story_and_question(prompt: str) -> tuple[str, str]:
    """The inverse of `texts`, for conventions, questions and endings of one paragraph."""
    paragraphs = prompt.split("\n\n")
    if len(paragraphs) < 4:
        raise Unsolvable("the prompt lacks its conventions, story, question or ending")
    return "\n\n".join(paragraphs[1:-2]), paragraphs[-2]


def matched(pattern: str, text: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text):
        return found
    raise Unsolvable(f"cannot read {quoted(text)}")


def checked_by(read_back: Callable[[str], Row]) -> Callable[[Row], Iterator[str]]:
    """A suite's `faults`, from a function that rebuilds columns out of the prompt alone.

    `read_back` never sees the stored answer. It may raise `Unsolvable`.
    """

    def faults(row: Row) -> Iterator[str]:
        prompt = row.get("prompt")
        try:
            rebuilt = read_back(prompt if isinstance(prompt, str) else "")
        except Unsolvable as fault:
            yield str(fault)
            return
        for name, value in rebuilt.items():
            if name == "prompt" and prompt != value:
                yield "the prompt's conventions or ending are not the suite's"
            elif row.get(name) != value:
                yield f"{name} is {quoted(row.get(name))}, but the prompt gives {quoted(value)}"

    return faults
