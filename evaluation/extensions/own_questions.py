"""A user's own questions, whose free answers no rule can mark."""

from roomspace.evaluation.extensions.extension import Extension

OWN_QUESTIONS = Extension(tables=("questions",), is_judged=True, reads_places=True)
