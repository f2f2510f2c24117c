"""The public functions. `docs/api.md` lists them, with all else that later versions will keep."""

from roomspace.api.functions import build, load, solve, verify
from roomspace.core.errors import BadInput
from roomspace.evaluation.score import score
from roomspace.evaluation.scoring.scores import Scores
from roomspace.output.dataset import Dataset
from roomspace.pipeline.shard_checks import Fault
from roomspace.pipeline.summary import Summary
from roomspace.pipeline.verify import Verification

__all__ = [
    "BadInput", "Dataset", "Fault", "Scores", "Summary", "Verification",
    "build", "load", "score", "solve", "verify",
]  # fmt: skip
