"""Pictures of a scene: cameras, furniture models and the rasteriser."""
