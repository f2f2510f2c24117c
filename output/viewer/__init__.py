"""A static site for looking through a dataset."""
