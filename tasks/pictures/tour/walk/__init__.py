"""Where the camera of a tour goes, and which way it looks."""
