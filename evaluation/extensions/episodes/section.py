"""The report's sections on puzzles and on walks: scores beside baselines, and replays."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from statistics import fmean

from roomspace.core.records import Row, validated
from roomspace.core.seeding import generator
from roomspace.evaluation.extensions.episodes.baselines import play_randomly, play_shortest
from roomspace.evaluation.extensions.episodes.games import (
    BACKTRACKING,
    COMPLETION,
    RATIO,
    SPL,
    STEPS,
    game_for,
    measures_of,
)
from roomspace.evaluation.extensions.episodes.replay import animate
from roomspace.evaluation.report.section import Cell, Figure, Section, Table
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.settings import Settings
from roomspace.output.dataset import SCENES_TABLE
from roomspace.tasks.suites.puzzles.board import RULES
from roomspace.tasks.suites.puzzles.marking import read_path
from roomspace.tasks.suites.puzzles.prompt import puzzle_in
from roomspace.tasks.suites.puzzles.rows import PUZZLE_TABLES
from roomspace.tasks.suites.puzzles.rules import route_fault

RANDOM_TRIES = 5
MAX_REPLAYS = 6

_SOLVED = "solve rate"
_PUZZLE_NOTE = (
    "A puzzle is completed where a legal path reaches E. The backtracking ratio is the steps "
    "taken for each step of the final path. Random takes any legal move, and A* takes the "
    "shortest way round the gaps."
)
_WALK_NOTE = (
    "A walk is completed where the agent chose to stop. SPL is success weighted by path length. "
    "Random takes any legal action, and A* is given the floor plan and the goal."
)
_NO_GYM = " The baselines and replays need the 'gym' extra."


@dataclass(frozen=True, slots=True)
class _Result:
    player: str
    row: Row
    figures: Mapping[str, float]


def puzzles_section(marked: Sequence[Marked]) -> Section | None:
    groups: dict[str, Callable[[Row], list[Cell]]] = {
        "level": lambda row: [row["level"]],
        "rule": lambda row: row["rules"],
    }
    return _section("Puzzles", _PUZZLE_NOTE, marked, (_SOLVED, COMPLETION, RATIO), groups)


def walks_section(marked: Sequence[Marked]) -> Section | None:
    groups: dict[str, Callable[[Row], list[Cell]]] = {
        "task": lambda row: [row["kind"]],
        "room type": lambda row: [row["room_type"]],
    }
    return _section("Walks", _WALK_NOTE, marked, (_SOLVED, SPL, COMPLETION), groups)


def _section(
    title: str,
    note: str,
    marked: Sequence[Marked],
    figures: Sequence[str],
    groups: Mapping[str, Callable[[Row], list[Cell]]],
) -> Section | None:
    if not marked:
        return None
    playable = find_spec("gymnasium") is not None
    results = [_Result(one.model, one.row, _figures(one)) for one in marked]
    results += _baselines(marked) if playable else []
    overall = [line[1:] for line in _lines(results, figures, lambda row: [None])]
    tables = [Table(title, ["player", "episodes", *figures], overall)]
    for name, values_of in groups.items():
        lines = _lines(results, figures, values_of)
        tables.append(Table(f"{title} by {name}", [name, "player", "episodes", *figures], lines))
    if not playable:
        return Section(title, note + _NO_GYM, tables)
    return Section(title, note, tables, _replays(marked))


def _figures(one: Marked) -> dict[str, float]:
    figures = one.reply.measures | {_SOLVED: one.mark.credit}
    if COMPLETION not in figures and one.table in PUZZLE_TABLES:  # Asked in one shot.
        puzzle = puzzle_in(one.row["prompt"])
        path = read_path(one.reply.reply, puzzle) or []
        figures[COMPLETION] = float(route_fault(puzzle, path) is None)
    return figures


def _way_of(one: Marked) -> tuple[str, int | None]:
    """How a reply was played, and its cap on steps."""
    recorded = {key: one.reply.settings.get(key) for key in ("play", "max_steps")}
    settings = validated(Settings, recorded, f"the settings of reply {one.reply.id}")
    return BACKTRACKING if settings.play == BACKTRACKING else STEPS, settings.max_steps


def _baselines(marked: Sequence[Marked]) -> Iterator[_Result]:
    """On the rows that were answered, and under each way that they were played."""
    rows: dict[tuple[str, int | None], dict[str, Row]] = defaultdict(dict)
    for one in marked:
        rows[_way_of(one)][one.row["id"]] = one.row
    for (play, cap), by_id in rows.items():
        label = ", backtracking" * (play == BACKTRACKING) + f", {cap} steps" * bool(cap)
        for row in by_id.values():
            rng = generator("random player", row["id"])
            games = {
                "random": [
                    play_randomly(game_for(row, play), rng, cap) for _ in range(RANDOM_TRIES)
                ],
                "A*": [play_shortest(game_for(row, play), cap)],
            }
            for player, played in games.items():
                for game in played:
                    figures = measures_of(game) | {_SOLVED: float(game.solved)}
                    yield _Result(player + label, row, figures)


def _lines(
    results: Sequence[_Result], figures: Sequence[str], values_of: Callable[[Row], list[Cell]]
) -> list[list[Cell]]:
    groups: dict[tuple[Cell, str], list[_Result]] = defaultdict(list)
    for result in results:
        for value in values_of(result.row):
            groups[value, result.player].append(result)
    return [
        [*key, len(groups[key]), *(_mean(groups[key], name) for name in figures)]
        for key in sorted(groups, key=lambda key: _rank(key[0]))
    ]


def _rank(value: Cell) -> tuple[int, str]:
    return RULES.index(value) if value in RULES else 0, str(value)


def _mean(results: Sequence[_Result], name: str) -> float | None:
    values = [result.figures[name] for result in results if name in result.figures]
    return fmean(values) if values else None


def _replays(marked: Sequence[Marked]) -> list[Figure]:
    """Each player's first success and first failure."""
    chosen: dict[tuple[str, float], Marked] = {}
    for one in marked:
        if isinstance(one.reply.details.get("actions"), list):
            chosen.setdefault((one.model, one.mark.credit), one)
    return [_replay(one) for one in list(chosen.values())[:MAX_REPLAYS]]


def _replay(one: Marked) -> Figure:
    game = game_for(one.row, _way_of(one)[0])
    animation = animate(game, one.reply.details["actions"])
    task = f" {one.row['prompt']}" * (one.table == SCENES_TABLE)
    return Figure(f"{one.model} on {one.row['id']}.{task} {game.status()}.", animation)
