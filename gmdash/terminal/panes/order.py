"""The initiative pane."""

from typing import NamedTuple

from gmdash.core.text.language import Language
from gmdash.core.text.message import Span, _
from gmdash.present.model import Fight, Member, Turn
from gmdash.terminal.boxes import Row, side_by_side
from gmdash.terminal.lines import blank, cells, fit, tinted, width_of
from gmdash.terminal.panes import members
from gmdash.terminal.panes.members import Chip
from gmdash.terminal.panes.pane import Scroll
from gmdash.terminal.panes.roster import Entry, Roster, Style, single

NARROWEST_LIST = 36
MAX_FALLEN_NAMED = 30


class Opponents(NamedTuple):
    """Those of the other side who share a turn, and are still up."""

    turn: Turn
    standing: tuple[Member, ...]


class OrderPane(Roster):
    """From groups folded, to each foe on a row of their own, to the fallen and the party's places too."""

    def __init__(
        self, fight: Fight, selected: str | None, scroll: Scroll, width: int, language: Language
    ) -> None:
        super().__init__(selected, scroll, language)
        self.title, self.note = language.line(_("Initiative")), tinted(fight.next_up, "dim")
        self._fight, self._width = fight, width
        self._style = Style("order", width, len(str(fight.turns_in_a_round)) if fight.ranked else 0)
        self._turns = [*fight.order, *(Turn((vehicle,), None) for vehicle in fight.vehicles)]
        self._opponents, self._fallen = _other_side(self._turns)
        groups = [cells(turn.group) for turn, standing in self._opponents if standing[1:]]
        self._group_width = min(max(groups, default=0), max(8, width // 4))
        self._fallen_rows = 1 if self._fallen else 0
        self._heights = self._folded_heights()
        self._folded_rows = sum(self._heights) + self._fallen_rows
        self._most_lists = max(1, (width + 2) // (NARROWEST_LIST + 2))
        unfolded = sum(len(standing) for _turn, standing in self._opponents)
        places = sum(member.card.kind != "vehicle" for member in fight.party) if fight.ranked else 0
        forms = (
            -(-self._folded_rows // self._most_lists),
            unfolded + self._fallen_rows,
            unfolded + len(self._fallen) + places,
        )
        self.forms = [max(1, rows) for rows in forms]

    def _chips(self, opponents: Opponents) -> list[tuple[Chip, ...]]:
        room = self._style.width - self._style.lead_width - 2 - self._group_width
        return members.chip_rows(tuple([member.card for member in opponents.standing]), room)

    def _folded_heights(self) -> list[int]:
        return [len(self._chips(opponents)) if opponents.standing[1:] else 1 for opponents in self._opponents]

    def lists_everyone(self, height: int) -> bool:
        return height >= self.forms[-1]

    def rows(self, height: int) -> list[Row]:
        if_empty = _("No foes yet.") if self._fight.party else _("Nobody is in the fight yet.")
        if self.lists_everyone(height):
            return self._page(self._everyone(), self._style_with_initiative(), height, if_empty)
        lists = max(1, min(self._most_lists, -(-self._folded_rows // height)))
        self._style = self._style._replace(width=(self._width + 2) // lists - 2)
        rows = self._page(self._folded(height * lists), self._style, height * lists, if_empty)
        return rows if lists == 1 else side_by_side(rows, height, self._style.width, self._width)

    def _style_with_initiative(self) -> Style:
        numbers = (member.card.initiative for turn in self._turns for member in turn.members)
        width = max((len(str(number)) for number in numbers if number is not None), default=0)
        return self._style._replace(rank=0, initiative=width)

    def _everyone(self) -> list[Entry]:
        entries, noted = [], set()
        for member in (member for turn in self._turns for member in turn.members):
            if not member.card.in_party:
                notes = "" if member.card.notes in noted else member.card.notes
                entries.append(Entry(_with_notes, (member,), (notes,), in_columns=True))
                noted.add(notes)
            elif self._fight.ranked:
                entries.append(Entry(_place_in_the_order, (member,)))
        return entries

    def _folded(self, height: int) -> list[Entry]:
        """The smallest groups stay open, as far as there is room."""
        heights = self._heights if self._style.width == self._width else self._folded_heights()
        savings = [len(each.standing) - rows for each, rows in zip(self._opponents, heights, strict=True)]
        spare, folded = max(0, height - sum(heights) - self._fallen_rows), set()
        for saving, index in sorted((saving, index) for index, saving in enumerate(savings) if saving):
            if saving <= spare:
                spare -= saving
            else:
                folded.add(index)
        entries: list[Entry] = []
        for index, opponents in enumerate(self._opponents):
            if index in folded:
                entries += self._group(opponents)
            else:
                entries += [
                    Entry(single, (member,), (opponents.turn.rank,), True) for member in opponents.standing
                ]
        if self._fallen:
            entries.append(Entry(_the_fallen, self._fallen))
        return entries

    def _group(self, opponents: Opponents) -> list[Entry]:
        turn, standing = opponents
        lead = next((member for member in standing if member.mark != "acted"), standing[0])
        entries, first = list[Entry](), 0
        for chips in self._chips(opponents):
            heading = None if entries else (lead, turn.rank, turn.group)
            entries.append(
                Entry(_chip_row, standing[first : first + len(chips)], (chips, heading, self._group_width))
            )
            first += len(chips)
        return entries


def _other_side(turns: list[Turn]) -> tuple[list[Opponents], tuple[Member, ...]]:
    opponents, fallen = [], []
    for turn in turns:
        standing = []
        for member in turn.members:
            if member.card.in_party:
                continue
            if member.card.standing == "fallen" and member.mark != "acting":
                fallen.append(member)
            else:
                standing.append(member)
        if standing:
            opponents.append(Opponents(turn, tuple(standing)))
    return opponents, tuple(fallen)


def _with_notes(style: Style, selected: str | None, one: tuple[Member], notes: str) -> Row:
    row = single(style, selected, one, None)
    if notes and width_of(row.line) + cells(notes) + 2 <= style.width:
        return row.followed_by(blank(2), Span(" ".join(notes.split()), "secret"))
    return row


def _place_in_the_order(style: Style, selected: str | None, one: tuple[Member]) -> Row:
    """The party has its own pane, so here a name is enough."""
    card = one[0].card
    name = Span(card.name, "party" if card.standing == "active" else "dim")
    return style.row(card, [*style.lead(one[0], None), members.side_sign(card), name], selected)


def _chip_row(
    style: Style,
    selected: str | None,
    group: tuple[Member, ...],
    chips: tuple[Chip, ...],
    heading: tuple[Member, int | None, str] | None,
    name_width: int,
) -> Row:
    line = [blank(style.lead_width + 2 + name_width)]
    if heading:
        lead, rank, name = heading
        line = [*style.lead(lead, rank), members.side_sign(lead.card), *fit([Span(name)], name_width)]
    for card, chip in chips:
        line += [style.sign_before(card), *style.one_of_several(card, list(chip), selected)]
    cards = [member.card for member in group]
    if heading and cards[0].weapon and all(card.weapon == cards[0].weapon for card in cards):
        line = members.followed_by(line, [tuple(tinted(cards[0].weapon, "dim"))], style.width)
    return style.shared_row(cards, line, selected)


def _the_fallen(style: Style, selected: str | None, fallen: tuple[Member, ...]) -> Row:
    cards = sorted((member.card for member in fallen), key=lambda card: card.name != selected)
    line = [blank(style.lead_width), Span(f"✗ {len(cards)} ", "bad")]
    for card in cards[:MAX_FALLEN_NAMED]:
        name = style.one_of_several(card, [Span(card.name, "dim")], selected)
        line += [style.sign_before(card), *name, Span(",", "dim")]
    return style.shared_row(cards, line[:-1], selected)
