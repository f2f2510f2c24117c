"""Figures as tables, plots and a page."""
