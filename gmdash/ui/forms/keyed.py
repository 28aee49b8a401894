"""Forms that change one key, of a sheet or of the rules, and show what it holds."""

from collections.abc import Mapping

from msgspec import Struct

from gmdash.core.display.controls import Choice, Field, Focus, Form, command, names_of, whom
from gmdash.core.model.sheets import Combatant
from gmdash.core.schema.entries import keys_of
from gmdash.core.schema.values import Whole
from gmdash.core.text.message import Text, Value, _, excerpt, join
from gmdash.storage.writer import as_toml


def _held(entry: Struct, key: str) -> Value:
    """As a command would take it."""
    value, value_type = getattr(entry, key), keys_of(type(entry))[key].type
    if value is None or value == ():
        return ""
    written = value_type.written(value, True)
    if isinstance(written, list | dict):
        return as_toml(written)
    return value_type.label(value)


def _brief(held: Value) -> Value:
    return excerpt(held, 16) if isinstance(held, str) else held


def _value_field(entry: Struct, key: str | None) -> Field:
    field = Field("value", _("Value"), awaited=True)
    if key is None:
        return field
    held, value_type = _held(entry, key), keys_of(type(entry))[key].type
    choices = [Choice(word, word) for word in value_type.choices()]
    if choices and not held:
        return field._replace(choices=[Choice("", "-"), *choices])
    if any(choice.value == held for choice in choices):
        return field._replace(choices=choices, initial=held)
    # A figure is typed anew, and a field cannot hold several lines.
    if isinstance(value_type, Whole) or (isinstance(held, str) and "\n" in held):
        return field._replace(detail=_("now {value}", value=_brief(held) or "-"))
    return field._replace(initial=held)


def _form(title: Text, start: Text, entry: Struct, keys: list[str]) -> Form:
    words = keys_of(type(entry)).words
    choices = [
        Choice(words[key], words[key], _brief(_held(entry, key)), words.spellings(key)) for key in keys
    ]

    def value_field(values: Mapping[str, str]) -> Field:
        return _value_field(entry, words.find(values["key"]))

    fields = [Field("key", _("Key"), choices), Field("value", _("Value"), revised=value_field)]
    return Form(title, fields, lambda values: join([start, values["key"], values["value"]], " "))


def sheet_form(focus: Focus) -> Form:
    """Of several sheets, it offers the keys that they share, with the first one's values."""
    sheets = focus.chosen(Combatant)
    shared = [key for key in keys_of(type(sheets[0])) if all(key in keys_of(type(s)) for s in sheets)]
    return _form(_("Sheet of {who}", who=names_of(sheets)), command("set", whom(sheets)), sheets[0], shared)


def rule_form(focus: Focus) -> Form:
    rules = focus.view.rules
    return _form(_("House rules"), command("rule"), rules, list(keys_of(type(rules))))
