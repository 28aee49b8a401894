"""How simulated fighters play."""

from random import Random

from gmdash.core.kit import Arm, Attack, Draft, _, attacks, events
from gmdash.games.bojeu import charts
from gmdash.games.bojeu.attacks import deal, roll_attacks
from gmdash.games.bojeu.sheets import Fighter
from gmdash.games.bojeu.weapons import BARE, Gear

POLICY = _(
    "Each turn, the acting person or group attacks an enemy picked at random and applies the result; "
    "rushes are used at once. Each takes the hardest-hitting weapon that has ammunition left, theirs or "
    "their vehicle's, and then bare hands. Events repeat and trigger as written, but nothing else moves a "
    "counter. Left out: the toggles, modifiers, duels, healing, repairs, dousing fires, attacks on vehicles "
    "or on several at once, fleeing, and whatever burns on after the last blow."
)


def play_turn(draft: Draft, chance: Random) -> None:
    acting = [draft.named(name, Fighter) for name in draft.acting()]
    attackers = [sheet for sheet in acting if sheet and sheet.active]
    while attackers:
        side = attackers[0].side
        enemies = [sheet for sheet in draft.active(Fighter) if sheet.side != side]
        if not enemies:
            return
        allies = [attacker for attacker in attackers if attacker.side == side]
        target = chance.choice([enemy for enemy in enemies if enemy.hp] or enemies)
        taken: list[Arm] = []
        for ally in allies:
            taken.append(_best_weapon(draft, ally, taken))
        roll_attacks(draft, [Attack(ally, arm, [target]) for ally, arm in zip(allies, taken, strict=True)])
        blows = draft.followup
        draft.followup = ()
        deal(draft, blows)
        events.settle(draft)
        again = []
        for earlier in attackers:
            now = draft.named(earlier.name, Fighter)
            if now and now.active and (now.rush or earlier not in allies):
                again.append(now)
        attackers = again


def _best_weapon(draft: Draft, person: Fighter, taken: list[Arm]) -> Arm:
    """`taken` are those of the group's other members, who may share a vehicle's."""
    arms = attacks.weapons_of(draft, person)
    loaded = [arm for arm in arms if arm.shots is None or arm.shots > taken.count(arm)]
    return max(loaded, key=_strength, default=Arm(BARE["hands"], person))


def _strength(arm: Arm) -> tuple[int, int, bool]:
    assert isinstance(arm.weapon, Gear)
    return charts.PERSON_DAMAGE[arm.weapon.kind], arm.weapon.modifier, arm.weapon.burns
