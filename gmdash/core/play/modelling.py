"""Finding the model for an `add`: in the fight, then in this session, then in the libraries."""

from typing import NamedTuple

from gmdash.core.model import likeness
from gmdash.core.model.likeness import Models, Wanted
from gmdash.core.model.sheets import Combatant
from gmdash.core.play.draft import Draft
from gmdash.core.play.shelf import Parcel, Shelf
from gmdash.core.text import names
from gmdash.core.text.message import Text, _, join
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import fold

IN_THIS_FIGHT = _("in this fight")
KEPT = _("kept by this scenario")


class Model(NamedTuple):
    sheet: Combatant
    source: Text
    is_namesake_in_fight: bool = False


def model_for(draft: Draft, wanted: Wanted, *, can_do_without: bool) -> Model | None:
    """A library that cannot be read stops the command, unless it `can_do_without`: play must go on."""
    is_asked_for = wanted.like or wanted.file
    model = None if wanted.file else _in_the_fight(draft, wanted)
    try:
        model = model or _elsewhere(draft, wanted)
    except Refusal as refusal:
        if is_asked_for or not can_do_without:
            raise
        draft.whisper(join(refusal.problems[:3], "; ").toned("warn"))
    if model is None and is_asked_for:
        raise wanted.not_found(map(likeness.set_name, draft.sheets.values()))
    return model


def _in_the_fight(draft: Draft, wanted: Wanted) -> Model | None:
    everyone = list(draft.sheets.values())
    if wanted.like:
        sheet = Models(everyone).find(wanted)
        return Model(likeness.as_met(sheet), IN_THIS_FIGHT) if sheet else None
    seen = [sheet for sheet in everyone if sheet.visible]
    loyal = [
        sheet for sheet in seen if sheet.kind == "vehicle" or sheet.in_party == (sheet.kind == "character")
    ]
    for sheets in (loyal, seen, everyone):
        sheet = namesake(sheets, wanted.kind, wanted.name)
        if sheet and (sheet.kind == "vehicle") == (wanted.kind == "vehicle"):
            return Model(likeness.one_more(sheet), IN_THIS_FIGHT, is_namesake_in_fight=True)
    return None


def _elsewhere(draft: Draft, wanted: Wanted) -> Model | None:
    # An event does what `check` and `simulate` saw, so it has the spares alone.
    in_an_event = draft.step is None
    shelf = Shelf() if in_an_event else draft.shelf
    if wanted.file and not in_an_event:
        return _unwrapped(draft, shelf.filed(draft, wanted))
    met = shelf.met(draft, wanted)
    spare = Models(draft.spares).find(wanted)
    if spare and not met:
        return Model(spare, KEPT)
    return _unwrapped(draft, met or shelf.filed(draft, wanted))


def _unwrapped(draft: Draft, parcel: Parcel | None) -> Model | None:
    if parcel is None:
        return None
    draft.parcel = parcel
    likeness.adopt(draft, parcel.encounter.definitions)
    [sheet] = parcel.encounter.sheets.values()
    return Model(sheet, parcel.source)


def namesake(sheets: list[Combatant], kind: str, name: str) -> Combatant | None:
    """The highest-numbered one, if the name is in use."""
    taken = any(fold(sheet.name) == fold(name) for sheet in sheets)
    stem = fold(names.stem_and_number(name)[0] if taken else name)
    namesakes = [
        sheet for sheet in sheets if fold(likeness.set_name(sheet)) == stem or fold(sheet.name) == fold(name)
    ]
    if not taken and all(sheet.kind != kind for sheet in namesakes):
        return None
    return max(namesakes, key=lambda sheet: names.stem_and_number(sheet.name)[1])


def keep_for_events(draft: Draft, leaving: Combatant) -> None:
    """An event may add another like one who is being removed."""
    name = likeness.set_name(leaving)
    lines = (fold(line) for event in draft.events for line in event.do)
    if any(fold(name) in line for line in lines):
        likeness.keep_spare(draft, likeness.as_met(leaving).but(name=name))
