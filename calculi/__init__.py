"""One file a calculus: its geometry, relations and words."""

from roomspace.calculi.calculus import PointCalculus

__all__ = ["PointCalculus"]
