"""Reading WHO and WHOM: names, groups and sets, among the kind that a command needs."""

import re
from collections.abc import Collection

from gmdash.core.grammar.words import Words
from gmdash.core.model.encounter import C, Encounter
from gmdash.core.model.sheets import KINDS, STATUSES, Combatant, Person, Vehicle, status_of
from gmdash.core.text import names
from gmdash.core.text.message import _, excerpt
from gmdash.core.text.refusal import NotNow, NotYet, Refusal
from gmdash.core.text.vocabulary import Vocabulary, by_fold, fold, nearest, suggesting

SETS = Vocabulary("set", "party", "foes", "all")
BY = Vocabulary("keyword", "by")
SET_KINDS = {"party": ("character",), "foes": ("foe", "boss"), "all": ("character", "foe", "boss")}

# T10: the statuses that a command accepts of someone who is named.
ACTIVE = ("active",)
OR_OUT = ("active", "out")
OR_WRECKED = ("active", "wrecked")
ANYONE = tuple(STATUSES)


class NameReader(Words):
    """The words of a command, read against an encounter."""

    def __init__(self, line: str, encounter: Encounter, *, greedy: bool = False) -> None:
        super().__init__(line)
        self.encounter = encounter
        #: Whether an abbreviation may run over several words, as "the bar" does for The Baron.
        self._greedy = greedy
        #: Where each single combatant was named, so that a new name can be followed.
        self.mentions: list[tuple[int, int, str]] = []
        #: Raised only once the whole line is read, so that a mistake in it comes first.
        self.objections: list[Refusal] = []

    def at_name(self) -> bool:
        token = self.peek()
        return token is not None and (token.text == "." or token.kind in ("word", "quoted"))

    def who(self, kind: type[C], statuses: Collection[str] = ACTIVE) -> C:
        start = self._position
        found, named = self._item(kind)
        if not named:
            found = [sheet for sheet in found if sheet.status in statuses] or found
        if not found:
            raise self._comes_to_nobody(start)
        names.only(self._since(start), [sheet.name for sheet in found])
        return self._admit(found[0], statuses)

    def _since(self, start: int) -> str:
        return self.line[start : self._position].strip()

    def _comes_to_nobody(self, start: int) -> NotNow:
        return NotNow(
            _('"{words}" holds nobody active that this applies to', words=excerpt(self._since(start)))
        )

    def who_or_acting(self, kind: type[C], *keywords: Vocabulary) -> C:
        """A WHO that may be left out, as it is when one of `keywords` comes next."""
        sheets = self.encounter.every(kind)
        self.offer(sheet.name for sheet in sheets)
        sightings = [self.sees(words) for words in keywords]
        keyword_length = max((seen[0] for seen in sightings if seen), default=0)
        spelled = by_fold(sheet.name for sheet in sheets)
        longer_name = any(count > keyword_length and fold(text) in spelled for count, text in self.phrases())
        if self.at_name() and (longer_name or not keyword_length):
            return self.who(kind)
        return self._admit(self._acting(kind), ACTIVE)

    def whom(self, kind: type[C], statuses: Collection[str] = ACTIVE, but_in_sets: str = "") -> list[C]:
        """A set holds the active only; or, if the command takes anyone, every status `but_in_sets`."""
        start = self._position
        chosen = dict[str, C]()
        while True:
            found, named = self._item(kind)
            for sheet in found:
                if named or sheet.active or (statuses is ANYONE and sheet.status != but_in_sets):
                    chosen.setdefault(sheet.name, self._admit(sheet, statuses))
            if not self.mark(","):
                break
        if not chosen:
            self.objections.append(self._comes_to_nobody(start))
        return list(chosen.values())

    def note_seats(self, start: int, end: int) -> None:
        """Count the persons listed in a key's value among the mentions."""
        for item in re.finditer(r"[^,\[\]\s][^,\[\]]*(?<!\s)", self.line[start:end]):
            whole = [name for name in self.encounter.order if fold(name) == fold(item[0])]
            matches = whole or names.abbreviated(item[0], self.encounter.order)
            if len(matches) == 1:
                self.mentions.append((start + item.start(), start + item.end(), matches[0]))

    def _admit(self, sheet: C, statuses: Collection[str]) -> C:
        if sheet.status in statuses:
            return sheet
        if sheet.status == "waiting" and sheet.arrives:
            self.objections.append(
                NotYet(_("{who} is waiting until round {n}", who=sheet.name, n=sheet.arrives))
            )
        else:
            self.objections.append(NotNow(status_of(sheet)))
        return sheet

    def _acting(self, kind: type[C]) -> C:
        sheet = self.encounter.named(self.encounter.turn, kind)
        if sheet:
            return sheet
        raise NotNow(_("name someone: nobody who could do that is acting"))

    def _item(self, kind: type[C]) -> tuple[list[C], bool]:
        """One name or set, and whether it was a name."""
        encounter = self.encounter
        if self.mark("."):
            return [self._acting(kind)], True
        if self.mark("@"):
            aboard = self.who(Vehicle, ANYONE).aboard
            occupants = [encounter.named(name, kind) for name in aboard]
            return [sheet for sheet in occupants if sheet], False
        pool = {sheet.name: sheet for sheet in encounter.every(kind)}
        spelled = by_fold(pool)
        groups = by_fold(
            {sheet.group: None for sheet in pool.values() if isinstance(sheet, Person) and sheet.group}
        )
        self.offer(
            [*pool, *groups.values(), *(SETS[word] for word in SETS if groups or encounter.in_order(kind))]
        )
        phrases = list(self.phrases())
        if not phrases:
            raise self.missing(_("a name"))
        for count, text in phrases:
            name = spelled.get(fold(text))
            if name and names.spells(text, name):
                self._hint_at_group(text, spelled | groups)
                return [self._mention(count, pool[name])], True
            group = groups.get(fold(text))
            if group and names.spells(text, group):
                self.take(count)
                return [
                    sheet
                    for sheet in encounter.in_order(kind)
                    if isinstance(sheet, Person) and sheet.band == fold(group)
                ], False
            word = SETS.find(text) if self.at("word") else None
            if word:
                self.take(count)
                return [sheet for sheet in encounter.in_order(kind) if sheet.kind in SET_KINDS[word]], False
        abbreviations = phrases if self._greedy else phrases[-1:]
        for count, text in abbreviations:
            matches = names.abbreviated(text, pool)
            if matches and not (count > 1 and text[-1].isdigit()):
                return [self._mention(count, pool[names.only(text, matches)])], True
        raise self._nobody(phrases[-1][1], spelled | groups)

    def _mention(self, count: int, sheet: C) -> C:
        self.mentions.append((*self.take(count), sheet.name))
        return sheet

    def _hint_at_group(self, text: str, known: dict[str, str]) -> None:
        stem, _space, number = text.rpartition(" ")
        token = self.peek()
        if number.isdigit() and fold(stem) in known and token and not self.peek(len(text.split())):
            line = f'{self.line[: token.start]}"{stem}" {number}'
            self.hint = _('"{name}" is one name; for "{stem}" write: {line}', name=text, stem=stem, line=line)

    def _nobody(self, typed: str, known: dict[str, str]) -> Refusal:
        others = names.abbreviated(typed, self.encounter.listed)
        if others:
            other: Combatant = self.encounter.sheets[others[0]]
            return Refusal(_("that does not apply to {who} ({kind})", who=other.name, kind=KINDS[other.kind]))
        return Refusal(suggesting(_('nobody is called "{name}"', name=excerpt(typed)), nearest(typed, known)))
