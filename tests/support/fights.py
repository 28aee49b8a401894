"""Fights for the tests of the screens. They are held here so that editing a bundled one changes no test."""

CROWD = """
title = "The siege of Tallow Bridge"
intro = "They come at dusk, from both banks."
notes = "The Abbot parleys if half his people fall. The bridge holds three vehicles at most."
event = [{round = 3, text = "The far span gives way.", public = true}]
character = [
  {name = "Marguet", hp = 10, armour = 3, weapon = "light", player = "Lou", initiative = 9},
  {name = "Dov", hp = 12, armour = 2, weapon = "heavy", initiative = 4, notes = "Owes the Abbot fuel."},
  {name = "Inaya", hp = 8, weapon = "light", medic = true, initiative = 7},
  {name = "Quill", hp = 8, weapon = "telekinesis", initiative = 11},
  {name = "Sorrel", hp = 10, weapon = "primitive", initiative = 2},
]
foe = [
  {name = "Raider", count = 6, hp = 4, weapon = "light", initiative = 8, notes = "They rush the wheel."},
  {name = "Torcher", count = 4, hp = 3, weapon = "light", initiative = 6},
  {name = "Hound", count = 5, hp = 2, weapon = "primitive", initiative = 10},
  {name = "Brute", count = 5, hp = 6, armour = 1, weapon = "heavy", initiative = 3},
]
vehicle = [{name = "Fat Mule", hp = 40, driver = "Dov", passengers = ["Inaya", "Quill"], fire = 1}]
[[boss]]
name = "The Abbot"
cap = 8
hp = 14
weapon = "heavy"
initiative = 5
notes = "Preaches as he fights. Cornered below 5 HP."
"""
CROWD_PLAY = (
    *("attack abbot =10", "apply", "next", "attack quill =7 =2 =9 =3 =4", "apply", "next"),
    *("attack hound2 =9", "apply", "hit raider3 light", "hit raider5 5", "hit torcher1 1", "burn torcher2"),
    *("cond sorrel limping 3 -1", "hit marguet 5", "hit marguet light", "hit marguet heavy", "surprise -1"),
)

MILL = """
title = "The drowned mill"
system = "fu"
intro = "The wheel turns, though the river is dry."
notes = "The Miller would rather bargain."
event = [{round = 3, text = "The sluice bursts.", public = true}]
character = [
  {name = "Odile", concept = "Retired ferrywoman", weakness = "Never backs down", player = "Sam"},
  {name = "Bastien", concept = "Travelling tinker", weakness = "Afraid of heights"},
]
foe = [{name = "Lackey", count = 2, concept = "Paid by the sack"}]
boss = [{name = "The Miller", concept = "Keeps every key", notes = "Lies about the cellar."}]
"""
MILL_PLAY = ("roll odile concept =2 =5 -- Is the door open?", "hit bastien", "next", "hit lackey1 2")

DEPOT = """
title = "Last bus from the depot"
system = "fnz"
intro = "The keys are in the office, past the dead."
notes = "A bite costs 15 AP."
event = [{round = 2, text = "The alarm goes off."}]
character = [
  {name = "Nadia", ap = 50, skills = ["dodge", "first-aid"], categories = {speed = 1}, player = "Kim"},
  {name = "Gus", ap = 47, skills = ["smash", "parry"]},
]
foe = [{name = "Walker", count = 3, ap = 20, notes = "Drawn to noise."}]
boss = [{name = "The Inspector", ap = 45, arrives = 3}]
vehicle = [{name = "Bus", driver = "Gus"}]
"""
DEPOT_PLAY = ("roll nadia first-aid =3", "next", "hit gus 12", "hit walker2 8")

#: For each game, a scenario and the commands that bring it to the middle of the fight.
UNDER_WAY = {"bojeu": (CROWD, CROWD_PLAY), "fu": (MILL, MILL_PLAY), "fnz": (DEPOT, DEPOT_PLAY)}
