"""One field of a form, as it is being filled."""

from collections.abc import Sequence
from typing import NamedTuple

from gmdash.core.display.controls import Field
from gmdash.core.text import names
from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Span, Value, plain
from gmdash.core.text.vocabulary import fold
from gmdash.terminal.boxes import MARKED
from gmdash.terminal.editor import Editor
from gmdash.terminal.lines import blank, page_start, tinted, width_of

CHOICE_ROWS = 4


class Offer(NamedTuple):
    """A `Choice`, in the language of the screen."""

    value: str
    label: str
    detail: Value
    also: Sequence[str]
    searched: bool


class Input:
    def __init__(self, field: Field, language: Language) -> None:
        self.field, self._language = field, language
        initial = language.plain(field.initial)
        self._offers = [
            Offer(self._word(c.value), self._word(c.label), c.detail, c.also, c.searched)
            for c in field.choices
        ]
        self.editor = Editor("" if field.choices else initial)
        self.index = next((i for i, offer in enumerate(self._offers) if offer.value == initial), 0)
        self.ticked = bool(field.when_ticked and field.initial)
        #: In a field that takes several, those picked so far.
        self._kept: list[Offer] = []
        #: The space that is typed after a comma picks nothing.
        self._after_comma = False

    def _word(self, value: Value) -> str:
        return value if isinstance(value, str) else self._language.plain(value)

    def matches(self) -> list[Offer]:
        typed = self.editor.text.strip()
        if not typed:
            return self._offers
        if "/" in typed or "\\" in typed:
            return []
        searched = [offer for offer in self._offers if offer.searched]
        spelled = {spelling: offer for offer in searched for spelling in (offer.label, *offer.also)}
        found = sorted(names.abbreviated(typed, spelled), key=lambda spelling: fold(spelling) != fold(typed))
        return list({spelled[spelling].value: spelled[spelling] for spelling in found}.values())

    @property
    def value(self) -> str:
        if self.field.when_ticked:
            return self._word(self.field.when_ticked) if self.ticked else ""
        return ", ".join(offer.value for offer in self._picked())

    def _picked(self) -> list[Offer]:
        """Once some are kept, the one under the cursor counts only if it was typed for."""
        typed, matches = self.editor.text.strip(), self.matches()
        if self._kept and not typed:
            return self._kept
        current = matches[self.index] if matches else Offer(typed, typed, "", (), False)
        return self._kept if current in self._kept else [*self._kept, current]

    def _keep(self, offer: Offer) -> None:
        if offer not in self._kept:
            self._kept.append(offer)
        elif not self.editor.text:
            self._kept.remove(offer)
        self.editor, self.index = Editor(), self._offers.index(offer)

    def press(self, key: str) -> None:
        matches = self.matches()
        if self.field.when_ticked:
            self.ticked ^= key in (" ", "x", "left", "right")
        elif key in ("left", "right") and matches:
            self.index = (self.index + (1 if key == "right" else -1)) % len(matches)
        elif self.field.several and matches and (key == "," or (key == " " and not self.editor.text)):
            if not self._after_comma:
                self._keep(matches[self.index])
        else:
            before = self.editor.text
            self.editor.press(key)
            if self.field.closed and not self.matches():
                self.editor = Editor(before)
            self.index = self.index if self.editor.text == before else 0
        self._after_comma = key == ","

    def paste(self, text: str) -> None:
        if not self.field.when_ticked and not self.field.closed:
            self.editor.paste(text)
            self.index = self.index if self.editor.problem else 0

    def lines(self, width: int, active: bool) -> list[Line]:
        field, matches = self.field, self.matches()
        detail = [blank(1), *self._language.line(field.detail, "dim")]
        if field.when_ticked:
            return [[Span("[x]" if self.ticked else "[ ]", "chosen" if active else "name"), *detail]]
        if not active:
            picked = self._picked()
            shown = self._language.line(", ".join(offer.label for offer in picked), "name")
            if len(picked) == 1 and picked[0].detail:
                shown = [*shown, blank(1), *self._language.line(picked[0].detail, "dim")]
            return [shown if picked[0].label else detail[1:]]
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
            chip = [
                MARKED if choice in self._kept else blank(1),
                *self._language.line(choice.label),
                *detail,
                blank(1),
            ]
            if lines[-1] and width_of(lines[-1]) + width_of(chip) > width:
                lines.append([])
            if index == self.index:
                chip, anchor = [Span(plain(chip), "chosen")], len(lines) - 1
            lines[-1] += tinted(chip, action=f"choice:{index}")
        first = page_start(len(lines), anchor, CHOICE_ROWS)
        return lines[first : first + CHOICE_ROWS]
