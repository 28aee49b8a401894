"""What other trackers call gmdash's keys. These words earn a hint; they are never accepted."""

from gmdash.core.text.vocabulary import fold

#: Headers that do not say which side their entries are on.
EITHER_SIDE = "combatant combattant participant actor fighter unit entity token"

# Folded and singular, in English and then in French. A word may stand for several keys: the first of them
# that the table takes is meant.
SYNONYMS = {
    "character": "player pc hero char adventurer member partymember playercharacter "
    "joueur joueuse perso heros",
    "foe": "monster npc enemy mob creature opponent adversary minion baddie hostile "
    f"monstre pnj adversaire sbire ennemie {EITHER_SIDE}",
    "boss": "villain bbeg nemesis mechant",
    "vehicle": "car truck ship voiture camion",
    "event": "trigger timer reminder declencheur rappel",
    "title": "name encounter encountername scenario nom rencontre",
    "system": "game ruleset gamesystem jeu",
    "rules": "houserule option setting reglage",
    "notes": "description desc comment gmnote dmnote memo commentaire remarque",
    "text": "description desc message note name nom",
    "do": "command action effect commande effet",
    "round": "turn at",
    "name": "label charactername",
    "count": "number quantity qty amount num quantite nb",
    "initiative": "init ini initiativeroll",
    "hp": "health hitpoint life currenthp hpcurrent vie pointsdevie pointdevie pdv sante",
    "max_hp": "hpmax maxhealth healthmax maxhitpoint maximumhp maxpv viemax",
    "ap": "actionpoint actionpotential potentieldaction",
    "conditions": "effect statuseffect buff debuff effet",
    "status": "state",
    "hidden": "invisible secret hide masque",
    "arrives": "arrival arrivee",
    "until": "duration end duree",
    "modifier": "mod bonus penalty malus",
    "driver": "pilot pilote chauffeur",
    "passengers": "crew occupant equipage",
}


def singulars(typed: str) -> list[str]:
    """The folded word, then what it could be the plural of."""
    word = fold(typed)
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [word, *(word.removesuffix(ending) + stem for ending, stem in endings if word.endswith(ending))]


def is_among(typed: str, words: str) -> bool:
    return not set(singulars(typed)).isdisjoint(words.split())
