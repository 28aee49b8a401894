"""Commands that only write in the log: free dice, notes and speech."""

import re

from gmdash.core.grammar.command import Action, Commands, Reader
from gmdash.core.play.dice import Die, Roll, Throw
from gmdash.core.play.draft import Draft
from gmdash.core.play.rolls import face, roll_line
from gmdash.core.schema.values import Whole, mismatch
from gmdash.core.text.message import _, join, verbatim
from gmdash.core.text.refusal import Refusal

MAX_DICE = 100
MAX_SIDES = 1000
TERM = re.compile(r"\s*((?:[-+−]\s*)*)(?:([0-9]*)\s*[dD]\s*([0-9]+)|([0-9]+))\s*")

commands = Commands()


def read_expression(text: str) -> tuple[list[tuple[int, int]], int]:
    """The sign and sides of each die, and the sum of the plain numbers."""
    dice: list[tuple[int, int]] = []
    constant = position = 0
    while position < len(text):
        term = TERM.match(text, position)
        if term is None or (position and not term[1]):
            raise mismatch(_("dice such as 2d6-1"), text)
        minus_signs = term[1].count("-") + term[1].count("−")
        sign = -1 if minus_signs % 2 else 1
        if term[4]:
            constant += sign * Whole(0).read(term[4])
        else:
            count = int(term[2] or 1)
            sides = int(term[3])
            if not (1 <= count <= MAX_DICE - len(dice) and 1 <= sides <= MAX_SIDES):
                raise Refusal(
                    _("from 1 to {dice} dice, of 1 to {sides} sides", dice=MAX_DICE, sides=MAX_SIDES)
                )
            dice += [(sign, sides)] * count
        position = term.end()
    if not dice:
        raise mismatch(_("dice such as 2d6-1"), text)
    return dice, constant


@commands("dice", _("EXPR"), _("Roll any dice, such as 2d6-1."), rolls=True)
def _dice(words: Reader) -> Action:
    terms = []
    while True:
        token = words.peek()
        if not token or token.text in ("--", "—"):
            break
        terms.append(token.text)
        words.take()
    expression = " ".join(terms)
    if not expression:
        raise words.missing(_("dice such as 2d6-1"))
    dice, constant = read_expression(expression)

    def roll(draft: Draft) -> None:
        faces = draft.dice.throw(
            Throw(tuple(Die(sides, purpose="dice") for sign, sides in dice), verbatim(expression))
        )
        result = constant + sum(sign * shown for (sign, sides), shown in zip(dice, faces, strict=True))
        draft.rolls.append(Roll("dice", None, max(sides for sign, sides in dice), faces, result))
        draft.tell(
            roll_line(expression, join(map(face, faces), " "), verbatim(result, "name"), draft.purpose)
        )

    return roll


def _text(words: Reader) -> str:
    text = words.rest()
    if text:
        return text
    raise words.missing(_("some text"))


@commands("note", _("TEXT"), _("Write a log line for the GM."), aside=True)
def _note(words: Reader) -> Action:
    text = _text(words)
    return lambda draft: draft.whisper(verbatim(text, "secret"), "note")


@commands("say", _("TEXT"), _("Write a log line for everyone."), aside=True)
def _say(words: Reader) -> Action:
    text = _text(words)
    return lambda draft: draft.tell(verbatim(text, "story"), kind="story")
