"""Hotkeys and forms as data. A game declares them; they only ever produce commands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from gmdash.core.model.encounter import Blow, C, View
from gmdash.core.model.sheets import Combatant, Person
from gmdash.core.text.message import Text, Value, _, join, signed
from gmdash.core.text.names import quoted
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import Vocabulary


class Focus(NamedTuple):
    """What the GM is looking at."""

    view: View
    #: Selected names, the latest first.
    trail: Sequence[str] = ()
    modifier: int = 0
    #: What the last command's attack was after, until the GM selects someone else.
    aim: Blow | None = None

    def selected(self, kind: type[C]) -> C | None:
        return self.view.named(self.trail[0] if self.trail else self.view.turn, kind)

    def need(self, kind: type[C]) -> C:
        sheet = self.selected(kind)
        if sheet:
            return sheet
        raise Refusal(_("select someone first, with the arrows"))

    @property
    def typed_modifier(self) -> str:
        return signed(self.modifier) if self.modifier else ""


class Choice(NamedTuple):
    #: As a command takes it.
    value: Value
    label: Value
    detail: Value = ""
    #: Other spellings that find it.
    also: Sequence[str] = ()


class Field(NamedTuple):
    """Typing narrows the `choices`; text that matches none is passed on as it is."""

    key: str
    label: Text
    choices: Sequence[Choice] = ()
    initial: Value = ""
    #: Makes it a checkbox, with this value when ticked.
    when_ticked: Value = ""
    detail: Value = ""
    #: Whether it is asked for, given the fields above it.
    applies: Callable[[Mapping[str, str]], bool] = lambda values: True


class Form(NamedTuple):
    title: Text
    fields: Sequence[Field]
    #: From the values by key, as typed or picked.
    command: Callable[[Mapping[str, str]], Value]
    reminder: Text | None = None


class Hotkey(NamedTuple):
    #: The name under which the settings file remaps it.
    action: str
    key: str
    label: Text
    intent: Callable[[Focus], Value | Form]
    #: A word for the footer, if it deserves a place there.
    hint: Text | None = None


def command(verb: str, *arguments: Value | None, purpose: str = "") -> Text:
    """A command line, to be worded in the language of the screen."""
    words = [Text(verb, context="verb"), *filter(None, arguments)]
    if purpose:
        return join([*words, "--", purpose], " ")
    return join(words, " ")


def name_choices(sheets: Iterable[Combatant]) -> list[Choice]:
    return [Choice(quoted(sheet.name), sheet.name) for sheet in sheets]


def word_choices(words: Vocabulary, details: Mapping[str, Value] = {}) -> list[Choice]:
    return [Choice(words[word], words[word], details.get(word, ""), words.spellings(word)) for word in words]


def as_modifier(typed: str) -> str:
    """In a field for a modifier, 2 means +2."""
    return f"+{typed}" if typed[:1].isdigit() else typed


def modifier_field(focus: Focus) -> Field:
    return Field("modifier", _("Modifier"), initial=focus.typed_modifier)


def target_field(focus: Focus, kind: type[Combatant]) -> Field:
    selected = focus.need(kind)
    sheets = [sheet for sheet in focus.view.every(kind) if sheet.active or sheet is selected]
    return Field("target", _("Target"), name_choices(sheets), quoted(selected.name))


def amount_form(verb: str, title: Text, unit: Text, focus: Focus) -> Form:
    fields = [Field("amount", _("Amount"), detail=unit), target_field(focus, Person)]
    return Form(title, fields, lambda values: command(verb, values["target"], values["amount"]))
