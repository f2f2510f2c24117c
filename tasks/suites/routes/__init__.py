"""Shortest paths among obstacles, after Yan and others (2023)."""
