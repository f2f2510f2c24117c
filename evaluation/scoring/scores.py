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


class ModelScores(Figures):
    model: str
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
