"""Ways to put a question to a model."""
