"""The dashboard and the replay, in a 120×40 pseudo-terminal."""

import time
from statistics import median

from tests.benchmarks.measure import GMDASH, KEYS, press, report, untimed
from tests.support.random_play import SYSTEMS
from tests.support.terminal import Terminal

READY = "? help"
UP = "\x1b[A"
ESC, DOWN, LEFT, RIGHT, PAGE_UP, PAGE_DOWN = "\x1b", "\x1b[B", "\x1b[D", "\x1b[C", "\x1b[5~", "\x1b[6~"
# For each game: keys that record a step, and for each form its key and what must be typed in it.
STEPS = {"bojeu": "smbrfneuUfn", "fu": "lnlnuUs", "fnz": "nnuUtttn"}
FORMS = {
    "bojeu": {
        "hit": ("h", ""),
        "attack": ("a", ""),
        "duel": ("d", ""),
        "heal": ("H", ""),
        "add": ("A", "mar"),
    },
    "fu": {"roll": ("r", "\t \t "), "hit": ("h", ""), "heal": ("H", "")},
    "fnz": {"roll": ("r", "sm"), "react": ("d", ""), "hit": ("h", "3"), "heal": ("H", "3")},
}


def opened(*arguments, ready=READY):
    terminal = Terminal([GMDASH, *map(str, arguments)])
    terminal.wait_for(ready)
    terminal.settle(0.3)
    return terminal


def fight(inputs, source="late-boss", *more):
    return opened("play", source, "--journal", inputs.new(".jsonl"), *more)


def step_keys(terminal, system):
    return press(terminal, (STEPS[system] * KEYS)[: KEYS * 2])


def fresh(inputs, source):
    return lambda: [GMDASH, "play", str(source), "--journal", str(inputs.new(".jsonl"))]


def starts(inputs, floor):
    for name in ("late-boss", "phare", "night-shift"):
        floor.report_first_frame(f"first frame, {name}", fresh(inputs, name), READY, 1.2)
    floor.report_first_frame("home screen", [GMDASH], "Bundled", 1.2)
    floor.report_first_frame(
        "first frame, 1,000 combatants", fresh(inputs, inputs.scenario("bojeu", 1000)), READY
    )
    for size, steps, goal in ((10, 10_000, 2), (200, 100_000, 5)):
        resume = [GMDASH, "play", str(inputs.journal("bojeu", size, steps))]
        floor.report_first_frame(f"resume {steps:,} steps, {size} combatants", resume, READY, goal)


def keys(inputs, floor):
    for system in SYSTEMS:
        with fight(inputs, inputs.scenario(system, 12)) as terminal:
            timed = step_keys(terminal, system)
            floor.report_keys(f"{system}: keys that record a step", timed)
            report(f"{system}: bytes for each key, median", median(timed.sizes), "bytes", 3000)
            floor.report_memory(f"{system}: memory", terminal.rss())
            written = terminal.bytes_written
            terminal.settle(2)
            report(f"{system}: bytes in two idle seconds", terminal.bytes_written - written, "bytes", 0)
    for system, steps in (("bojeu", 100_000), ("fu", 10_000), ("fnz", 10_000)):
        with opened("play", inputs.journal(system, 200, steps)) as terminal:
            floor.report_keys(f"{system}: 200 combatants, {steps:,} steps", step_keys(terminal, system))
            floor.report_keys(
                f"{system}: the same, typing on the : line", press(terminal, ":hit mara 0 2\r" * 4)
            )
            floor.report_memory(f"{system}: the same, memory", terminal.rss())


def each_key(inputs, floor):
    with fight(inputs) as terminal:
        untimed(terminal, ":reveal toll\r")
        for key in "rbesmfIt":
            floor.report_keys(f"key {key}", press(terminal, key * 30, after="u" if key in "It" else ""))
        floor.report_keys("key n", press(terminal, "n" * 40))
        floor.report_keys("keys u and U", press(terminal, "u" * 20 + "U" * 20))
        floor.report_keys("key Enter", press(terminal, "\r" * 30, before=":roll dov vs =11\r", after="u"))
        floor.report_keys("arrows, + and -", press(terminal, [DOWN, "+", DOWN, "-"] * 10))
        floor.report_keys("scrolling the log", press(terminal, [PAGE_UP] * 15 + [PAGE_DOWN] * 15))
        floor.report_keys("Ctrl+S", press(terminal, "\x13" * 30, before="r"))
        for label, key in (("E", "E"), ("p", "p"), ("?", "?"), ("Ctrl+P", "\x10"), ("Ctrl+O", "\x0f")):
            floor.report_keys(f"key {label}", press(terminal, key * 20, after=ESC))
        floor.report_keys(
            "typing on the : line", press(terminal, ":duel marguet +1 vs dov\r:hit party heavy\ru" * 2)
        )

        def resize(columns, rows):
            sent = time.perf_counter()
            terminal.resize(columns, rows)
            return sent

        floor.report_keys(
            "resize",
            press(terminal, [lambda: resize(100, 30), lambda: resize(120, 40)] * 10, quiet=0.15),
            None,
        )
    for system in SYSTEMS:
        with fight(inputs, inputs.scenario(system, 12)) as terminal:
            for name, (key, typed) in FORMS[system].items():
                floor.report_keys(
                    f"{system}: {name} form, from opening to Enter", press(terminal, f"{key}{typed}\ru" * 12)
                )


def evening(inputs, floor):
    journal = inputs.journal("bojeu", 30, 1000)
    with opened("play", journal) as terminal:
        slowest = 0
        for back in (200, 201, 202, 203, 204):
            timed = press(terminal, "\r", before=f":retract -{back}", after="u", quiet=0.3)
            slowest = max(slowest, *timed.seconds)
        floor.report_start("a correction 200 steps back, 30 combatants", slowest, 1)
        untimed(terminal, "C" + PAGE_UP * 25)
        terminal.settle(0.3)
        floor.report_keys("the same: picking a step", press(terminal, [UP, DOWN] * 30))
        untimed(terminal, "\r\x15")
        floor.report_keys("the same: typing in its form", press(terminal, "hit party heavy\x15" * 4))
    for label, named in (("in the folder", 1), ("all named as libraries", 200)):
        source = inputs.campaign(files=200, models=10, named=named)
        floor.report_first_frame(f"first frame, 2,000 models {label}", fresh(inputs, source), READY, 1.2)
        with fight(inputs, source) as terminal:
            floor.report_keys("the same: opening the search", press(terminal, "A"), None)
            floor.report_keys("the same: keys while files are read", press(terminal, "ba\x15ko\x15"))
            terminal.settle(1)
            words = [inputs.word()[:4] + "\x15" for _word in range(15)]
            floor.report_keys("the same: keys of the search", press(terminal, "".join(words)))


def replay(inputs, floor):
    journal = inputs.journal("bojeu", 200, 100_000)
    for flags in ((), ("--player",)):
        with opened("replay", journal, *flags, ready="q quit") as terminal:
            view = "players' view" if flags else "GM's view"
            columns = [inputs.rng.randint(16, 100) for _jump in range(KEYS)]
            clicks = [f"\x1b[<0;{column};39M\x1b[<0;{column};39m" for column in columns]
            floor.report_keys(f"100,000 steps, {view}: a click on the timeline", press(terminal, clicks))
            tenths = inputs.rng.choices("0123456789", k=KEYS)
            floor.report_keys(f"100,000 steps, {view}: a jump by key", press(terminal, tenths))
            moves = inputs.rng.choices((LEFT, RIGHT, PAGE_UP, PAGE_DOWN), k=KEYS)
            floor.report_keys(f"100,000 steps, {view}: a step or a round", press(terminal, moves))
