"""Our own rasteriser."""
