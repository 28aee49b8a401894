"""Fresh random scenarios and journals for one run."""

import io
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import tomli_w

from gmdash.core.text.refusal import Refusal
from gmdash.session.session import Session
from gmdash.storage import scenario
from tests.support import random_play


class Inputs:
    def __init__(self, folder: Path, seed: int):
        self.folder, self.rng, self._numbers = folder, Random(seed), count()
        self._journals = cache(self._played)

    def new(self, suffix):
        return self.folder / f"{next(self._numbers)}{suffix}"

    def scenario(self, system, size):
        path = self.new(".toml")
        path.write_text(random_play.scenario(self.rng, system, size), encoding="utf-8")
        return path

    def word(self):
        return "".join(self.rng.choice("bdklmrstz") + self.rng.choice("aeiou") for _syllable in range(5))

    def campaign(self, files, models, named):
        """A scenario in a folder of other files, the first `named` of which are its libraries."""
        folder = self.new("")
        folder.mkdir()
        for number in range(files):
            foes = [
                {"name": self.word(), "hp": self.rng.randint(1, 20), "weapon": "light"}
                for _foe in range(models)
            ]
            (folder / f"{number}.toml").write_text(tomli_w.dumps({"foe": foes}), encoding="utf-8")
        libraries = tomli_w.dumps({"library": [f"{number}.toml" for number in range(named)]})
        path = folder / "fight.toml"
        path.write_text(libraries + random_play.scenario(self.rng, "bojeu", 12), encoding="utf-8")
        return path

    def journal(self, system, size, steps):
        path = self.new(".jsonl")
        path.write_bytes(self._journals(system, size, steps))
        return path

    def _played(self, system, size, steps):
        session = Session.start(scenario.load(self.scenario(system, size)), seed=1)
        while session.journal.cursor < steps - 1:
            with suppress(Refusal):
                session.run(random_play.command(self.rng, session.encounter, steady=True))
        session.run("revive all")
        file = session.journal._file
        assert isinstance(file, io.BytesIO)
        return file.getvalue()

    def script(self, path, steps):
        """Commands that the scenario accepts, under seed 1."""
        session, lines = Session.start(scenario.load(path), seed=1), []
        while len(lines) < steps:
            with suppress(Refusal):
                session.run(line := random_play.command(self.rng, session.encounter, steady=True))
                lines.append(line)
        return "\n".join(lines)
