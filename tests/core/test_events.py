"""Events that repeat or wait for a test (T13): in files, at their limit, and for the players."""

import pytest

from gmdash.storage import scenario
from tests.support.play import log_of, refusal_of, start, state, summary_of, written

FIGHT = """
[[character]]
name = "Mara"
hp = 10
[[foe]]
name = "Raider"
hp = 5
[[counter]]
name = "gap"
"""


def event(keys, text="Boom"):
    return f'[[event]]\ntext = "{text}"\n{keys}\n'


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ("every = 2", 'missing key "round"'),
        ("round = 1\nevery = 0", "every"),
        ('round = 2\nwhen = { who = "Mara" }', "keep one or the other"),
        ('when = { counter = "gap" }', "at_most or at_least"),
        ('when = { who = "Mara", at_least = 1 }', "give who, with at_most"),
        ('when = { who = "Mara, Raidr" }', 'nobody is called "Raidr"'),
        ('when = { counter = "gapp", at_least = 1 }', 'no counter "gapp"'),
        ('when = "Mara"', "when"),
        ('when = { who = "Mara" }\ndo = ["hit nobody 1"]', 'nobody is called "nobody"'),
        ('round = 2\ndo = ["retract 1"]', 'an event cannot do "retract"'),
        ('round = 2\ndo = ["amend 1 next"]', 'an event cannot do "amend"'),
    ],
)
def test_a_mistake_in_a_file_is_named(keys, wanted):
    assert wanted in refusal_of(scenario.load, written(FIGHT + event(keys)), rehearsing=True)


def test_a_test_may_name_what_another_event_makes():
    makes = event('round = 2\ndo = ["add foe Ogre hp=3", "counter heat 1"]')
    tests = event('when = { who = "Ogre" }') + event('when = { counter = "heat", at_least = 2 }')
    assert len(scenario.load(written(FIGHT + tests + makes), rehearsing=True).events) == 3


def test_a_chain_stops_at_100_and_goes_on_at_the_next_step():
    links = [
        event(f'when = {{ counter = "gap", at_least = {n} }}\ndo = ["counter gap +1"]') for n in range(1, 103)
    ]
    session = start(FIGHT + "".join(links))
    assert "100 times" in log_of(session, "counter gap 1")[-1]
    assert len(session.encounter.events) == 2
    session.run("note On we go")
    assert state(session)["counter"][0]["value"] == 103


def test_players_get_a_public_trigger_only_when_it_happens():
    session = start(FIGHT + event('when = { who = "Raider" }\npublic = true', "The rest flee."))
    assert "The rest flee." not in "\n".join(summary_of(session, players=True))
    session.run("kill raider")
    facts = session.journal.log_of(1).facts
    assert [fact.public for fact in facts if fact.kind == "event"] == [True]


def test_a_test_follows_a_new_name():
    session = start(FIGHT + event('when = { who = "Raider" }'), "set raider name Bob")
    assert "Boom" in log_of(session, "kill bob")
