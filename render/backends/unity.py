"""Start AI2-THOR's Unity, or say why it cannot start."""

import ctypes.util
import os
import platform
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from roomspace.core.errors import BadInput, require
from roomspace.core.records import Row

DOWNLOAD_SECONDS, START_SECONDS = 1800, 180

_LONGEST_CAUSE = 300


def failure(cause: object) -> BadInput:
    words = " ".join(str(cause).split())[:_LONGEST_CAUSE].rstrip(".")
    return BadInput(f"--renderer thor: {words}; --renderer cpu needs no Unity")


def choose_platform() -> Any:
    """The platform to ask AI2-THOR for, or None for its own choice. Starts nothing."""
    try:
        platforms = require("ai2thor.platform", "thor")
    except BadInput as error:
        raise failure(error) from error
    system, machine = platform.system(), platform.machine()
    if system == "Darwin":
        return None
    if (system, machine) != ("Linux", "x86_64"):
        raise failure(f"AI2-THOR has no build for {system} on {machine}")
    if any(character.isdigit() for character in os.environ.get("CUDA_VISIBLE_DEVICES", "")):
        for tool in ("vulkaninfo", "nvidia-smi"):
            if not shutil.which(tool):
                raise failure(f"with CUDA_VISIBLE_DEVICES set, AI2-THOR needs {tool} on the PATH")
    if os.environ.get("DISPLAY"):
        return None
    if not ctypes.util.find_library("vulkan"):
        raise failure(
            "Unity needs an X display or Vulkan, and neither DISPLAY nor libvulkan is here"
        )
    return platforms.CloudRendering


def start(house: Row, columns: int, rows: int, depth: bool) -> Any:
    """A controller that has been sent `house`."""
    options = {
        "platform": choose_platform(),
        "width": columns,
        "height": rows,
    }
    controller_class = require("ai2thor.controller", "thor").Controller
    _watched(
        lambda: controller_class(download_only=True, **options), DOWNLOAD_SECONDS, "fetching Unity"
    )
    # Made in two steps, so that a Unity whose start hangs can still be stopped.
    controller = controller_class.__new__(controller_class)
    options |= {
        "scene": house,
        "renderInstanceSegmentation": True,
        "renderDepthImage": depth,
        "makeAgentsVisible": False,
    }
    try:
        _watched(lambda: controller.__init__(**options), START_SECONDS, "starting Unity")
    except BaseException:
        stop(controller)
        raise
    return controller


def stop(controller: Any) -> None:
    with suppress(Exception):  # A controller that never finished starting lacks some of its parts.
        controller.stop()


def _watched(work: Callable[[], object], seconds: float, doing: str) -> None:
    """AI2-THOR has no time limit on opening its pipe to Unity."""
    errors: list[Exception] = []

    def run() -> None:
        try:
            work()
        except Exception as error:  # It raises plain `Exception` too.
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if thread.is_alive():
        raise failure(f"{doing} took over {seconds} s (see ~/.ai2thor/log/unity.log)")
    if errors and "Invalid commit_id" in str(errors[0]):
        raise failure("Unity's build could not be downloaded; is the network down?") from errors[0]
    if errors:
        raise failure(f"{doing} failed: {errors[0]}") from errors[0]
