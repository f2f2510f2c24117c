"""The task `joint`: questions that a story and a picture settle only together."""
