"""Every kind of question, each in one shape: generate, check and mark.

These names are for plug-ins. They load late, since marking a reply needs none of them.
"""

from typing import TYPE_CHECKING

from roomspace.core.lazy import lazy_names

if TYPE_CHECKING:
    from roomspace.render.cameras.camera import Camera
    from roomspace.tasks.question import Question
    from roomspace.tasks.room_task import RoomTask

__all__ = ["Camera", "Question", "RoomTask"]
__getattr__ = lazy_names(
    __name__,
    {
        "Camera": "render.cameras.camera",
        "Question": "tasks.question",
        "RoomTask": "tasks.room_task",
    },
)
