"""A fight as plain text, for `show`."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from gmdash.core.display.panels import Fuse, Panel
from gmdash.core.text.message import _, plain, signed
from gmdash.present.model import Sheet, Words
from gmdash.present.presenter import Presenter

MARKS = {"acting": "▸", "acted": "✓", "to come": " "}


def _listed(parts: Iterable[Words | None], separator: str = " · ") -> str:
    return separator.join(plain(part) for part in parts if part)


def description(sheet: Sheet) -> str:
    crew = sheet.member.seat if sheet.member.card.kind == "vehicle" else None
    return _listed([*sheet.facts, crew])


def summary(presenter: Presenter, position: int) -> Iterator[str]:
    fight, language = presenter.fight(position), presenter.language
    yield f"{fight.title} · {fight.game} · {plain(fight.clock)}"
    yield from (f"\n{prose}" for prose in (fight.intro, fight.notes) if prose)
    yield f"\n{language.plain(_('Initiative'))}"
    members = fight.everyone()
    column = max((cell_len(member.card.name) for member in members), default=0)
    for member in members:
        card = member.card
        padding = " " * (column - cell_len(card.name))
        facts = description(presenter.sheet(position, card.name))
        yield f"  {MARKS[member.mark]} {card.name}{padding}  {facts}".rstrip()
        if card.notes:
            yield f"      {' '.join(card.notes.split())}"
    panel = presenter.attention(position).panel
    yield f"\n{plain(panel.title)}"
    yield from (f"  {line}" for line in _panel(panel) if line)
    if fight.threats or fight.due:
        yield f"\n{language.plain(_('Countdown'))}"
    for threat in fight.threats:
        fuse = threat.forecast.fuse
        yield f"  {threat.name}  {_listed([threat.forecast.summary, fuse.end if fuse else None])}"
        if fuse:
            yield f"    {_fuse(fuse)}"
    yield from (f"  {_listed([due.when, due.what], '  ')}" for due in fight.due)


def _panel(panel: Panel[Words]) -> Iterator[str]:
    words = (_listed([switch.name, switch.setting()], " ") for switch in panel.switches)
    yield "  ".join(f"{word} [{signed(s.position)}]" for word, s in zip(words, panel.switches, strict=True))
    yield _listed([panel.roll, panel.remark])
    yield "  ".join(_listed([outcome.name, outcome.chance], " ") for outcome in panel.outcomes)
    yield from (_listed([option.name, option.dice, option.chance]) for option in panel.options)


def _fuse(fuse: Fuse[Words]) -> str:
    losses = (_listed([step.loss, fuse.loss_name], " ") for step in fuse.rounds)
    risks = (f" ({_listed([fuse.risk_name, step.risk], ' ')})" if step.risk else "" for step in fuse.rounds)
    return ", ".join(loss + risk for loss, risk in zip(losses, risks, strict=True))
