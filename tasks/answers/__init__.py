"""Ask for an answer, find it in a reply, and mark it. Only the standard library is imported."""
