"""A fire as a fuse: the rounds ahead, with the damage and the risk in each."""

from collections.abc import Sequence

from gmdash.core.kit import Combatant, Forecast, Fuse, FuseRound, Rules, Text, _, _n, join, percent, verbatim
from gmdash.games.bojeu import damage, fire
from gmdash.games.bojeu.fire import FireRound
from gmdash.games.bojeu.house_rules import house_rules
from gmdash.games.bojeu.sheets import ON_FIRE, Fighter, Rig

MAX_ROUNDS_SHOWN = 12


def forecast(rules: Rules, sheet: Combatant) -> Forecast[Text]:
    if isinstance(sheet, Rig):
        return _of_a_vehicle(sheet)
    if isinstance(sheet, Fighter):
        return _of_a_person(sheet, rules)
    return Forecast(ON_FIRE)


def _of_a_vehicle(rig: Rig) -> Forecast[Text]:
    fate = fire.vehicle_fate(rig)
    when = _when(fate.rounds)
    end = _("wrecked {when}", when=when) if fate.wrecked else _("burns out {when}", when=when)
    if not fate.explodes_ever:
        return Forecast(_("cannot explode").toned("dim"), Fuse(_("HP"), None, _rounds(fate.rounds), end))
    risk = _("{chance} to blow up", chance=percent(fate.explodes_ever)).toned("bad")
    return Forecast(risk, Fuse(_("HP"), _("explodes"), _rounds(fate.rounds), end))


def _of_a_person(person: Fighter, rules: Rules) -> Forecast[Text]:
    rounds = fire.person_fate(person)
    if not rounds:
        return Forecast(join([ON_FIRE, _("burns until doused")]))
    when = _when(rounds)
    if person.armour:
        return Forecast(
            ON_FIRE, Fuse(_("armour"), None, _rounds(rounds), _("armour gone {when}, then out", when=when))
        )
    rolls_for_it = damage.takes_wounds(person, house_rules(rules))
    end = _("survival die {when}", when=when) if rolls_for_it else _("dies {when}", when=when)
    return Forecast(ON_FIRE, Fuse(_("HP"), None, _rounds(rounds), end.toned("bad")))


def _rounds(rounds: Sequence[FireRound]) -> tuple[FuseRound[Text], ...]:
    return tuple(
        FuseRound(verbatim(-loss, "fire"), percent(risk).toned("bad") if risk else None)
        for loss, risk in rounds[:MAX_ROUNDS_SHOWN]
    )


def _when(rounds: Sequence[FireRound]) -> Text:
    if len(rounds) == 1:
        return _("this round")
    return _n("in {n} round", "in {n} rounds", len(rounds))
