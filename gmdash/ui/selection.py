"""Who is selected, and how the arrows and the mouse move about the panes."""

from gmdash.core.encounter import Blow, View
from gmdash.render import roster
from gmdash.render.board import Board

LISTS = {"party": roster.party_names, "order": roster.order_names}


class Selection:
    def __init__(self, board: Board) -> None:
        self._board = board
        #: Selected names, the latest first.
        self.trail: list[str] = []
        #: What the last command's attack was after, until someone else is selected.
        self.aim: Blow | None = None

    def select(self, name: str | None) -> None:
        if name:
            self.aim = self.aim if self.aim and self.aim.target == name else None
            self.trail = [name, *(other for other in self.trail[:30] if other != name)]

    def follow(self, view: View, *, turn_moved: bool) -> None:
        """After a command: back to the acting person if the turn moved or the selection is gone."""
        gone = not self.trail or self.trail[0] not in view.sheets
        self.trail = [name for name in self.trail if name in view.sheets]
        if turn_moved or gone:
            self.select(view.turn or next(iter(self.trail or view.listed), None))
            self._board.pane = "order" if self._board.pane == "party" else self._board.pane

    def press(self, key: str, view: View) -> None:
        board = self._board
        if key in ("up", "down"):
            self.move(board.pane, 1 if key == "down" else -1, view)
        elif key in ("home", "end") and board.pane in LISTS:
            names = LISTS[board.pane](view)
            self.select(names[0 if key == "home" else -1] if names else None)
        elif key in ("left", "right"):
            board.pane = "party" if key == "left" else "order"
            self.move(board.pane, 0, view)
        else:
            board.press(key)
            if key.endswith("tab"):
                self.move(board.pane, 0, view)

    def move(self, pane: str, step: int, view: View) -> None:
        if pane not in LISTS:
            self._board.scroll(pane, step)
        elif names := LISTS[pane](view):
            current = self.trail[0] if self.trail else ""
            self.select(names[(names.index(current) + step) % len(names)] if current in names else names[0])
