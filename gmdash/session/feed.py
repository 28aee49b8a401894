"""A journal as one audience may see it. Pages and exports for players read a `PlayersFeed`."""

from bisect import bisect_right

from gmdash.core.model.encounter import View
from gmdash.core.model.players import PlayersView, players_view, shows_players_something
from gmdash.core.model.steps import Fact
from gmdash.core.play.draft import Draft
from gmdash.core.text.message import Text
from gmdash.session.standing import marked_log
from gmdash.storage.journal import Journal


class Feed:
    """The GM's: every step that stands, numbered from 0, the start."""

    for_players = False

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    @property
    def last(self) -> int:
        return self._journal.cursor

    @property
    def damage(self) -> Text | None:
        return self._journal.damage

    def _step(self, position: int) -> int:
        return position

    def identity(self, position: int) -> int:
        return self._journal.identity(self._step(position))

    def chapter(self, position: int) -> int:
        """Goes up with each new round, in whichever encounter."""
        return self._journal.index.chapters[self._step(position)]

    def time(self, position: int) -> float:
        return self._journal.log_of(self._step(position)).time

    def view(self, position: int) -> View:
        return self._journal.state(position)

    @property
    def revision(self) -> int:
        """Changes whenever the lines of earlier steps may have: with a correction, or its undoing."""
        journal = self._journal
        for step, _start in reversed(journal.index.corrections):
            if step <= journal.cursor:
                return journal.identity(step)
        return 0

    def log(self, position: int) -> list[Fact]:
        return marked_log(self._journal, position, players=False)

    def position_of(self, step: int) -> int:
        """Where this feed stands after the journal's step."""
        return step


class PlayersFeed(Feed):
    """Only the steps that showed something, and only what they showed."""

    for_players = True
    _latest: tuple[int, PlayersView] | None = None

    @property
    def last(self) -> int:
        return self.position_of(self._journal.cursor)

    def _step(self, position: int) -> int:
        return self._journal.index.shown[position]

    def view(self, position: int) -> PlayersView:
        if self._latest is None or self._latest[0] != self.identity(position):
            self._latest = self.identity(position), players_view(self._journal.state(self._step(position)))
        return self._latest[1]

    def log(self, position: int) -> list[Fact]:
        """With the lines of the steps that were held back until this one."""
        first = self._step(position - 1) + 1 if position else 0
        return _told_to_players(self._journal, range(first, self._step(position) + 1))

    def position_of(self, step: int) -> int:
        return bisect_right(self._journal.index.shown, step) - 1


def _told_to_players(journal: Journal, steps: range) -> list[Fact]:
    return [fact for step in steps for fact in marked_log(journal, step, players=True)]


def reaches_players(journal: Journal, n: int, draft: Draft) -> bool:
    """Whether players get a new position in their feed, if `draft` is recorded as step `n`."""
    if draft.held_back:
        return False
    before = journal.state(n - 1)
    if any(fact.public for fact in draft.facts) or shows_players_something(before, draft):
        return True
    if draft.turn_is_unseen or not before.turn_is_unseen:
        return False
    # The turn comes back into view, and with it whatever was held back.
    last_shown = journal.index.shown[bisect_right(journal.index.shown, n - 1) - 1]
    if _told_to_players(journal, range(last_shown + 1, n)):
        return True
    return shows_players_something(journal.state(last_shown), draft)


def feed_of(journal: Journal, *, players: bool) -> Feed:
    return PlayersFeed(journal) if players else Feed(journal)
