"""Mark a route."""

from roomspace.core.records import Row
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.marking import Mark
from roomspace.tasks.suites.babi.wording import moves_of
from roomspace.tasks.suites.moves import mark_moves, moves_in


def mark_route(row: Row, reply: str) -> Mark:
    moves = moves_of(row["directions"])
    return mark_moves(moves_in(final_answer(reply) or "", moves), moves, row["answer"])
