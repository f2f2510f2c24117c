"""Every kind of question, each in one shape: generate, check and mark."""
