"""The players' view. It is filled by naming what may be shown, so anything new is private."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gmdash.core.model.encounter import Encounter, Setting, View
from gmdash.core.model.events import Event
from gmdash.core.model.parts import Condition
from gmdash.core.model.sheets import Combatant, Seated, Vehicle
from gmdash.core.text.message import Text
from gmdash.core.text.vocabulary import Vocabulary

HEALTH = Vocabulary("health", tones={"unhurt": "good", "hurt": "warn", "badly_hurt": "bad"})
VEHICLE_HEALTH = Vocabulary(
    "vehicle health", tones={"intact": "good", "damaged": "warn", "badly_damaged": "bad"}
)


class Silhouette(Seated, frozen=True, kw_only=True):
    """A foe, a boss or one of their vehicles, with a word instead of figures."""

    health: str | None = None
    #: Its `open_figures`.
    known: tuple[tuple[str, int], ...] = ()

    def health_word(self) -> Text | None:
        if self.health:
            return _health_words(self)[self.health]
        return None


class PlayersView(View, kw_only=True):
    """All that players may know of an encounter."""

    #: Players do not know the groups, only who acts together.
    acting_together: tuple[str, ...] = ()

    def acting(self) -> list[str]:
        return list(self.acting_together)


def players_view(encounter: Encounter) -> PlayersView:
    return _view(encounter, encounter.listed)


def shows_players_something(before: Encounter, after: Encounter) -> bool:
    changed = [name for name, sheet in after.sheets.items() if before.sheets.get(name) is not sheet]
    return _view(before, changed) != _view(after, changed)


def _view(encounter: Encounter, with_sheets: Sequence[str]) -> PlayersView:
    seen = {name: sheet for name, sheet in encounter.sheets.items() if sheet.visible}
    turn = encounter.seen_turn()
    acting = tuple(name for name in encounter.with_group(turn) if name in seen)
    # Those whom the marker stays on have not finished, as far as players know.
    unfinished = acting if encounter.turn_is_unseen else ()
    setting = encounter.setting
    title = "" if setting.secret_title else setting.title
    return PlayersView(
        system=encounter.system,
        setting=Setting(title=title, intro=setting.intro),
        definitions=encounter.definitions,
        round=encounter.round,
        stage=encounter.stage,
        turn=turn,
        acting_together=acting,
        order=tuple(filter(seen.__contains__, encounter.order)),
        acted=tuple(name for name in encounter.acted if name in seen and name not in unfinished),
        listed=tuple(filter(seen.__contains__, encounter.listed)),
        sheets={name: _shown(seen[name].as_players_know_it(seen)) for name in with_sheets if name in seen},
        counters=tuple(counter for counter in encounter.counters if counter.public),
        events=tuple(
            Event(event.round, event.text, public=True)
            for event in encounter.events
            if event.public and event.round
        ),
    )


@lru_cache(maxsize=1024)
def _shown(sheet: Combatant) -> Combatant:
    shown: dict[str, Any] = {"kind": sheet.kind}
    if sheet.conditions:
        shown["conditions"] = tuple(
            Condition(condition.name, condition.until, condition.modifier if sheet.in_party else 0)
            for condition in sheet.conditions
            if not condition.secret
        )
    if isinstance(sheet, Vehicle):
        shown |= {"driver": sheet.driver, "passengers": sheet.passengers}
    if sheet.in_party:
        return type(sheet)(**shown, redacted=True, **{key: getattr(sheet, key) for key in sheet.SHOWN})
    return Silhouette(
        **shown,
        name=sheet.name,
        status=sheet.status,
        health=_health(sheet),
        known=tuple(sheet.open_figures().items()),
    )


def _health_words(sheet: Combatant) -> Vocabulary:
    return VEHICLE_HEALTH if sheet.kind == "vehicle" else HEALTH


def _health(sheet: Combatant) -> str | None:
    gauge = sheet.gauge() if sheet.active else None
    if gauge is None:
        return None
    whole, hurt, badly = _health_words(sheet)
    if gauge.left >= gauge.full:
        return whole
    return hurt if gauge.left * 2 >= gauge.full else badly
