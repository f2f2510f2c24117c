"""Where a person can stand in a scene, and the ways between such places."""
