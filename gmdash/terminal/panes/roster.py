"""What the two lists of combatants share: rows, marks, the selection and paging."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, Text
from gmdash.present.model import Card, Fight, Member
from gmdash.terminal.boxes import SELECTED, Row
from gmdash.terminal.lines import blank, joined, page_start, tinted, wrap
from gmdash.terminal.panes import members
from gmdash.terminal.panes.members import DOT, SPACE, Widths
from gmdash.terminal.panes.pane import Pane, Scroll

MARKS = {"acting": Span("▸", "heading"), "acted": Span("✓", "dim")}
MAX_FALLEN_NAMED = 30


class Entry(NamedTuple):
    """One row, which is drawn only if it is in sight."""

    members: Sequence[Member]
    draw: Callable[[Widths], Row]
    #: It lines up with the other rows of a single combatant.
    in_columns: bool = False


class Roster(Pane):
    name: str
    least = 3

    def __init__(
        self, fight: Fight, selected: str | None, scroll: Scroll, width: int, language: Language
    ) -> None:
        self._fight, self._selected, self._scroll = fight, selected, scroll
        self._width, self._language = width, language
        last_rank = max((turn.rank or 0 for turn in fight.order), default=0)
        self._rank_width = len(str(last_rank)) if fight.ranked else 1
        #: Without the party in the list of turns, a number beside each name gives the order.
        self.shows_ranks = fight.ranked
        self._initiative_width = 0

    def _lead(self, member: Member, rank: int | None) -> Line:
        mark = MARKS.get(member.mark)
        if mark is None:
            mark = Span(
                str(rank) if rank and self.shows_ranks and member.card.standing == "active" else "", "dim"
            )
        lead = [Span(mark.text.rjust(self._rank_width if self.shows_ranks else 1) + " ", mark.tone)]
        if self._initiative_width:
            number = "" if member.card.initiative is None else str(member.card.initiative)
            lead.append(Span(number.rjust(self._initiative_width) + " ", "dim"))
        return lead

    @property
    def _lead_width(self) -> int:
        marks = self._rank_width if self.shows_ranks else 1
        return marks + 1 + (self._initiative_width and self._initiative_width + 1)

    def _row(self, card: Card, line: Line) -> Row:
        chosen = card.name == self._selected
        return Row(line, SELECTED if chosen else SPACE, chosen, f"select:{self.name}:{card.name}")

    def _single(self, member: Member, rank: int | None, widths: Widths) -> Row:
        card = member.card
        line = [*self._lead(member, rank), *members.head_of(card, widths), *members.tags_of(card)]
        line = members.followed_by(line, members.extras_of(member), self._width, DOT if card.tags else SPACE)
        return self._row(card, line)

    def _pick(self, card: Card, line: Line) -> Line:
        """One of several combatants on a row."""
        action = f"select:{self.name}:{card.name}"
        if card.name == self._selected:
            return [Span("".join(span.text for span in line), "chosen", action)]
        return tinted(line, action=action)

    def _shared_row(self, cards: Sequence[Card], line: Line) -> Row:
        holds_selection = any(card.name == self._selected for card in cards)
        return Row(line, SELECTED if holds_selection else SPACE, action=f"select:{self.name}:{cards[0].name}")

    def _fallen(self, fallen: Sequence[Member], widths: Widths) -> Row:
        cards = sorted((member.card for member in fallen), key=lambda card: card.name != self._selected)
        names = [self._pick(card, [Span(card.name, "dim")]) for card in cards[:MAX_FALLEN_NAMED]]
        count = [blank(self._lead_width), Span(f"✗ {len(cards)}  ", "bad")]
        return self._shared_row(cards, [*count, *joined(names, Span(", ", "dim"))])

    def _page(self, entries: Sequence[Entry], height: int, hint: Text) -> list[Row]:
        """The entries around the selection, else around the acting person."""
        if not entries:
            return [Row(line) for line in wrap(self._language.line(hint, "dim"), self._width)][:height]
        start = 0
        if len(entries) > height:
            anchor = self._anchor(entries)
            self._scroll.offset = max(-anchor, min(self._scroll.offset, len(entries) - 1 - anchor))
            start = page_start(len(entries), anchor + self._scroll.offset, height)
            self.note = [Span(f"{start + 1}-{start + height}/{len(entries)}", "dim")]
        else:
            self._scroll.offset = 0
        shown = entries[start : start + height]
        cards = [entry.members[0].card for entry in shown if entry.in_columns]
        widths = members.widths_for(cards, self._width - self._lead_width)
        return [entry.draw(widths) for entry in shown]

    def _anchor(self, entries: Sequence[Entry]) -> int:
        acting = None
        for index, entry in enumerate(entries):
            for member in entry.members:
                if member.card.name == self._selected:
                    return index
                if acting is None and member.mark == "acting":
                    acting = index
        return acting or 0
