"""Stories about a room: constraint networks, their wording, and their proofs."""
