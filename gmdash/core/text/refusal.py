"""Saying no, with the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from gmdash.core.text.language import ENGLISH, Language
from gmdash.core.text.message import Text, Value, _, labelled

MAX_PROBLEMS = 2000


class Refusal(Exception):
    """Input that is not accepted. Nothing has changed."""

    def __init__(self, *problems: Text) -> None:
        super().__init__(*problems)
        self.problems = problems

    def worded(self, language: Language) -> str:
        return "\n".join(map(language.plain, self.problems))

    def __str__(self) -> str:
        """For tracebacks."""
        return self.worded(ENGLISH)


class NotNow(Refusal):
    """A well-formed command that the state of the fight rules out."""


class NotYet(NotNow):
    """It names someone who is due in a later round."""


class Problems:
    """Gathers refusals under the place where they arose, so that all are reported at once."""

    def __init__(self, found: list[Text] | None = None, places: tuple[Value, ...] = ()) -> None:
        self.found = [] if found is None else found
        self._places = places

    def at(self, place: Value) -> "Problems":
        return Problems(self.found, (place, *self._places))

    def add(self, problem: Text) -> None:
        for place in self._places:
            problem = labelled(place, problem)
        if self.found[-1:] != [problem]:  # The copies that `count` makes share their faults.
            self.found.append(problem)
        if len(self.found) >= MAX_PROBLEMS:
            raise Refusal(*self.found[:MAX_PROBLEMS], _("too many problems to list them all"))

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            for problem in refusal.problems:
                self.add(problem)

    def refuse_if_any(self) -> None:
        if self.found:
            raise Refusal(*self.found)
