"""One TOML file, read as far as its top level. Its entries are read as they are asked for."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gmdash.core.entries import Keys, keys_of
from gmdash.core.refusal import Problems
from gmdash.core.text import Text, _, excerpt
from gmdash.games import GAMES
from gmdash.storage import files, toml
from gmdash.storage.layout import Top, top_keys


class Document:
    def __init__(
        self, path: Path, problems: Problems, default_system: str, *, is_party: bool = False
    ) -> None:
        raw = toml.parse(files.read_text(path), path)
        self.is_party = is_party
        self.problems = problems.at(str(path))
        self.game = GAMES[_format_and_system(raw, path).get("system", default_system)]
        self.values = top_keys(self.game).read(raw, self.problems)
        self._salvage(raw)

    @property
    def top(self) -> Top:
        return Top(**{key: value for key, value in self.values.items() if key in keys_of(Top)})

    def table(self, section: str, keys: Keys) -> dict[str, Any]:
        return keys.read(
            self.values.get(section, {}), self.problems.at(section), lambda key: self._home(section, key)
        )

    def entries(self, section: str, keys: Keys) -> Iterator[tuple[dict[str, Any], Problems]]:
        """Each entry's clean values, and where to note more of its problems."""
        for number, raw in enumerate(self.values.get(section, ()), 1):
            name = _name_of(raw, keys)
            problems = self.problems.at(f'{section} "{excerpt(name)}"' if name else f"{section} {number}")
            yield keys.read(raw, problems, lambda key: self._home(section, key)), problems

    def _home(self, section: str, typed: str) -> Text | None:
        """Where a key belongs that this section does not take."""
        if keys_of(Top).words.find(typed):
            return _("it belongs at the top of the file, before the first [table]")
        for other in GAMES.values():
            if section in other.sheets and keys_of(other.sheets[section]).words.find(typed):
                return _('it belongs to another game: system = "{system}"', system=other.system)
        return None

    def _salvage(self, raw: dict[str, Any]) -> None:
        """Entries under a nearly right header are read too, to spare false alarms about their names."""
        words = top_keys(self.game).words
        for typed, content in raw.items():
            unread = isinstance(content, dict) or (isinstance(content, list) and not words.find(typed))
            if unread and (kind := words.find(typed) or words.nearest(typed) or "") in self.game.sheets:
                entries = content if isinstance(content, list) else [content]
                self.values[kind] = [*self.values.get(kind, ()), *(e for e in entries if isinstance(e, dict))]


def _format_and_system(raw: dict[str, Any], path: Path) -> dict[str, Any]:
    """These decide what every other key means, so a problem with them is final."""
    keys, problems = keys_of(Top), Problems().at(str(path))
    values = keys.read({k: v for k, v in raw.items() if keys.words.find(k) in ("format", "system")}, problems)
    problems.refuse_if_any()
    return values


def _name_of(raw: object, keys: Keys) -> str | None:
    pairs = raw.items() if isinstance(raw, dict) else ()
    return next(
        (value for key, value in pairs if isinstance(value, str) and keys.words.find(key) == "name"), None
    )
