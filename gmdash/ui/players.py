"""What the players see, for the GM to check or to turn towards them."""

from gmdash.core.text.message import _
from gmdash.present.presenter import Presenter
from gmdash.terminal.bars import Hint, key_bar, key_label
from gmdash.terminal.lines import Frame
from gmdash.terminal.page import Page
from gmdash.terminal.panes.board import Board, Looking, header


class PlayersPreview(Page):
    """It takes no commands, since their previews and refusals could name a secret."""

    def __init__(self, presenter: Presenter, closing_key: str) -> None:
        self._presenter, self._closing_key, self._board = presenter, closing_key, Board(presenter)

    def draw(self, width: int, height: int) -> Frame:
        language, position = self._presenter.language, self._presenter.feed.last
        top = header(self._presenter.fight(position), [language.line(_("players' view"), "chosen")], width)
        panes = self._board.draw(Looking(position), width, max(1, height - 2))
        keys = [
            Hint(key_label(self._closing_key), _("back to the GM's view"), "key:escape"),
            Hint("Tab ↑↓", _("scroll")),
        ]
        return [top, *panes, key_bar(keys, width, language)][:height]

    def press(self, key: str) -> None:
        self.done = key in (self._closing_key, "escape", "q")
        self._board.press(key)

    def wheel(self, x: int, y: int, rows: int) -> None:
        self._board.scroll(self._board.pane_at(x, y - 1), rows)
