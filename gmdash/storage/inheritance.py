"""The combatants' entries of one file, each completed from its model."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from gmdash.core.model import enlisting, likeness
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.likeness import Models, Wanted
from gmdash.core.model.sheets import Combatant
from gmdash.core.text.refusal import Problems, Refusal
from gmdash.core.text.vocabulary import fold
from gmdash.storage.document import Document, text_under
from gmdash.storage.library import Library, first_model


class Entries:
    def __init__(self, document: Document, libraries: Sequence[Library], encounter: Encounter) -> None:
        self.document = document
        self._libraries = libraries
        self._encounter = encounter
        #: The sheets that the file's entries have made so far.
        self.made = Models()

    def of_kind(self, kind: str) -> Iterator[tuple[dict[str, Any], Problems]]:
        keys = enlisting.sheet_keys(self.document.game.sheets[kind], kind)

        def has_model(raw: object) -> bool:
            if text_under("like", raw, keys):
                return True
            wanted = Wanted(kind, text_under("name", raw, keys) or "")
            return any(library.models.find(wanted) for library in self._libraries)

        for values, problems in self.document.entries(kind, keys, has_model):
            yield self._completed(kind, values, problems), problems

    def _completed(self, kind: str, values: dict[str, Any], problems: Problems) -> dict[str, Any]:
        keys = enlisting.sheet_keys(self.document.game.sheets[kind], kind)
        wanted = Wanted(kind, values.get("name", ""), values.pop("like", None))
        model = self._model(wanted)
        if model:
            values = likeness.inherited(model, kind, values, keys)
            with problems.noting():
                enlisting.check_required(keys, values)
        elif wanted.like:
            known = (
                name
                for models in (self.made, *(library.models for library in self._libraries))
                for name in models.names()
            )
            problems.at("like").add(wanted.not_found(known).problems[0])
        return values

    def _model(self, wanted: Wanted) -> Combatant | None:
        parcel = first_model(self._libraries, wanted)
        if wanted.like:
            own = self.made.find(wanted) or self._of_a_later_kind(wanted, surely_above=parcel is not None)
            if own:
                return likeness.as_written(own)
        if parcel is None:
            return None
        likeness.adopt(self._encounter, parcel.encounter.definitions)
        [model] = parcel.encounter.sheets.values()
        return model

    def _of_a_later_kind(self, wanted: Wanted, *, surely_above: bool) -> Combatant | None:
        """Kinds are read in turn, but a file may have its boss above the foes that are like it.

        TOML keeps only the order in which each kind first appears.
        """
        sheets = self.document.game.sheets
        kinds = [kind for kind in sheets if kind != "vehicle"]
        later = kinds[kinds.index(wanted.kind) + 1 :] if wanted.kind in kinds else []
        sections = list(self.document.values)
        if surely_above:
            later = [kind for kind in later if kind in sections[: sections.index(wanted.kind)]]
        for kind in later:
            keys = enlisting.sheet_keys(sheets[kind], kind)
            for raw in self.document.values.get(kind, ()):
                if fold(text_under("name", raw, keys) or "") == fold(wanted.model_name):
                    # Its problems are reported when its own turn comes.
                    values = self._completed(kind, keys.read(raw, Problems(), complete=False), Problems())
                    own = {key: value for key, value in values.items() if key not in ("count", "spare")}
                    with suppress(Refusal):
                        return enlisting.make(sheets[kind], kind, own, self._encounter)
        return None
