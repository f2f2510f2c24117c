"""A walk from the door to a goal."""

from PIL import Image

from roomspace.core.records import Row
from roomspace.envs.game import Game
from roomspace.envs.room.bearings import LIMITS
from roomspace.envs.room.floor import HEADINGS, START, STEP, WALL_RANGE
from roomspace.envs.room.observer import RoomObserver, facing
from roomspace.envs.room.tasks import ACTIONS, STOP, TURNS, NavigationTask
from roomspace.render.encoding import image_of
from roomspace.scenes.walking.floor import RADIUS

_GAIN_PER_MOVE_NEARER = 0.01
_INSTRUCTIONS = (
    "You have just come in by the door of a furnished {place}. You see only what is before you.\n"
    f"Your actions are forward (one step of {STEP} m), left and right (a quarter turn on the "
    f"spot) and stop. You are {2 * RADIUS} m wide, and cannot walk through walls or furniture. An "
    "illegal action uses up a step and changes nothing. Stop ends the game, and you succeed if "
    "you then stand where the task asks. The less you walk, the better.\n"
    f'"Within reach" means at most {LIMITS[0]} m from the edge of an object, and "near" at most '
    f'{LIMITS[1]} m, so what is within reach is also near. "Against a wall" means at most '
    f"{WALL_RANGE} m from one. Directions divide the floor around the centre of an object into "
    'eight equal sectors: you are "roughly north of" it when you are within 22.5 degrees of due '
    "north of its centre, and it is then south of you."
)


class RoomGame(Game):
    actions = ACTIONS
    default_max_steps = 200

    def __init__(self, task: NavigationTask) -> None:
        super().__init__()
        self.task, self._floor, self._observer = task, task.floor, RoomObserver(task)
        self.trail, self.heading = [START], task.floor.first_heading
        self._stopped = False

    def legal(self) -> tuple[bool, ...]:
        going = not self._stopped
        return going and bool(self._floor.ahead(self.trail[-1], self.heading)), going, going, going

    def _apply(self, action: int) -> None:
        if action == STOP:
            self._stopped = True
        elif action in TURNS:
            self.heading = (self.heading + TURNS[action]) % len(HEADINGS)
        elif to := self._floor.ahead(self.trail[-1], self.heading):
            self.trail.append(to)

    @property
    def completed(self) -> bool:
        return self._stopped

    @property
    def solved(self) -> bool:
        return self._stopped and self.trail[-1] in self.task.goal

    def outcome(self) -> Row:
        """`spl` is success weighted by path length (Anderson et al., 2018). Turns are free."""
        moves, shortest = len(self.trail) - 1, self.task.shortest
        spl = self.solved * shortest / max(moves, shortest)
        return super().outcome() | {"path_length": moves, "spl": spl}

    def potential(self) -> float:
        return -_GAIN_PER_MOVE_NEARER * self.task.moves_left[self.trail[-1]]

    def plan(self) -> list[int]:
        return self.task.plan()

    def instructions(self, sees: bool = False, reads: bool = True) -> str:
        return _INSTRUCTIONS.format(place="house" if len(self._floor.scene.rooms) > 1 else "room")

    def describe(self, reads: bool = True) -> str:
        cell = self.trail[-1]
        status = f"Task: {self.task.text}\nYou face {facing(self.heading)}."
        if not reads:
            return status
        wall = "" if self._floor.against_wall[self._floor.cells.index(cell)] else "not "
        surroundings = f"You are {wall}against a wall. {self._way_ahead()}"
        return f"{status} {surroundings}\n{self._observer.in_words(cell, self.heading)}"

    def _way_ahead(self) -> str:
        if self._floor.ahead(self.trail[-1], self.heading):
            return "The next step is clear."
        thing = self._floor.obstacle(self.trail[-1], self.heading)
        return f"The next step is blocked by {self._observer.name(thing) if thing else 'a wall'}."

    def status(self) -> str:
        if self.solved:
            return f"Reached in {len(self.trail) - 1} moves; the fewest is {self.task.shortest}"
        if self._stopped:
            return f"Not reached: the goal was {self.task.moves_left[self.trail[-1]]} move(s) away"
        return "Not finished"

    def picture(self, size: int) -> Image.Image:
        return image_of(self._observer.view(self.trail[-1], self.heading, size).colour)

    def overview(self, size: int) -> Image.Image:
        """The agent's view beside the map."""
        both = Image.new("RGB", (2 * size, size))
        both.paste(self.picture(size))
        both.paste(self._observer.map(self.trail, self.heading, size), (size, 0))
        return both
