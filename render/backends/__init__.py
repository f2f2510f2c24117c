"""The programs that draw."""
