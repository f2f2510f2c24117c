"""All that is particular to one task. The rest of `evaluation` reaches it through `registry`."""
