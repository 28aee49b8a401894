"""Keys for what belongs to nobody: events, free dice, the log, the rules and files."""

from collections.abc import Mapping
from functools import partial

from gmdash.core.commands.schedule import EVERY
from gmdash.core.commands.session import PARTY
from gmdash.core.display.controls import Choice, Field, Focus, Form, Hotkey, as_modifier, command
from gmdash.core.grammar.command import PUBLIC
from gmdash.core.text.message import Text, _, excerpt
from gmdash.core.text.names import quoted
from gmdash.core.text.refusal import Refusal
from gmdash.ui.forms.counters import counter_form, step_counter
from gmdash.ui.forms.keyed import rule_form

PUBLIC_FIELD = Field("public", _("Public"), when_ticked=PUBLIC["public"], detail=_("players see it"))


def _event(focus: Focus) -> Form:
    fields = [
        Field("text", _("Text")),
        Field("rounds", _("Rounds"), detail=_("one, unless given")),
        Field("every", _("Repeats"), when_ticked=EVERY["every"]),
        PUBLIC_FIELD,
    ]

    def line(values: Mapping[str, str]) -> Text:
        rounds = values["rounds"] or "1"
        if not values["every"]:
            rounds = as_modifier(rounds)
        return command("event", values["public"], values["every"], rounds, values["text"])

    return Form(_("Event"), fields, line)


def _cancel(focus: Focus) -> Form:
    texts = dict.fromkeys(
        " ".join(event.text.split())[:200] for event in focus.view.events if not event.is_over
    )
    if not texts:
        raise Refusal(_("no event is ahead"))
    fields = [Field("event", _("Event"), [Choice(quoted(text), excerpt(text, 50)) for text in texts])]
    return Form(_("Cancel an event"), fields, lambda values: command("cancel", values["event"]))


def _write(focus: Focus) -> Form:
    fields = [Field("text", _("Text")), PUBLIC_FIELD]
    return Form(_("Write in the log"), fields, lambda v: command("say" if v["public"] else "note", v["text"]))


def _throw(focus: Focus) -> Form:
    fields = [Field("dice", _("Dice"), detail=_("dice such as 2d6-1")), Field("purpose", _("What for"))]
    return Form(_("Roll any dice"), fields, lambda v: command("dice", v["dice"], purpose=v["purpose"]))


def _save_as(focus: Focus) -> Form:
    fields = [Field("file", _("File")), Field("party", _("Only the party"), when_ticked=PARTY["party"])]

    def line(values: Mapping[str, str]) -> Text:
        file = values["file"].strip('"')
        return command("save", values["party"], file and f'"{file}"')

    return Form(_("Save to a file"), fields, line)


TABLE_HOTKEYS = [
    Hotkey("lower", "<", _("Lower a counter by 1"), partial(step_counter, "-1")),
    Hotkey("raise", ">", _("Raise a counter by 1"), partial(step_counter, "+1")),
    Hotkey("counter", "#", _("Make, set or remove a counter"), counter_form),
    Hotkey("event", "W", _("Schedule an event, once or repeating"), _event),
    Hotkey("write", "L", _("Write in the log"), _write),
    Hotkey("throw", "D", _("Roll any dice"), _throw),
    Hotkey("cancel", "", _("Cancel an event"), _cancel),
    Hotkey("rule", "", _("Change a house rule"), rule_form),
    Hotkey("save_as", "", _("Save the encounter or the party to a file"), _save_as),
]
