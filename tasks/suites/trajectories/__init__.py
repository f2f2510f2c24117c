"""Directions and shapes from lists of coordinates, after Xu and others."""
