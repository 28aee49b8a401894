"""Commands that schedule events and drop them (T9, T13)."""

from gmdash.core.grammar.command import PUBLIC, Action, Commands, Reader
from gmdash.core.grammar.words import unquoted
from gmdash.core.model.events import Event
from gmdash.core.play import events
from gmdash.core.play.draft import Draft
from gmdash.core.schema.values import MAX_ROUND
from gmdash.core.text import names
from gmdash.core.text.message import _, _n, excerpt
from gmdash.core.text.refusal import NotNow
from gmdash.core.text.vocabulary import Vocabulary, fold

EVERY = Vocabulary("keyword", "every")

commands = Commands()


@commands(
    "event",
    _("[public] +ROUNDS TEXT | [public] every ROUNDS TEXT"),
    _("Start a countdown, or one that repeats."),
    in_events=False,
)
def _event(words: Reader) -> Action:
    public = words.word(PUBLIC) is not None
    repeats = words.word(EVERY) is not None
    rounds = words.number(signed=True)
    if rounds is None:
        raise words.missing(_("a number of rounds"))
    text = words.need_rest(_("some text"))

    def schedule(draft: Draft) -> None:
        first = min(MAX_ROUND, draft.round + rounds)
        event = Event(first, text, public and not draft.secret, every=rounds if repeats else None)
        draft.events = (*draft.events, event)
        if repeats:
            line = _n("Every {n} round: {text}", "Every {n} rounds: {text}", rounds, text=text)
        else:
            line = _n("In {n} round: {text}", "In {n} rounds: {text}", rounds, text=text)
        if public:
            draft.tell(line)
        else:
            draft.whisper(line)

    return schedule


@commands("cancel", _("TEXT"), _("Drop an event, named by the start of its text or of a word in it."))
def _cancel(words: Reader) -> Action:
    ahead = {index: event for index, event in enumerate(words.encounter.events) if not event.is_over}
    texts = dict.fromkeys(event.text for event in ahead.values())
    words.offer(text for text in texts if "\n" not in text)
    typed = words.need_rest(_("some text"), unquoted)

    def cancel(draft: Draft) -> None:
        matches = [text for text in texts if fold(text) == fold(typed)][:1] or names.abbreviated(typed, texts)
        if not matches:
            raise NotNow(_('no event says "{text}"', text=excerpt(typed)))
        names.only(typed, [excerpt(text, 40) for text in matches])
        # Of several with the same text, the next to come.
        alike = [index for index, event in ahead.items() if event.text == matches[0]]
        index = min(alike, key=lambda index: ahead[index].round or MAX_ROUND)
        event = ahead[index]
        events.replace(draft, index, event.ended())
        log = draft.tell if event.public and event.round else draft.whisper
        log(_("Cancelled: {text}", text=event.text))

    return cancel
