"""What goes on from one encounter to the next."""

from gmdash.core import turns
from gmdash.core.encounter import Encounter
from gmdash.core.sheets import Combatant, Person, Vehicle


def party_of(encounter: Encounter) -> Encounter:
    """The characters and their vehicles, without what belonged to this fight."""
    strangers = [sheet.name for sheet in encounter.every(Person) if not sheet.in_party]
    rested = [sheet.rested() for sheet in encounter.every(Combatant) if sheet.in_party]
    sheets = {s.name: s.without(*strangers) if isinstance(s, Vehicle) else s for s in rested}
    party = Encounter(
        system=encounter.system, definitions=encounter.definitions, sheets=sheets, listed=tuple(sheets)
    )
    party.order = turns.by_initiative(party.every(Person))
    party.turn = turns.first_to_act(party)
    return party
