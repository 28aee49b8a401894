"""The pages before a fight: the home screen, and the choice between resuming and starting afresh."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

from gmdash.core.encounter import Encounter
from gmdash.core.refusal import Refusal
from gmdash.core.text import Span, Text, Value, _, join
from gmdash.games import GAMES
from gmdash.render.boxes import bar
from gmdash.render.lines import Frame, spans, wrap
from gmdash.render.menu import Item, Menu
from gmdash.render.page import Page
from gmdash.session import catalogue
from gmdash.session.session import Session, empty_encounter
from gmdash.share.address import Serving
from gmdash.share.broadcast import Broadcast
from gmdash.storage import places, scenario
from gmdash.storage.journal import is_journal
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences

RECENT_SESSIONS = 5


class Choosing(Page):
    """A menu whose items lead to another page."""

    def __init__(self, title: Value, build: Callable[["Choosing"], Menu]) -> None:
        self._title, self._menu = title, build(self)
        self._problems: Sequence[Text] = ()

    def leading_to(self, page: Callable[[], Page]) -> Callable[[], None]:
        def choose() -> None:
            try:
                self.opens, self.done = page(), True
            except Refusal as refusal:
                self._problems = refusal.problems[:6]

        return choose

    def draw(self, width: int, height: int) -> Frame:
        problems = [line for text in self._problems for line in wrap(spans(text, "bad"), width - 2, 2)][
            : height // 3
        ]
        top = bar([Span("gmdash", "title"), Span(" · ", "dim"), *spans(self._title, "dim")], [], width)
        *menu, footer = self._menu.draw(width, max(2, height - 1 - len(problems)), _("quit"))
        return [top, *menu, *(bar(line, [], width) for line in problems), footer][-height:]

    def press(self, key: str) -> None:
        self._problems = ()
        self.done = self._menu.leaves_on(key)
        self._menu.press(key)

    def paste(self, text: str) -> None:
        self._menu.paste(text)

    def act(self, action: str) -> None:
        super().act(action)
        self._menu.act(action)


class Launcher(ExitStack):
    """Opens the session that the GM chooses, and closes it on the way out."""

    def __init__(
        self, preferences: Preferences, seed: int | None = None, serving: Serving | None = None
    ) -> None:
        super().__init__()
        self._preferences, self._seed, self._serving = preferences, seed, serving

    def _dashboard(self, session: Session) -> Page:
        self.enter_context(session)
        journal = session.journal.path
        return Dashboard(
            session,
            self._preferences,
            Broadcast(journal, self._serving) if journal and self._serving else None,
        )

    def resume(self, journal: Path) -> Page:
        return self._dashboard(Session.resume(journal, self._seed))

    def start(self, encounter: Encounter, journal: Path | None = None) -> Page:
        return self._dashboard(
            Session.start(encounter, journal or places.new_journal(encounter.setting.title), self._seed)
        )

    def play(self, path: Path) -> Page:
        if is_journal(path):
            return self.resume(path)
        if (earlier := catalogue.earlier_session(path)) is None:
            return self.start(scenario.load(path))
        kept = catalogue.describe(earlier)

        def menu(page: Choosing) -> Menu:
            edited = (
                _("the file has been edited since")
                if path.stat().st_mtime > earlier.stat().st_mtime
                else None
            )
            resume = Item(
                _("Resume"),
                join([kept.when, kept.status, edited], " · "),
                page.leading_to(partial(self.resume, earlier)),
            )
            afresh = Item(
                _("Start afresh"),
                _("the earlier session is kept"),
                page.leading_to(lambda: self.start(scenario.load(path))),
            )
            return Menu(_("This scenario has an earlier session"), [resume, afresh])

        return Choosing(kept.title, menu)

    def home(self) -> Page:
        return Choosing(_("a combat dashboard for game masters"), self._home_menu)

    def _home_menu(self, page: Choosing) -> Menu:
        def opening(source: str) -> Callable[[], None]:
            return page.leading_to(lambda: self.play(places.locate(source)))

        items = [
            Item(kept.title, join([kept.when, kept.status], " · "), opening(str(kept.path)), _("Resume"))
            for kept in islice(catalogue.kept_sessions(), RECENT_SESSIONS)
        ]
        bundled = {path: scenario.load(path) for path in places.bundled().values()}
        # The default game's shortest fight comes first: it is where a newcomer should start.
        for path in sorted(
            bundled,
            key=lambda p: (
                list(GAMES).index(bundled[p].system),
                len(bundled[p].sheets),
                len(bundled[p].events),
            ),
        ):
            detail = join([GAMES[bundled[path].system].title, path.stem], " · ")
            items.append(Item(bundled[path].setting.title, detail, opening(str(path)), _("Bundled fights")))
        items += [
            Item(path.name, "", opening(str(path)), _("In this folder"))
            for path in places.scenarios_in(Path())
        ]
        for system, game in GAMES.items():
            empty = page.leading_to(partial(self._start_empty, system))
            items.append(Item(game.title, _("an empty encounter"), empty, _("Start empty")))
        title = _("Choose a fight, or type the path of a file")
        return Menu(title, items, lambda typed: Item(_("Open {path}", path=typed), "", opening(typed)))

    def _start_empty(self, system: str) -> Page:
        return self.start(empty_encounter(system))
