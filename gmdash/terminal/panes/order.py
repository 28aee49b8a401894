"""The initiative pane."""

from collections.abc import Sequence
from functools import partial

from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, _
from gmdash.present.model import Card, Fight, Member, Turn
from gmdash.terminal.boxes import Row, side_by_side
from gmdash.terminal.lines import blank, cells, fit, joined, tinted, width_of
from gmdash.terminal.panes import members
from gmdash.terminal.panes.members import SPACE, Widths
from gmdash.terminal.panes.pane import Scroll
from gmdash.terminal.panes.roster import Entry, Roster

NARROWEST_LIST = 36


def _folds_away(member: Member) -> bool:
    return member.card.standing == "fallen" and member.mark != "acting"


class OrderPane(Roster):
    """From groups folded, to everyone on a row of their own, to the party's places shown too."""

    name = "order"

    def __init__(
        self, fight: Fight, selected: str | None, scroll: Scroll, width: int, language: Language
    ) -> None:
        super().__init__(fight, selected, scroll, width, language)
        self.title, self.note = language.line(_("Initiative")), tinted(fight.next_up, "dim")
        self._whole_width = width
        self._turns = [*fight.order, *(Turn((vehicle,), None) for vehicle in fight.vehicles)]
        self._fallen_foes: list[Member] = []
        #: The other side's turns, each with those of its members who are still up.
        self._standing: list[tuple[Turn, list[Member]]] = []
        for turn in self._turns:
            foes = [member for member in turn.members if not member.card.in_party]
            self._fallen_foes += filter(_folds_away, foes)
            if standing := [member for member in foes if not _folds_away(member)]:
                self._standing.append((turn, standing))
        groups = [cells(turn.group) for turn, standing in self._standing if standing[1:]]
        self._group_width = min(max(groups, default=0), max(8, width // 4))
        fallen_row = 1 if self._fallen_foes else 0
        folded = sum(self._folded_height(*place) for place in self._standing) + fallen_row
        unfolded = sum(len(standing) for _turn, standing in self._standing) + fallen_row
        whole = sum(len(turn.members) for turn in self._turns)
        if not fight.ranked:
            whole -= sum(member.card.kind != "vehicle" for member in fight.party)
        self._most_lists = max(1, (width + 2) // (NARROWEST_LIST + 2))
        self._folded_rows = folded
        self.forms = (max(1, -(-folded // self._most_lists)), max(1, unfolded), max(1, whole))

    def _chips(self, turn: Turn, standing: Sequence[Member]) -> list[list[tuple[Card, Line]]]:
        room = self._width - self._lead_width - 2 - self._group_width
        return members.chip_rows(tuple(member.card for member in standing), turn.group, room)

    def _folded_height(self, turn: Turn, standing: Sequence[Member]) -> int:
        return len(self._chips(turn, standing)) if standing[1:] else 1

    def lists_everyone(self, height: int) -> bool:
        return height >= self.forms[2]

    def rows(self, height: int) -> list[Row]:
        hint = _("No foes yet.") if self._fight.party else _("Nobody is in the fight yet.")
        if self.lists_everyone(height):
            return self._page(self._everyone(), height, hint)
        lists = min(self._most_lists, -(-self._folded_rows // height)) or 1
        self._width = (self._whole_width + 2) // lists - 2
        rows = self._page(self._folded(height * lists), height * lists, hint)
        return rows if lists == 1 else side_by_side(rows, height, self._width)

    def _everyone(self) -> list[Entry]:
        self.shows_ranks = False
        numbers = (member.card.initiative for turn in self._turns for member in turn.members)
        self._initiative_width = max(
            (len(str(number)) for number in numbers if number is not None), default=0
        )
        entries, noted = [], set()
        for member in (member for turn in self._turns for member in turn.members):
            if not member.card.in_party:
                notes = "" if member.card.notes in noted else member.card.notes
                entries.append(Entry([member], partial(self._with_notes, member, notes), True))
                noted.add(notes)
            elif self._fight.ranked:
                entries.append(Entry([member], partial(self._place_of, member)))
        return entries

    def _with_notes(self, member: Member, notes: str, widths: Widths) -> Row:
        row = self._single(member, None, widths)
        if notes and width_of(row.line) + len(notes) + 2 <= self._width:
            return row._replace(line=[*row.line, blank(2), Span(" ".join(notes.split()), "secret")])
        return row

    def _place_of(self, member: Member, widths: Widths) -> Row:
        """The party has its own pane, so here a name is enough."""
        card = member.card
        name = Span(card.name, "party" if card.standing == "active" else "dim")
        return self._row(card, [*self._lead(member, None), members.side_sign(card), name])

    def _folded(self, height: int) -> list[Entry]:
        """The smallest groups stay open, as far as there is room."""
        heights = [self._folded_height(*place) for place in self._standing]
        spare = height - sum(heights) - (1 if self._fallen_foes else 0)
        opened = set()
        for index in sorted(range(len(heights)), key=lambda index: len(self._standing[index][1])):
            more = len(self._standing[index][1]) - heights[index]
            if more <= max(0, spare):
                opened.add(index)
                spare -= more
        entries: list[Entry] = []
        for index, (turn, standing) in enumerate(self._standing):
            if index in opened:
                entries += [Entry([m], partial(self._single, m, turn.rank), True) for m in standing]
            else:
                entries += self._group(turn, standing)
        if self._fallen_foes:
            entries.append(Entry(self._fallen_foes, partial(self._fallen, self._fallen_foes)))
        return entries

    def _group(self, turn: Turn, standing: Sequence[Member]) -> list[Entry]:
        lead = next((member for member in standing if member.mark != "acted"), standing[0])
        title = [
            *self._lead(lead, turn.rank),
            members.side_sign(lead.card),
            *fit([Span(turn.group)], self._group_width),
        ]
        entries, first = [], 0
        for chips in self._chips(turn, standing):
            entries.append(Entry(standing[first : first + len(chips)], partial(self._chip_row, title, chips)))
            title, first = [blank(width_of(title))], first + len(chips)
        return entries

    def _chip_row(self, title: Line, chips: list[tuple[Card, Line]], widths: Widths) -> Row:
        line = [*title, SPACE, *joined([self._pick(card, chip) for card, chip in chips], SPACE)]
        cards = [card for card, _chip in chips]
        if all(card.weapon == cards[0].weapon for card in cards):
            line = members.followed_by(line, [tuple(tinted(cards[0].weapon, "dim"))], self._width)
        return self._shared_row(cards, line)
