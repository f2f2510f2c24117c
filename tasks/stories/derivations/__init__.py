"""Steps that reach an answer, for the column `reasoning`. `derivation.py` is the way in."""
