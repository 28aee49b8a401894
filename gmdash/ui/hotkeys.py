"""The hotkeys and forms that every game has."""

from gmdash.core.commands.order import ROLL
from gmdash.core.display.controls import (
    Field,
    Focus,
    Form,
    Hotkey,
    as_modifier,
    command,
    target_field,
)
from gmdash.core.model.encounter import DICE_MODES
from gmdash.core.model.sheets import Combatant
from gmdash.core.text.message import Text, _
from gmdash.core.text.names import quoted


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


SHARED_HOTKEYS = [
    Hotkey("undo", "u", _("Undo"), lambda focus: command("undo"), _("undo")),
    Hotkey("redo", "U", _("Redo"), lambda focus: command("redo")),
    Hotkey("dice", "t", _("Step through app, players' and table dice"), _next_dice_mode, _("real dice")),
    Hotkey("condition", "c", _("Give the selection a condition"), _condition),
    Hotkey("initiative", "I", _("Roll initiative"), lambda focus: command("init", ROLL["roll"])),
    Hotkey("save", "ctrl+s", _("Save"), lambda focus: command("save")),
]
