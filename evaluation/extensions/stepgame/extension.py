"""What StepGame adds to evaluation."""

from roomspace.evaluation.extensions.extension import Extension
from roomspace.evaluation.extensions.stepgame.chain import LINK_MAP_CALCULATE
from roomspace.evaluation.extensions.stepgame.reasoner import MODEL_PLUS_REASONER
from roomspace.evaluation.extensions.stepgame.tree import TREE_OF_THOUGHTS

STEPGAME = Extension(
    tables=LINK_MAP_CALCULATE.tables,
    prompts=(LINK_MAP_CALCULATE, TREE_OF_THOUGHTS, MODEL_PLUS_REASONER),
)
