"""The commands that have no screen, and how their cost grows."""

from tests.benchmarks.measure import peak_memory, report, whole_run
from tests.support.random_play import SYSTEMS


def commands(inputs, floor):
    for name in ("late-boss", "phare", "night-shift"):
        for verb in ("check", "show", "run"):
            floor.report_start(f"{verb} {name}", whole_run(verb, name, script="next\n" * 20), 1)
    floor.report_start(
        "run --save", whole_run("run", "late-boss", "--force", "--save", inputs.new(".toml")), 1
    )
    floor.report_start("export 200 steps", whole_run("export", inputs.journal("bojeu", 10, 200)), 1)
    floor.report_start("simulate 1,000 fights of late-boss", whole_run("simulate", "late-boss", times=3), 10)
    floor.report_start("simulate night-shift (exact odds)", whole_run("simulate", "night-shift"), 1)


def growth(inputs, floor):
    """Each figure is the cost at ten times the size, over the cost at the size."""

    def grows(label, cost, size):
        report(f"{label}, {size:,} → {size * 10:,}", cost(size * 10) / cost(size), "×", 11)

    for system in SYSTEMS:
        grows(
            f"{system}: check, combatants", lambda n, s=system: whole_run("check", inputs.scenario(s, n)), 100
        )
    grows("show, combatants", lambda n: whole_run("show", inputs.scenario("bojeu", n)), 100)
    grows(
        "save, combatants",
        lambda n: whole_run("run", inputs.scenario("bojeu", n), "--force", "--save", inputs.new(".toml")),
        100,
    )
    grows("memory of show, combatants", lambda n: peak_memory("show", inputs.scenario("bojeu", n)), 100)

    def play(size, steps):
        path = inputs.scenario("bojeu", size)
        return whole_run("run", path, "--seed", 1, script=inputs.script(path, steps), times=1)

    grows("run 1,000 steps, combatants", lambda n: play(n, 1000), 100)
    grows("run, steps", lambda n: play(10, n), 2000)
    grows("journal size, combatants", lambda n: inputs.journal("bojeu", n, 1000).stat().st_size, 100)
    grows("journal size, steps", lambda n: inputs.journal("bojeu", 200, n).stat().st_size, 10_000)
    grows("show, steps", lambda n: whole_run("show", inputs.journal("bojeu", 200, n)), 10_000)
    grows("memory of show, steps", lambda n: peak_memory("show", inputs.journal("bojeu", 200, n)), 10_000)
    grows("export, steps", lambda n: whole_run("export", inputs.journal("bojeu", 200, n), times=1), 10_000)
