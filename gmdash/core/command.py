"""A command is declared once: its verb, usage, help, and a reader that turns its words into an action."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from msgspec import Struct

from gmdash.core import names
from gmdash.core.encounter import Blow, Encounter
from gmdash.core.refusal import Refusal
from gmdash.core.table import Table
from gmdash.core.targets import Reader
from gmdash.core.text import Text, _, excerpt, join
from gmdash.core.values import Prose
from gmdash.core.vocabulary import Vocabulary, fold

if TYPE_CHECKING:
    from gmdash.core.game import Game

MAX_COMMAND = 2000
SECRET = Vocabulary("keyword", "secret")

T = TypeVar("T")
Action = Callable[[Table], None]


class Request(Struct, frozen=True):
    """What a command asks of the session rather than of the rules."""


class Command(NamedTuple):
    verb: str
    arguments: Text | None
    help: Text
    read: Callable[[Reader], Action | Request]
    #: It may end with `-- TEXT`.
    rolls: bool
    #: B21: it leaves the suggested follow-up standing, or adds to it.
    aside: bool
    #: An event's `do` may hold it.
    in_events: bool

    @property
    def usage(self) -> Text:
        verb = Text(self.verb, context="verb")
        return join([verb, self.arguments], " ")


class Commands(list[Command]):
    """The commands of one module. Call it to decorate a reader."""

    def __call__(
        self,
        verb: str,
        arguments: Text | None,
        help: Text,
        *,
        rolls: bool = False,
        aside: bool = False,
        in_events: bool = True,
    ) -> Callable[[Callable[[Reader], Action | Request]], None]:
        return lambda read: self.append(Command(verb, arguments, help, read, rolls, aside, in_events))


def each(rule: Callable[..., object], targets: Iterable[T], *arguments: object) -> Action:
    def action(table: Table) -> None:
        for target in targets:
            rule(table, target, *arguments)

    return action


class Parsed(NamedTuple):
    """A line that has been read whole."""

    command: Command
    action: Action | Request
    secret: bool
    faces: list[int]
    purpose: str


def cleaned(line: str) -> str:
    if len(line) > MAX_COMMAND:
        raise Refusal(_("a command has at most {n} characters", n=MAX_COMMAND))
    return Prose().read(line).replace("\n", " ").replace("\t", " ")


def read_verb(words: Reader) -> tuple[Command, bool]:
    """The command, and whether it is secret."""
    secret = False
    while words.word(SECRET):
        secret = True
    if verb := words.word(words.game.verbs):
        return words.game.commands[verb], secret
    if token := words.peek():
        problem = _('{game} has no command "{word}"', game=words.game.title, word=excerpt(token.text))
        raise Refusal(words.game.verbs.unknown(token.text, problem))
    raise words.missing(_("a command"))


def read(words: Reader) -> Parsed:
    command, secret = read_verb(words)
    words.usage = command.usage
    action = command.read(words)
    purpose = words.purpose() if command.rolls else ""
    words.end()
    if words.objections:
        raise words.objections[0]
    return Parsed(command, action, secret, words.faces, purpose)


def reading(line: str, encounter: Encounter, game: "Game") -> tuple[Reader, Parsed | Refusal]:
    """An abbreviation is one word, unless the line makes more sense with a longer one."""
    attempts: list[tuple[Reader, Refusal]] = []
    for greedy in (False, True):
        words = Reader(line, encounter, game, greedy=greedy)
        try:
            return words, read(words)
        except Refusal as refusal:
            attempts.append((words, refusal))
    return max(attempts, key=lambda attempt: attempt[0].progress)


def parse(line: str, encounter: Encounter, game: "Game") -> Parsed:
    parsed = reading(cleaned(line), encounter, game)[1]
    if isinstance(parsed, Refusal):
        raise parsed
    return parsed


def carry_out(table: Table, parsed: Parsed) -> None:
    """Play a command on the table. Inside an event, its own faces come before the step's."""
    assert not isinstance(parsed.action, Request)
    outer = table.secret, table.purpose, table.lapsing
    spare = len(table.dice.typed)
    table.secret, table.purpose, table.lapsing = table.secret or parsed.secret, parsed.purpose, ()
    table.dice.typed[:0] = parsed.faces
    if not parsed.command.aside:
        table.lapsing, table.followup = table.followup, ()
    try:
        parsed.action(table)
        if len(table.dice.typed) > spare:
            raise Refusal(_("no die is left for ={face}", face=excerpt(table.dice.typed[0])))
        if table.lapsing:
            table.whisper(not_dealt(table.game, table.lapsing))
    finally:
        table.secret, table.purpose, table.lapsing = outer
        del table.dice.typed[: max(0, len(table.dice.typed) - spare)]


def not_dealt(game: "Game", blows: Sequence[Blow]) -> Text:
    return _("Not dealt: {blows}", blows=game.worded(blows)).toned("warn")


def completions(line: str, encounter: Encounter, game: "Game") -> tuple[int, list[str]]:
    """Where the word being typed starts, and what it could become."""
    starts = [index + 1 for index, character in enumerate(line) if character in " ,@"]
    # The longest reading first, so that "the b" is one name. After a space, a new word starts.
    for start in [0, *starts][-4:] if fold(line[starts[-1] if starts else 0 :]) else [len(line)]:
        offers = reading(line[:start], encounter, game)[0].offers
        offered = list(dict.fromkeys(str(choice) for choices in offers for choice in choices))
        if matches := names.abbreviated(line[start:], offered) if line[start:] else offered:
            return start, matches
    return len(line), []
