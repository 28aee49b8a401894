"""FNZ's sheet and skills (Z1, Z4)."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from gmdash.core.kit import (
    Definition,
    Detail,
    Gauge,
    Inline,
    ListOf,
    Name,
    NumberOrDice,
    Person,
    Problems,
    Refusal,
    Schema,
    Text,
    ValueType,
    View,
    Vocabulary,
    Weapon,
    Whole,
    _,
    by_fold,
    fold,
    inline_toml,
    join,
    labelled,
    mismatch,
    named_numbers,
    nearest,
    signed,
    suggesting,
    verbatim,
)

USUAL_AP = 50

CATEGORIES = Vocabulary("category", "dexterity", "speed")
# Z4: the category and level of each built-in skill.
BUILT_IN = {
    "handle": ("dexterity", 1),
    "parry": ("dexterity", 2),
    **dict.fromkeys(("act-first", "dodge", "reaction"), ("speed", 1)),
    **dict.fromkeys(
        ("relations", "scent", "first-aid", "athletics", "smash", "firearms", "tracking"), (None, 1)
    ),
    **dict.fromkeys(("surgery", "helicopter"), (None, 3)),
}
SKILLS = Vocabulary("skill", *BUILT_IN)


class OpenWord(Name):
    """A built-in word in either language, or any other name."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words

    def read(self, raw: object) -> str:
        name = super().read(raw)
        if "," in name and any(map(self.words.find, name.split(","))):
            raise Refusal(_('this is several names; write them as a list: ["a", "b"]'))
        return self.words.find(name) or name

    def label(self, value: str) -> Text:
        if self.words.find(value) == value:
            return self.words[value]
        return verbatim(value)


SKILL = OpenWord(SKILLS)
CATEGORY = OpenWord(CATEGORIES)


class Categories(ValueType):
    """A table with free keys, held as pairs so that a sheet stays immutable."""

    def written(self, value: tuple[tuple[str, int], ...], brief: bool) -> dict[str, int]:
        return dict(value)

    def read(self, raw: object) -> tuple[tuple[str, int], ...]:
        if not isinstance(raw, dict):
            raise mismatch(_("a table"), raw)
        problems = Problems()
        modifiers: dict[str, tuple[str, int]] = {}
        for typed, modifier in raw.items():
            with problems.at(typed).noting():
                name = CATEGORY.read(typed)
                if fold(name) in modifiers:
                    raise Refusal(_('the name "{name}" is used twice', name=name))
                modifiers[fold(name)] = name, Whole().read(modifier)
        problems.refuse_if_any()
        return tuple(modifiers.values())

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": Whole().schema()}

    def from_command(self, typed: str) -> object:
        if typed.startswith("{"):
            return inline_toml(typed)
        return named_numbers(typed)


class Skill(Definition, frozen=True, kw_only=True, tag="fnz.skill"):
    name: Annotated[str, SKILL, "A new skill, or a built-in one to replace."]
    category: Annotated[str | None, CATEGORY, "The category whose modifier applies."] = None
    level: Annotated[int, Whole(1, 3), "Steps up the die for those who lack the skill."] = 1


class Gear(Weapon, frozen=True, kw_only=True):
    skill: Annotated[str, SKILL, "The skill that an attack with it rolls."] = ""
    damage: Annotated[
        int | str, NumberOrDice(), 'The AP that a hit takes: a number, or dice such as "2d6".'
    ] = 0

    def described(self) -> Text:
        about = join(
            [SKILL.label(self.skill), signed(self.modifier) if self.modifier else None, self.damage], " "
        )
        return join([self.name, _("({parts})", parts=about)], " ")


class OneWeapon(Inline):
    def completed(self, values: dict[str, Any]) -> dict[str, Any]:
        missing = [_('missing key "{key}"', key=key) for key in ("skill", "damage") if key not in values]
        if missing:
            raise Refusal(*(labelled(values["name"], problem) for problem in missing))
        return values


class Survivor(Person, frozen=True, kw_only=True, tag="fnz.person"):
    ap: Annotated[int, Whole(0), "Action Potential; its tens are the action level."] = USUAL_AP
    max_ap: Annotated[int, Whole(0), "Full Action Potential."] = USUAL_AP
    skills: Annotated[tuple[str, ...], ListOf(SKILL), "The skills that this person has."] = ()
    categories: Annotated[tuple[tuple[str, int], ...], Categories(), "A modifier for each category."] = ()
    weapon: Annotated[str | None, Name(), "The one in hand; the first of weapons by default."] = None
    weapons: Annotated[tuple[Gear, ...], ListOf(OneWeapon(Gear)), "What this person can attack with."] = ()

    SHOWN: ClassVar[tuple[str, ...]] = (
        *Person.SHOWN,
        "ap",
        "max_ap",
        "skills",
        "categories",
        "weapon",
        "weapons",
    )

    GAUGE: ClassVar[str] = "ap"

    @property
    def level(self) -> int:
        return self.ap // 10

    def has(self, skill: Skill) -> bool:
        return fold(skill.name) in map(fold, self.skills)

    def relies_on(self, definition: str) -> bool:
        return fold(definition) in map(fold, (*self.skills, *(weapon.skill for weapon in self.weapons)))

    def modifier_for(self, category: str | None) -> int:
        for name, modifier in self.categories:
            if fold(name) == fold(category or ""):
                return modifier
        return 0

    @classmethod
    def implied(cls, kind: str, given: Mapping[str, Any]) -> dict[str, Any]:
        ap = given.get("ap", USUAL_AP)
        weapons = given.get("weapons")
        max_ap = max(ap, USUAL_AP) if kind == "character" else ap
        return super().implied(kind, given) | {
            "max_ap": max_ap,
            "weapon": weapons[0].name if weapons else None,
        }

    def in_hand(self) -> Gear | None:
        for weapon in self.weapons:
            if self.weapon is None or fold(weapon.name) == fold(self.weapon):
                return weapon
        return None

    def check(self) -> None:
        super().check()
        if self.weapon and not self.in_hand():
            problem = _('"{name}" is not among weapons', name=self.weapon)
            meant = nearest(self.weapon, by_fold(weapon.name for weapon in self.weapons))
            raise Refusal(labelled("weapon", suggesting(problem, meant)))

    def settled(self) -> Self:
        held = self.in_hand()
        sheet = self.but(weapon=held.name) if held else self
        if self.ap == 0 and self.status != "dead":
            return sheet.but(status="out")
        return sheet

    def details(self) -> list[Detail]:
        level = _("level {n}", n=self.level)
        ap = _("{n}/{max} AP", n=self.ap, max=self.max_ap)
        modifiers = [
            join([CATEGORY.label(name), signed(modifier)], " ") for name, modifier in self.categories
        ]
        abilities = [*map(SKILL.label, self.skills), *modifiers]
        weapons = [weapon.described() for weapon in self.weapons]
        others = [weapon.name for weapon in self.weapons if weapon.name != self.weapon]
        return [
            Detail(("ap", "max_ap"), ap, gauge=Gauge(self.ap, self.max_ap)),
            Detail(("ap",), level, level.toned("accent")),
            Detail(("skills", "categories"), trait=join(abilities) if abilities else None),
            Detail(("weapon",), weapon=verbatim(self.weapon) if self.weapon else None),
            Detail(("weapons",), join(weapons) if weapons else None, trait=join(others) if others else None),
        ]


_BUILT_IN_SKILLS = {
    fold(name): Skill(name=name, category=category, level=level)
    for name, (category, level) in BUILT_IN.items()
}


def known_skills(view: View) -> dict[str, Skill]:
    """By folded name: the built-in ones, any other on a sheet, and the scenario's, which win."""
    skills = dict(_BUILT_IN_SKILLS)
    for name in {name: None for person in view.every(Survivor) for name in person.skills}:
        skills.setdefault(fold(name), Skill(name=name))
    return skills | {fold(skill.name): skill for skill in view.definitions if isinstance(skill, Skill)}
