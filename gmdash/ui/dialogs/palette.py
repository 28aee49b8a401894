"""The palette: every key and every command, found by typing."""

from collections.abc import Sequence

from gmdash.core.text.language import Language
from gmdash.core.text.message import _
from gmdash.terminal.lines import Frame
from gmdash.terminal.menu import Item, Menu
from gmdash.ui.dialogs.dialog import Dialog


class Palette(Dialog):
    def __init__(self, items: Sequence[Item], language: Language) -> None:
        self._menu = Menu(_("Palette"), items, language)

    @property
    def typing(self) -> bool:
        return self._menu.typing

    def draw(self, width: int, height: int) -> Frame:
        return self._menu.draw(width, min(height, max(16, height // 2)), _("cancel"))

    def press(self, key: str) -> None:
        self._menu.press(key)

    def paste(self, text: str) -> None:
        self._menu.paste(text)

    def act(self, action: str) -> None:
        self._menu.act(action)
