"""The public functions. `docs/api.md` lists them, with all else that later versions will keep.

Each is imported when first used, so that a caller pays only for its own.
"""

from typing import TYPE_CHECKING

from roomspace.core.lazy import lazy_names

if TYPE_CHECKING:
    from roomspace.api.building import build
    from roomspace.api.reading import load
    from roomspace.api.solving import solve
    from roomspace.core.errors import BadInput
    from roomspace.evaluation.score import score
    from roomspace.evaluation.scoring.scores import Scores
    from roomspace.output.dataset import Dataset
    from roomspace.pipeline.shard_checks import Fault
    from roomspace.pipeline.stream_options import stream
    from roomspace.pipeline.summary import Summary
    from roomspace.pipeline.verify import Verification, verify
    from roomspace.tasks.rewards import reward

__all__ = [
    "BadInput", "Dataset", "Fault", "Scores", "Summary", "Verification",
    "build", "load", "reward", "score", "solve", "stream", "verify",
]  # fmt: skip
__getattr__ = lazy_names(
    __name__,
    {
        "BadInput": "core.errors",
        "Dataset": "output.dataset",
        "Fault": "pipeline.shard_checks",
        "Scores": "evaluation.scoring.scores",
        "Summary": "pipeline.summary",
        "Verification": "pipeline.verify",
        "build": "api.building",
        "load": "api.reading",
        "reward": "tasks.rewards",
        "score": "evaluation.score",
        "solve": "api.solving",
        "stream": "pipeline.stream_options",
        "verify": "pipeline.verify",
    },
)
