"""Path puzzles, a move at a time."""
