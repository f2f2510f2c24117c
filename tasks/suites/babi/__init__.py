"""bAbI's two spatial tasks: 17, positions, and 19, path finding."""
