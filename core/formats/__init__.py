"""One file for each format that records come in."""
