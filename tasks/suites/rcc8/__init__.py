"""Reasoning in the region connection calculus, after Cohn and Blackwell (2024)."""
