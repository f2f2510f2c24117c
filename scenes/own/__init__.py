"""A room of one's own: a floor and a list of things, with the rest filled in."""
