"""Walks through houses, and questions about what they showed."""
