"""The result of scoring, which is also what `--json` prints."""

from pydantic import BaseModel, ConfigDict


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Figures(_Record):
    """Of some rows that have a reply. A row's repeats are averaged first."""

    n: int
    accuracy: float
    interval: tuple[float, float] | None
    """95%, clustered by room; None where there is only one."""
    unparsed: float
    measures: dict[str, float]
    """Those that apply, such as `weighted accuracy`, `jaccard` and `consistent`."""
    baselines: dict[str, float]


class Credit(_Record):
    """The mean mark of some rows, from 0 to 1. A row's repeats are averaged first."""

    n: int
    credit: float
    interval: tuple[float, float] | None


class Tokens(_Record):
    """Totals, over the replies that record any."""

    replies: int
    input: int | None
    output: int | None
    reasoning: int | None
    """A part of `output`."""


class TaskScores(Credit):
    """A line of the table that `score` opens with."""

    unparsed: float
    blind: float | None
    """The credit of a guesser that uses the best baseline for each kind."""
    scale: str | None
    """`level` or `hops`, where the rows are one task's and have either."""
    steps: dict[int, Credit]
    """By each value on that scale, in order."""
    below_half_at: int | None
    """The first of those values with less credit than a half."""
    measured: int
    """Replies that have an error in metres."""
    median_error: float | None
    twin_groups: int
    """Groups of twins that were answered in full."""
    twins_right: float | None
    tokens: Tokens | None


class ModelScores(Figures):
    model: str
    tasks: dict[str, TaskScores]
    """By table."""
    overall: TaskScores
    by: dict[str, dict[str, Figures]]
    """By column, and then by its value."""
    repeats: list[float]
    """Each repeat's accuracy, on the rows that all of them answered."""
    prediction_margin: float | None
    failed: dict[str, int]
    """Requests that met with the provider's error, by its kind. No figure counts them."""


class Difference(_Record):
    """The accuracy of `first` less that of `second`, on the rows that both answered."""

    first: str
    second: str
    n: int
    difference: float
    interval: tuple[float, float] | None


class Scores(_Record):
    """The first three pool every model."""

    n: int
    accuracy: float
    unparsed: float
    models: list[ModelScores]
    differences: list[Difference]
    unscored: dict[str, int]
    """Counts of ids that are `unknown`, `repeated`, `missing`, `stale`, `ungraded` or `failed`."""
    judge: str | None
    """The model that graded the free answers, if one did."""
