"""A session as a Markdown account, round by round."""

import re
from collections.abc import Iterator

from gmdash.core.encounter import View
from gmdash.core.text import Text, _, verbatim
from gmdash.render.summary import standing
from gmdash.session.feed import Feed

# What Markdown or its common extensions could read as markup: anywhere, at the start of a line, or as a link.
MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^{}@]|^[-+=:]|^\d+[.)](?= |$)|:(?=//|\w+:)|www\.", re.I)


def escaped(text: Text) -> list[str]:
    """One string for each line of the text."""
    return [
        MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", line.strip())
        for line in str(text).split("\n")
        if line.strip()
    ]


def _one_line(text: Text) -> str:
    return " ".join(escaped(text))


def _block(text: Text, withheld: bool) -> tuple[str, bool]:
    """The Markdown for a log line, and whether it is an item of a list."""
    if text.tone in ("title", "heading"):
        return f"{'#' if text.tone == 'title' else '##'} {_one_line(text)}", False
    mark = f"*({_('GM')})* " if withheld else ""
    if text.tone in ("story", "secret", "event"):
        return f"> {mark}" + "\n> ".join(escaped(text)), False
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
