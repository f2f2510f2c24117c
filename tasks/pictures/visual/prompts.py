"""All that a model is told with a picture."""

from collections.abc import Sequence

FRAMES: dict[str, str] = {
    "top_down": (
        "The picture shows a room from directly above. North is at the top, east on the right, "
        "south at the bottom and west on the left."
    ),
    "north_facing": (
        "The picture shows a room as you see it from its south side, looking north. "
        "Left and right are your own."
    ),
}


def prompt_of(view: str, question: str, choices: Sequence[str]) -> str:
    return (
        f"{FRAMES[view]}\n\n{question}\n\nChoose one of: {', '.join(choices)}. "
        'End your reply with a line of the form "Answer: your choice".'
    )
