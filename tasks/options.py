"""What a task's options are made of."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict

from roomspace.core.errors import unknown


class TaskOptions(BaseModel):
    """Each field is a flag, with a default and a description.

    Room tasks that have a field of one name share the flag, so they must share its default.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    per_split: ClassVar[tuple[str, ...]] = ()
    """The fields that may differ between the splits of one dataset."""

    @classmethod
    def outdated_by(cls, given: Collection[str]) -> Collection[str]:
        """The fields that `--from` does not carry over, where these others are given anew."""
        return ()

    def check_split(self, split: str) -> None:
        """Raise `BadInput` if a split of this name cannot be made with these options."""


def within(low: int, high: int) -> AfterValidator:
    """Limits for an option of type `Numbers`."""

    def check(numbers: tuple[int, ...]) -> tuple[int, ...]:
        if outside := [number for number in numbers if not low <= number <= high]:
            raise ValueError(f"{outside[0]} is outside the limits of {low} to {high}")
        return numbers

    return AfterValidator(check)


def among(what: str, known: Sequence[str]) -> AfterValidator:
    """The values for an option of type `Words`, in any letter case and order."""

    def check(words: tuple[str, ...]) -> tuple[str, ...]:
        lowered = [word.lower() for word in words]
        if strays := [word for word in lowered if word not in known]:
            raise ValueError(unknown(what, strays[0], known))
        return tuple(word for word in known if word in lowered)

    return AfterValidator(check)
