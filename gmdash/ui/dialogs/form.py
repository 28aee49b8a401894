"""A form: fields to type in, pick from or tick, over a preview of the command that they make."""

from gmdash.core import names
from gmdash.core.controls import Choice, Field, Form
from gmdash.core.refusal import Refusal
from gmdash.core.text import Line, Span, _, plain
from gmdash.core.vocabulary import fold
from gmdash.render.boxes import ESCAPE, MARGINS, SELECTED, Row, box, hint, hints
from gmdash.render.editor import Editor
from gmdash.render.lines import Frame, blank, fit, page_start, spans, tinted, width_of
from gmdash.ui.dialogs.dialog import Dialog, Host, preview_rows, text_rows

CHOICE_ROWS = 4
PREVIEW_ROWS = 3


class Input:
    """One field, as it is being filled."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.editor = Editor("" if field.choices else field.initial)
        self.index = next((i for i, choice in enumerate(field.choices) if choice.value == field.initial), 0)
        self.ticked = False

    def matches(self) -> list[Choice]:
        if not (typed := self.editor.text.strip()):
            return list(self.field.choices)
        if "/" in typed or "\\" in typed:
            return []
        spelled = {
            spelling: choice for choice in self.field.choices for spelling in (choice.label, *choice.also)
        }
        found = sorted(names.abbreviated(typed, spelled), key=lambda spelling: fold(spelling) != fold(typed))
        return list({spelled[spelling].value: spelled[spelling] for spelling in found}.values())

    @property
    def value(self) -> str:
        if self.field.when_ticked:
            return self.field.when_ticked if self.ticked else ""
        return matches[self.index].value if (matches := self.matches()) else self.editor.text.strip()

    def press(self, key: str) -> None:
        if self.field.when_ticked:
            self.ticked ^= key in (" ", "x", "left", "right")
        elif key in ("left", "right") and (matches := self.matches()):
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
        detail = [blank(1), *spans(field.detail, "dim")]
        if field.when_ticked:
            return [[Span("[x]" if self.ticked else "[ ]", "chosen" if active else "name"), *detail]]
        if not active:
            shown = matches[self.index].label if matches else self.editor.text
            return [spans(shown, "name") if shown else detail[1:]]
        if not matches:
            return [[*self.editor.draw(width), *([] if self.editor.text else detail)]]
        return self._chips(
            matches, [*self.editor.draw(width // 2), blank(1)] if self.editor.text else [], width
        )

    def _chips(self, matches: list[Choice], typed: Line, width: int) -> list[Line]:
        start = max(0, self.index - 20) // 20 * 20
        lines, anchor = [typed], 0
        for index, choice in enumerate(matches[start : start + 80], start):
            detail = [blank(1), *spans(choice.detail, "dim")] if choice.detail else []
            chip = [blank(1), *spans(choice.label), *detail, blank(1)]
            if lines[-1] and width_of(lines[-1]) + width_of(chip) > width:
                lines.append([])
            if index == self.index:
                chip, anchor = [Span(plain(chip), "chosen")], len(lines) - 1
            lines[-1] += tinted(chip, action=f"choice:{index}")
        first = page_start(len(lines), anchor, CHOICE_ROWS)
        return lines[first : first + CHOICE_ROWS]


class FormDialog(Dialog):
    def __init__(self, host: Host, form: Form) -> None:
        self._host, self._form = host, form
        self._all = [Input(field) for field in form.fields]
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
        return self._form.command({field.key: "" for field in self._form.fields} | values)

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
        column = max(width_of(spans(field.label)) for field in self._form.fields) + 2
        rows, anchor = list[Row](), 0
        for number, entry in enumerate(self._inputs):
            active = number == self._active
            anchor = len(rows) if active else anchor
            label = spans(entry.field.label, "focused" if active else "dim")
            for line in entry.lines(max(8, width - MARGINS - column), active):
                rows.append(
                    Row(
                        [*fit(label, column), *line],
                        SELECTED if active else Span(" "),
                        action=f"field:{number}",
                    )
                )
                label = []
        preview = [Row([], divides=True), *self._outcome(width)]
        preview = preview[: height - 4] if height > 5 else []
        room = max(1, height - 3 - len(preview))
        start = page_start(len(rows), anchor, room)
        rows = rows[start : start + room] + preview
        frame = box(
            self._form.title, rows, width, len(rows) + 2, focused=True, note=self._form.reminder or ""
        )
        return [*frame, hints(self._hints(), width)]

    def _outcome(self, width: int) -> list[Row]:
        problem = self._inputs[self._active].editor.problem
        if problem:
            return text_rows([problem], width, PREVIEW_ROWS, "bad")
        return preview_rows(self._host.session, self._line, width, PREVIEW_ROWS, patient=not self._touched)

    def _hints(self) -> list[Line]:
        field = self._inputs[self._active].field
        own = (
            [hint(_("Space"), _("tick"), "key: ")]
            if field.when_ticked
            else [hint("←→", _("pick, or type"))]
            if field.choices
            else []
        )
        return [
            hint("⏎", _("confirm"), "key:enter"),
            hint(ESCAPE, _("cancel"), "key:escape"),
            hint("↑↓", _("field")),
            *own,
        ]
