"""The grid solver and the algebraic solver. They know tables, and no calculus by name."""
