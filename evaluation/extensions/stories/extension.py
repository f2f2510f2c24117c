"""What stories add to evaluation."""

from contextlib import suppress
from dataclasses import replace

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.extensions.extension import Extension, plain_directions
from roomspace.evaluation.extensions.stories.modality import MODALITIES, TABLE
from roomspace.evaluation.extensions.stories.translation import TRANSLATION
from roomspace.evaluation.settings import Settings
from roomspace.output.dataset import Dataset
from roomspace.tasks.stored import missing_plugin
from roomspace.tasks.stories.kinds import find_kind

_PROOFS = ("witness", "refutation")


def _check(dataset: Dataset, settings: Settings) -> None:
    needs_true_stories = settings.stored_modality or settings.prompt == TRANSLATION.name
    if needs_true_stories and dataset.manifest.config.get("protocol") == "original":
        raise BadInput(
            f"{dataset.folder.name}: --modality and --prompt solver need stories that are true "
            "of their rooms, which --protocol original does not give"
        )
    if settings.prompt == TRANSLATION.name and dataset.manifest.plugins:
        _check_calculi(dataset)


def _check_calculi(dataset: Dataset) -> None:
    """The solver needs those of a plug-in."""
    for kind in {row["kind"] for row in dataset.rows(TABLE, ["kind"])}:
        try:
            find_kind(kind)
        except BadInput as error:
            names = [plugin.name for plugin in dataset.manifest.plugins]
            raise missing_plugin(dataset, names) from error


def _kind_name(spelling: str) -> str:
    with suppress(BadInput):
        return find_kind(spelling).name
    return spelling


def _directions(row: Row) -> dict[str, str]:
    """Codes, where the row has them, since they are the same in every view."""
    if not row.get("choice_codes"):
        return plain_directions(row)
    is_cardinal = row.get("calculus") == "cardinal"
    return dict(zip(row["choices"], row["choice_codes"], strict=False)) if is_cardinal else {}


OTHER_STORIES = Extension(
    tables=("consistency", "roomspace"),
    kind_name=_kind_name,
    unasked=_PROOFS,
    unmarked=(*_PROOFS, "explanation", "reasoning", "facts", "aliases"),
)
TEXT = replace(
    OTHER_STORIES,
    tables=(TABLE,),
    prompts=(TRANSLATION,),
    modalities=MODALITIES,
    check=_check,
    unmarked=(*OTHER_STORIES.unmarked, "story"),
    directions=_directions,
)
