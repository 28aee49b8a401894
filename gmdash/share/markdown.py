"""A session as a Markdown account, round by round."""

import re
from collections.abc import Iterator
from itertools import groupby

from gmdash.core.encounter import View
from gmdash.core.text import Text, _, verbatim
from gmdash.render.summary import standing
from gmdash.session.feed import Feed

# GitHub links an e-mail address whatever is escaped in it, except in a code span.
ADDRESS = r"(?<![\w.+@-])(?P<address>[\w.+-]*+@[\w+@-]*+\.[\w.+@-]*\w)"
# What Markdown or its common extensions could read as markup: anywhere, at the start of a line, or as a link.
ANYWHERE = r"[\\`*_\[\]<>#|~&$^{}@]|:(?=\w+:)"
AT_THE_START = r"^[-+=:]|^\d+[.)](?= |$)"
LINK = r":(?=//)|/(?=/)|www\.|(?<=[^\s.])\.(?=[^\s\d.]{2})"
MARKUP = re.compile("|".join((ADDRESS, ANYWHERE, AT_THE_START, LINK)), re.I)


def _defused(found: re.Match[str]) -> str:
    return f"`{found[0]}`" if found["address"] else f"{found[0][:-1]}\\{found[0][-1]}"


def paragraphs(text: Text) -> list[list[str]]:
    """The lines of each paragraph, escaped."""
    lines = (MARKUP.sub(_defused, line.strip()) for line in str(text).split("\n"))
    return [list(paragraph) for has_text, paragraph in groupby(lines, bool) if has_text]


def _one_line(text: Text) -> str:
    return " ".join(line for paragraph in paragraphs(text) for line in paragraph)


def _quotation(text: Text) -> str:
    """Two spaces at the end of a line keep its break."""
    return "\n>\n> ".join("  \n> ".join(paragraph) for paragraph in paragraphs(text))


def _block(text: Text, withheld: bool) -> tuple[str, bool]:
    """The Markdown for a log line, and whether it is an item of a list."""
    if text.tone in ("title", "heading"):
        return f"{'#' if text.tone == 'title' else '##'} {_one_line(text)}", False
    mark = f"*({_('GM')})* " if withheld else ""
    if text.tone in ("story", "secret", "event"):
        return f"> {mark}{_quotation(text)}", False
    return (f"**{_one_line(text)}**", False) if text.tone == "turn" else (f"- {mark}{_one_line(text)}", True)


def account(feed: Feed) -> Iterator[str]:
    """One piece for each step, so that a long session can be sent as it is written."""
    in_list, position = False, 0
    while position <= feed.last:
        entries = [(entry.text, entry.withheld) for entry in feed.log(position)]
        if (
            position
            and feed.chapter(position) != feed.chapter(position - 1)
            and not any(t.tone == "heading" for t, w in entries)
        ):
            entries.append((_("Round {n}", n=feed.view(position).round).toned("heading"), False))
        pieces: list[str] = []
        for text, withheld in entries:
            block, is_item = _block(text, withheld)
            pieces.append(("" if (in_list and is_item) or not (position or pieces) else "\n") + block + "\n")
            in_list = is_item
        yield "".join(pieces)
        position += 1
    yield "".join(_ending(feed.view(feed.last)))


def _ending(view: View) -> Iterator[str]:
    if view.listed:
        yield f"\n## {_('How it stands')}\n\n"
    for name in view.listed:
        details = _one_line(standing(view, view.sheets[name]))
        yield f"- **{_one_line(verbatim(name))}**" + (f" · {details}\n" if details else "\n")
