"""A parametric model of every type of object."""

from roomspace.render.geometry.models.library import model_of

__all__ = ["model_of"]
