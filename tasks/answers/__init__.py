"""Find the answer in a model's text."""
