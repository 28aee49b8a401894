"""What the dashboard says above and below its panes."""

from collections.abc import Sequence

from gmdash.core.display.controls import Focus
from gmdash.core.game import Game
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Person
from gmdash.core.text.language import Language
from gmdash.core.text.message import Line, Text, _, _n, join, signed
from gmdash.serve.address import Status
from gmdash.terminal.bars import Hint, bar, key_bar, key_label
from gmdash.terminal.lines import Frame, tinted, wrap
from gmdash.ui.preferences import Keymap

DICE_NOTES = {"players": _("players' dice"), "table": _("table dice")}
MAX_NOTICE_LINES = 8
WON = {"foes"}


def notes(focus: Focus, serving: Status | None, keymap: Keymap, *, saved: bool, secret: bool) -> list[Text]:
    pending = []
    if secret:
        pending.append(_("secret").toned("chosen"))
    if focus.marked:
        pending.append(_n("{n} marked", "{n} marked", len(focus.marked)).toned("chosen"))
    if focus.modifier:
        pending.append(_("next roll {n}", n=signed(focus.modifier)).toned("chosen"))
    safety = _("saved").toned("dim") if saved else _("not saved").toned("bad")
    others = (DICE_NOTES.get(focus.view.rules.dice), safety, _audience(serving, keymap))
    return [*pending, *filter(None, others)]


def _audience(serving: Status | None, keymap: Keymap) -> Text | None:
    if serving and serving.error:
        return _("not serving").toned("bad")
    if serving and serving.invitation:
        watching = _n("{n} watching", "{n} watching", serving.viewers).toned("good")
        return join([watching, None if serving.viewers else _("{key} to invite", key=keymap.label("help"))])
    return None


def footer(
    encounter: Encounter, game: Game, notices: Sequence[Text], keymap: Keymap, width: int, language: Language
) -> Frame:
    """The notices if there are any, else the keys; and in either case, what Enter would do."""
    lead: Line = []
    if followup := game.followup(encounter):
        button = join([" ", keymap.label("apply"), " ", followup[0], " "], "")
        lead = tinted(language.line(button, "chosen"), action="apply")
    if notices:
        lines = [line for notice in notices for line in wrap(language.line(notice), width - 2, 2)]
        return [bar(line, [], width) for line in filter(None, [*lines[:MAX_NOTICE_LINES], lead])]
    hints = {b.action: Hint(key_label(key), b.hint, b.action) for key, b in keymap.items() if b.hint}
    always = [hints.pop(action) for action in ("undo", "command", "help")]
    first = []
    if not encounter.sheets:
        first.append(Hint(keymap.label("add"), _("add a combatant"), "add"))
    elif fallen := _fallen_sides(encounter):
        lead = lead or language.line(_ending(fallen))
        if fallen == WON and not followup:
            first.append(Hint(keymap.label("apply"), _("next encounter, with the party"), "open"))
        else:
            first.append(Hint(keymap.label("open"), _("next encounter"), "open"))
    return [key_bar([*first, *hints.values()], width, language, always, lead)]


def _fallen_sides(encounter: Encounter) -> set[str]:
    """Those that took part, and have nobody left. A foe who has changed side counts as having been beaten."""
    persons = encounter.every(Person)
    took_part = {person.side for person in persons}
    if any(person.kind == "foe" and person.in_party for person in persons):
        took_part.add("foes")
    return took_part - encounter.standing()


def is_won(encounter: Encounter) -> bool:
    return _fallen_sides(encounter) == WON


def _ending(fallen: set[str]) -> Text:
    if "party" in fallen:
        return _("The party is down.").toned("awful")
    return _("No foes left.").toned("great")
