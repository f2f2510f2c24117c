"""Path puzzles under the seven rules of SPaRC (Kaesberg et al., 2025)."""
