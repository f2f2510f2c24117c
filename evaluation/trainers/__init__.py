"""Adapters for trainers: their data formats and their reward functions."""
