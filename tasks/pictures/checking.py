"""What `verify` asks of the rows of every task that has levels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from roomspace.core.errors import quoted
from roomspace.core.records import Row
from roomspace.tasks.question import Question, question_row
from roomspace.tasks.room_task import Faults
from roomspace.tasks.sample import Sample

_CHECKED_ELSEWHERE = ("id", "group", "images")


def column_faults(row: Row, due: Row) -> Iterator[str]:
    for name, value in due.items():
        if row[name] != value:
            yield f"{name} is {quoted(row[name])}, but working it out again gives {quoted(value)}"


def question_faults(row: Row, question: Question, sample: Sample) -> Iterator[str]:
    """Where the row differs from the question that has been worked out again."""
    due = question_row(question, sample, "", 0)
    return column_faults(row, {name: due[name] for name in due if name not in _CHECKED_ELSEWHERE})


def twin_faults(rows: Iterable[Row], shared: str = "prompt") -> Faults:
    """Twins agree in the column `shared`, and differ in their answers. A row that has no twin has
    its own id as its group."""
    groups = defaultdict(list)
    for row in rows:
        groups[row["group"]].append(row)
    for name, (first, *others) in groups.items():
        pairs = combinations((first, *others), 2)
        is_false = any(a[shared] != b[shared] or a["answer"] == b["answer"] for a, b in pairs)
        if is_false or (not others and name != first["id"]):
            yield first["id"], f"it has no twin with the same {shared} and another answer"
