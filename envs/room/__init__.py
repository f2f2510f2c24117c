"""An agent that walks about a furnished room."""
