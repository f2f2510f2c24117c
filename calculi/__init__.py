"""Qualitative calculi: each one's geometry, relations and words."""
