"""Room goes where it is needed."""

import re

import pytest

from tests.support.fights import CROWD, CROWD_PLAY, MILL
from tests.support.gm import Gm
from tests.support.panes import boxes
from tests.support.play import SKIRMISH

PARTY = ("Marguet", "Dov", "Inaya", "Quill", "Sorrel", "Fat Mule")
GROUPS = {"Raider": (6, 4), "Torcher": (4, 3), "Hound": (5, 2), "Brute": (5, 6)}
LISTS = ("Party", "Initiative", "Countdown")


def crowded(*lines, size=(80, 24)):
    return Gm(*lines, scenario=CROWD, size=size)


def chips(gm, group):
    """Each member's number, and the health shown for it."""
    [row] = [row for row in gm.pane("Initiative").rows if f"▲ {group} " in row]
    return {int(number): int(left) for number, left in re.findall(r"(\d+):(\d+)", row)}


@pytest.mark.parametrize("lines", [(), CROWD_PLAY], ids=["at the start", "under way"])
def test_a_crowded_fight_is_all_in_sight_at_80_by_24(lines):
    gm = crowded(*lines)
    party, order = gm.pane("Party"), gm.pane("Initiative")
    assert not party.scrolls and not order.scrolls
    assert all(name in party.text for name in PARTY) and "The Abbot" in order.text
    for group, (count, _hp) in GROUPS.items():
        members = {n: gm.session.encounter.sheets[f"{group} {n}"] for n in range(1, count + 1)}
        assert chips(gm, group) == {n: member.hp for n, member in members.items() if member.hp}
    assert "success" in gm.pane("Cap 8").text


def test_the_party_is_not_drawn_twice_when_room_is_short():
    assert not [name for name in PARTY if name in " ".join(crowded().pane("Initiative").rows)]


def test_with_room_the_order_names_the_party_without_repeating_its_health():
    [row] = [row for row in crowded(size=(190, 48)).pane("Initiative").rows if "Dov" in row]
    assert "12/12" not in row


def test_a_folded_group_shows_each_members_health():
    gm = crowded("hit raider3 light", "hit raider6 3")
    assert chips(gm, "Raider") == {1: 4, 2: 4, 3: 2, 4: 4, 5: 4, 6: 1}


def test_the_arrows_reach_every_folded_member():
    gm = crowded()
    for group in ("Hound", "Raider", "Torcher", "Brute"):
        count, hp = GROUPS[group]
        for number in range(1, count + 1):
            for _press in range(4):
                gm.press("down")
                if any(found.rule.startswith("▲") for found in boxes(gm.sees)):
                    break
            assert f"{hp}/{hp} HP" in gm.pane(f"▲ {group} {number}").text
            assert len(chips(gm, group)) == count


def test_a_click_selects_a_folded_member():
    gm = crowded("hit raider3 3")
    gm.click("3:1")
    assert "1/4 HP" in gm.pane("▲ Raider 3").text
    gm.press("h", "1", "enter")
    assert gm.ran == ['hit "Raider 3" 1']


def test_the_fallen_fold_away_to_one_row_and_can_still_be_selected():
    gm = crowded("kill hound", "kill raider2")
    [row] = [row for row in gm.pane("Initiative").rows if "Hound" in row]
    assert "✗ 6" in row and 2 not in chips(gm, "Raider")
    gm.click("Hound 1,")
    assert "dead" in gm.pane("▲ Hound 1").text


def test_sides_differ_by_more_than_colour():
    sees = Gm().sees
    assert len({re.search(rf"(\S) {name} +━", sees)[1] for name in ("Mara", "Raider 1", "The Baron")}) == 3


@pytest.mark.parametrize("width", [30, 45, 59])
def test_under_60_columns_the_panes_are_stacked(width):
    gm = Gm("burn tanker", size=(width, 30))
    assert [gm.pane(title).left for title in (*LISTS, "Cap 8", "Roll log")] == [0] * 5


def test_from_60_columns_they_stand_side_by_side():
    assert Gm(size=(60, 30)).pane("Initiative").left > 0


def many(kind, count, keys):
    return "".join(f"[[{kind}]]\n{keys.format(chr(65 + n % 26) + chr(97 + n // 26))}\n" for n in range(count))


LONG_LISTS = {
    "200 foes": SKIRMISH + many("foe", 200, "name = 'Orc{}'\nhp = 5"),
    "20 characters": SKIRMISH + many("character", 18, "name = 'Pal{}'\nhp = 5"),
    "40 events": SKIRMISH + many("event", 40, "round = 3\ntext = 'Omen {}'"),
}


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (120, 40), (190, 48)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("scenario", LONG_LISTS.values(), ids=LONG_LISTS)
@pytest.mark.parametrize("steps", [0, 50], ids=["at the start", "with a full log"])
def test_no_list_scrolls_while_another_pane_is_mostly_blank(steps, scenario, size):
    gm = Gm(*(f"say Line {n}." for n in range(steps)), scenario=scenario, size=size)
    scrolling = [title for title in LISTS if gm.pane(title).scrolls]
    blank = [found.rule for found in boxes(gm.sees) if found.blank_rows > max(3, len(found.rows) / 2)]
    if steps == 0 and scrolling and len(gm.pane(scrolling[0]).rows) == size[1] - 4:
        # The list already has the whole height, and the log is about to fill.
        blank = [rule for rule in blank if "Roll log" not in rule]
    assert not (scrolling and blank), f"{scrolling} beside {blank}:\n{gm.sees}"


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (120, 40), (190, 48)], ids="{0[0]}x{0[1]}".format)
def test_fu_shows_the_party_once_and_leads_with_the_scene(size):
    gm = Gm(scenario=MILL, size=size)
    assert "Scene 1" in gm.sees.splitlines()[0] and not re.search("(?i)round 1", gm.sees)
    gm.press("s")
    assert "Bastien" in gm.pane("Party").text and "Lackey" in gm.pane("Initiative").text
    assert not re.search("Odile|Bastien", gm.pane("Initiative").text)
    assert re.findall(r"(?i)scene \d|round \d", gm.sees.splitlines()[0])[0] == "Scene 2"
    assert "── Scene 2" in gm.sees and "── Round" not in gm.sees
