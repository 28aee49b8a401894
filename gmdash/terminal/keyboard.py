"""The decoder on an event loop's clock, for the GM's terminal and a viewer's alike."""

import asyncio
from collections.abc import Callable

from gmdash.terminal.decoder import Decoder
from gmdash.terminal.sequences import Event


class Keyboard:
    def __init__(self, deliver: Callable[[list[Event]], object]) -> None:
        self._deliver, self._decoder = deliver, Decoder()
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None

    def receive(self, data: bytes) -> None:
        self._pass_on(self._decoder.feed(data, self._loop.time()))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _expire(self) -> None:
        self._pass_on(self._decoder.expire(self._loop.time()))

    def _pass_on(self, events: list[Event]) -> None:
        self.stop()
        if self._decoder.deadline is not None:
            self._timer = self._loop.call_at(self._decoder.deadline, self._expire)
        if events:
            self._deliver(events)
