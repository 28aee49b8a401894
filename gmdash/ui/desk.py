"""The dashboard's dealings with the session: commands go in, and questions and notices come back."""

from collections.abc import Sequence
from functools import partial

from gmdash.core.display.controls import Confirm, Focus, Form, Orders
from gmdash.core.grammar.command import SECRET
from gmdash.core.model.encounter import Encounter
from gmdash.core.play.dice import NeedDie
from gmdash.core.text.language import Language
from gmdash.core.text.message import Text, _, join
from gmdash.core.text.refusal import Refusal
from gmdash.serve.broadcast import Broadcast
from gmdash.session.saving import WouldReplace
from gmdash.session.session import Reply, Session
from gmdash.terminal.page import Page
from gmdash.ui.dialogs.dialog import Dialog
from gmdash.ui.dialogs.questions import DiePrompt, Question, YesOrNo, about_replacing
from gmdash.ui.selection import Selection


class Desk(Page):
    """The `Host` of the dialogs. `Dashboard` adds the keys and the drawing."""

    def __init__(
        self, session: Session, language: Language, selection: Selection, broadcast: Broadcast | None
    ) -> None:
        self.session, self.language = session, language
        self._selection, self._broadcast = selection, broadcast
        self._selection.follow(session.encounter, turn_moved=True)
        #: The modifier goes with the next roll made by a key or a form; a typed one has its own.
        self._modifier, self._uses_modifier = 0, False
        #: Whether the next command is secret.
        self._secret = False
        #: What is left of the commands that one key gave, while a die is asked for.
        self._queue: list[Text] = []
        self._dialog: Dialog | None = None
        self._notices: Sequence[Text] = ()

    @property
    def _focus(self) -> Focus:
        selection = self._selection
        return Focus(self.session.encounter, selection.trail, self._modifier, selection.aim, selection.marked)

    def carry_out(self, intent: Orders | Form) -> None:
        if isinstance(intent, Form):
            from gmdash.ui.dialogs.form import FormDialog  # Not needed for the first frame.

            self._dialog = FormDialog(self, intent)
        elif isinstance(intent, Confirm):
            question = Question(_("Are you sure?"), [intent.question], _("go ahead"), _("cancel"))
            self._dialog = YesOrNo(self, question, partial(self.carry_out, intent.line))
        elif isinstance(intent, list):
            self._queue = list(intent)
            self._work_through_queue()
        else:
            self.submit(self.language.plain(intent))

    def close_dialog(self) -> None:
        self._dialog = None

    def _give_up(self) -> None:
        self._queue = []
        self.close_dialog()

    def _clear_pending(self) -> None:
        self._modifier, self._secret = 0, False
        self._selection.marked = ()

    def submit(
        self,
        line: str,
        *,
        answers: Sequence[int | None] = (),
        amending: bool = False,
        overwrite: bool = False,
    ) -> None:
        self._run(line, answers, amending=amending, overwrite=overwrite)
        if self._queue and not self._dialog:
            self._work_through_queue()

    def _work_through_queue(self) -> None:
        self.close_dialog()
        while self._queue and not self._dialog:
            self._run(self.language.plain(self._queue.pop(0)))

    def _run(
        self,
        line: str,
        answers: Sequence[int | None] = (),
        *,
        amending: bool = False,
        overwrite: bool = False,
    ) -> None:
        self.close_dialog()
        before = self.session.encounter
        whole = f"{self.language.plain(SECRET['secret'])} {line}" if self._secret else line
        try:
            reply = self.session.run(whole, answers=answers, amending=amending, overwrite=overwrite)
        except NeedDie as need:
            self._dialog = DiePrompt(self, need, line, answers, amending)
        except WouldReplace as refusal:
            replace = partial(self.submit, line, overwrite=True)
            self._dialog = YesOrNo(self, about_replacing(refusal.problems[0]), replace)
        except Refusal as refusal:
            self._give_up()
            self._refuse(refusal)
        else:
            self._follow(before, reply)

    def _follow(self, before: Encounter, reply: Reply) -> None:
        if self._broadcast:
            self._broadcast.nudge()
        after = self.session.encounter
        moved = (before.turn, before.round, before.setting) != (after.turn, after.round, after.setting)
        self._selection.follow(after, turn_moved=moved)
        self._selection.aim = reply.aim
        if moved or (self._uses_modifier and reply.rolls):
            self._modifier = 0
        if reply.logged and not self._queue:
            self._secret = False
        self._notices = () if reply.logged else reply.log

    def _refuse(self, refusal: Refusal) -> None:
        self._notices = [join(["✗", problem], " ").toned("bad") for problem in refusal.problems[:6]]

    def _warn(self, text: Text) -> None:
        self._notices = [text.toned("warn")]
