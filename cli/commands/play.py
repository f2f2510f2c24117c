"""`roomspace play`."""

from typing import Annotated

from typer import Argument, Option

from roomspace.cli.options import SeedOption, SplitOption


def command(
    game: Annotated[str, Argument(metavar="puzzle|room", help="Which game.")],
    source: Annotated[
        str | None,
        Argument(metavar="[DIR]", help="A dataset, or a SPaRC file. Left out, a game is made up."),
    ] = None,
    seed: SeedOption = 0,
    split: SplitOption = None,
    index: Annotated[
        int | None, Option("--index", metavar="N", help="Which item of DIR, from 0.")
    ] = None,
    level: Annotated[
        str | None, Option("--level", metavar="LIST", help="Puzzle levels, from 1 to 5.")
    ] = None,
    backtracking: Annotated[
        bool, Option("--backtracking", help="In a puzzle, a move back undoes the last move.")
    ] = False,
) -> None:
    """Play a puzzle, or walk through a room, in the terminal.

    Example: roomspace play puzzle --level 2 --backtracking
    """
    from roomspace.api.playing import play

    play(
        game,
        seed,
        index,
        source=source,
        split=split,
        level=level,
        backtracking=backtracking or None,
    )
