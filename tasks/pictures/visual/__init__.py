"""Questions that a picture of a room answers."""
