"""What goes on from one encounter to the next."""

from msgspec import structs

from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant, Person, Vehicle
from gmdash.core.play import turns
from gmdash.core.play.draft import Draft


def party_of(encounter: Encounter) -> Encounter:
    """The party's side and its vehicles, without what belonged to this fight."""
    strangers = {sheet.name for sheet in encounter.every(Person) if not sheet.in_party}
    rested = [sheet.rested() for sheet in encounter.every(Combatant) if sheet.in_party]
    sheets = {
        sheet.name: sheet.without(strangers) if isinstance(sheet, Vehicle) else sheet for sheet in rested
    }
    party = Encounter(
        system=encounter.system, definitions=encounter.definitions, sheets=sheets, listed=tuple(sheets)
    )
    party.order = turns.by_initiative(party.every(Person))
    party.turn = turns.first_to_act(party)
    return party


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
