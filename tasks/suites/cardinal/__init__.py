"""Compass directions from a traveller to a landmark, after Cohn and Blackwell (2024)."""
