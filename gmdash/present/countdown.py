"""What lies ahead: the game's own threats, then counters, arrivals, events and conditions that will end."""

from functools import lru_cache

from gmdash.core.game import Game
from gmdash.core.model.counters import SharedCounter
from gmdash.core.model.encounter import MAX_COMBATANTS, Rules, View
from gmdash.core.model.events import Event
from gmdash.core.model.sheets import Combatant
from gmdash.core.schema.values import MAX_ROUND
from gmdash.core.text.language import Language
from gmdash.core.text.message import Text, _, _n, excerpt, join
from gmdash.present.model import Due, Threat
from gmdash.present.wording import worded, words

LONGEST_EVENT = 400


def threats_in(view: View, game: Game, language: Language) -> tuple[Threat, ...]:
    return tuple(_threat(sheet, game, view.rules, language) for sheet in game.threatened(view))


@lru_cache(maxsize=MAX_COMBATANTS)
def _threat(sheet: Combatant, game: Game, rules: Rules, language: Language) -> Threat:
    return Threat(sheet.name, worded(game.forecast(rules, sheet), language))


def due_in(view: View, language: Language) -> tuple[Due, ...]:
    arrivals: dict[int, list[str]] = {}
    endings: dict[tuple[int, str, bool], list[str]] = {}
    for sheet in view.every(Combatant):
        if sheet.status == "waiting" and sheet.arrives:
            arrivals.setdefault(sheet.arrives, []).append(sheet.name)
        for condition in sheet.conditions:
            if condition.until and sheet.active:
                endings.setdefault((condition.until, condition.name, condition.secret), []).append(sheet.name)
    ahead = [(event.round or MAX_ROUND, _event(event, view.round, language)) for event in view.events]
    ahead += [(n, _arrival(n - view.round, tuple(names), language)) for n, names in arrivals.items()]
    ahead.sort(key=lambda pair: pair[0])
    ending = [_ending(*condition, tuple(names), language) for condition, names in sorted(endings.items())]
    counters = [_counter(counter, language) for counter in view.counters]
    return (*counters, *(due for _round, due in ahead), *ending)


def _when(rounds: int) -> Text:
    if rounds <= 1:
        return _("next round").toned("event")
    return _n("in {n} round", "in {n} rounds", rounds).toned("accent")


@lru_cache(maxsize=2048)
def _event(event: Event, now: int, language: Language) -> Due:
    when = event.when.label().toned("accent") if event.when else _when((event.round or 0) - now)
    if event.every:
        again = _("then every {n}", n=event.every) if event.every > 1 else _("then each round")
        when = join([when, again.toned("dim")])
    # Of a public trigger, players get the text only when it happens.
    withheld = not event.public or event.when is not None
    return Due(words(when, language), words(excerpt(event.text, LONGEST_EVENT), language), withheld)


@lru_cache(maxsize=256)
def _counter(counter: SharedCounter, language: Language) -> Due:
    name = words(counter.name, language, "name")
    return Due(name, words(counter.reading(), language, "accent"), not counter.public)


@lru_cache(maxsize=256)
def _arrival(rounds: int, names: tuple[str, ...], language: Language) -> Due:
    who = join([*names[:6], "…" if names[6:] else None])
    what = _n("{who} arrives", "{who} arrive", len(names), who=who)
    return Due(words(_when(rounds), language), words(what, language), withheld=True)


@lru_cache(maxsize=256)
def _ending(until: int, condition: str, secret: bool, names: tuple[str, ...], language: Language) -> Due:
    who = join([*names[:3], f"+{len(names) - 3}" if names[3:] else None])
    what = _("{condition} ends in round {n} ({names})", condition=condition, n=until, names=who)
    return Due((), words(what, language, "dim"), secret)
