"""Stories: answering through the solver, and asking the same question of a picture."""
