"""What every dialog is, and what it may ask of the dashboard."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from gmdash.core.refusal import NotNow, Refusal
from gmdash.core.text import Span, Text
from gmdash.render.boxes import MARGINS, Row
from gmdash.render.lines import spans, wrap
from gmdash.render.page import Interactive
from gmdash.session.session import Session


class Host(Protocol):
    session: Session

    def submit(
        self,
        line: str,
        *,
        answers: Sequence[int | None] = (),
        amending: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Close the dialog and run a command."""

    def close_dialog(self) -> None: ...


class Dialog(Interactive):
    """Its lines, `height` at most, replace the dashboard's last ones. It gets every key but Esc."""


def text_rows(texts: Iterable[Text], width: int, count: int, tone: str = "") -> list[Row]:
    """Exactly `count` rows, so that a dialog keeps its size while the GM types."""
    rows: list[Row] = []
    for text in texts:
        rows += map(Row, wrap(spans(text, tone), width - MARGINS, 2))
        if len(rows) > count:
            return [*rows[: count - 1], Row([*rows[count - 1].line, Span(" …", "dim")])]
    return rows + [Row([])] * (count - len(rows))


def preview_rows(
    session: Session, line: str, width: int, count: int, *, amending: bool = False, patient: bool = False
) -> list[Row]:
    """What Enter would do, or why it would be refused; but if `patient`, not what is yet to be typed."""
    try:
        return text_rows(session.preview(line, amending=amending), width, count)
    except Refusal as refusal:
        return text_rows(
            [] if patient and not isinstance(refusal, NotNow) else refusal.problems, width, count, "warn"
        )
