"""What the players see, for the GM to check or to turn towards them."""

from gmdash.core.controls import Focus
from gmdash.core.text import _
from gmdash.render.board import Board, header
from gmdash.render.boxes import hint, hints, key_label
from gmdash.render.lines import Frame
from gmdash.render.page import Page
from gmdash.session.feed import PlayersFeed


class PlayersPreview(Page):
    """It takes no commands, since their previews and refusals could name a secret."""

    def __init__(self, feed: PlayersFeed, closing_key: str) -> None:
        self._feed, self._closing_key, self._board = feed, closing_key, Board()

    def draw(self, width: int, height: int) -> Frame:
        view = self._feed.view(self._feed.last)
        panes = self._board.draw(self._feed, self._feed.last, Focus(view), width, max(1, height - 2))
        keys = [
            hint(key_label(self._closing_key), _("back to the GM's view"), "key:escape"),
            hint("Tab ↑↓", _("scroll")),
        ]
        return [header(view, [_("players' view").toned("chosen")], width), *panes, hints(keys, width)][
            :height
        ]

    def press(self, key: str) -> None:
        self.done = key in (self._closing_key, "escape", "q")
        self._board.press(key)

    def wheel(self, x: int, y: int, rows: int) -> None:
        self._board.scroll(self._board.pane_at(x, y - 1), rows)
