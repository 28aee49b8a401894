"""The Textual app: it owns the terminal, hands each event to the top page, and shows that page's frame."""

import asyncio
import gc
import signal
import string
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.app import App, ComposeResult
from textual.keys import Keys

from gmdash.core.refusal import Refusal
from gmdash.core.text import Text
from gmdash.render import theme
from gmdash.render.lines import Frame, action_at, fit, spans, wrap
from gmdash.render.page import Page, Pages
from gmdash.storage import places
from gmdash.ui.canvas import Canvas
from gmdash.ui.preferences import Preferences

WORD_MOVES = {"alt+b": "ctrl+left", "alt+f": "ctrl+right"}


def _keep_keys_after_escape() -> None:
    """Textual reads a key typed soon after Esc as Alt and that key, and mostly drops the Esc.

    It has no setting for this, so its table is told that these are two keys. Alt+B and Alt+F, which move
    by a word, are the same bytes as Esc and a hotkey: `Gmdash._press` tells them apart.
    """
    table = cast(dict[str, Any], ANSI_SEQUENCES_KEYS)
    for character in set(string.printable[:95]) - set("[]OP"):
        table[f"\x1b{character}"] = (Keys.Escape, SimpleNamespace(value=character))
    for control in "\r\t\x0f\x10\x13":
        table[f"\x1b{control}"] = (Keys.Escape, *table[control])
    for key in WORD_MOVES:
        table[f"\x1b{key[-1]}"] = (SimpleNamespace(value=key),)


_keep_keys_after_escape()


class Gmdash(App[None]):
    CSS = "Screen { layout: horizontal; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "gmdash"

    def __init__(self, first: Page, preferences: Preferences) -> None:
        super().__init__()
        self._first, self._preferences = first, preferences
        self._canvas = Canvas()
        self._stale = True
        self._trouble: Text | None = None

    @property
    def frame(self) -> Frame:
        return self._canvas.frame

    def compose(self) -> ComposeResult:
        self._pages = Pages(self._first, self._invalidate)
        yield from self._canvas.columns

    def on_mount(self) -> None:
        self._paint()
        self.call_after_refresh(self._settle)
        if not self.is_headless:
            loop = asyncio.get_running_loop()
            signal.signal(signal.SIGTERM, lambda *received: loop.call_soon_threadsafe(self.exit))

    def _settle(self) -> None:
        """What start-up made is here to stay: the collector need never walk it."""
        if not gc.isenabled():
            gc.freeze()
            gc.set_threshold(20_000)  # More than a frame makes, so that none is interrupted.
            gc.enable()

    async def on_unmount(self) -> None:
        await asyncio.gather(*self._pages.close(), return_exceptions=True)

    async def on_event(self, event: events.Event) -> None:
        """Keys skip Textual's focus and bindings, whose queues would let fast typing overtake a form."""
        if isinstance(event, events.Key):
            self._press(event.character if event.is_printable and event.character else event.key)
        elif isinstance(event, events.Paste):
            self._handle(lambda page: page.paste(event.text))
        elif isinstance(event, events.MouseEvent):
            self._point(event, event.screen_x, event.screen_y)
        else:
            await super().on_event(event)

    def _press(self, key: str) -> None:
        typing = self._pages.top.typing
        if key in WORD_MOVES:
            for meant in [WORD_MOVES[key]] if typing else ["escape", key[-1]]:
                self._press(meant)
        elif key == "ctrl+c" and typing:
            self._press("escape")
        elif key in ("ctrl+c", "ctrl+q"):
            self.exit()
        else:
            self._handle(lambda page: page.press(key))

    def _point(self, event: events.MouseEvent, x: int, y: int) -> None:
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._handle(
                lambda page: page.wheel(x, y, 2 if isinstance(event, events.MouseScrollDown) else -2)
            )
        elif (
            isinstance(event, events.MouseDown)
            and 0 <= y < len(self.frame)
            and (action := action_at(self.frame[y], x))
        ):
            self._handle(lambda page: page.act(action))

    def on_resize(self) -> None:
        self._invalidate()

    def _handle(self, event: Callable[[Page], None]) -> None:
        if self.return_code is not None:
            return
        self._trouble = None
        try:
            if not self._pages.handle(event):
                self.exit()
        except Exception as error:
            self._trouble = _explained(error)
        self._invalidate()

    def _invalidate(self) -> None:
        self._stale = True
        self.check_idle()

    def on_idle(self) -> None:
        """A burst of keys is drawn once."""
        if self._stale and self._canvas.columns[0].is_attached:
            self._paint()

    def _paint(self) -> None:
        self._stale = False
        width, height = self.size
        try:
            frame = self._pages.top.draw(max(8, width), max(1, height))
        except Exception as error:
            frame, self._trouble = [fit([], width)] * height, _explained(error)
        if self._trouble:
            lines = [fit(line, width) for line in wrap(spans(self._trouble, "bad"), width)][:height]
            frame = frame[: height - len(lines)] + lines
        self._canvas.show(frame, self.size, theme.wanted(self._preferences.theme))


def _explained(error: Exception) -> Text:
    """Whatever goes wrong on screen, the fight goes on."""
    return error.problems[0] if isinstance(error, Refusal) else places.report_bug("screen")
