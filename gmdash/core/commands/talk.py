"""Commands that only write in the log: free dice, notes and speech."""

from gmdash.core.grammar.command import Action, Commands, Reader
from gmdash.core.play import expressions
from gmdash.core.play.draft import Draft
from gmdash.core.text.message import _, verbatim

commands = Commands()


@commands("dice", _("EXPR"), _("Roll any dice, such as 2d6-1, d%, 2d20kh1 or 3d6!"), rolls=True)
def _dice(words: Reader) -> Action:
    terms = []
    while True:
        token = words.peek()
        if not token or token.text in ("--", "—"):
            break
        terms.append(token.text)
        words.take()
    if not terms:
        raise words.missing(expressions.EXAMPLE)
    expression = expressions.read_expression(" ".join(terms))

    def roll(draft: Draft) -> None:
        _total, line = expressions.throw(draft, expression)
        draft.tell(line)

    return roll


@commands("note", _("TEXT"), _("Write a log line for the GM."), aside=True)
def _note(words: Reader) -> Action:
    text = words.need_rest(_("some text"))
    return lambda draft: draft.whisper(verbatim(text, "secret"), "note")


@commands("say", _("TEXT"), _("Write a log line for everyone."), aside=True)
def _say(words: Reader) -> Action:
    text = words.need_rest(_("some text"))
    return lambda draft: draft.tell(verbatim(text, "story"), kind="story")
