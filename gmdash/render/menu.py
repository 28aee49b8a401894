"""A list to pick from, narrowed by typing: the home screen, the palette, a viewer's choice of session."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmdash.core.text import Span, Text, Value, _
from gmdash.core.vocabulary import fold
from gmdash.render.boxes import ESCAPE, MARGINS, SELECTED, Row, box, hint, hints
from gmdash.render.editor import Editor
from gmdash.render.lines import Frame, blank, fit, page_start, spans, width_of, wrap


class Item(NamedTuple):
    label: Value
    detail: Value
    choose: Callable[[], object]
    section: Text | None = None


class Menu:
    def __init__(
        self, title: Value, items: Sequence[Item], for_text: Callable[[str], Item] | None = None
    ) -> None:
        self.title = title
        self._items, self._for_text = items, for_text
        self._editor, self._index = Editor(), 0

    @property
    def typing(self) -> bool:
        return bool(self._editor.text)

    def leaves_on(self, key: str) -> bool:
        """Esc always does; q does unless it is part of a search."""
        return key == "escape" or (key == "q" and not self._editor.text.strip())

    def _matches(self) -> list[Item]:
        if not (typed := self._editor.text.strip()):
            return list(self._items)
        words = [fold(word) for word in typed.split()]
        matches = [
            item for item in self._items if all(word in fold(f"{item.label}{item.detail}") for word in words)
        ]
        matches.sort(key=lambda item: not fold(str(item.label)).startswith(words[0]))
        own = [self._for_text(typed)] if self._for_text else []
        return own + matches if any(mark in typed for mark in "/\\.") else matches + own

    def press(self, key: str) -> None:
        self._editor.problem = None
        matches = self._matches()
        steps = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        if key == "enter" and matches:
            matches[self._index].choose()
        elif key in steps:
            self._index = (self._index + steps[key]) % (len(matches) or 1)
        elif key in ("pageup", "pagedown"):
            self._index = max(0, min(len(matches) - 1, self._index + (10 if key == "pagedown" else -10)))
        else:
            self._editor.press(key)
            self._index = 0

    def paste(self, text: str) -> None:
        self._editor.paste(text)
        if not self._editor.problem:
            self._index = 0

    def act(self, action: str) -> None:
        if action.startswith("item:"):
            self._index = int(action.removeprefix("item:"))
            self.press("enter")

    def _search_rows(self, width: int) -> list[Row]:
        editor = self._editor
        invitation = [] if editor.text else spans(_("type to search"), "faint")
        problem = wrap(spans(editor.problem, "bad"), width - MARGINS) if editor.problem else []
        return [Row([Span("› ", "focus"), *editor.draw(width - 6), *invitation]), *map(Row, problem)]

    def draw(self, width: int, height: int, leave: Value) -> Frame:
        matches = self._matches()
        # Labels line up within a section, and leave the details half of the room if they need it.
        columns: dict[str, int] = {}
        for item in matches:
            room = max((width - MARGINS) // 2 - 2, width - MARGINS - 2 - width_of(spans(item.detail)))
            columns[str(item.section)] = max(
                columns.get(str(item.section), 0), min(width_of(spans(item.label)), room)
            )
        rows, anchor = list[Row](), 0
        for index, item in enumerate(matches):
            if (
                item.section
                and not self._editor.text
                and (index == 0 or item.section != matches[index - 1].section)
            ):
                rows.append(Row(spans(item.section, "label"), divides=True))
            chosen = index == self._index
            anchor = len(rows) if chosen else anchor
            line = [
                *fit(spans(item.label, "name"), columns[str(item.section)]),
                blank(2),
                *spans(item.detail, "dim"),
            ]
            rows.append(
                Row(
                    line if item.detail else spans(item.label, "name"),
                    SELECTED if chosen else Span(" "),
                    chosen,
                    f"item:{index}",
                )
            )
        search = self._search_rows(width)
        room = max(1, height - 3 - len(search))
        start = page_start(len(rows), anchor, room)
        shown = rows[start : start + room] or [Row(spans(_("nothing matches"), "dim"))]
        more = _("more ↓") if start + room < len(rows) else ""
        keys = [
            hint("↑↓", _("select")),
            hint("⏎", _("choose"), "key:enter"),
            hint(ESCAPE, leave, "key:escape"),
        ]
        return [
            *box(self.title, [*search, *shown], width, height - 1, focused=True, note=more),
            hints(keys, width),
        ]
