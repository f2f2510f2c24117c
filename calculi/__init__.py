"""One file a calculus: its geometry, relations and words."""

from roomspace.calculi.boxes import BoxCalculus
from roomspace.calculi.calculus import PointCalculus
from roomspace.calculi.poses import PoseCalculus

__all__ = ["BoxCalculus", "PointCalculus", "PoseCalculus"]
