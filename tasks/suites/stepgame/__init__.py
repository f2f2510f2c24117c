"""StepGame: follow a chain of unit steps between lettered agents."""
