"""What BOJEU shows: the die against the cap, with its toggles; and the charts."""

from fractions import Fraction
from functools import lru_cache

from gmdash.core.kit import (
    Chart,
    Combatant,
    Focus,
    Outcome,
    Panel,
    Silhouette,
    Switch,
    Text,
    Throw,
    Verdict,
    Vocabulary,
    _,
    join,
    percents,
    signed,
    spelled,
)
from gmdash.games.bojeu import charts, rolls
from gmdash.games.bojeu.sheets import RUSH, Boss, Fighter
from gmdash.games.bojeu.values import shift_label

ANYONE = Fighter(kind="character", name="")
BOSS_VERDICTS: dict[str, Verdict] = {"suffered": "bad", "cancelled": "even", "success": "good"}
ACTION_VERDICTS: dict[str, Verdict] = {
    "critical_failure": "bad",
    "failure": "bad",
    "low_partial": "even",
    "partial": "even",
    "success": "good",
    "high_success": "good",
}
BOSS_LEGEND = {verdict: charts.BOSS_OUTCOMES[outcome].toned("") for outcome, verdict in BOSS_VERDICTS.items()}
ACTION_LEGEND: dict[Verdict, Text] = {"bad": _("failure"), "even": _("partial"), "good": _("success")}


def boss_in_focus(focus: Focus) -> Combatant | None:
    """The active boss selected last, else the first that players see, else the first."""
    bosses = {
        sheet.name: sheet for sheet in focus.view.in_order(Combatant) if sheet.kind == "boss" and sheet.active
    }
    seen = [name for name, boss in bosses.items() if boss.visible]
    for name in (*focus.trail, *seen, *bosses):
        if name in bosses:
            return bosses[name]
    return None


def challenger(focus: Focus) -> Fighter | None:
    """Who would roll against the boss: the selection, or the acting person while a boss is selected."""
    candidates = (focus.selected(Fighter), focus.view.named(focus.view.turn, Fighter))
    for person in candidates:
        if person and person.active and person.kind != "boss":
            return person
    return None


def panel(focus: Focus) -> Panel[Text]:
    boss = boss_in_focus(focus)
    if boss is None:
        return _action_panel(_likely_roller(focus), focus.modifier)
    if isinstance(boss, Silhouette):
        known = {key: figure for key, figure in boss.known if key != "burning"}
        if not known:
            return Panel(_("{who} · secret cap", who=boss.name), remark=_("No odds against a secret cap."))
        boss = Boss(kind="boss", name=boss.name).but(**known)
    assert isinstance(boss, Boss)
    candidates = (focus.selected(Fighter), focus.view.named(focus.view.turn, Fighter))
    for person in candidates:
        if person and person.active and person.kind == "character":
            return _cap_panel(boss, person, focus.modifier)
    return _cap_panel(boss, ANYONE, focus.modifier)


def _likely_roller(focus: Focus) -> Fighter:
    """With the other side selected, the next roll is most likely the acting person's attack."""
    selected = focus.selected(Combatant)
    acting = focus.view.named(focus.view.turn, Fighter)
    attacking = selected and acting and acting.in_party != selected.in_party
    roller = focus.selected(Fighter) or acting
    if attacking:
        roller = acting
    return roller if roller and roller.active else ANYONE


def _die(
    throw: Throw, verdicts: dict[str, Verdict], legend: dict[Verdict, Text]
) -> tuple[tuple[Verdict, ...], tuple[Outcome[Text], ...]]:
    """The verdict on each face, and the chance of each verdict."""
    faces = tuple(verdicts[outcome] for outcome in throw.outcome_of_each_face())
    chances = percents([Fraction(faces.count(verdict), len(faces)) for verdict in legend])
    return faces, tuple(map(Outcome, legend, legend.values(), chances))


@lru_cache(maxsize=32)
def _action_panel(roller: Fighter, modifier: int) -> Panel[Text]:
    parts = rolls.parts_of(roller, modifier)
    dice = spelled("d12", parts)
    if roller.name:
        title = _("{who} rolls {dice}", who=roller.name, dice=dice)
    else:
        title = _("action roll, {dice}", dice=dice)
    faces, outcomes = _die(rolls.action_throw(roller, parts), ACTION_VERDICTS, ACTION_LEGEND)
    return Panel(title, faces=faces, outcomes=outcomes)


@lru_cache(maxsize=32)
def _cap_panel(boss: Boss, roller: Fighter, modifier: int) -> Panel[Text]:
    health = None
    if boss.hp is not None:
        health = f"{boss.hp}/{boss.max_hp}"
    parts = rolls.parts_of(roller, modifier)
    cap = rolls.cap_in_force(roller, boss)
    goal = _("beat {n}", n=cap).toned("title")
    carried = None
    if roller.carry:
        carried = _("carried {n}", n=signed(roller.carry)).toned("rush")
    faces, outcomes = _die(rolls.boss_throw(roller, boss, parts, cap), BOSS_VERDICTS, BOSS_LEGEND)
    return Panel(
        title=join([_("Cap {n} · {who}", n=boss.cap, who=boss.name), health], " "),
        roll=join([goal, carried, join([roller.name, spelled("d12", parts)], " ")], " · "),
        faces=faces,
        outcomes=outcomes,
        switches=tuple(_switch(boss, toggle) for toggle in charts.TOGGLES),
    )


def _switch(boss: Boss, toggle: str) -> Switch[Text]:
    words = charts.TOGGLES[toggle]
    lower, higher = words
    return Switch(toggle, rolls.TOGGLE_NAMES[toggle], getattr(boss, toggle), words[lower], words[higher])


def _by_amount(chart: dict[str, int], words: Vocabulary) -> list[tuple[int, Text]]:
    amounts = sorted(set(chart.values()))
    return [(amount, join(words[kind] for kind in chart if chart[kind] == amount)) for amount in amounts]


def _span(results: list[int]) -> str | int:
    if len(results) == 1:
        return results[0]
    return f"{results[0]}-{results[-1]}"


def rule_charts() -> list[Chart]:
    totals: dict[str, list[int]] = {}
    for result in range(1, charts.SIDES + 1):
        totals.setdefault(rolls.action_outcome(result), []).append(result)
    action = [(_span(results), charts.ACTION_OUTCOMES[outcome]) for outcome, results in totals.items()]
    toggles = [
        (rolls.TOGGLE_NAMES[toggle], join([shift_label(toggle, -1), shift_label(toggle, 1)]))
        for toggle in charts.TOGGLES
    ]
    return [
        Chart(
            _("Action roll: d12 + modifiers - wounds"),
            [*action, (RUSH, _("a die of 12: one more action"))],
        ),
        Chart(
            _("Damage to persons"),
            [
                *_by_amount(charts.PERSON_DAMAGE, charts.WEAPONS),
                (_("A{n}", n="#"), _("armour takes the whole hit; hands and primitive wear it by 1")),
                (
                    _("W{n}", n="#"),
                    _("a hit becomes the wounds, and the old wounds come off HP; primitive goes to HP"),
                ),
                (_("0 HP"), _("survival die: a character lives on 4 or more")),
            ],
        ),
        Chart(
            _("Damage to vehicles"),
            [
                *_by_amount(charts.VEHICLE_DAMAGE, charts.VEHICLE_KINDS),
                (
                    _("fire {n}", n="#"),
                    _("grows by 1 a round; explodes on a d12 below it; out once it has eaten a tier"),
                ),
            ],
        ),
        Chart(
            _("Duel: tiers 1-3, 4-6, 7-9, 10+"),
            [
                (_("ahead"), _("by one or two tiers, success; by three, high success")),
                (_("level"), _("both cancelled up to 6, both confirmed from 7")),
            ],
        ),
        Chart(_("Boss: above the cap succeeds, equal cancels, below suffers"), toggles),
    ]
