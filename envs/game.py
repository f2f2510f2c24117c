"""One episode's state. Gymnasium, the evaluator and the terminal all drive the same game."""

from abc import ABC, abstractmethod
from typing import ClassVar

from PIL import Image

from roomspace.core.records import Row


class Game(ABC):
    actions: ClassVar[tuple[str, ...]]
    default_max_steps: ClassVar[int]

    def __init__(self) -> None:
        self.steps = 0
        self.illegal_steps = 0

    def play(self, action: int | None) -> bool:
        """Whether the action was legal. If not, it costs a step and changes nothing."""
        self.steps += 1
        if action is not None and 0 <= action < len(self.actions) and self.legal()[action]:
            self._apply(action)
            return True
        self.illegal_steps += 1
        return False

    @property
    def over(self) -> bool:
        return not any(self.legal())

    def legal_names(self) -> list[str]:
        return [name for name, legal in zip(self.actions, self.legal(), strict=True) if legal]

    def action_named(self, word: object) -> int | None:
        """By its name or its initial, in either case."""
        spelt = str(word).lower()
        return next((i for i, name in enumerate(self.actions) if spelt in (name, name[0])), None)

    def outcome(self) -> Row:
        return {
            "success": self.solved,
            "completed": self.completed,
            "steps": self.steps,
            "illegal_steps": self.illegal_steps,
        }

    @abstractmethod
    def legal(self) -> tuple[bool, ...]:
        """For each action. All are false once the game is over."""

    @abstractmethod
    def _apply(self, action: int) -> None: ...

    @property
    @abstractmethod
    def completed(self) -> bool:
        """The player brought the game to its end, rightly or wrongly."""

    @property
    @abstractmethod
    def solved(self) -> bool: ...

    @abstractmethod
    def potential(self) -> float:
        """Rises with progress. A shaped reward adds its change, so no loop of moves gains."""

    @abstractmethod
    def plan(self) -> list[int]:
        """The actions of the shortest way from the start: the A* baseline."""

    @abstractmethod
    def instructions(self, sees: bool = False, reads: bool = True) -> str:
        """What stays the same throughout, for a player who sees pictures, reads, or both."""

    @abstractmethod
    def describe(self, reads: bool = True) -> str:
        """The present state. A player who does not read is told only what pictures leave out."""

    @abstractmethod
    def status(self) -> str:
        """How things stand, for a person."""

    @abstractmethod
    def picture(self, size: int) -> Image.Image:
        """What the player sees."""

    @abstractmethod
    def overview(self, size: int) -> Image.Image:
        """What an onlooker sees."""
