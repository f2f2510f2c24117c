"""Loop closure on maps and kinship in trees, after Yamada and others (2024)."""
