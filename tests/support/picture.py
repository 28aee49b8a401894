"""`python -m tests.support.picture` draws the README's picture, from the product as it is."""

import asyncio
from html import escape
from pathlib import Path

from rich.color import Color

from gmdash.render.lines import cells
from gmdash.render.theme import look_of
from gmdash.session.session import Session
from gmdash.storage import places, scenario
from gmdash.ui.app import Gmdash
from gmdash.ui.dashboard import Dashboard
from gmdash.ui.preferences import Preferences

PICTURE = Path(__file__).parents[2] / "docs/dashboard.svg"
COLUMNS, ROWS, CELL, LINE = 112, 30, 9, 19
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
        app = Gmdash(Dashboard(session, Preferences()), Preferences())
        async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
            await pilot.pause()
            return app.frame


def _hex(number):
    return Color.from_ansi(number).get_truecolor().hex


def _shapes(line, y):
    x, page = 0, look_of("", "dark").background
    for span in line:
        look, width = look_of(span.tone, "dark"), cells(span.text) * CELL
        if look.background != page:
            yield f'<rect x="{x}" y="{y}" width="{width + 1}" height="{LINE}" fill="{_hex(look.background)}"/>'
        if span.text.strip():
            # Each character is placed by itself, so that the grid holds in any font.
            places, text = zip(
                *((x + i * CELL, c) for i, c in enumerate(span.text) if not c.isspace()), strict=True
            )
            style = " ".join(sorted(look.attributes))
            yield f'<text x="{" ".join(map(str, places))}" y="{y + 14}" fill="{_hex(look.colour)}" class="{style}">'
            yield f"{escape(''.join(text))}</text>"
        x += width


def svg():
    rows = ("".join(_shapes(line, row * LINE)) for row, line in enumerate(asyncio.run(_frame())))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * CELL} {ROWS * LINE}" font-size="15"',
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            "<style>.bold{font-weight:bold}.italic{font-style:italic}</style>",
            f'<rect width="100%" height="100%" fill="{_hex(look_of("", "dark").background)}"/>',
            *rows,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    PICTURE.write_text(svg(), encoding="utf-8")
