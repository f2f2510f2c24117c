"""Run a model through Inspect, which the `eval` extra brings."""
