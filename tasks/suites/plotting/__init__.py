"""Lettered points on a text grid, after Yan and others (2023)."""
