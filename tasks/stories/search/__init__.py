"""The search for networks whose answers nothing gives away. `balanced.py` is the way in."""
