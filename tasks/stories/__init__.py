"""Constraint networks, their wording, and questions about pictures."""
