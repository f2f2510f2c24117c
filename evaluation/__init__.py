"""Run models, score their replies and report."""
