"""What holds of any fight, in every game."""

import io
from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from gmdash.core.text.refusal import Refusal
from gmdash.storage import scenario, writer
from gmdash.storage.journal import Journal
from tests.support import random_play
from tests.support.play import random_session, start, written

fights = given(seed=st.integers(0, 10**6), system=st.sampled_from(random_play.SYSTEMS))


@fights
def test_undo_restores_any_state_and_redo_returns(seed, system):
    history = {}
    for session in random_session(seed, system, 80):
        history[session.journal.cursor] = session.encounter
    last = session.journal.cursor
    for step in range(last - 1, 0, -1):
        session.run("undo")
        assert session.encounter == history[step]
    while session.journal.cursor < last:
        session.run("redo")
    assert session.encounter == history[last]


@fights
def test_a_journal_reads_back_as_it_was_played(seed, system):
    history = {}
    for session in random_session(seed, system, 120):
        history[session.journal.cursor] = session.encounter
    reread = Journal(io.BytesIO(session.journal._file.getvalue()))
    assert reread.cursor == session.journal.cursor
    for step in Random(seed).sample(range(1, reread.cursor + 1), reread.cursor):
        assert reread.state(step) == history[step]


@fights
def test_save_then_load_is_the_identity(seed, system):
    for step, session in enumerate(random_session(seed, system)):
        if step % 8 == 0:
            saved = writer.dumps(session.encounter)
            loaded = scenario.load(written(saved, "saved.toml"))
            assert writer.state(loaded) == writer.state(session.encounter)
            assert writer.dumps(loaded) == saved


@fights
def test_a_refusal_changes_nothing_not_even_later_dice(seed, system):
    rng = Random(seed)
    text = random_play.scenario(rng, system)
    troubled, untroubled = start(text, seed=seed), start(text, seed=seed)
    for _step in range(40):
        line = random_play.command(rng, troubled.encounter) + rng.choice(("", "", " =1 =1 =1 =1", " =99"))
        try:
            troubled.run(line)
        except Refusal:
            pass
        else:
            untroubled.run(line)
        assert troubled.encounter == untroubled.encounter
        assert troubled.journal.index.recorded == untroubled.journal.index.recorded


@fights
def test_everyone_gets_one_turn_a_round_whatever_is_moved(seed, system):
    rng = Random(seed)
    session = start(random_play.scenario(rng, system))
    everyone = {name for name in session.encounter.order if session.encounter.sheets[name].active}
    turns = Counter()
    while session.encounter.round == 1:
        a, b = (f'"{name}"' for name in rng.sample(session.encounter.order, 2))
        line = rng.choice(("next", "next", f"move {a} before {b}", f"init {a} 5", "init roll", f"turn {a}"))
        turns.update(session.encounter.acting() if line == "next" else [])
        try:
            session.run(line)
        except Refusal:
            assert line.startswith("turn")
    assert turns == Counter(everyone)
