"""What each dialog shows, and what a click on it does. Not where it is drawn."""

from pathlib import Path

import pytest

from gmdash.core.display.controls import Choice, Field
from gmdash.core.text.language import ENGLISH, FRENCH
from gmdash.core.text.message import plain, verbatim
from gmdash.ui.dialogs.inputs import Input
from tests.support.gm import Gm
from tests.support.play import SKIRMISH


def test_the_line_marks_the_offer_in_place():
    gm = Gm(scenario=SKIRMISH.replace("count = 2", "count = 30"))
    gm.press(*":hit rai")
    assert not gm.toned("chosen") and "Amend" not in gm.sees
    for number in range(1, 31):
        gm.click("Tab ")
        assert gm.toned("chosen") == [f"Raider {number}"]


def test_a_name_that_needs_quotes_is_completed_with_them():
    gm = Gm(scenario=SKIRMISH.replace("Inès", "Ina, the Bold"))
    gm.press(*":hit ina", "tab", "1", "enter")
    assert gm.ran == ['hit "Ina, the Bold" 1']


def test_tab_goes_on_to_the_next_word_after_a_sole_offer():
    gm = Gm()
    gm.press(*":hit bar", "tab", *"hea", "tab", "enter", *":hit ine", "tab", "tab")
    assert gm.ran == ["hit The Baron heavy"] and gm.toned("chosen") != ["Inès"]


def test_a_form_shows_its_title_labels_values_and_where_the_caret_is():
    gm = Gm()
    gm.press("c", *"dazed", "down")
    assert "Condition" in gm.toned("focused") and "Turns" in gm.toned("focused")
    assert "Modifier" not in gm.toned("focused") and "dazed" in gm.toned("name")
    assert "until removed" in gm.sees and gm.toned("cursor") == [""]
    gm.press("2")
    assert "until removed" not in gm.sees and "pick, or type" not in gm.sees
    gm.press("up", "up", *"rai")
    assert "pick, or type" in gm.sees and "rai" in gm.toned("name")
    gm.press("right", "down")
    assert "Raider 2" in gm.toned("name") and "tick" not in gm.sees


def test_a_box_is_ticked_and_cleared_by_clicks():
    gm = Gm(scenario="phare")
    gm.press("r", "down")
    assert gm.toned("chosen") == ["[ ]"]
    gm.click("Space")
    assert gm.toned("chosen") == ["[x]"]
    gm.click("[x]")
    assert gm.toned("chosen") == ["[ ]"]


def test_a_form_shows_its_reminder_and_the_details_of_its_choices():
    gm = Gm()
    gm.press("ctrl+o")
    assert "Type a path for any other file." in gm.sees
    gm.press("escape", "h")
    assert "primitive 2" in gm.sees


@pytest.mark.parametrize("height", range(5, 12))
def test_the_active_field_shows_on_a_small_screen(height):
    gm = Gm(size=(60, height))
    gm.press("c")
    for label in ("Turns", "Modifier", "Target"):
        gm.press("down")
        assert label in gm.toned("focused") and "Condition" in gm.toned("focused")


def choosing(*labels):
    return Input(Field("key", verbatim("Label"), [Choice(label, label) for label in labels]), ENGLISH)


@pytest.mark.parametrize(
    ("typed", "value"), [("fight", "fight"), ("a/fight", "a/fight"), ("a\\fight", "a\\fight")]
)
def test_an_exact_choice_comes_first_and_a_path_is_taken_as_typed(typed, value):
    field = choosing("a fight", "fight two", "fight")
    field.paste(typed)
    assert field.value == value


def test_a_text_field_starts_with_its_initial_value():
    assert Input(Field("key", verbatim("Label"), initial="3"), ENGLISH).value == "3"


def test_a_paste_starts_the_choice_again_unless_it_is_refused():
    field = choosing("ant", "bat", "bee")
    assert field.value == "ant"
    field.press("right")
    field.paste("a\nb")
    assert field.value == "bat"
    field.paste("b")
    assert field.value == "bat"


def test_text_too_long_for_its_rows_ends_with_an_ellipsis():
    gm = Gm()
    gm.press(":")
    dialog = gm.page._dialog

    def rows(*words):
        return [plain(row.line) for row in dialog._text_rows(map(verbatim, words), 40, 2)]

    assert (rows("a"), rows("a", "b"), rows("a", "b", "c")) == (["a", ""], ["a", "b"], ["a", "b …"])


def test_the_die_prompt_names_the_thrower_and_offers_each_face():
    gm = Gm("rule dice table", size=(140, 30))
    gm.press("r")
    assert "Mara throws a d12" in gm.sees and "die 1 of 1" not in gm.sees
    actions = [span.action for line in gm.page.draw(140, 30) for span in line]
    assert [action for action in actions if action.startswith("face:")] == [f"face:{n}" for n in range(1, 13)]
    gm.press("7")
    assert "7" in gm.toned("die") and gm.toned("cursor") == [""]
    gm.click("confirm")
    gm.press("r")
    gm.click("drop the command")
    assert "throws a d12" not in gm.sees
    gm.press("r")
    gm.click("let gmdash roll")
    assert gm.session.journal.log_of(2).dice == [(12, 7)] and len(gm.ran) == 2


def test_a_long_face_is_mended_one_digit_at_a_time():
    gm = Gm("rule dice table")
    gm.press(*":dice d1000", "enter", *"10009", "backspace", "enter")
    assert gm.session.journal.log_of(2).dice == [(1000, 100)]


def test_a_die_that_an_amendment_adds_is_asked_for_within_it():
    gm = Gm("rule dice table", "say oops")
    gm.press("E", "ctrl+u", *"dice d6", "enter", "4", "enter")
    assert gm.session.journal.cursor == 2 and gm.session.journal.log_of(2).dice == [(6, 4)]


def is_replaced():
    return Path("fight.toml").read_text(encoding="utf-8") != SKIRMISH


@pytest.mark.parametrize(("hint", "replaced"), [("replace it", True), ("keep it", False)])
def test_the_question_of_replacing_is_answered_by_a_click(hint, replaced):
    gm = Gm()
    gm.press(*":save fight.toml", "enter")
    gm.click(hint)
    assert is_replaced() == replaced and "Replace this file?" not in gm.sees


@pytest.mark.parametrize("key", ["o", "y"])
def test_yes_in_french(key):
    gm = Gm(language=FRENCH)
    gm.press(*":save fight.toml", "enter", key)
    assert is_replaced()
