import gc
import random
import sys
import time
from collections import Counter

import click

from gmdash.cli.options import (
    json_option,
    option,
    party_option,
    print_json,
    seed_option,
    source_argument,
    subcommand,
)
from gmdash.cli.speech import LANGUAGE, say
from gmdash.core.model.encounter import Encounter
from gmdash.core.text.message import _, plain
from gmdash.games import GAMES
from gmdash.present import simulation_report
from gmdash.session import simulation
from gmdash.session.opening import opening_of, party_source
from gmdash.storage import places
from gmdash.terminal.charts import chart_lines

PATIENCE_SECONDS = 2


@subcommand(_("Play a fight many times, and report how it tends to go."))
@source_argument("scenario")
@option(
    "-n",
    "--fights",
    type=click.IntRange(1, 10_000_000),
    default=1000,
    metavar="N",
    help=_("How many fights; 1000 by default."),
)
@party_option
@seed_option
@json_option
def simulate(scenario: str, fights: int, party: str | None, seed: int | None, as_json: bool) -> None:
    encounter = opening_of(places.locate(scenario), party_source(party)).encounter
    game = GAMES[encounter.system]
    if game.policy is None:
        report = simulation_report.exact(encounter, game, LANGUAGE)
    else:
        if seed is None:
            seed = random.randrange(10**6)
        gc.freeze()
        gc.enable()
        report = simulation_report.simulated(
            encounter, game.policy, _tally(encounter, fights, seed), seed, LANGUAGE
        )
    if as_json:
        print_json(report.data)
    else:
        print(
            "\n".join(map(plain, chart_lines(report.charts, LANGUAGE, 100))).replace("\u00a0", " ").rstrip()
        )


def _tally(encounter: Encounter, fights: int, seed: int) -> simulation.Tally:
    total: simulation.Tally = Counter()
    on_terminal = sys.stderr.isatty()
    shown = False
    due = time.monotonic() + (0.3 if on_terminal else PATIENCE_SECONDS)
    for tally in simulation.simulate(encounter, fights, seed):
        total.update(tally)
        if time.monotonic() > due:
            progress = _("{done} of {n} fights", done=simulation.fights_in(total), n=fights)
            print(say(progress), end="\r" if on_terminal else "\n", file=sys.stderr, flush=True)
            due = time.monotonic() + (0.1 if on_terminal else PATIENCE_SECONDS)
            shown = True
    if shown and on_terminal:
        print(" " * 40, end="\r", file=sys.stderr, flush=True)
    return total
