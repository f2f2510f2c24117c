"""Floor plans of several rooms."""
