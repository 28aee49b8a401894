"""Reading a frame as a person does: by the boxes drawn on it."""

import re
from typing import NamedTuple

RULE = re.compile("[╭├]─ (.*?)[╮┤]")


class Box(NamedTuple):
    #: The words on the rule above it: its title, and any note.
    rule: str
    left: int
    rows: list[str]

    @property
    def text(self):
        """On one line, however it was wrapped."""
        return " ".join(" ".join(row[1:] for row in self.rows).split())

    @property
    def scrolls(self):
        return bool(re.search(r"\d+-\d+/\d+|more ↓", self.rule))

    @property
    def blank_rows(self):
        return sum(not row.strip() for row in self.rows)


def boxes(screen):
    """Every character on the screen must be one cell wide."""
    lines, found = screen.splitlines(), []
    for top, line in enumerate(lines):
        for rule in RULE.finditer(line):
            rows = []
            for below in lines[top + 1 :]:
                if below[rule.start()] != "│":
                    break
                rows.append(below[rule.start() + 1 : rule.end() - 1])
            found.append(Box(" ".join(rule[1].replace("─", " ").split()), rule.start(), rows))
    return found


def box(screen, title):
    matches = [found for found in boxes(screen) if found.rule.startswith(title)]
    assert len(matches) == 1, f"{len(matches)} panes are called {title}:\n{screen}"
    return matches[0]
