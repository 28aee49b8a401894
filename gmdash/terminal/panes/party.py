"""The party pane."""

from functools import lru_cache, partial

from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, _
from gmdash.present.model import Card, Fight, Member
from gmdash.terminal.boxes import Row
from gmdash.terminal.lines import blank, fit, joined, width_of, wrap
from gmdash.terminal.panes import members
from gmdash.terminal.panes.members import DOT, Widths
from gmdash.terminal.panes.pane import Scroll
from gmdash.terminal.panes.roster import Entry, Roster


class PartyPane(Roster):
    """From one row each, to a second for what the first has no room for, to a second for everything."""

    name = "party"

    def __init__(
        self, fight: Fight, selected: str | None, scroll: Scroll, width: int, language: Language
    ) -> None:
        super().__init__(fight, selected, scroll, width, language)
        self.title = language.line(_("Party"))
        self._ranks = {
            m.card.name: turn.rank for turn in fight.order for m in turn.members if m.card.in_party
        }
        self._widths = members.widths_for([member.card for member in fight.party], width - self._lead_width)
        size = max(1, len(fight.party))
        self._more = [[self._more_lines(m, full=full) for m in fight.party] for full in (False, True)]
        overflow, details = (size + sum(map(len, lines)) for lines in self._more)
        self.forms = (size, overflow, details, details + size - 1)

    def _more_lines(self, member: Member, *, full: bool) -> list[Line]:
        return _more_lines(member, full, self._widths, self._width - self._lead_width)

    def rows(self, height: int) -> list[Row]:
        form, entries = self.form_for(height), list[Entry]()
        for index, member in enumerate(self._fight.party):
            more = self._more[form >= 2][index] if form else []
            draw = self._head if more else self._single
            entries.append(Entry([member], partial(draw, member, self._ranks.get(member.card.name)), True))
            entries += [Entry([], partial(self._continued, member.card, line)) for line in more]
            if form == 3 and member is not self._fight.party[-1]:
                entries.append(Entry([], lambda widths: Row([])))
        return self._page(entries, height, _("No characters yet."))

    def _head(self, member: Member, rank: int | None, widths: Widths) -> Row:
        line = [*self._lead(member, rank), *members.head_of(member.card, widths)]
        if _tags_fit(member.card, self._widths, self._width - self._rank_width - 1):
            line += members.tags_of(member.card)
        return self._row(member.card, line)

    def _continued(self, card: Card, line: Line, widths: Widths) -> Row:
        return self._row(card, [blank(self._lead_width + 2), *line])


def _tags_fit(card: Card, widths: Widths, room: int) -> bool:
    return width_of([*members.head_of(card, widths), *members.tags_of(card)]) <= room


@lru_cache(maxsize=256)
def _more_lines(member: Member, full: bool, widths: Widths, room: int) -> list[Line]:
    card = member.card
    parts = [] if _tags_fit(card, widths, room) else [members.tags_of(card)[1:]]
    if full:
        parts += map(list, members.extras_of(member))
        parts += [[Span(card.player, "dim")]] if card.player else []
    elif card.kind == "vehicle" and member.seat:
        parts.append(list(member.seat))
    line = joined(parts, DOT)
    return wrap(fit(line, min(width_of(line), 3 * room)), room - 2) if line else []
