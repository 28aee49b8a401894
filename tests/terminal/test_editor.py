import pytest

from gmdash.core.grammar.command import MAX_COMMAND
from gmdash.core.text.message import Span
from gmdash.terminal.editor import Editor
from tests.support.play import english

GRAPHEMES = {
    "family": "👨\u200d👩\u200d👧",
    "flag": "🇫🇷",
    "flag of tags": "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "skin tone": "👍🏽",
    "heart on fire": "❤\ufe0f\u200d🔥",
    "keycap": "1\ufe0f\u20e3",
    "marks": "q\u0323\u0301",
    "Devanagari": "कि",
    "wide": "龍",
}


def editing(marked, *keys):
    """`|` stands for the caret."""
    editor = Editor(marked.replace("|", ""))
    editor.cursor = marked.index("|")
    for key in keys:
        editor.press(key)
    return editor


def shown(editor):
    return f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}"


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("hit ma|ra now", "backspace", "hit m|ra now"),
        ("hit ma|ra now", "delete", "hit ma|a now"),
        ("hit the ma|ra now", "ctrl+w", "hit the |ra now"),
        ("hit mara  |now", "ctrl+w", "hit |now"),
        ("hit ma|ra now", "ctrl+u", "|ra now"),
        ("hit ma|ra now", "ctrl+k", "hit ma|"),
        ("hit ma|ra now", "left", "hit m|ara now"),
        ("hit ma|ra now", "right", "hit mar|a now"),
        ("hit ma|ra now", "ctrl+left", "hit |mara now"),
        ("hit mar|a now", "ctrl+right", "hit mara| now"),
        ("hit| mara", "ctrl+right", "hit mara|"),
        *(("hit ma|ra", key, "|hit mara") for key in ("home", "ctrl+a")),
        *(("hit ma|ra", key, "hit mara|") for key in ("end", "ctrl+e")),
        *(("|hit", key, "|hit") for key in ("left", "ctrl+left", "backspace", "ctrl+w", "f1")),
        *(("hit|", key, "hit|") for key in ("right", "ctrl+right", "delete", "ctrl+k")),
        ("h|t", "i", "hi|t"),
        ("Ine|s", "\u0300", "Inè|s"),
    ],
)
def test_each_key(before, key, after):
    assert shown(editing(before, key)) == after


@pytest.mark.parametrize("one", GRAPHEMES.values(), ids=GRAPHEMES)
def test_keys_and_the_caret_take_a_whole_grapheme(one):
    middle = f"a{one}{one}|{one}{one}z"
    assert shown(editing(middle, "backspace")) == f"a{one}|{one}{one}z"
    assert shown(editing(middle, "delete")) == f"a{one}{one}|{one}z"
    assert shown(editing(middle, "left")) == f"a{one}|{one}{one}{one}z"
    assert shown(editing(middle, "right")) == f"a{one}{one}{one}|{one}z"
    assert editing(middle).draw(40) == [
        Span(f"a{one}{one}", "name"),
        Span(one, "cursor"),
        Span(f"{one}z", "name"),
    ]


def test_a_long_line_scrolls_to_the_caret_by_whole_graphemes():
    assert [span.text for span in editing("abcdefghij|").draw(8)] == ["fghij", " ", ""]
    assert [span.text for span in editing("🇩🇪🇫🇷🇮🇹|🇧🇪🇨🇦").draw(8)] == ["🇫🇷🇮🇹", "🇧🇪", "🇨🇦"]


def test_the_caret_shows_on_a_mark_that_has_no_letter():
    assert Span(" \u0301", "cursor") in editing("|\u0301a").draw(20)


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n", "\n\n", "\x0b", "\x85", "\u2028"])
def test_a_paste_holds_one_line(end):
    editor = editing("say |!")
    for several in (f"one{end}two", f"one{end}two{end}", f"{end}two"):
        editor.paste(several)
        assert shown(editor) == "say |!" and "Several lines" in english(editor.problem)
    editor.paste(f"one\ttwo \x1b{end}")
    assert (shown(editor), editor.problem) == ("say one two |!", None)


def test_a_blank_line_before_a_paste_on_an_empty_line_is_dropped():
    editor = Editor()
    editor.paste("\nnext\n")
    assert shown(editor) == "next|"


def test_the_refusal_goes_with_the_next_key():
    editor = Editor()
    editor.paste("one\ntwo")
    editor.press("!")
    assert (shown(editor), editor.problem) == ("!|", None)


def test_a_huge_paste_is_kept_just_long_enough_to_be_refused():
    editor = Editor("say ")
    editor.paste("x" * 10 * MAX_COMMAND)
    assert len(editor.text) == MAX_COMMAND + 1
