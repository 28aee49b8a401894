"""What a recap tells of a fight."""

from gmdash.core.kit import Text, _
from gmdash.games.bojeu.charts import ACTION_OUTCOMES, EXPLOSION_OUTCOMES, SURVIVAL_OUTCOMES
from gmdash.games.bojeu.sheets import RUSH


def turning_point(outcome: Text, who: str) -> tuple[int, Text] | None:
    if outcome == SURVIVAL_OUTCOMES["died"]:
        return 9, _("{who} fails the survival die", who=who)
    if outcome == EXPLOSION_OUTCOMES["exploded"]:
        return 8, _("{who} goes up in a fireball", who=who)
    if outcome == SURVIVAL_OUTCOMES["survived"]:
        return 7, _("{who} cheats death", who=who)
    if outcome == RUSH:
        return 5, _("{who} earns a rush", who=who)
    if outcome == EXPLOSION_OUTCOMES["held"]:
        return 4, _("{who} holds together in the flames", who=who)
    if outcome == ACTION_OUTCOMES["critical_failure"]:
        return 3, _("{who} fails disastrously", who=who)
    return None


def mishap(line: Text) -> str:
    if line.tone == "awful":
        return "exploded"
    causes = line.values.values() if isinstance(line.values, dict) else ()
    if any(isinstance(part, Text) and part.tone == "fire" for part in (line, *causes)):
        return "burned"
    return ""
