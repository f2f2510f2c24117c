"""How a prompt describes a camera. Keep its height to centimetres, and its angles to degrees."""

from roomspace.render.cameras.camera import Camera


def camera_height(camera: Camera) -> str:
    """Completes "The camera"."""
    return f"is {camera.eye[1]:.2f} m above the floor"


def camera_description(camera: Camera) -> str:
    """Completes "The camera": its height, its tilt and its lens."""
    degrees = round(camera.pitch)
    tilt = f"is tilted {abs(degrees)}° {'down' if degrees > 0 else 'up'}" if degrees else "is level"
    return (
        f"{camera_height(camera)}, {tilt}, and has a field of view of "
        f"{camera.field_of_view:.0f}° from left to right"
    )
