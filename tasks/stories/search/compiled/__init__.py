"""The inner loops of the search. They know numbers and tables, and no calculus."""
