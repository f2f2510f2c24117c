"""Models that act step by step, in puzzles and in rooms.

`roomspace.envs` needs the `gym` extra and `score` does not, so it is imported late throughout.
"""
