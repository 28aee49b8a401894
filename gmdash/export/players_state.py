"""The players' view in the shape of `--json`'s state."""

from typing import Any

from gmdash.core.model.encounter import View
from gmdash.core.model.players import Silhouette
from gmdash.core.model.sheets import KINDS, Combatant, Seated
from gmdash.core.schema.entries import written


def players_state(view: View) -> dict[str, Any]:
    play = {
        "round": view.round,
        "turn": view.turn,
        "acting": view.acting(),
        "order": view.order,
        "acted": view.acted,
        "scene": view.stage,
    }
    return {
        "title": view.setting.title or None,
        "system": view.system,
        "intro": view.setting.intro,
        "play": play,
        **{kind: [_entry(s) for s in view.every(Combatant) if s.kind == kind] for kind in KINDS},
        "counter": [written(counter) for counter in view.counters],
        "event": [{"round": event.round, "text": event.text, "public": True} for event in view.events],
    }


def _entry(sheet: Combatant) -> dict[str, Any]:
    keys = written(sheet)
    entry = {key: keys[key] for key in sheet.SHOWN}
    condition_keys = ("name", "until", "modifier") if sheet.in_party else ("name", "until")
    entry["conditions"] = [{key: getattr(c, key) for key in condition_keys} for c in sheet.conditions]
    if sheet.kind == "vehicle" and isinstance(sheet, Seated):
        entry |= {"driver": sheet.driver, "passengers": sheet.passengers}
    if isinstance(sheet, Silhouette):
        entry |= {"health": sheet.health, **dict(sheet.known)}
    return entry
