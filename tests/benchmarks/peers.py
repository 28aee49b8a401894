"""Harlequin and Posting, each installed from PyPI into an environment of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import dashboard
from tests.benchmarks.measure import KEYS, first_frame, press, report
from tests.support.terminal import Terminal

# What shows once each is ready. Both start with a text field in focus, so the timed keys are typing.
PEERS = {"harlequin": "Run Query", "posting": "Send"}


def _installed(name):
    environment = Path(tempfile.gettempdir(), f"gmdash-peer-{name}")
    if not (program := environment / "bin" / name).exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run(
            [environment / "bin/pip", "install", "-q", name], check=True, stderr=subprocess.DEVNULL
        )
    return str(program)


def peers(inputs, floor):
    programs = {name: _installed(name) for name in PEERS}
    start = first_frame(dashboard.fresh(inputs, "late-boss"), dashboard.READY)
    with dashboard.fight(inputs, inputs.scenario("bojeu", 12)) as terminal:
        key = dashboard.step_keys(terminal, "bojeu").p95
    for name, ready in PEERS.items():
        its_start = floor.report_first_frame(f"{name}: first frame", [programs[name]], ready)
        with Terminal([programs[name]]) as terminal:
            terminal.wait_for(ready)
            terminal.settle(1, timeout=4)
            its_keys = press(terminal, "1234 " * (KEYS // 5), quiet=0.06)
            floor.report_keys(f"{name}: keys", its_keys, None)
            floor.report_memory(f"{name}: memory", terminal.rss(), None)
        report(f"gmdash's first frame against {name}'s", its_start / start, "× faster", 2, at_least=True)
        report(f"gmdash's keys against {name}'s", its_keys.p95 / key, "× faster", 2, at_least=True)
