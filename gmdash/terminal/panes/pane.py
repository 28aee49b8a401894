"""What the layout needs of a pane."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from gmdash.core.text.message import Line
from gmdash.terminal.boxes import Row


class Pane(ABC):
    """A pane at one width. It has several forms, and draws the fullest that fits the rows it is given."""

    title: Line
    #: Shown at the right of its title. `rows` may change it.
    note: Line = []
    #: The rows that each form needs, from the leanest up.
    forms: Sequence[int]
    #: The fewest rows that are of any use, if it has to scroll or be cut.
    least = 1

    @abstractmethod
    def rows(self, height: int) -> list[Row]:
        """At most `height` of them."""

    def form_for(self, height: int) -> int:
        return max((form for form, needed in enumerate(self.forms) if needed <= height), default=0)


class Scroll:
    """How far a pane is scrolled. It outlives the pane, which is made again for each frame."""

    def __init__(self) -> None:
        self.offset = 0

    def window(self, rows: list[Row], height: int) -> list[Row]:
        self.offset = max(0, min(self.offset, len(rows) - height))
        return rows[self.offset : self.offset + height]
