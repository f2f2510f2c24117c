"""Tell the user what would otherwise pass in silence: warnings, retries and long waits."""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 60
_LOGGER = "inspect_ai.model"
_RETRY = re.compile(r" retry \d+ \(retrying in .*?\)(?: \[(?P<cause>.*?)\])?")


class Notices(logging.Handler):
    """Each line is said once, or for a retry once in `QUIET_SECONDS`."""

    def __init__(self, model: str, notify: Callable[[str], None]) -> None:
        super().__init__()
        self._model, self._notify = model, notify
        self._said: dict[str, float] = {}
        self._last_reply = time.monotonic()

    def say(self, line: str, once_for: str | None = None) -> None:
        if (once_for or line) not in self._said:
            self._said[once_for or line] = time.monotonic()
            self._notify(f"{self._model}: {line}")

    def replied(self) -> None:
        self._last_reply = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        if retry := _RETRY.search(record.getMessage()):
            cause = retry["cause"] or "no cause given"
            what = "got no reply within --timeout" if "Timeout" in cause else f"failed ({cause})"
            line = f"a request {what}, and is sent again"
            if time.monotonic() - self._said.get(line, 0) > QUIET_SECONDS:
                self._said.pop(line, None)
            self.say(line)
        elif record.levelno >= logging.WARNING:
            self.say(" ".join(record.getMessage().split()))

    @contextmanager
    def listening(self) -> Iterator[None]:
        logger, ended = logging.getLogger(_LOGGER), threading.Event()
        level, root_level = logger.level, logging.root.level
        logger.setLevel(logging.DEBUG + 1)  # Retries are logged below INFO.
        logger.addHandler(self)
        self.replied()
        threading.Thread(target=self._watch, args=[ended], daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            logger.removeHandler(self)
            logger.setLevel(level)
            logging.root.setLevel(root_level)  # Inspect raises it, which would hide our warnings.

    def _watch(self, ended: threading.Event) -> None:
        while not ended.wait(QUIET_SECONDS / 2):
            if minutes := int((time.monotonic() - self._last_reply) / QUIET_SECONDS):
                self.say(f"no reply for {minutes} min; still waiting")
