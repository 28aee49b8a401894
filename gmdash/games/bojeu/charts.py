"""BOJEU's tables."""

from gmdash.core.kit import Vocabulary

SIDES = 12
SURVIVES_ON = 4

# B1: the highest total that gives each outcome; above the last is a high success.
ACTION_CEILINGS = {"critical_failure": 1, "failure": 3, "low_partial": 5, "partial": 6, "success": 9}
ACTION_OUTCOMES = Vocabulary(
    "action",
    tones={
        "high_success": "great",
        "success": "good",
        "partial": "warn",
        "low_partial": "warn",
        "failure": "bad",
        "critical_failure": "awful",
    },
)
# B3: the highest total of each tier but the last.
TIER_CEILINGS = (3, 6, 9)
DUEL_OUTCOMES = Vocabulary(
    "duel",
    tones={
        "high_success": "great",
        "success": "good",
        "confirmed": "warn",
        "cancelled": "warn",
        "failure": "bad",
    },
)
BOSS_OUTCOMES = Vocabulary("boss", tones={"success": "good", "cancelled": "warn", "suffered": "bad"})
SURVIVAL_OUTCOMES = Vocabulary("survival", tones={"survived": "good", "died": "awful"})
EXPLOSION_OUTCOMES = Vocabulary("explosion", tones={"held": "good", "exploded": "awful"})

# B5: the words for -1 and +1.
TOGGLES = {
    "espoir": Vocabulary("toggle", "desperate", "cornered"),
    "surprise": Vocabulary("toggle", "surprised", "repeated"),
    "madness": Vocabulary("toggle", "reckless", "cautious"),
}
OFF = Vocabulary("keyword", "off")

# B7 and B15
PERSON_DAMAGE = {
    "hands": 1,
    "telekinesis": 1,
    "primitive": 2,
    "hands-multi": 2,
    "light": 2,
    "heavy": 3,
    "light-multi": 3,
    "heavy-multi": 4,
    "explosion": 4,
    "primitive-multi": 4,
    "extreme": 5,
}
VEHICLE_DAMAGE = {"bump": 1, "weak-point": 1, "heavy": 2, "blast": 2, "explosion": 3, "crash": 3}
WEAPONS = Vocabulary("damage", *PERSON_DAMAGE)
VEHICLE_KINDS = Vocabulary("damage", *VEHICLE_DAMAGE)
DAMAGE_KINDS = Vocabulary("damage", *(PERSON_DAMAGE | VEHICLE_DAMAGE))
PRIMITIVE = ("primitive", "primitive-multi")
BLUNT_ON_ARMOUR = ("hands", "hands-multi", *PRIMITIVE)
# B21: what a weapon does to a vehicle; any other finds a weak point.
ON_VEHICLES = {"heavy": "heavy", "heavy-multi": "heavy", "explosion": "explosion"}
