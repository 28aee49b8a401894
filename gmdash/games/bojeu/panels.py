"""What BOJEU shows: the cap with its toggles, the fire countdown, and the charts."""

from fractions import Fraction
from functools import lru_cache

from gmdash.core import language
from gmdash.core.controls import Chart, Focus, Panel
from gmdash.core.encounter import Rules
from gmdash.core.players import Silhouette
from gmdash.core.rolls import spelled
from gmdash.core.sheets import Combatant
from gmdash.core.text import Line, Span, Text, _, _n, join, percent, shares, signed
from gmdash.core.vocabulary import Vocabulary
from gmdash.games.bojeu import charts, damage, fire, rolls
from gmdash.games.bojeu.sheets import Boss, Fighter, Rig, house_rules, shift_label


def boss_in_focus(focus: Focus) -> Combatant | None:
    """The active boss selected last, else the first that players see, else the first."""
    bosses = {s.name: s for s in focus.view.in_order(Combatant) if s.kind == "boss" and s.active}
    seen = [name for name, boss in bosses.items() if boss.visible]
    return next((bosses[name] for name in (*focus.trail, *seen, *bosses) if name in bosses), None)


def challenger(focus: Focus) -> Fighter | None:
    """Who would roll against the boss: the selection, or the acting person while a boss is selected."""
    candidates = (focus.selected(Fighter), focus.view.named(focus.view.turn, Fighter))
    return next((person for person in candidates if person and person.active and person.kind != "boss"), None)


def panel(focus: Focus) -> Panel:
    boss = boss_in_focus(focus)
    if isinstance(boss, Silhouette) and boss.known:
        boss = Boss(kind="boss", name=boss.name, **dict(boss.known))  # type: ignore[arg-type]
    if isinstance(boss, Boss):
        return _cap_panel(boss, challenger(focus), focus.modifier, language.current)
    if boss:
        return Panel(
            _("{who} · secret cap", who=boss.name), [_("No odds against a secret cap.").spans("dim")]
        )
    # With a foe selected on a character's turn, the next roll is most likely that character's attack.
    selected, acting = focus.selected(Combatant), focus.view.named(focus.view.turn, Fighter)
    attacking = selected and acting and acting.in_party and not selected.in_party
    roller = acting if attacking else focus.selected(Fighter)
    if roller is None or not roller.active:
        return Panel(_("No boss in play"), [_("7 or more succeeds; a 12 gives a rush.").spans("dim")])
    return _action_panel(roller, focus.modifier, language.current)


@lru_cache(maxsize=32)
def _action_panel(roller: Fighter, modifier: int, lang: str) -> Panel:
    parts = rolls.parts_of(roller, modifier)
    title = _("{who} rolls {dice}", who=roller.name, dice=spelled("d12", parts))
    odds = rolls.action_throw(roller, parts).odds()
    bands = (
        (_("success").toned("good"), ("success", "high_success")),
        (_("partial").toned("warn"), ("partial", "low_partial")),
        (_("failure").toned("bad"), ("failure", "critical_failure")),
    )
    chances = [(word, Fraction(sum(odds.get(outcome, 0) for outcome in band))) for word, band in bands]
    return Panel(title, [shares(chances).spans()])


@lru_cache(maxsize=32)
def _cap_panel(boss: Boss, roller: Fighter | None, modifier: int, lang: str) -> Panel:
    toggles: Line = []
    for toggle, shift in boss.shifts():
        tone = {-1: "good", 0: "dim", 1: "bad"}[shift]
        label = f"{rolls.TOGGLE_NAMES[toggle]}\u00a0[{signed(shift):\u00a0>2}]"
        toggles += [Span(label[0], "key", toggle), Span(label[1:], tone, toggle), Span(" ")]
    health = f"{boss.hp}/{boss.max_hp}" if boss.hp is not None else None
    title = join([_("Cap {n} · {who}", n=boss.cap, who=boss.name), health, *boss.tags()], " ")
    if roller is None:
        return Panel(title, [toggles[:-1], _("Odds show for the selected character.").spans("dim"), []])
    parts = rolls.parts_of(roller, modifier)
    cap = rolls.cap_in_force(roller, boss)
    goal = _("beat {n}", n=cap).toned("title")
    carried = _("carried {n}", n=signed(roller.carry)).toned("rush") if roller.carry else None
    terms = join([goal, carried, join([roller.name, spelled("d12", parts)], " ")], " · ")
    return Panel(
        title, [toggles[:-1], terms.spans(), rolls.boss_throw(roller, boss, parts, cap).chances().spans()]
    )


def forecast(rules: Rules, sheet: Combatant) -> list[Text]:
    if isinstance(sheet, Rig):
        return _vehicle_forecast(sheet)
    if not isinstance(sheet, Fighter):
        return [_("on fire").toned("fire")]
    rounds = fire.rounds_of_fire(sheet)
    blaze = _("fire {n}", n=sheet.fire).toned("fire")
    if rounds is None:
        return [join([blaze, _("burns until doused")], "  ")]
    when, after = in_rounds(rounds), fire.scorched_person(sheet)
    if sheet.armour:
        next_loss = _("-{n} armour", n=sheet.armour - after.armour)
        fate = _("armour gone {when}, then out", when=when)
    else:
        next_loss = _("-{n} HP", n=(sheet.hp or 0) - (after.hp or 0))
        rolls_for_it = damage.takes_wounds(sheet, house_rules(rules))
        fate = (_("survival die {when}", when=when) if rolls_for_it else _("dies {when}", when=when)).toned(
            "bad"
        )
    return [join([blaze, next_loss], "  "), fate]


def _vehicle_forecast(rig: Rig) -> list[Text]:
    fate = fire.vehicle_fate(rig)
    blaze = _("fire {n}", n=rig.fire).toned("fire")
    lines = [join([blaze, _("-{n} HP", n=rig.hp - fire.scorched_vehicle(rig).hp)], "  ")]
    if fate.explodes_now:
        faces = f"1-{min(rig.fire - 1, charts.SIDES)}" if rig.fire > 2 else "1"
        lines.append(
            _("explodes on {faces} ({chance})", faces=faces, chance=percent(fate.explodes_now)).toned("bad")
        )
    when = in_rounds(fate.rounds)
    end = _("wrecked {when}", when=when) if fate.wrecked else _("burns out {when}", when=when)
    risk = (
        _("{chance} to blow up", chance=percent(fate.explodes_ever))
        if fate.explodes_ever
        else _("cannot explode")
    )
    return [*lines, end, risk]


def in_rounds(rounds: int) -> Text:
    return _("this round") if rounds == 1 else _n("in {n} round", "in {n} rounds", rounds)


def _by_amount(chart: dict[str, int], words: Vocabulary) -> list[tuple[int, Text]]:
    return [(n, join(words[kind] for kind in chart if chart[kind] == n)) for n in sorted(set(chart.values()))]


def rule_charts() -> list[Chart]:
    totals: dict[str, list[int]] = {}
    for result in range(1, charts.SIDES + 1):
        totals.setdefault(rolls.action_outcome(result), []).append(result)
    action = [(f"{n[0]}-{n[-1]}" if n[1:] else n[0], charts.ACTION_OUTCOMES[o]) for o, n in totals.items()]
    toggles = [(rolls.TOGGLE_NAMES[t], join([shift_label(t, -1), shift_label(t, 1)])) for t in charts.TOGGLES]
    return [
        Chart(
            _("Action roll: d12 + modifiers - wounds"),
            [*action, (rolls.RUSH, _("a die of 12: one more action"))],
        ),
        Chart(
            _("Duel: tiers 1-3, 4-6, 7-9, 10+"),
            [
                (_("ahead"), _("by one or two tiers, success; by three, high success")),
                (_("level"), _("both cancelled up to 6, both confirmed from 7")),
            ],
        ),
        Chart(_("Boss: above the cap succeeds, equal cancels, below suffers"), toggles),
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
    ]
