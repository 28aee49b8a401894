"""What the dashboard says above and below its panes."""

from collections.abc import Sequence

from gmdash.core.encounter import Encounter
from gmdash.core.game import Game
from gmdash.core.sheets import FOES
from gmdash.core.text import Line, Text, _, _n, join, signed
from gmdash.render.boxes import bar, hint, hints, key_label
from gmdash.render.lines import Frame, spans, tinted, wrap
from gmdash.share.address import Status
from gmdash.ui.preferences import Keymap

DICE_NOTES = {"players": _("players' dice"), "table": _("table dice")}
MAX_NOTICE_LINES = 8


def status(
    encounter: Encounter, modifier: int, serving: Status | None, keymap: Keymap, *, saved: bool
) -> list[Text | None]:
    pending = _("next roll {n}", n=signed(modifier)).toned("chosen") if modifier else None
    safety = _("saved").toned("dim") if saved else _("not saved").toned("bad")
    notes = [pending, DICE_NOTES.get(encounter.rules.dice), safety]
    if serving and serving.error:
        notes.append(_("not serving").toned("bad"))
    elif serving and serving.invitation:
        watching = _n("{n} watching", "{n} watching", serving.viewers).toned("good")
        invite = None if serving.viewers else _("{key} to invite", key=keymap.label("help"))
        notes.append(join([watching, invite]))
    return notes


def footer(encounter: Encounter, game: Game, notices: Sequence[Text], keymap: Keymap, width: int) -> Frame:
    """The notices if there are any, else the keys; and in either case, what Enter would do."""
    offered: list[Line] = []
    if followup := game.followup(encounter):
        button = join([f" {keymap.label('apply')} ", followup[0], " "], "")
        offered.append(tinted(spans(button, "chosen"), action="apply"))
    if notices:
        lines = [line for notice in notices for line in wrap(spans(notice), width - 2, 2)]
        return [bar(line, [], width) for line in lines[:MAX_NOTICE_LINES] + offered]
    if not encounter.sheets:
        offered.append(hint(keymap.label("add"), _("add a combatant"), "add"))
    elif ending := _ending(encounter):
        offered += [spans(ending), hint(keymap.label("open"), _("next encounter"), "open")]
    hinted = {b.action: hint(key_label(key), b.hint, b.action) for key, b in keymap.items() if b.hint}
    always = [hinted.pop(action) for action in ("undo", "command", "help")]
    return [hints([*offered, *hinted.values()], width, always)]


def _ending(encounter: Encounter) -> Text | None:
    """Once a side that took part has nobody left."""
    kinds, standing = {sheet.kind for sheet in encounter.sheets.values()}, encounter.standing()
    if "character" in kinds - standing:
        return _("The party is down.").toned("awful")
    return _("No foes left.").toned("great") if kinds & FOES and not standing & FOES else None
