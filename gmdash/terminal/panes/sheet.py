"""The selected combatant's whole sheet, and the notes that the GM needs in sight."""

from functools import lru_cache

from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, _
from gmdash.present.model import Attention, Note, Sheet
from gmdash.terminal.boxes import WITHHELD, Row
from gmdash.terminal.lines import flowed, tinted, wrap
from gmdash.terminal.panes.members import DOT, side_sign
from gmdash.terminal.panes.pane import Pane, Scroll

LONGEST_NOTE = 20_000
USUAL_HEIGHT, ROOMY_HEIGHT = 3, 4


class SheetPane(Pane):
    """When they do not all fit, the sheet and each note get an equal share of the rows."""

    def __init__(
        self, attention: Attention, pinned: str, scroll: Scroll, width: int, language: Language
    ) -> None:
        self._scroll, self._language = scroll, language
        self.title, self._blocks = language.line(_("Notes")), list[list[Row]]()
        notes = list(attention.notes)
        sheet = attention.selected
        if sheet:
            card = sheet.member.card
            self.title = [side_sign(card), Span(card.name)]
            self.note = tinted(sheet.kind, "dim")
            self._blocks.append(_sheet_rows(sheet, width, language))
            own = [Note("", card.notes)] if card.notes else []
            notes = own + [note for note in notes if note.text != card.notes]
        if pinned:
            notes.append(Note(language.plain(_("Scenario")), pinned))
        self._blocks += [note_rows(note, width) for note in notes]
        self._blocks = [block for block in self._blocks if block]
        needed = sum(map(len, self._blocks))
        # A steady height keeps the other panes still while the selection moves.
        self.forms = (
            max(USUAL_HEIGHT, len(self._blocks)),
            max(USUAL_HEIGHT, needed),
            max(ROOMY_HEIGHT, needed),
        )
        self.least = max(1, min(len(self._blocks), 3 if pinned else 2))
        self.is_cut = False

    def rows(self, height: int) -> list[Row]:
        whole = [row for block in self._blocks for row in block]
        self.is_cut = len(whole) > height
        window = self._scroll.window(whole, height)
        if not self.is_cut or self._scroll.offset:
            return window
        self.note = self._language.line(_("more ↓"), "dim")
        shares = [0] * len(self._blocks)
        while sum(shares) < height:
            unfinished = (index for index, block in enumerate(self._blocks) if shares[index] < len(block))
            shares[min(unfinished, key=shares.__getitem__)] += 1
        return [row for block, share in zip(self._blocks, shares, strict=True) for row in _cut(block, share)]


def _cut(block: list[Row], height: int) -> list[Row]:
    if not 0 < height < len(block):
        return block[:height]
    return [*block[: height - 1], block[height - 1].followed_by(Span(" …", "dim"))]


@lru_cache(maxsize=64)
def note_rows(note: Note, width: int) -> list[Row]:
    about = [Span(note.about, "label"), Span("  ")] if note.about else []
    text = Span(note.text[:LONGEST_NOTE].replace("\t", " "), "secret")
    return [Row(line, WITHHELD) for line in wrap([*about, text], width)]


@lru_cache(maxsize=64)
def _sheet_rows(sheet: Sheet, width: int, language: Language) -> list[Row]:
    card = sheet.member.card
    parts: list[Line] = [list(part) for part in (*sheet.facts[:60], sheet.member.seat)]
    if card.player:
        parts.append(language.line(_("played by {name}", name=card.player), "dim"))
    if card.initiative is not None:
        parts.append(language.line(_("initiative {n}", n=card.initiative), "dim"))
    return [Row(line) for line in flowed(filter(None, parts), DOT, width)]
