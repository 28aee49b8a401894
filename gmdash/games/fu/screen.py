"""What Facile d'Utilisation shows, and its hotkeys and forms."""

from collections.abc import Mapping
from functools import lru_cache, partial

from gmdash.core.controls import (
    Chart,
    Field,
    Focus,
    Form,
    Hotkey,
    Panel,
    amount_form,
    as_modifier,
    command,
    modifier_field,
)
from gmdash.core.names import quoted
from gmdash.core.sheets import Combatant
from gmdash.core.text import Text, Value, _, join, labelled, percent
from gmdash.games.fu import rules
from gmdash.games.fu.commands import OPTIONS
from gmdash.games.fu.rules import Figure

INVOKING = (
    (_("no aspect"), ()),
    (_("one aspect"), ("concept",)),
    (_("both aspects"), ("concept", "weakness")),
)


@lru_cache(maxsize=256)
def chances(person: Figure, modifier: int = 0) -> list[tuple[Value, Value]]:
    rows: list[tuple[Value, Value]] = []
    for label, aspects in INVOKING:
        parts = rules.parts_of(person, aspects, modifier)
        odds = rules.throw_of(person, parts).odds()
        yes = sum(chance for answer, chance in odds.items() if answer.startswith("yes"))
        rows.append((label, join([_("yes {chance}", chance=percent(yes)).toned("good"), rules.pool(parts)])))
    return rows


def panel(focus: Focus) -> Panel:
    scene = _("Scene {n}", n=focus.view.scene)
    person = focus.selected(Figure)
    if person is None or not person.active:
        return Panel(scene, [_("4 or more is a yes. Each aspect adds a die.").spans("dim")])
    rows = chances(person, focus.modifier)
    return Panel(join([scene, person.name], " · "), [labelled(label, odds).spans() for label, odds in rows])


def forecast(sheet: Combatant) -> list[Text]:
    if sheet.status == "out":
        return [_("back when the scene ends").toned("warn")]
    at_the_brink = isinstance(sheet, Figure) and sheet.boxes == rules.BOXES
    return [
        *([_("out at the next box").toned("bad")] if at_the_brink else []),
        _("clears a box when the scene ends"),
    ]


def charts() -> list[Chart]:
    return [
        Chart(
            _("The answer: one d6"), [(face, rules.ANSWERS[answer]) for face, answer in rules.BY_FACE.items()]
        ),
        Chart(
            _("Pluses and minuses"),
            [
                ("+1", _("each aspect invoked, the weakness too")),
                ("-1", _("every two ticked boxes")),
                (
                    "±",
                    _("one more die a point, three at most; keep the best for a plus, the worst for a minus"),
                ),
                (OPTIONS["ordeal"], _("a kept 1 ticks a box; a fifth box puts the person out")),
            ],
        ),
    ]


def _roll(focus: Focus) -> Form:
    person = focus.need(Figure)
    fields = [
        Field("question", _("Question")),
        Field("concept", _("Concept"), when_ticked=str(OPTIONS["concept"]), detail=person.concept or ""),
        Field("weakness", _("Weakness"), when_ticked=str(OPTIONS["weakness"]), detail=person.weakness or ""),
        modifier_field(focus),
        Field("ordeal", _("Ordeal"), when_ticked=str(OPTIONS["ordeal"]), detail=_("a kept 1 ticks a box")),
    ]

    def line(values: Mapping[str, str]) -> str:
        options = (values[option] for option in OPTIONS)
        modifier = as_modifier(values["modifier"])
        return command("roll", quoted(person.name), *options, modifier, purpose=values["question"])

    return Form(_("Roll for {who}", who=person.name), fields, line)


HOTKEYS = [
    Hotkey("roll", "r", _("The selection rolls"), _roll, _("roll")),
    Hotkey(
        "luck",
        "l",
        _("A luck die for the selection"),
        lambda f: command("luck", quoted(f.need(Figure).name)),
        _("luck"),
    ),
    Hotkey(
        "hit",
        "h",
        _("Hit the selection"),
        partial(amount_form, "hit", _("Hit"), _("boxes: one, unless given")),
        _("hit"),
    ),
    Hotkey("scene", "s", _("End the scene"), lambda focus: command("scene"), _("end scene")),
    Hotkey(
        "heal",
        "H",
        _("Heal the selection"),
        partial(amount_form, "heal", _("Heal"), _("boxes: one, unless given")),
        _("heal"),
    ),
]
