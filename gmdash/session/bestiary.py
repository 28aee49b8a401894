"""The models that a session can reach: those met earlier, the libraries, and any other file."""

from collections.abc import Iterator
from pathlib import Path

from gmdash.core.commands.session import Keep
from gmdash.core.model import likeness
from gmdash.core.model.encounter import Encounter, View
from gmdash.core.model.likeness import Models, Wanted
from gmdash.core.model.sheets import Combatant
from gmdash.core.play.campaign import party_of
from gmdash.core.play.shelf import MET, Parcel, Shelf
from gmdash.core.text.message import Text, _, labelled, printable, verbatim
from gmdash.core.text.refusal import Refusal
from gmdash.session.opening import located
from gmdash.storage import files, places, scenario
from gmdash.storage.journal import Journal, is_journal
from gmdash.storage.library import Libraries, Library, first_model, parcel_of

#: How many removals and earlier encounters are looked through, the latest first.
MAX_PARTINGS = 200
USUAL_LIBRARY = "bestiary.toml"


class Bestiary(Shelf):
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.files = Libraries(scenario.encounter_in)
        #: By the identity of a step: those who left with it, and the encounter that they were in.
        self._gone: dict[int, tuple[list[Combatant], Encounter]] = {}

    def gone(self, system: str) -> Iterator[tuple[list[Combatant], Encounter]]:
        journal = self._journal
        openings = journal.openings()[1:]
        removals = (step for step in journal.index.partings if step <= journal.cursor)
        for step in sorted((*openings, *removals), reverse=True)[:MAX_PARTINGS]:
            identity = journal.identity(step)
            if identity not in self._gone:
                before = journal.state(step - 1)
                staying = () if step in openings else journal.state(step).sheets
                sheets = [sheet for sheet in before.every(Combatant) if sheet.name not in staying]
                self._gone[identity] = sheets, Encounter(system=before.system, definitions=before.definitions)
            sheets, source = self._gone[identity]
            if source.system == system:
                yield sheets, source

    def met(self, encounter: Encounter, wanted: Wanted) -> Parcel | None:
        for sheets, source in self.gone(encounter.system):
            sheet = Models(reversed(sheets)).find(wanted)
            if sheet:
                return parcel_of(likeness.as_met(sheet), source, MET)
        return None

    def libraries(self, encounter: Encounter) -> list[Library]:
        setting = encounter.setting
        try:
            return self.files.stack(setting.libraries, encounter.system)
        except Refusal as refusal:
            scenario_file = setting.source or setting.title
            problems = (labelled(scenario_file, labelled("library", problem)) for problem in refusal.problems)
            raise Refusal(*problems) from None

    def filed(self, encounter: Encounter, wanted: Wanted) -> Parcel | None:
        if wanted.file is None:
            return first_model(self.libraries(encounter), wanted)
        path = located(wanted.file, encounter)
        stack = self.files.stack([str(path)], encounter.system)
        parcel = first_model(stack, wanted)
        if parcel is None:
            raise files.trouble(path, wanted.not_found(stack[0].models.names()).problems[0])
        return parcel

    def scenario(self, encounter: Encounter, source: str) -> Parcel:
        path = located(source, encounter)
        if is_journal(path):
            brought = self.files.open(path, encounter.system).encounter
        else:
            # With the party, whom its seats and events may name.
            brought = scenario.load(path, party=party_of(encounter), libraries=self.files)
        return Parcel(verbatim(printable(path.name)), brought)

    def keep(self, encounter: Encounter, request: Keep) -> Text:
        from gmdash.storage import keeping  # Seldom needed.

        sheet = encounter.sheets[request.who]
        model = likeness.as_met(sheet).but(name=likeness.set_name(sheet))
        path = library_to_keep_in(encounter, request.file)
        keeping.keep(model, encounter, path)
        return _("{who} is kept in {path}", who=model.name, path=str(path))


def library_to_keep_in(encounter: View, file: str = "") -> Path:
    """The file that is named; else the first library of the GM's own; else one beside the scenario."""
    folder = places.own_folder(encounter.setting.source)
    if file:
        path = folder / files.user_path(file)
        return path if path.suffix or files.exists(path) else Path(f"{path}.toml")
    for library in map(Path, encounter.setting.libraries):
        if not places.is_bundled(library):
            return library
    return folder / USUAL_LIBRARY
