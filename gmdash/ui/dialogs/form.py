"""A form: fields to type in, pick from or tick, over a preview of the command that they make."""

from collections.abc import Sequence
from typing import NamedTuple

from gmdash.core.display.controls import Field, Form
from gmdash.core.text import names
from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, Value, _, plain
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.terminal.bars import ESCAPE, Hint, key_bar
from gmdash.terminal.boxes import MARGINS, SELECTED, Row, Section, stack
from gmdash.terminal.editor import Editor
from gmdash.terminal.lines import Frame, blank, fit, page_start, tinted, width_of
from gmdash.ui.dialogs.dialog import CommandDialog, Host

CHOICE_ROWS = 4
PREVIEW_ROWS = 3


class Offer(NamedTuple):
    """A `Choice`, in the language of the screen."""

    value: str
    label: str
    detail: Value
    also: Sequence[str]


class Input:
    """One field, as it is being filled."""

    def __init__(self, field: Field, language: Language) -> None:
        self.field, self._language = field, language
        initial = language.plain(field.initial)
        self._offers = [
            Offer(self._word(c.value), self._word(c.label), c.detail, c.also) for c in field.choices
        ]
        self.editor = Editor("" if field.choices else initial)
        self.index = next((i for i, offer in enumerate(self._offers) if offer.value == initial), 0)
        self.ticked = False

    def _word(self, value: Value) -> str:
        return value if isinstance(value, str) else self._language.plain(value)

    def matches(self) -> list[Offer]:
        typed = self.editor.text.strip()
        if not typed:
            return self._offers
        if "/" in typed or "\\" in typed:
            return []
        spelled = {spelling: offer for offer in self._offers for spelling in (offer.label, *offer.also)}
        found = sorted(names.abbreviated(typed, spelled), key=lambda spelling: fold(spelling) != fold(typed))
        return list({spelled[spelling].value: spelled[spelling] for spelling in found}.values())

    @property
    def value(self) -> str:
        if self.field.when_ticked:
            return self._word(self.field.when_ticked) if self.ticked else ""
        matches = self.matches()
        return matches[self.index].value if matches else self.editor.text.strip()

    def press(self, key: str) -> None:
        matches = self.matches()
        if self.field.when_ticked:
            self.ticked ^= key in (" ", "x", "left", "right")
        elif key in ("left", "right") and matches:
            self.index = (self.index + (1 if key == "right" else -1)) % len(matches)
        else:
            before = self.editor.text
            self.editor.press(key)
            self.index = self.index if self.editor.text == before else 0

    def paste(self, text: str) -> None:
        if not self.field.when_ticked:
            self.editor.paste(text)
            self.index = self.index if self.editor.problem else 0

    def lines(self, width: int, active: bool) -> list[Line]:
        field, matches = self.field, self.matches()
        detail = [blank(1), *self._language.line(field.detail, "dim")]
        if field.when_ticked:
            return [[Span("[x]" if self.ticked else "[ ]", "chosen" if active else "name"), *detail]]
        if not active:
            shown = matches[self.index].label if matches else self.editor.text
            return [self._language.line(shown, "name") if shown else detail[1:]]
        if not matches:
            return [[*self.editor.draw(width), *([] if self.editor.text else detail)]]
        return self._chips(
            matches, [*self.editor.draw(width // 2), blank(1)] if self.editor.text else [], width
        )

    def _chips(self, matches: list[Offer], typed: Line, width: int) -> list[Line]:
        start = max(0, self.index - 20) // 20 * 20
        lines, anchor = [typed], 0
        for index, choice in enumerate(matches[start : start + 80], start):
            detail = [blank(1), *self._language.line(choice.detail, "dim")] if choice.detail else []
            chip = [blank(1), *self._language.line(choice.label), *detail, blank(1)]
            if lines[-1] and width_of(lines[-1]) + width_of(chip) > width:
                lines.append([])
            if index == self.index:
                chip, anchor = [Span(plain(chip), "chosen")], len(lines) - 1
            lines[-1] += tinted(chip, action=f"choice:{index}")
        first = page_start(len(lines), anchor, CHOICE_ROWS)
        return lines[first : first + CHOICE_ROWS]


class FormDialog(CommandDialog):
    def __init__(self, host: Host, form: Form) -> None:
        super().__init__(host)
        self._form = form
        self._all = [Input(field, self._language) for field in form.fields]
        self._active, self._touched = 0, False

    @property
    def _inputs(self) -> list[Input]:
        values = {entry.field.key: entry.value for entry in self._all}
        return [entry for entry in self._all if entry.field.applies(values)]

    @property
    def typing(self) -> bool:
        return bool(self._inputs[self._active].editor.text)

    @property
    def _line(self) -> str:
        values = {entry.field.key: entry.value for entry in self._inputs}
        blanks = {field.key: "" for field in self._form.fields}
        return self._language.plain(self._form.command(blanks | values))

    def press(self, key: str) -> None:
        self._touched = True
        self._inputs[self._active].editor.problem = None
        if key == "enter":
            try:
                self._host.session.preview(self._line)
            except Refusal:
                return  # The reason is on show; stay, so that it can be mended.
            self._host.submit(self._line)
        elif key in ("tab", "down", "shift+tab", "up"):
            self._active = (self._active + (1 if key in ("tab", "down") else -1)) % len(self._inputs)
        else:
            self._inputs[self._active].press(key)

    def paste(self, text: str) -> None:
        self._inputs[self._active].paste(text)

    def act(self, action: str) -> None:
        kind, _colon, number = action.partition(":")
        if kind == "field":
            self._active = int(number)
            self._inputs[self._active].ticked ^= True
        elif kind == "choice":
            self._inputs[self._active].index = int(number)

    def draw(self, width: int, height: int) -> Frame:
        column = max(width_of(self._language.line(field.label)) for field in self._form.fields) + 2
        rows, anchor = list[Row](), 0
        for number, entry in enumerate(self._inputs):
            active = number == self._active
            anchor = len(rows) if active else anchor
            label = self._language.line(entry.field.label, "focused" if active else "dim")
            for line in entry.lines(max(8, width - MARGINS - column), active):
                rows.append(
                    Row(
                        [*fit(label, column), *line],
                        SELECTED if active else Span(" "),
                        action=f"field:{number}",
                    )
                )
                label = []
        preview = self._outcome(width)[: max(0, height - 5)]
        room = max(1, height - 3 - (len(preview) + 1 if preview else 0))
        start = page_start(len(rows), anchor, room)
        rows = rows[start : start + room]
        sections = [Section(self._language.line(self._form.title), rows, len(rows), focused=True)]
        if preview:
            sections.append(Section([], preview, len(preview), focused=True))
        reminder = self._language.line(self._form.reminder or "", "dim")
        return [*stack(sections, width, reminder), key_bar(self._hints(), width, self._language)]

    def _outcome(self, width: int) -> list[Row]:
        problem = self._inputs[self._active].editor.problem
        if problem:
            return self._text_rows([problem], width, PREVIEW_ROWS, "bad")
        return self._preview_rows(self._line, width, PREVIEW_ROWS, patient=not self._touched)

    def _hints(self) -> list[Hint]:
        field = self._inputs[self._active].field
        hints = [
            Hint("⏎", _("confirm"), "key:enter"),
            Hint(ESCAPE, _("cancel"), "key:escape"),
            Hint("↑↓", _("field")),
        ]
        if field.when_ticked:
            hints.append(Hint(_("Space"), _("tick"), "key: "))
        elif field.choices:
            hints.append(Hint("←→", _("pick, or type")))
        return hints
