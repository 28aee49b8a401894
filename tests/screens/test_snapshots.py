"""Every screen as text. After a change that is meant: `pytest tests/screens --snapshot-update`."""

import re

import pytest

from gmdash.core.text.language import ENGLISH, FRENCH
from tests.screens.pages import PAGES, hold_still
from tests.support.play import screen

SIZES = [(45, 30), (80, 24), (120, 40)]


@pytest.fixture(params=PAGES, ids=lambda name: re.sub(r"\W+", "-", name))
def build(request, monkeypatch, tmp_path):
    hold_still(monkeypatch, tmp_path)
    return PAGES[request.param]


@pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)
def test_screen(build, size, snapshot):
    lines = screen(build(ENGLISH).draw(*size)).splitlines()
    assert "\n".join(line.rstrip() for line in lines) == snapshot


def test_no_screen_in_french_shows_a_message_unworded(build):
    page = build(FRENCH)
    for size in (*SIZES, (250, 200)):
        assert not re.search(r"Text\(|Span\(|template=|\{\w+\}", text := screen(page.draw(*size))), text
