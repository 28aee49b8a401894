"""Adding a combatant: a search of the known models, and a way on to the form for anyone else."""

from collections.abc import Callable

from gmdash.core.display.controls import Form, command
from gmdash.core.model import likeness
from gmdash.core.model.sheets import KINDS
from gmdash.core.text.message import Line, Span, Text, _, join, plain
from gmdash.core.text.names import quoted
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.present.cards import card_of, sheet_of
from gmdash.present.model import Member
from gmdash.session.model_search import Known, ModelSearch
from gmdash.terminal.bars import ESCAPE, Hint, key_bar
from gmdash.terminal.boxes import MARGINS, SELECTED, SPACE, Row, Section, stack
from gmdash.terminal.editor import Editor
from gmdash.terminal.lines import Frame, blank, fit, flowed, wrap
from gmdash.ui.dialogs.dialog import CommandDialog, Host
from gmdash.ui.forms.campaign import add_form, usual_kind

LIST_ROWS = 6
SHEET_ROWS = 3
#: The others are read between keys.
FILES_AT_ONCE = 12


class AddDialog(CommandDialog):
    def __init__(self, host: Host, go_on_to: Callable[[Form], None]) -> None:
        super().__init__(host)
        self._go_on_to = go_on_to
        self.search = ModelSearch(host.session.bestiary, host.session.encounter)
        for _file in range(FILES_AT_ONCE):
            if not self.search.is_complete:
                self.search.read_on()
        self._editor = Editor()
        self._index = 0
        self._count = 1
        #: Whether the GM has picked a row, rather than only typed.
        self._has_picked = False

    @property
    def typing(self) -> bool:
        return bool(self._editor.text)

    @property
    def _typed(self) -> str:
        return self._editor.text.strip()

    def _matches(self) -> list[Known]:
        return self.search.matching(self._typed)

    def _chosen(self) -> Known | None:
        """None is the last row: someone new."""
        matches = self._matches()
        return matches[self._index] if self._index < len(matches) else None

    def _line(self) -> str:
        known = self._chosen()
        kind = known.sheet.kind if known else usual_kind(self._host.session.encounter)
        name = known.name if known else self._typed
        count = f"count={self._count}" if self._count > 1 else None
        return self._language.plain(command("add", KINDS[kind], name and quoted(name), count, _origin(known)))

    def press(self, key: str) -> None:
        self._editor.problem = None
        if key == "enter":
            self._confirm()
        elif key == "tab":
            self._open_the_form()
        elif key in ("up", "down"):
            self._index = (self._index + (1 if key == "down" else -1)) % (len(self._matches()) + 1)
            self._has_picked = True
        elif key in ("left", "right"):
            self._count = max(1, self._count + (1 if key == "right" else -1))
        else:
            self._editor.press(key)
            self._index = 0
            self._has_picked = False

    def _confirm(self) -> None:
        if not self._matches() and not self.search.is_complete:
            while not self.search.is_complete:
                self.search.read_on()
            if self._matches():
                return  # Its sheet has yet to be seen.
        if (self._typed or self._has_picked) and self._is_enough():
            self._host.submit(self._line())
        else:
            self._open_the_form()

    def _is_enough(self) -> bool:
        """In some games, a name is all that someone new needs."""
        try:
            self._host.session.preview(self._line())
        except Refusal:
            return False
        return True

    def _model_for_the_form(self) -> Known | None:
        """A name that was only typed stays as it is, even if it starts a model's."""
        known = self._chosen()
        if known and (self._has_picked or fold(known.name) == fold(self._typed)):
            return known
        return None

    def _open_the_form(self) -> None:
        known = self._model_for_the_form()
        encounter = self._host.session.encounter
        kind = known.sheet.kind if known else usual_kind(encounter)
        name = known.name if known else self._typed
        self._go_on_to(add_form(encounter, name, kind, self._count, _origin(known) or ""))

    def paste(self, text: str) -> None:
        self._editor.paste(text)
        self._index = 0

    def act(self, action: str) -> None:
        if action.startswith("model:"):
            self._index = int(action.removeprefix("model:"))
            self._has_picked = True

    def draw(self, width: int, height: int) -> Frame:
        language = self._language
        inner = width - MARGINS
        label = [*language.line(_("Name"), "focused"), blank(2)]
        count = [blank(2), Span(f"×{self._count}", "chosen")] if self._count > 1 else []
        entry = Row([*label, *self._editor.draw(max(8, inner - 16)), *count])
        sheet = self._sheet(width)[: max(0, height - 7)]
        room = max(0, min(LIST_ROWS, height - 4 - (len(sheet) + 1 if sheet else 0)))
        rows = [entry, *self._listing(inner, room)]
        sections = [Section(language.line(_("Add")), rows, 1 + room, focused=True)]
        if sheet:
            sections.append(Section([], sheet, len(sheet), focused=True))
        note = _("reading files…") if not self.search.is_complete else ""
        hints = [
            Hint("⏎", _("add"), "key:enter"),
            Hint("←→", _("how many"), "key:right"),
            Hint("Tab", _("own figures") if self._model_for_the_form() else _("someone new"), "key:tab"),
            Hint(ESCAPE, _("cancel"), "key:escape"),
        ]
        return [*stack(sections, width, language.line(note, "dim")), key_bar(hints, width, language)]

    def _listing(self, width: int, count: int) -> list[Row]:
        matches = self._matches()
        first = self._index // max(1, count) * count
        rows = []
        for index in range(first, min(first + count, len(matches) + 1)):
            name: Line = self._language.line(self._typed)
            about: Text = _("someone new")
            if index < len(matches):
                name = self._language.line(matches[index].name)
                about = join([KINDS[matches[index].sheet.kind], matches[index].source], " · ")
            is_chosen = index == self._index
            line = [
                *fit([Span(plain(name), "chosen" if is_chosen else "name")], min(28, width // 2)),
                blank(1),
            ]
            line += self._language.line(about, "dim")
            rows.append(Row(line, SELECTED if is_chosen else SPACE, action=f"model:{index}"))
        return rows

    def _sheet(self, width: int) -> list[Row]:
        known = self._chosen()
        problem = self._editor.problem or (None if known else self.search.problem)
        if problem or known is None:
            return self._text_rows([problem] if problem else [], width, SHEET_ROWS, "warn")
        game = self._host.session.game
        model = likeness.as_written(known.sheet) if known.file else likeness.as_met(known.sheet)
        sheet = sheet_of(model, Member(card_of(model, game, self._language)), game, self._language)
        lines = flowed(sheet.facts, Span(" · ", "dim"), width - MARGINS, 0)
        if model.notes:
            lines += wrap(self._language.line(" ".join(model.notes[:400].split()), "secret"), width - MARGINS)
        rows = list(map(Row, lines[:SHEET_ROWS]))
        return rows + [Row([])] * (SHEET_ROWS - len(rows))


def _origin(known: Known | None) -> str | None:
    return f'from="{known.file}"' if known and known.file else None
