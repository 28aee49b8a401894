"""Random scenarios and commands, for the properties and the benchmarks.

Whatever players must never see holds a marker: SECRET in text, 77 at the start of a foe's figure.
Combatants who start unseen are called Unseen, and are marked for as long as they stay so.
"""

import tomli_w

from gmdash.core.text.names import quoted

SYSTEMS = ("bojeu", "fu", "fnz")
WEAPONS = ("hands", "telekinesis", "primitive", "light", "heavy", "extreme")
NAMES = ("Mara", "Inès", "L'Ancien", "Old Bob", "Zoé", "Kit", "Œil", "Vasco", "Nell", "Ulf")


def _sheet(rng, system, foe, kind):
    if system == "fu":
        aspects = {
            "concept": "SECRET concept" if foe else "Sailor",
            "weakness": "SECRET flaw" if foe else "Pride",
        }
        return aspects | {"boxes": rng.randint(0, 3)}
    if system == "fnz":
        skills = [
            *rng.sample(["dodge", "parry", "act-first", "handle"], 2),
            "SECRET skill" if foe else "Knots",
        ]
        ap = rng.randint(7750, 7799) if foe else rng.randint(15, 50)
        weapons = [
            {"name": "SECRET axe" if foe else "Axe", "skill": "smash", "damage": "1d6", "uses": "ammo"}
        ]
        return {"weapons": weapons, "ap": ap, "skills": skills, "categories": {"speed": rng.randint(-1, 1)}}
    sheet = {"hp": rng.randint(7750, 7799) if foe else rng.randint(3, 12), "weapon": rng.choice(WEAPONS)}
    sheet |= {"armour": rng.choice((0, 0, 7740 if foe else 3)), "medic": rng.random() < 0.3}
    gun = {"name": "SECRET gun" if foe else "Gun", "kind": "light", "modifier": 1, "uses": "ammo"}
    sheet["weapons"] = [gun | {"burns": rng.random() < 0.3}]
    return sheet | ({"cap": rng.randint(1, 12), "secret_cap": rng.random() < 0.5} if kind == "boss" else {})


def scenario(rng, system, size=10, *, marked=False):
    """The TOML of a fight with `size` combatants. Unless `marked`, foes have ordinary figures."""
    document = {"system": system, "intro": "It begins.", "notes": "SECRET notes"}
    document |= {"character": [], "foe": [], "boss": [], "vehicle": []}
    if system == "bojeu":
        flags = {rule: rng.random() < 0.3 for rule in ("espoir_once", "survival_wounds", "foe_wounds")}
        document["rules"] = flags | {"carry": rng.choice(("chain", "encounter"))}
    for number in range(size * 4 // 5):
        kind = "boss" if number == 2 else "character" if number < 2 or (number < 10 and number % 2) else "foe"
        entry = {
            "name": f"{NAMES[number % 10]} {number}",
            "notes": "SECRET plan",
            "counters": [
                {"name": "ammo", "value": 7730 if marked and kind != "character" else 3},
                {"name": "SECRET doom", "value": 2, "secret": True},
            ],
            **_sheet(rng, system, marked and kind != "character", kind),
        }
        if number > 2 and rng.random() < 0.3:
            entry |= {
                "name": f"Unseen {number}",
                **rng.choice(({"hidden": True}, {"arrives": rng.randint(2, 4)})),
            }
        if rng.random() < 0.6:
            entry["initiative"] = rng.randint(1, 9)
        if kind == "foe" and rng.random() < 0.5:
            entry["group"] = f"SECRET gang {number // 6}"
        if rng.random() < 0.2:
            entry["conditions"] = [{"name": "SECRET curse", "modifier": -1, "secret": True}]
        document[kind].append(entry)
    persons = [*document["character"], *document["boss"], *document["foe"]]
    for number, driver in enumerate(rng.sample(persons, size - len(persons)), 1000):
        name = "Unseen" if driver["name"].startswith("Unseen") else "Truck"
        vehicle = {"name": f"{name} {number}", "driver": driver["name"]}
        if system == "bojeu":
            hp = (
                rng.randint(8, 40)
                if driver in document["character"] or not marked
                else rng.randint(7750, 7799)
            )
            vehicle |= {"hp": hp, "tier": rng.randint(2, 10), "fire": rng.randint(0, 2)}
        document["vehicle"].append(vehicle)
    document["event"] = [
        {
            "round": 2,
            "text": "SECRET ambush",
            "do": ["secret cond all SECRET-hex 1 -1", "hit SECRET-nobody 1" if marked else "dice d6"],
        },
        {"round": 3, "text": "Rain falls.", "public": True, "do": ["cond party wet 2", "note SECRET aside"]},
        {"round": 4, "every": 3, "text": "SECRET tide", "do": ["counter gap -1"]},
        {"when": {"counter": "gap", "at_most": 1}, "text": "They close in.", "public": True},
        {"when": {"who": "foes", "at_most": 2}, "text": "SECRET rout", "do": ["counter SECRET-alarm +1"]},
    ]
    document["counter"] = [{"name": "gap", "value": 3, "max": 6, "public": True}, {"name": "SECRET alarm"}]
    return tomli_w.dumps(document)


SHARED = (
    *["next"] * 6,
    "turn {p}",
    "init {p} {n}",
    "init roll",
    "move {p} before {q}",
    "cond {w} dazed {n} -1",
    "secret cond {w} SECRET-poison {n} +1",
    "uncond {w} dazed",
    "event +{n} SECRET omen",
    "secret event public +{n} SECRET sign",
    "board {p} {v}",
    "board {p} {v} driver",
    "leave {p}",
    "hide {p}",
    "reveal {p}",
    "kill {p}",
    "out {p}",
    *["revive {p}"] * 3,
    "revive {v}",
    "set {p} notes SECRET correction",
    "secret dice 2d6+1 -- SECRET purpose",
    "dice d20",
    "note SECRET thought",
    "secret say SECRET whisper",
    "say Hello.",
    "counter gap -1",
    "counter gap +{n}",
    "counter ammo +1 of {p}",
    "secret counter SECRET-debt {n} of {w}",
    "event every {n} SECRET drum",
    "cancel drum",
)
ROSTER = (
    "add foe {p}",
    "secret add foe Unseen-extra",
    "remove {w}",
    "set {p} name Renamed{n}{n}",
    "undo",
    "undo",
    "redo",
    "retract -{n}",
    "amend -{n} hit {p} 1",
)
OWN = {
    "bojeu": (
        *(
            "roll {p} +1",
            "roll {p} vs",
            "roll {p} vs =12",
            "duel {p} vs {q}",
            "attack {p}",
            "attack {v}",
            "attack {w} by {q} with gun",
            "apply",
            "apply",
        ),
        *(
            "hit {w} light",
            "hit {p} primitive",
            "hit {v} crash",
            "burn {p}",
            "burn {v}",
            "douse {p}",
            "explode {v}",
        ),
        *(
            "heal {p} 3 by {q}",
            "repair {v}",
            "espoir -1",
            "surprise -1",
            "madness +1",
            "secret roll {p} -- SECRET why",
        ),
    ),
    "fu": (
        "roll {p} concept -- Is it open?",
        "roll {p} ordeal -2",
        "luck {p}",
        "hit {w}",
        "heal {p}",
        "scene",
    )
    * 2,
    "fnz": (
        "roll {p} handle +1",
        "roll {p} smash zone head",
        "dodge {p} bullet",
        "parry {p} long",
        "catch {p}",
        "attack {p} by {q}",
        "apply",
        "hit {w} 7",
        "heal {p} 9",
    )
    * 2,
}


def command(rng, encounter, *, steady=False):
    """A plausible command, which may still be refused. A `steady` one keeps the roster and the history."""
    template = rng.choice((*SHARED, *OWN[encounter.system], *(() if steady else ROSTER)))
    persons, vehicles = (
        encounter.order or ("nobody",),
        [v.name for v in encounter.vehicles()] or ("nothing",),
    )
    p, q, v = (quoted(rng.choice(names)) for names in (persons, persons, vehicles))
    w = (
        p
        if template.startswith("remove") or rng.random() < 0.7
        else rng.choice(("party", f"{p},{q}", f"@{v}"))
    )
    return template.format(p=p, q=q, v=v, w=w, n=rng.randint(1, 3))
