"""Shapes in nested blocks, after SpartQA and SpaRTUN."""
