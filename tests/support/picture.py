"""`python -m tests.support.picture` draws the README's picture, from the product as it is."""

import asyncio
from html import escape
from pathlib import Path

from rich.color import Color

from gmdash.core.text.language import ENGLISH
from gmdash.session.session import Session
from gmdash.storage import places, scenario
from gmdash.terminal.lines import cells
from gmdash.terminal.theme import look_of
from gmdash.ui.app import Gmdash
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences

PICTURE = Path(__file__).parents[2] / "docs/dashboard.svg"
COLUMNS, ROWS, CELL, LINE = 128, 34, 9, 19
SCRIPT = [
    *("add vehicle Hauler hp=40 driver=Dov passengers=Inaya,Quill fire=1", "attack warden1 =9", "apply"),
    *(
        "hit dov light",
        "hit dov heavy",
        "hit sorrel primitive 5",
        "hit quill light",
        "hit quill heavy",
        *["next"] * 7,
    ),
    *("burn sorrel", "attack tollkeeper =11", "apply", "next", "surprise -1", "madness -1", "roll vs =12"),
]


async def _frame():
    with Session.start(scenario.load(places.locate("late-boss")), seed=1) as session:
        for line in SCRIPT:
            session.run(line)
        app = Gmdash(Dashboard(session, Preferences(ENGLISH)), Preferences(ENGLISH))
        async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
            await pilot.pause()
            return app.frame


def _fill(colour):
    return f'fill="{Color.from_ansi(colour).get_truecolor().hex}"'


def _shapes(line, y):
    x, page = 0, look_of("", "dark").background
    for span in line:
        look, width = look_of(span.tone, "dark"), cells(span.text) * CELL
        if look.background != page:
            yield f'<rect x="{x}" y="{y}" width="{width + 1}" height="{LINE}" {_fill(look.background)}/>'
        if span.text.strip():
            # The length holds the grid, whichever font the reader has.
            style, text = " ".join(sorted(look.attributes)), escape(span.text).replace(" ", "\u00a0")
            yield f'<text x="{x}" y="{y + 14}" textLength="{width}" {_fill(look.colour)} class="{style}">'
            yield f"{text}</text>"
        x += width


def svg():
    rows = ("".join(_shapes(line, row * LINE)) for row, line in enumerate(asyncio.run(_frame())))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * CELL} {ROWS * LINE}"',
            ' font-size="15" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            "<style>.bold{font-weight:bold}.italic{font-style:italic}</style>",
            f'<rect width="100%" height="100%" {_fill(look_of("", "dark").background)}/>',
            *rows,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    PICTURE.write_text(svg(), encoding="utf-8")
