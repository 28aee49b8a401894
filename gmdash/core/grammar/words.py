"""A cursor over the words of a command. What it looks for at the end of the line is what completes it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmdash.core.schema.values import MAX_FIGURE, Whole, mismatch
from gmdash.core.text.message import Text, _, excerpt
from gmdash.core.text.refusal import Refusal
from gmdash.core.text.vocabulary import Vocabulary

TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*"|“[^”]*”|«[^»]*»)
    |(?P<unclosed>")
    |(?P<face>=[0-9]+(?![^\s=,]))
    |(?P<signed>[-+−][0-9]+(?![^\s=,+−-]))
    |(?P<mark>[,@]|(?:--|—|\.)(?![^\s,]))
    |(?P<word>[^\s,"](?:(?![=+][0-9])[^\s,"])*)""",
    re.VERBOSE,
)
MAX_JOINED = 40


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class Words:
    def __init__(self, line: str) -> None:
        self.line = line
        self.usage: Text | None = None
        self.hint: Text | None = None
        #: Collections of words that could come next, once the cursor has reached the end of the line.
        self.offers: list[Iterable[Text | str]] = []
        self._tokens = [Token(m.lastgroup or "", m[0], m.start(), m.end()) for m in TOKEN.finditer(line)]
        self._faces = [token for token in self._tokens if token.kind == "face"]
        self._tokens = [token for token in self._tokens if token.kind != "face"]
        self._next = 0
        self._position = 0

    @property
    def faces(self) -> list[int]:
        return [int(token.text[1:]) for token in self._faces]

    @property
    def progress(self) -> int:
        return self._next

    def peek(self, ahead: int = 0) -> Token | None:
        index = self._next + ahead
        return self._tokens[index] if index < len(self._tokens) else None

    def at(self, *kinds: str) -> bool:
        return (token := self.peek()) is not None and token.kind in kinds

    def take(self, count: int = 1) -> tuple[int, int]:
        """Move past some words, and return where they stood."""
        start = self._tokens[self._next].start
        self._next += count
        self._position = self._tokens[self._next - 1].end
        return start, self._position

    def offer(self, choices: Iterable[Text | str]) -> None:
        if self.peek() is None:
            self.offers.append(choices)

    def phrases(self, longest: int = MAX_JOINED) -> Iterator[tuple[int, str]]:
        """The ways to read the next words as one, longest first, each with its number of words."""
        if (first := self.peek()) and first.kind == "quoted":
            yield 1, first.text[1:-1]
            return
        run: list[str] = []
        while len(run) < longest and (token := self.peek(len(run))) and token.kind == "word":
            run.append(token.text)
        for count in range(len(run), 0, -1):
            yield count, " ".join(run[:count])

    def sees(self, words: Vocabulary) -> tuple[int, str] | None:
        self.offer(words[word] for word in words)
        if self.at("word"):
            for count, phrase in self.phrases(4):
                if phrase[-1].isalnum() and (word := words.find(phrase)):
                    return count, word
        return None

    def word(self, words: Vocabulary) -> str | None:
        if seen := self.sees(words):
            self.take(seen[0])
        return seen[1] if seen else None

    def need_word(self, words: Vocabulary) -> str:
        if word := self.word(words):
            return word
        if token := self.peek():
            raise Refusal(words.rejecting(token.text))
        raise self.missing(_("one of: {words}", words=words.listing()))

    def mark(self, *marks: str) -> bool:
        found = (token := self.peek()) is not None and token.kind == "mark" and token.text in marks
        if found:
            self.take()
        return found

    def number(self, low: int = 1, high: int = MAX_FIGURE, *, signed: bool = False) -> int | None:
        token = self.peek()
        if token and (
            (token.kind == "word" and token.text[0].isdigit()) or (signed and token.kind == "signed")
        ):
            self.take()
            return Whole(low, high).read(token.text)
        return None

    def modifier(self) -> int:
        """The sum of any signed numbers."""
        total = 0
        while self.at("signed"):
            total += self.number(-MAX_FIGURE, signed=True) or 0
        return Whole().read(total)

    def continues_label(self, ahead: int, *stops: Vocabulary) -> bool:
        token = self.peek(ahead)
        return bool(token and token.kind == "word" and not token.text.isdigit()) and not any(
            token and stop.find(token.text) for stop in stops
        )

    def label(self, *stops: Vocabulary) -> str | None:
        """A free name: quoted, or the words up to a number or one of `stops`."""
        if self.at("quoted"):
            start, end = self.take()
            return self.line[start + 1 : end - 1]
        label: list[str] = []
        while (token := self.peek()) and self.continues_label(0, *stops):
            label.append(token.text)
            self.take()
        return " ".join(label) or None

    def rest(self) -> str:
        """The remainder of the line as it was typed."""
        text = self.line[self._position :]
        self._faces = [token for token in self._faces if token.start < self._position]
        self._next = len(self._tokens)
        self._position = len(self.line)
        return text.strip()

    def purpose(self) -> str:
        """The text after `--`, if any."""
        return self.rest() if self.mark("--", "—") else ""

    def missing(self, expected: Text) -> Refusal:
        if token := self.peek():
            return self._explained(mismatch(expected, token.text).problems[0])
        return self._explained(_("missing {what}", what=expected))

    def end(self) -> None:
        if token := self.peek():
            raise self._explained(_('unexpected "{word}"', word=excerpt(token.text)))

    def _explained(self, problem: Text) -> Refusal:
        if self.at("unclosed"):
            return Refusal(_("a quote is not closed"))
        if self.hint:
            return Refusal(_("{problem}; {hint}", problem=problem, hint=self.hint))
        return Refusal(
            _("{problem}; write: {usage}", problem=problem, usage=self.usage) if self.usage else problem
        )


def unquoted(text: str) -> str:
    match = TOKEN.fullmatch(text)
    return text[1:-1] if match and match.lastgroup == "quoted" else text
