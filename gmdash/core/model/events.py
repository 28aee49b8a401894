"""Events (T9, T13): what happens in a given round, again and again, or once a test is true."""

from typing import Annotated, Any, Self

from msgspec import Struct, structs

from gmdash.core.schema.entries import Inline, Keys, keys_of
from gmdash.core.schema.values import MAX_ROUND, Flag, ListOf, Name, Phrase, Prose, Schema, Whole
from gmdash.core.text.message import Text, _, join
from gmdash.core.text.refusal import Refusal


class Trigger(Struct, frozen=True, omit_defaults=True):
    who: Annotated[str | None, Phrase(), "Names, groups or sets, with commas between."] = None
    counter: Annotated[str | None, Name(), "A counter of the encounter."] = None
    at_most: Annotated[int | None, Whole(0), "True at this figure or below; 0 for who."] = None
    at_least: Annotated[int | None, Whole(0), "For a counter: true at this figure or above."] = None

    def admits(self, figure: int) -> bool:
        if self.at_most is not None and figure > self.at_most:
            return False
        return self.at_least is None or figure >= self.at_least

    def label(self) -> Text:
        if self.who and not self.at_most:
            return _("when {who} down", who=self.who)
        lowest = None if self.at_least is None else f"≥ {self.at_least}"
        highest = None if self.at_most is None else f"≤ {self.at_most}"
        return _("when {test}", test=join([self.who or self.counter, lowest, highest], " "))


class When(Inline):
    def completed(self, values: dict[str, Any]) -> dict[str, Any]:
        given = {key for key, value in values.items() if value is not None}
        if given in ({"who"}, {"who", "at_most"}):
            return values | {"at_most": values.get("at_most") or 0}
        if "counter" in given and "who" not in given and len(given) > 1:
            return values
        raise Refusal(_("give who, with at_most; or counter, with at_most or at_least"))

    def schema(self) -> Schema:
        return keys_of(self.entry).schema()


class Event(Struct, frozen=True, omit_defaults=True):
    round: Annotated[int | None, Whole(1, MAX_ROUND), "It happens as this round starts."] = None
    text: Annotated[str, Prose(), "What happens."] = ""
    public: Annotated[bool, Flag(), "Players get its text, and the countdown to its round."] = False
    do: Annotated[tuple[str, ...], ListOf(Phrase()), "Commands to run when it happens."] = ()
    every: Annotated[int | None, Whole(1), "It comes back after so many rounds."] = None
    when: Annotated[Trigger | None, When(Trigger), "Instead of round: it happens once this is true."] = None

    @property
    def is_over(self) -> bool:
        return self.round is None and self.when is None

    def ended(self) -> Self:
        """It keeps its place until the end of the step, since other events may be under way."""
        return structs.replace(self, round=None, when=None)

    def after_happening(self, now: int) -> Self:
        if self.round is None or self.every is None:
            return self.ended()
        following = now + self.every - (now - self.round) % self.every
        return structs.replace(self, round=min(MAX_ROUND, following))


EVENT_KEYS = Keys(keys_of(Event), required=("text",))
