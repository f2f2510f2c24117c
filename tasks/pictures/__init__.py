"""Questions about pictures of a room."""
