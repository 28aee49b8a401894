"""One sheet, as a card."""

from functools import lru_cache

from gmdash.core.game import Game
from gmdash.core.model.encounter import MAX_COMBATANTS
from gmdash.core.model.players import Silhouette
from gmdash.core.model.sheets import FALLEN, KINDS, STATUSES, Combatant, Condition, Person
from gmdash.core.text.language import Language
from gmdash.core.text.message import Text, _, join
from gmdash.present.model import Card, Health, Standing, Words
from gmdash.present.wording import words

MAX_TAGS = 20
ROUGH_SHARES = {"good": 1.0, "warn": 0.6, "bad": 0.25}
STANDINGS: dict[str, Standing] = {"active": "active", "waiting": "waiting"}


@lru_cache(maxsize=2 * MAX_COMBATANTS)
def card_of(sheet: Combatant, game: Game, language: Language) -> Card:
    def each(texts: list[Text]) -> tuple[Words, ...]:
        return tuple(words(text, language) for text in texts)

    details = sheet.known_details()
    signs = game.signs(dict(sheet.known)) if isinstance(sheet, Silhouette) else []
    hidden = [_("hidden").toned("secret")] if sheet.hidden else []
    tags = [detail.tag for detail in details if detail.tag and sheet.status not in FALLEN]
    figures = list(filter(None, (detail.figure or detail.trait for detail in details)))
    labels = [condition.label() for condition in sheet.conditions]
    person = sheet if isinstance(sheet, Person) else None
    return Card(
        name=sheet.name,
        kind=sheet.kind,
        kind_name=words(KINDS[sheet.kind], language),
        in_party=sheet.in_party,
        standing=STANDINGS.get(sheet.status, "fallen"),
        status=_status(sheet, language),
        hidden=sheet.hidden,
        health=_health(sheet, language),
        tags=each([*hidden, *tags, *signs, *labels[:MAX_TAGS]]),
        summary=each(_in_full(sheet, [*hidden, *figures, *signs])),
        afflicted=bool(signs or labels) or any(detail.afflicts for detail in details),
        weapon=words(next((detail.weapon for detail in details if detail.weapon), None), language),
        traits=each([detail.trait for detail in details if detail.trait]),
        player=(person and person.player) or "",
        initiative=person.initiative if person else None,
        notes=sheet.notes or "",
    )


def _status(sheet: Combatant, language: Language) -> Words:
    if sheet.active:
        return ()
    return words(STATUSES[sheet.status], language, "dim" if sheet.status == "waiting" else "bad")


def _in_full(sheet: Combatant, figures: list[Text]) -> list[Text]:
    status = None if sheet.active else STATUSES[sheet.status].toned("bad")
    health = sheet.health_word() if isinstance(sheet, Silhouette) else None
    return [*filter(None, (status, health)), *figures, *map(_with_its_end, sheet.conditions)]


def _with_its_end(condition: Condition) -> Text:
    if condition.until is None:
        return condition.label()
    return join([condition.label(), _("through round {n}", n=condition.until).toned("dim")], " ")


def _health(sheet: Combatant, language: Language) -> Health | None:
    if isinstance(sheet, Silhouette):
        word = sheet.health_word()
        return Health(ROUGH_SHARES[word.tone], word.tone, word=language.plain(word)) if word else None
    gauge = sheet.gauge()
    if gauge is None:
        return None
    share = gauge.left / (gauge.full or 1)
    return Health(share, _tone(share), gauge.left, gauge.full, boxes=gauge.boxes)


def _tone(share: float) -> str:
    if share > 0.5:
        return "good"
    return "warn" if share > 0.25 else "bad"
