"""What goes on from one encounter to the next."""

from collections.abc import Sequence

from msgspec import structs

from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import FALLEN, Combatant, Person, Vehicle
from gmdash.core.model.steps import Fact
from gmdash.core.play import turns
from gmdash.core.play.draft import Draft
from gmdash.core.text.message import Text, _, join
from gmdash.core.text.vocabulary import by_fold, fold


def party_of(encounter: Encounter) -> Encounter:
    """T15: the party's side and its vehicles, without what belonged to this fight."""
    strangers = {sheet.name for sheet in encounter.every(Person) if not sheet.in_party}
    sheets: dict[str, Combatant] = {}
    for sheet in encounter.every(Combatant):
        if isinstance(sheet, Vehicle) and (sheet.in_party or _is_a_prize(sheet, encounter)):
            sheets[sheet.name] = sheet.rested().without(strangers).but(side="party")
        elif sheet.in_party:
            sheets[sheet.name] = sheet.rested()
    party = Encounter(
        system=encounter.system,
        rules=type(encounter.rules)(dice=encounter.rules.dice),
        definitions=encounter.definitions,
        sheets=sheets,
        listed=tuple(sheets),
    )
    party.order = turns.by_initiative(party.every(Person))
    party.turn = turns.first_to_act(party)
    return party


def _is_a_prize(vehicle: Vehicle, encounter: Encounter) -> bool:
    driver = encounter.sheets.get(vehicle.driver or "")
    return vehicle.status not in FALLEN and driver is not None and driver.active and driver.in_party


def who_came(previous: Encounter, party: Encounter, filed: Sequence[Combatant]) -> list[Fact]:
    """For the log of the next encounter. `filed` is whom its party file would have brought."""
    sheets = party.every(Combatant)
    seen = [sheet.name for sheet in sheets if sheet.visible]
    unseen = [sheet.name for sheet in sheets if not sheet.visible]
    facts = []
    for names, public in ((seen, True), (unseen, False)):
        if names:
            facts.append(Fact(_("Coming along: {names}", names=join(names)), public))
    ridden = [vehicle for name, vehicle in previous.rides().items() if name in party.sheets]
    came = by_fold(party.sheets)
    left = dict.fromkeys(sheet.name for sheet in (*ridden, *filed) if fold(sheet.name) not in came)
    if left:
        facts.append(Fact(_("Not coming: {names}", names=join(left)).toned("warn")))
    return facts


def left_behind(previous: Encounter) -> Text | None:
    """What opening an encounter without the party drops."""
    names = party_of(previous).listed
    return _("Left behind, as they stand: {names}", names=join(names)).toned("warn") if names else None


def conceal(opened: Draft, previous: Encounter) -> None:
    """`secret open`: players keep only the party, as far as they could already see it."""
    setting = opened.setting
    notes = "\n".join(filter(None, (setting.intro, setting.notes))) or None
    opened.secret = True
    opened.setting = structs.replace(setting, secret_title=True, intro=None, notes=notes)
    opened.events = tuple(structs.replace(event, public=False) for event in opened.events)
    opened.counters = tuple(structs.replace(counter, public=False) for counter in opened.counters)
    known = {name: sheet for name, sheet in previous.sheets.items() if sheet.visible and sheet.in_party}
    for name, sheet in opened.sheets.items():
        if sheet.in_party and name in known and sheet.kind == known[name].kind:
            opened.sheets[name] = sheet.keeping_secret_since(known[name])
        else:
            opened.sheets[name] = sheet.but(hidden=True)
