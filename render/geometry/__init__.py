"""A scene as meshes and materials."""
