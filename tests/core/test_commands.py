import pytest

from gmdash.core.grammar.completion import completions
from gmdash.core.text.language import ENGLISH
from tests.support.play import SKIRMISH, log_of, refusal_of, start


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hti mara light", 'did you mean "hit"?'),
        ("hit marra light", 'did you mean "Mara"?'),
        ("hit mara ligth", 'did you mean "light"?'),
        ("hit rai light", "Raider 1, Raider 2"),
        ("hit raider 2", 'write: hit "raider" 2'),
        ("hit mara 0", "from 1 to 9999"),
        ('hit "mara light', "a quote is not closed"),
        ("heal tanker", "does not apply to Tanker (vehicle)"),
        ("roll mara =13", "a d12 has no face 13"),
        ("roll mara =3 =4", "no die is left for =4"),
        ("roll mara 3", 'unexpected "3"; write: roll'),
        ("set mara armur 3", 'unknown key "armur"; did you mean "armour"?'),
        ("set mara hp 11", "cannot be above max_hp (10)"),
        ("luck", 'BOJEU has no command "luck"'),
        ("say \x1b[2J", "control character U+001B"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_refusal_names_the_cause(line, cause):
    assert cause in refusal_of(start().run, line)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("du", ["duel"]),
        ("hit ma", ["Mara"]),
        ("hit the b", ["The Baron"]),
        ("hit mara,i", ["Inès"]),
        ("hit mara heav", ["heavy", "heavy-multi"]),
        ("roll mara vs ", ["The Baron"]),
        ("set mara weapon tel", ["telekinesis"]),
        ("board mara ", ["Tanker"]),
        ("espoir d", ["desperate"]),
    ],
)
def test_completion(line, offered):
    session = start()
    assert completions(line, session.encounter, session.game, ENGLISH)[1] == offered


def test_a_roll_shows_every_part():
    session = start(SKIRMISH, "hit mara light", "cond mara dazed -1", "surprise -1")
    assert log_of(session, "roll mara +3 vs =9 -- to trip him") == [
        "Mara vs The Baron: [9] +3 -1 dazed -2 wounds = 9 > 7 (cap 8 -1 Surprise) → success “to trip him”"
    ]


def test_a_newcomers_armour_is_stated():
    session = start(SKIRMISH, "set raider2 armour 2")
    assert "armour 2" in log_of(session, "add foe raider")[0]


def test_text_is_never_read_as_a_template_or_a_face():
    assert log_of(start(), "say {who} =9 -- [b]") == ["{who} =9 -- [b]"]


def test_a_new_name_reaches_the_events():
    before = [
        "hit bar,mara 1",
        "say baron",
        "add foe Imp",
        "duel imp vs baron",
        "add vehicle V hp=1 driver=baron",
    ]
    after = [
        'hit "Duke",mara 1',
        "say baron",
        "add foe Imp",
        'duel imp vs "Duke"',
        'add vehicle V hp=1 driver="Duke"',
    ]
    session = start(f'{SKIRMISH}[[event]]\nround = 2\ntext = "x"\ndo = {before}', "set baron name Duke")
    assert list(session.encounter.events[0].do) == after
