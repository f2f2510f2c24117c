"""What the command `play` does."""

from roomspace.envs.terminal import play

__all__ = ["play"]
