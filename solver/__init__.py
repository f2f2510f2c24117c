"""One solver for each domain. They know tables, and no calculus by name."""
