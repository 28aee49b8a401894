"""The hotkeys and forms that every game has."""

from collections.abc import Mapping
from pathlib import Path

from gmdash.core.commands.order import ROLL
from gmdash.core.commands.session import WITH_PARTY
from gmdash.core.display.controls import (
    Choice,
    Field,
    Focus,
    Form,
    Hotkey,
    as_modifier,
    command,
    target_field,
    word_choices,
)
from gmdash.core.model.encounter import DICE_MODES, View
from gmdash.core.model.sheets import KINDS, Combatant
from gmdash.core.schema.entries import keys_of
from gmdash.core.text.message import Text, _, printable
from gmdash.core.text.names import quoted
from gmdash.games import GAMES
from gmdash.storage import files, places


def _add(focus: Focus) -> Form:
    kind = "foe" if any(sheet.in_party for sheet in focus.view.sheets.values()) else "character"
    game = GAMES[focus.view.system]

    def for_kinds_that_take_it(field: Field) -> Field:
        takers = [kind for kind, sheet in game.sheets.items() if field.key in keys_of(sheet)]
        return field._replace(applies=lambda values: KINDS.find(values["kind"]) in takers)

    keyed = [*map(for_kinds_that_take_it, game.sheet_fields()), Field("count", _("How many"))]
    fields = [
        Field("name", _("Name"), detail=_("a name in use adds one more like it")),
        Field("kind", _("Kind"), word_choices(KINDS), KINDS[kind]),
        *keyed,
        Field("more", _("Other keys"), detail=_("such as initiative=7 hidden=yes")),
    ]

    def line(values: Mapping[str, str]) -> Text:
        pairs = (f"{field.key}={quoted(values[field.key])}" for field in keyed if values[field.key])
        return command(
            "add", values["kind"], values["name"] and quoted(values["name"]), *pairs, values["more"]
        )

    return Form(_("Add"), fields, line)


def _condition(focus: Focus) -> Form:
    fields = [
        Field("name", _("Condition")),
        Field("turns", _("Turns"), detail=_("until removed, unless given")),
        Field("modifier", _("Modifier")),
        target_field(focus, Combatant),
    ]
    return Form(
        _("Condition"),
        fields,
        lambda v: command(
            "cond", v["target"], v["name"] and quoted(v["name"]), v["turns"], as_modifier(v["modifier"])
        ),
    )


def _next_dice_mode(focus: Focus) -> Text:
    modes = list(DICE_MODES)
    return command("rule", "dice", DICE_MODES[modes[(modes.index(focus.view.rules.dice) + 1) % len(modes)]])


def open_form(view: View) -> Form:
    folders, note = [Path()], _("Type a path for any other file.")
    if files.needs_lost_folder(Path()):
        folders, note = [], _("The current folder has been deleted.")
    if view.setting.source:
        folders.append(Path(view.setting.source).parent)
    own = {
        path.name: None
        for folder in folders
        if not places.is_bundled(folder / "x")
        for path in places.scenarios_in(folder)
    }
    choices = [Choice(f'"{name}"', printable(name)) for name in (*own, *places.bundled())]
    fields = [
        Field("source", _("Scenario"), choices),
        Field(
            "party",
            _("With party"),
            when_ticked=WITH_PARTY["with_party"],
            detail=_("the party comes along"),
        ),
    ]
    return Form(
        _("Open"),
        fields,
        lambda v: command("open", v["source"], v["party"]),
        note,
    )


SHARED_HOTKEYS = [
    Hotkey("undo", "u", _("Undo"), lambda focus: command("undo"), _("undo")),
    Hotkey("redo", "U", _("Redo"), lambda focus: command("redo")),
    Hotkey("dice", "t", _("Step through app, players' and table dice"), _next_dice_mode, _("real dice")),
    Hotkey("add", "A", _("Add a combatant"), _add, _("add")),
    Hotkey("condition", "c", _("Give the selection a condition"), _condition),
    Hotkey("initiative", "I", _("Roll initiative"), lambda focus: command("init", ROLL["roll"])),
    Hotkey("save", "ctrl+s", _("Save"), lambda focus: command("save")),
]
