"""What `roomspace eval` adds to a plain Inspect task: it keeps each reply, and can halt."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from roomspace.evaluation.appending import WriteFailed
from roomspace.evaluation.reply import Reply

MAX_FAILURES = 10
_POLL_SECONDS = 0.05


class _Halted(Exception):
    """An earlier failure, or the user, has ended the run."""


@dataclass
class RunHooks:
    repeat: int = 0
    record: Callable[[Reply], None] = lambda reply: None
    failures: list[Exception] = field(default_factory=list)
    _under_way: dict[asyncio.Timeout, asyncio.AbstractEventLoop] = field(default_factory=dict)
    _is_interrupted: bool = False

    @property
    def is_halted(self) -> bool:
        is_unwritable = any(isinstance(error, WriteFailed) for error in self.failures)
        return self._is_interrupted or is_unwritable or len(self.failures) >= MAX_FAILURES

    def check(self) -> None:
        if self.is_halted:
            raise _Halted

    @asynccontextmanager
    async def attempting(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None) as deadline:
                self._under_way[deadline] = asyncio.get_running_loop()
                try:
                    yield
                finally:
                    del self._under_way[deadline]
        except Exception as error:
            self.failures.append(error)
            # Inspect cancels what is under way when it gives up, though that is already paid for.
            while self.is_halted and self._under_way:
                await asyncio.sleep(_POLL_SECONDS)
            raise

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl-C and SIGTERM end the attempts. Raised inside Inspect, they can break its loop."""
        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
        heeded = (number for number in numbers if signal.getsignal(number) != signal.SIG_IGN)
        before = {number: signal.signal(number, self._interrupt) for number in heeded}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        if self._is_interrupted:
            raise KeyboardInterrupt

    def _interrupt(self, *_: object) -> None:
        if not self._is_interrupted:
            self._is_interrupted = True
            for loop in set(self._under_way.values()):
                loop.call_soon_threadsafe(self._end_attempts)

    def _end_attempts(self) -> None:
        for deadline in self._under_way:
            deadline.reschedule(0)
