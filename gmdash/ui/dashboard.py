"""The dashboard page: keys become commands, and the session's replies become notices."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from gmdash.core.display.controls import Focus, Form, Hotkey, command
from gmdash.core.play.dice import NeedDie
from gmdash.core.text.message import Text, Value, _, join
from gmdash.core.text.refusal import Refusal
from gmdash.present.model import Fight
from gmdash.present.presenter import Presenter
from gmdash.serve.address import Status
from gmdash.serve.broadcast import Broadcast
from gmdash.session.feed import Feed, PlayersFeed
from gmdash.session.saving import WouldReplace
from gmdash.session.session import Session
from gmdash.terminal.lines import Frame
from gmdash.terminal.menu import Item
from gmdash.terminal.page import Page
from gmdash.terminal.panes.board import Board, Looking, header
from gmdash.ui import status
from gmdash.ui.dialogs.command_line import CommandLine
from gmdash.ui.dialogs.dialog import Dialog
from gmdash.ui.dialogs.form import FormDialog
from gmdash.ui.dialogs.palette import Palette
from gmdash.ui.dialogs.questions import DiePrompt, ReplacePrompt
from gmdash.ui.help import Help
from gmdash.ui.hotkeys import open_form
from gmdash.ui.journal_watch import JournalWatch
from gmdash.ui.players import PlayersPreview
from gmdash.ui.preferences import Binding, Keymap, Preferences
from gmdash.ui.selection import Selection


class Dashboard(Page):
    def __init__(
        self, session: Session, preferences: Preferences, broadcast: Broadcast | None = None
    ) -> None:
        self.session, self._preferences, self._broadcast = session, preferences, broadcast
        self.language, self._feed = preferences.language, Feed(session.journal)
        self._presenter = Presenter(self._feed, self.language)
        self._board = Board(self._presenter, log_turns_pages=True)
        self._watch = JournalWatch(session.journal, broadcast)
        self._selection = Selection(self._board)
        self._selection.follow(session.encounter, turn_moved=True)
        #: The modifier goes with the next roll made by a key or a form; a typed one has its own.
        self._modifier, self._uses_modifier = 0, False
        self._dialog: Dialog | None = None
        self._notices: Sequence[Text] = ()
        #: The step at which `n` warned; pressing it again there goes ahead.
        self._warned_at: int | None = None
        latest = (session.journal.log_of(n).command for n in range(self._feed.last, 0, -1)[:50])
        self._history = list(dict.fromkeys(latest))[::-1]

    @property
    def _focus(self) -> Focus:
        return Focus(self.session.encounter, self._selection.trail, self._modifier, self._selection.aim)

    @property
    def _fight(self) -> Fight:
        return self._presenter.fight(self._feed.last)

    @property
    def _keymap(self) -> Keymap:
        return self._preferences.keymap(self.session.game)

    def _serving(self) -> Status | None:
        return self._broadcast.status if self._broadcast else None

    @property
    def typing(self) -> bool:
        return self._dialog is not None and self._dialog.typing

    # Events

    def press(self, key: str) -> None:
        self._notices = ()
        if key == "escape" and not self._dialog:
            self._watch.dismiss()
        self._watch.check()
        if self._dialog and key != "escape":
            self._dialog.press(key)
        elif self._dialog:
            self.close_dialog()
        elif binding := self._keymap.get(key):
            self._perform(binding)
        elif key == "escape":
            self._modifier, self._warned_at = 0, None
        else:
            self._selection.press(key, self._fight)

    def paste(self, text: str) -> None:
        if self._dialog:
            self._dialog.paste(text)

    def act(self, action: str) -> None:
        kind, _colon, value = action.partition(":")
        if kind == "key":
            self.press(value)
        elif self._dialog:
            self._dialog.act(action)
        elif kind in ("pane", "select"):
            self._board.pane, _colon, name = value.partition(":")
            self._selection.select(name)
        else:
            self.press(self._keymap.key_for(action))

    def wheel(self, x: int, y: int, rows: int) -> None:
        pane = self._board.pane_at(x, y - 1)
        if self._dialog:
            super().wheel(x, y, rows)
        else:
            self._selection.move(pane, rows if pane == "log" else rows // abs(rows), self._fight)

    async def attend(self, changed: Callable[[], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._watch.attend(changed))
            tasks.create_task(self._serve(changed))

    async def _serve(self, changed: Callable[[], None]) -> None:
        if broadcast := self._broadcast:

            def status_changed() -> None:
                if broadcast.status.error:
                    self._notices = [_("Not serving: {why}", why=broadcast.status.error).toned("bad")]
                changed()

            await broadcast.run(status_changed)

    # Commands

    def _perform(self, binding: Binding) -> None:
        self._uses_modifier = True
        self.close_dialog()
        try:
            if isinstance(binding, Hotkey):
                self._carry_out(binding.intent(self._focus))
            else:
                getattr(self, f"do_{binding.action}")()
        except Refusal as refusal:
            self._refuse(refusal)

    def _carry_out(self, intent: Value | Form) -> None:
        if isinstance(intent, Form):
            self._dialog = FormDialog(self, intent)
        else:
            self.submit(self.language.plain(intent))

    def close_dialog(self) -> None:
        self._dialog = None

    def submit(
        self,
        line: str,
        *,
        answers: Sequence[int | None] = (),
        amending: bool = False,
        overwrite: bool = False,
    ) -> None:
        self.close_dialog()
        before = self.session.encounter
        try:
            reply = self.session.run(line, answers=answers, amending=amending, overwrite=overwrite)
        except NeedDie as need:
            self._dialog = DiePrompt(self, need, line, answers, amending)
        except WouldReplace as refusal:
            self._dialog = ReplacePrompt(self, line, refusal.problems[0])
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            if self._broadcast:
                self._broadcast.nudge()
            after = self.session.encounter
            moved = (before.turn, before.round, before.setting) != (after.turn, after.round, after.setting)
            self._selection.follow(after, turn_moved=moved)
            self._selection.aim = reply.aim
            if moved or (self._uses_modifier and reply.rolls):
                self._modifier = 0
            self._notices = () if reply.logged else reply.log

    def _refuse(self, refusal: Refusal) -> None:
        self._notices = [join(["✗", problem], " ").toned("bad") for problem in refusal.problems[:6]]

    def _warn(self, text: Text) -> None:
        self._notices = [text.toned("warn")]

    def _command_line(self, text: str = "", *, amending: bool = False) -> None:
        self._uses_modifier = False
        self._dialog = CommandLine(self, self._history, text, amending=amending)

    # The dashboard's own keys

    def do_next(self) -> None:
        step = self._feed.identity(self._feed.last)
        encounter, game = self.session.encounter, self.session.game
        if not encounter.order:
            raise Refusal(_("Nobody is in the fight yet."))
        caution, dropped = game.caution_before_next(encounter), game.followup(encounter)
        if caution and self._warned_at != step:
            self._warned_at = step
            self._warn(
                _("{caution}: press {key} again to go on", caution=caution, key=self._keymap.label("next"))
            )
            return
        self._warned_at = None
        self._carry_out(command("next"))
        if dropped and not self.session.encounter.followup:
            self._warn(
                _("Not applied: {what} ({key} goes back)", what=dropped[0], key=self._keymap.label("undo"))
            )

    def do_apply(self) -> None:
        if (followup := self.session.game.followup(self.session.encounter)) is None:
            raise Refusal(_("there is nothing to apply"))
        self._carry_out(followup[1])

    def do_plus(self) -> None:
        self._modifier += 1

    def do_minus(self) -> None:
        self._modifier -= 1

    def do_amend(self) -> None:
        self.session.before(amending=True)
        self._command_line(self.session.journal.log_of(self._feed.last).command + " ", amending=True)

    def do_correct(self) -> None:
        from gmdash.ui.dialogs.correction import CorrectionDialog  # Not needed for the first frame.

        self._uses_modifier = False
        self._dialog = CorrectionDialog(self)

    def do_players(self) -> None:
        players = Presenter(PlayersFeed(self.session.journal), self.language)
        self.opens = PlayersPreview(players, self._keymap.key_for("players"))

    def do_command(self) -> None:
        self._command_line()

    def do_palette(self) -> None:
        game = self.session.game
        items = [
            Item(binding.label, self._keymap.label(action), partial(self._perform, binding), _("Keys"))
            for action, binding in self._keymap.actions.items()
        ]
        for declared in game.commands.values():
            start = partial(self._command_line, self.language.plain(command(declared.verb)) + " ")
            items.append(Item(declared.usage, declared.help, start, _("Commands")))
        self._dialog = Palette(items, self.language)

    def do_open(self) -> None:
        self._carry_out(open_form(self.session.encounter))

    def do_notes(self) -> None:
        if not self._fight.notes:
            raise Refusal(_("this scenario has no notes"))
        self._board.pinned = not self._board.pinned

    def do_theme(self) -> None:
        self._preferences.theme = "light" if self._preferences.theme == "dark" else "dark"

    def do_help(self) -> None:
        self.opens = Help(self.session, self._keymap, self._serving, self.language)

    def do_quit(self) -> None:
        self.done = True

    # Drawing

    def draw(self, width: int, height: int) -> Frame:
        self._watch.check()
        encounter, game = self.session.encounter, self.session.game
        warning = self._watch.draw(width, height, self.language)
        looking = Looking(self._feed.last, self._selection.trail, self._modifier)
        panes = self._board.draw(looking, width, max(1, height - 2 - len(warning)))
        if self._dialog:
            foot = self._dialog.draw(width, height - 1 if height > 8 else height)
        else:
            foot = status.footer(encounter, game, self._notices, self._keymap, width, self.language)
        saved = not self.session.journal.unsaved
        notes = status.notes(encounter, self._modifier, self._serving(), self._keymap, saved=saved)
        top = header(self._fight, [self.language.line(note) for note in notes], width)
        return [top, *panes, *warning][: max(0, height - len(foot))] + foot[-height:]
