"""`new`, `schema` and `check`, as the installed program."""

import json
from pathlib import Path

import pytest

from tests.support.play import gmdash, written


@pytest.mark.parametrize("command", [["new", "--lang", "fr"], ["schema"], ["schema", "--system", "FU"]])
def test_an_output_file_is_utf8_and_replaced_only_by_force(command):
    printed = gmdash(*command).stdout
    assert gmdash(*command, "-o", "out").returncode == 0 and Path("out").read_bytes() == printed.encode()
    written(mine := '{"mine": 1}', "out")
    refused = gmdash(*command, "-o", "out")
    assert (refused.returncode, Path("out").read_text()) == (1, mine) and "--force" in refused.stderr
    assert gmdash(*command, "-o", "out", "--force").stdout == ""
    assert Path("out").read_bytes() == printed.encode()


def test_the_schema_of_one_game():
    keys = json.loads(gmdash("schema", "--system", "fu").stdout)["properties"]["foe"]["items"]["properties"]
    assert "concept" in keys and "hp" not in keys


def test_check_only_warns_of_an_event_that_a_save_will_skip():
    assert gmdash("run", "convoy", script="remove tinderbox\nsave saved.toml").returncode == 0
    saved = Path("saved.toml").read_text(encoding="utf-8")
    done = gmdash("check", "saved.toml")
    assert (done.returncode, done.stdout) == (0, "saved.toml: ok\n")
    assert done.stderr.startswith('saved.toml: event 1: do "burn tinderbox": ') and "warning" in done.stderr

    done = gmdash("check", written(saved.partition("[play]")[0]))
    assert (done.returncode, done.stdout) == (1, "") and "warning" not in done.stderr
