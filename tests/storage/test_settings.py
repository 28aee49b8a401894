import pytest

from gmdash.storage.settings import Settings, load_settings, settings_file
from tests.support.play import refusal_of, written

ACTIONS = ("next", "undo")


def save(text):
    settings_file().parent.mkdir()
    return written(text, settings_file())


def test_without_a_file_or_with_an_empty_one():
    assert load_settings(ACTIONS) == Settings("dark", {})
    assert save("").name == "settings.toml"
    assert load_settings(ACTIONS) == Settings("dark", {})


@pytest.mark.parametrize(("typed", "key"), [("N", "N"), ("Space", " "), ("Ctrl+N", "ctrl+n"), ("F12", "f12")])
def test_a_theme_and_a_key(typed, key):
    save(f"theme = 'Light'\nkeys = {{\n  next = '{typed}',\n}}")
    assert load_settings(ACTIONS) == Settings("light", {"next": key})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("theme = 'drak'", 'theme: unknown word "drak"; did you mean "dark"?'),
        ("theme = 'none'", 'theme: unknown word "none"; expected one of: dark, light'),
        (
            "[keys]\nundo = ''",
            'keys: undo: expected one character, or a key such as "ctrl+n", "f2" or "space", not ""',
        ),
        ("keys = 1", "keys: write it as [keys], on a line of its own"),
        ("[keys]\nnxet = 'x'", 'keys: unknown key "nxet"; did you mean "next"?'),
        (
            "[keys]\nundo = 'ctrl+c'",
            'keys: undo: expected one character, or a key such as "ctrl+n", "f2" or "space", not "ctrl+c"',
        ),
        ("theme: dark", "line 1: write key = value: theme: dark"),
    ],
)
def test_a_mistake_is_named_with_its_file(text, message):
    path = save(text)
    assert refusal_of(load_settings, ACTIONS).endswith(f"{path.name}: {message}")
