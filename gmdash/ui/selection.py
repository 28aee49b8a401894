"""Who is selected, and how the arrows and the mouse move about the panes."""

from gmdash.core.model.encounter import Blow, View
from gmdash.present.model import Fight
from gmdash.terminal.panes.board import Board

MAX_TRAIL = 30


def names_in(pane: str, fight: Fight) -> list[str]:
    """Whom the arrows go through. In the initiative pane that is the whole order, wherever each is drawn."""
    if pane == "party":
        return [member.card.name for member in fight.party]
    if pane == "order":
        persons = [member for turn in fight.order for member in turn.members]
        return [member.card.name for member in (*persons, *fight.vehicles)]
    return []


class Selection:
    def __init__(self, board: Board) -> None:
        self._board = board
        #: Selected names, the latest first.
        self.trail: tuple[str, ...] = ()
        #: What the last command's attack was after, until someone else is selected.
        self.aim: Blow | None = None
        #: Those whom keys act on together, until Esc or the end of the turn.
        self.marked: tuple[str, ...] = ()

    def toggle_mark(self) -> None:
        for name in self.trail[:1]:
            if name in self.marked:
                self.marked = tuple(other for other in self.marked if other != name)
            else:
                self.marked = (*self.marked, name)

    def jump_to(self, name: str) -> None:
        self._board.pane = "order"
        self.select(name)

    def select(self, name: str | None) -> None:
        if not name:
            return
        if self.aim and self.aim.target != name:
            self.aim = None
        self.trail = (name, *(other for other in self.trail[:MAX_TRAIL] if other != name))
        self._board.rewind_sheet()

    def follow(self, view: View, *, turn_moved: bool) -> None:
        """After a command: back to the acting person if the turn moved or the selection is gone."""
        gone = not self.trail or self.trail[0] not in view.sheets
        self.trail = tuple(name for name in self.trail if name in view.sheets)
        self.marked = () if turn_moved else tuple(name for name in self.marked if name in view.sheets)
        if turn_moved or gone:
            self.select(view.turn or next(iter(self.trail or view.listed), None))
            if self._board.pane == "party":
                self._board.pane = "order"

    def press(self, key: str, fight: Fight) -> None:
        board = self._board
        names = names_in(board.pane, fight)
        if key in ("up", "down"):
            self.move(board.pane, 1 if key == "down" else -1, fight)
        elif key in ("home", "end") and names:
            self.select(names[0 if key == "home" else -1])
        elif key in ("left", "right"):
            board.pane = "party" if key == "left" else "order"
            self.move(board.pane, 0, fight)
        else:
            board.press(key)
            if key.endswith("tab"):
                self.move(board.pane, 0, fight)

    def move(self, pane: str, step: int, fight: Fight) -> None:
        names = names_in(pane, fight)
        if not names:
            self._board.scroll(pane, step)
        elif self.trail and self.trail[0] in names:
            self.select(names[(names.index(self.trail[0]) + step) % len(names)])
        else:
            self.select(names[0])
