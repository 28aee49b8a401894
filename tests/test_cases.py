"""Plays the worked examples in `cases/`.

In a script, `-> a, b` after a command gives each of its rolls as OUTCOME[ TOTAL][/TARGET][ rush], or says
`no roll` or `refused`. A line `? WHO key=value ...` checks a combatant, or `play`; values are JSON.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.support.play import refusal_of, start, state, written

ROLL = re.compile(r"(\w+)(?: (-?\d+))?(?:/(-?\d+))?( rush)?")
FILES = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in (Path(__file__).parent / "cases").glob("*.toml")
}
CASES = [
    pytest.param(
        case.get("scenario", file.get("scenario")),
        case["script"],
        file.get("files", {}),
        id=f"{name}: {case['name']}",
    )
    for name, file in sorted(FILES.items())
    for case in file["case"]
]


@pytest.mark.parametrize(("scenario", "script", "files"), CASES)
def test_case(scenario, script, files):
    for name, text in files.items():
        written(text, name)
    session = start(scenario)
    for line in filter(None, script.splitlines()):
        command, _arrow, wanted = line.partition(" -> ")
        if line.startswith("? "):
            check_state(line, state(session))
        elif wanted == "refused":
            before = session.encounter
            refusal_of(session.run, command)
            assert session.encounter == before, line
        else:
            check_rolls(line, wanted, session.run(command).rolls)


def check_rolls(line, wanted, rolls):
    if not wanted:
        return
    expected = [] if wanted == "no roll" else [ROLL.fullmatch(roll).groups() for roll in wanted.split(", ")]
    assert len(rolls) == len(expected), line
    for (outcome, total, target, rush), roll in zip(expected, rolls, strict=True):
        assert (roll.outcome or roll.kind, roll.again) == (outcome, bool(rush)), line
        assert total in (None, str(roll.total)) and target in (None, str(roll.target)), line


def check_state(line, state):
    sheets = {
        entry["name"]: entry for kind in ("character", "foe", "boss", "vehicle") for entry in state[kind]
    }
    who, *pairs = re.split(r" (\w+)=", line[2:])
    entry = (
        sheets | {"play": state["play"], "rules": state["rules"], "counters": values(state["counter"])}
    ).get(who, {})
    for key, value in zip(pairs[::2], pairs[1::2], strict=True):
        found = entry.get(key, "missing")
        if key == "conditions":
            found = [condition["name"] for condition in found]
        elif key == "counters":
            found = values(found)
        assert found == json.loads(value), line


def values(counters):
    return {counter["name"]: counter["value"] for counter in counters}
