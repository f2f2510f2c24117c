"""Questions across several pictures of one room, from cameras that a person might hold."""
