"""What `simulate` reports, as charts to read and as data."""

from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from gmdash.core.display.panels import Chart
from gmdash.core.game import Game
from gmdash.core.model.encounter import Encounter
from gmdash.core.model.sheets import Combatant, Person
from gmdash.core.text.language import Language
from gmdash.core.text.message import Text, Value, _, _n, apportioned, join, verbatim
from gmdash.session.simulation import MAX_ROUNDS, RESULTS, Tally, ammunition, fights_in, stock_name

Z_95 = 1.96
BAR = 40
MAX_BARS = 20


class Report(NamedTuple):
    charts: list[Chart]
    data: dict[str, Any]


class Estimate(NamedTuple):
    chance: float
    margin: float

    @classmethod
    def of(cls, count: int, fights: int) -> "Estimate":
        """The margin reaches the far end of Wilson's 95% interval, which stays honest near 0 and 1."""
        chance, pull = count / fights, Z_95**2 / fights
        centre = (chance + pull / 2) / (1 + pull)
        half = Z_95 * sqrt(chance * (1 - chance) / fights + pull / (4 * fights)) / (1 + pull)
        return cls(chance, round(abs(centre - chance) + half, 4))

    def text(self) -> Text:
        return _(
            "{chance}% ± {margin}", chance=f"{self.chance * 100:5.1f}", margin=f"{self.margin * 100:.1f}"
        )


def _shares(counts: list[int]) -> list[Text]:
    """Estimates for counts that cover every fight, rounded so that they add up to 100."""
    fights = sum(counts)
    tenths = apportioned([Fraction(count, fights) for count in counts], 1000)
    estimates = (Estimate.of(count, fights) for count in counts)
    return [estimate._replace(chance=n / 1000).text() for estimate, n in zip(estimates, tenths, strict=True)]


def simulated(encounter: Encounter, policy: Text, tally: Tally, seed: int, language: Language) -> Report:
    fights = fights_in(tally)
    won, lost, cut_off = (
        Estimate.of(tally["result", result], fights) for result in ("won", "lost", "cut_off")
    )
    sheets = encounter.every(Combatant)
    party = [sheet.name for sheet in encounter.every(Person) if sheet.in_party and sheet.status != "dead"]
    stocks = [stock_name(sheet, counter) for sheet in sheets for counter in ammunition(sheet)]
    deaths = {name: Estimate.of(tally["dead", name], fights) for name in party}
    explosions = {
        sheet.name: Estimate.of(tally["exploded", sheet.name], fights) for sheet in encounter.vehicles()
    }
    emptied = {name: Estimate.of(tally["emptied", name], fights) for name in stocks}
    lengths = dict(
        sorted((int(rounds), count) for (what, rounds), count in tally.items() if what == "rounds")
    )
    title = join(
        [encounter.setting.title, _n("{n} fight", "{n} fights", fights), _("seed {n}", n=seed)], " · "
    )
    results = (_("party wins"), _("party loses"), _("cut off after {n} rounds", n=MAX_ROUNDS))
    shares = _shares([tally["result", result] for result in RESULTS])
    charts = [
        Chart(title, list(zip(results, shares, strict=True))),
        Chart(_("Chance to die"), [(name, estimate.text()) for name, estimate in deaths.items()]),
        Chart(_("Chance to explode"), [(name, estimate.text()) for name, estimate in explosions.items()]),
        Chart(_("Chance to run out"), [(name, estimate.text()) for name, estimate in emptied.items()]),
        Chart(_("Length, in rounds"), _bars(lengths, fights)),
        Chart(
            _("Method"), [(_("policy"), policy), ("±", _("the margin of error in points, at 95% confidence"))]
        ),
    ]
    data = {
        "fights": fights,
        "seed": seed,
        "win": won._asdict(),
        "loss": lost._asdict(),
        "cut_off": cut_off._asdict(),
        "death": {name: estimate._asdict() for name, estimate in deaths.items()},
        "explosion": {name: estimate._asdict() for name, estimate in explosions.items()},
        "run_out": {name: estimate._asdict() for name, estimate in emptied.items()},
        "rounds": lengths,
        "policy": language.plain(policy),
    }
    return Report([chart for chart in charts if chart.rows], data)


def _bars(lengths: dict[int, int], fights: int) -> list[tuple[Value, Value]]:
    if not lengths:
        return []
    first, last = min(lengths), max(lengths)
    step = -(-(last - first + 1) // MAX_BARS)
    counts = {
        low: sum(lengths.get(n, 0) for n in range(low, low + step)) for low in range(first, last + 1, step)
    }
    shares = _shares([*counts.values(), fights - sum(counts.values())])
    return [
        (
            f"{low}-{low + step - 1}" if step > 1 else low,
            join([share, "█" * -(-count * BAR // max(counts.values()))], "  "),
        )
        for (low, count), share in zip(counts.items(), shares, strict=False)
    ]


def exact(encounter: Encounter, game: Game, language: Language) -> Report:
    """For a game that no policy can play: each character's odds."""
    note = _("The GM's rulings decide this game's fights, so these are exact odds rather than a simulation.")
    charts, characters = [Chart(join([encounter.setting.title, game.title], " · "), [("", note)])], {}
    for sheet in encounter.every(Combatant):
        if sheet.kind == "character":
            throws = game.usual_throws(encounter, sheet)
            charts.append(Chart(verbatim(sheet.name), [(label, throw.chances()) for label, throw in throws]))
            characters[sheet.name] = {
                language.plain(label): {o: str(p) for o, p in throw.odds().items()} for label, throw in throws
            }
    return Report(charts, {"system": game.system, "odds": characters})
